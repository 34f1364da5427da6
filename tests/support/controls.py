"""Finding the controls of a page that a finger cannot reach, as they are clipped or covered."""

_UNREACHABLE = """(question) => {
    const CONTROLS = "a[href], button, input, select, textarea, summary";
    const isDrawn = (it) => it.checkVisibility({ visibilityProperty: true })
        && it.getBoundingClientRect().height > 0 && !it.closest(".unseen, .skip");

    // A script can scroll a box whose overflow is hidden, and a finger cannot.
    function scrollTo(control, block) {
        control.scrollIntoView({ block, inline: "center", behavior: "instant" });
        for (let box = control.parentElement; box !== document.body; box = box.parentElement) {
            if (box.scrollTop && getComputedStyle(box).overflowY === "hidden") box.scrollTop = 0;
            if (box.scrollLeft && getComputedStyle(box).overflowX === "hidden") box.scrollLeft = 0;
        }
    }

    function isWhole(control) {
        const { left, right, top, bottom } = [...control.getClientRects()].find((it) => it.width)
            ?? control.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const whole = (control.type === "checkbox" && control.closest("label")) || control;
        return [[x, y], [left + 3, y], [right - 3, y], [x, top + 5], [x, bottom - 5]]
            .every((point) => whole.contains(document.elementFromPoint(...point)));
    }

    function isInReach(control) {
        return isWhole(control) || ["center", "end", "start"].some((block) => {
            scrollTo(control, block);
            return isWhole(control);
        });
    }

    const lostIn = (root, note = "") => [...root.querySelectorAll(CONTROLS)]
        .filter((it) => isDrawn(it) && !isInReach(it))
        .map((it) => note + it.outerHTML.replace(/\\s+/g, " ").slice(0, 150));

    function lostInQuestion(form) {
        const problem = form.querySelector(".problem");
        problem.innerHTML = question;
        const lost = lostIn(problem, `asked by ${form.getAttribute("id")}: `);
        // After a tap on the map, the form's foot is docked at the bottom of the screen.
        if (form.querySelector("[data-pick]")) {
            form.dataset.docked = "";
            lost.push(...lostIn(form.querySelector(".send"), "docked: "));
            delete form.dataset.docked;
        }
        problem.innerHTML = "";
        return lost;
    }

    function lostInMenu(menu) {
        menu.open = true;
        const lost = lostIn(menu, "in the menu: ");
        menu.open = false;
        return lost;
    }

    const dialog = document.querySelector("dialog[open]");
    if (dialog) return lostIn(dialog);
    const forms = [...document.querySelectorAll("form[data-command]")]
        .filter((form) => [...form.querySelectorAll("button")].some(isDrawn));
    // Rows of one list are alike, so one of each is asked.
    const kindOf = (form) => form.getAttribute("action") + form.parentElement.className
        + form.closest("section[id], main")?.id;
    const kinds = new Map(forms.map((form) => [kindOf(form), form]));
    return [
        ...lostIn(document),
        ...[...kinds.values()].flatMap(lostInQuestion),
        ...[...document.querySelectorAll("#menu")].flatMap(lostInMenu),
    ];
}"""

_LONG_QUESTION = (
    "Эта точка на запретной территории: Озеро. "
    "Это заменит заявку пары от 25.06.2003 12:00: 200 м на восток, 150 м на север."
)


def unreachable(page, app):
    """On the page as it stands, in its menu, and in the question that each form may get."""
    answers = app.jinja_env.get_template("follow_up.html").render(
        sure="key", _=lambda _text: "Да, продолжить"
    )
    return page.evaluate(_UNREACHABLE, _LONG_QUESTION + answers)
