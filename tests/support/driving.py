"""Using the pages as a person does: by tabs, links, labels and buttons."""

from playwright.sync_api import expect


def go(page, *links):
    """Follow links by their words. One that is not on the page is looked for under each tab."""
    for words in links:
        link, tabs = page.get_by_role("link", name=words).first, page.locator("nav.tabs a")
        for number in range(tabs.count()):
            if link.count():
                break
            _follow(page, tabs.nth(number))
        _follow(page, link)


def _follow(page, link):
    with page.expect_navigation():
        link.click()
    page.wait_for_load_state()


def mark(page, name, belief):
    """Find somebody in the notebook, and tap one of his marks."""
    page.locator("#search").fill(name)
    button = page.get_by_role("button", name=f"{name}: {belief}", exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def unfold(page, words):
    summary = page.locator("summary", has_text=words).first
    for fold in summary.locator("xpath=ancestor::details").all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()


def fill(page, verb, **values):
    """Fill in the first form on show for this command, by its fields' names."""
    form = page.locator(f"form[id^={verb}]:visible").first
    for name, value in values.items():
        field = form.locator(f'[name="{name.rstrip("_").replace("__", ".")}"]').last
        if value is True:
            field.check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
    return form


def send(page, verb, **values):
    """Fill in a form, send it, and wait until the page shows that it is done."""
    form = fill(page, verb, **values)
    _press(page, form, form.locator("button").last)


def send_somebody_new(page, verb, **values):
    """Send a form with a name that is not on the list, and answer that it is somebody new."""
    send_and_answer(page, verb, "Somebody new", **values)


def send_and_answer(page, verb, button, /, **values):
    """Send a form that gets a question, and answer it with this button."""
    form = fill(page, verb, **values)
    form.locator("button").last.click()
    answer = form.get_by_role("button", name=button)
    answer.wait_for()
    _press(page, form, answer)


def _press(page, form, button):
    leaves = form.locator("[name=next]").count()
    page.evaluate(
        """() => {
            window.settled = false;
            document.addEventListener("page:refreshed", () => (window.settled = true));
        }"""
    )
    page.keyboard.press("Shift")  # Or two forms sent this quickly would be one double tap.
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        button.click()
    assert answer.value.ok, answer.value.text()
    page.wait_for_function(
        "() => window.settled !== false" if not leaves else "() => !('settled' in window)"
    )
    page.wait_for_load_state()
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def paste(page, what, text):
    """Load a table or a plan from the set-up page."""
    go(page, "Set-up", "Load files")
    page.locator("[name=text]").fill(text)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Load into the game").click()
    expect(page.locator(f"#has-{what}")).not_to_contain_text("—")
