"""Every page of the demo's week is accessible, fits its screen, and has its controls in reach."""

import os

import pytest

from engine.viewers import MASTER
from tests.support.browser import LAPTOP, PHONE, tap_map
from tests.support.chromium import serious_findings
from tests.support.controls import unreachable
from tests.support.dormitories import CASTER, dormitories
from tests.support.table import FINAL, MIDWEEK, Table
from tests.support.tour import pages_of
from web.demo.seats import seats
from web.demo.site import demo_app
from web.demo.stages import skip_to
from web.demo.week import midweek

# All pages are visited in mid-week; later, those that are new, and those that the stage changes.
CHANGING = {
    "freeze": ("last_night.final_game", "journal.refreeze"),
    "rite": ("front.home", "rite.duel", "last_night.rite"),
    "wand": ("rite.duel", "last_night.rite"),
    "morning": ("front.home", "rite.duel"),
}
BY_CRAFT = ("front.home", "player.briefing", "workbench.notebook", "workbench.counts")

UNFOLD = "() => document.querySelectorAll('main details').forEach((one) => (one.open = true))"
OVERHANG = "() => document.documentElement.scrollWidth - innerWidth"
STYLES = "() => [...document.styleSheets].map((it) => it.href).join()"
DROP_REPEATS = """() => {
    function thin(box) {
        const shapes = new Set();
        for (const child of [...box.children]) {
            const shape = thin(child);
            if (shapes.has(shape) && child.matches("li, tr, option, .sheet *")) child.remove();
            shapes.add(shape);
        }
        return `<${box.tagName} ${box.getAttribute("class")} ${box.type}>${[...shapes]}</>`;
    }
    thin(document.querySelector("main"));
}"""
BY_LOOKS = ("color-contrast", "link-in-text-block", "scrollable-region-focusable")
LONG_NAME = "Щ" * 40


def hero(game):
    return game.look().state.names[seats(game)["caster"].link.holder]


def faults_of(page, app, styled):
    """On a dark phone, and on a light laptop.

    An audit takes seconds. Unless `AUDIT=all`, the first page with each set of styles has it,
    less the rows and sheets that repeat.
    """
    page.evaluate(UNFOLD)
    faults, is_thorough = unreachable(page, app), os.environ.get("AUDIT")
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size)
        faults += [f"wider than {size['width']} px"] * (page.evaluate(OVERHANG) > 0)
    is_audited = (styles := page.evaluate(STYLES)) not in styled or is_thorough
    styled.add(styles)
    if is_audited:
        if not is_thorough:
            page.evaluate(DROP_REPEATS)
        page.emulate_media(color_scheme="light")
        faults += serious_findings(page, *BY_LOOKS)
        page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    return faults + (serious_findings(page) if is_audited else [])


@pytest.mark.parametrize("seat", ["master", "calculator", "caster", "spectator"])
def test_no_serious_finding(serve, seat):
    game = midweek()
    game.submit(MASTER, {"do": "rename", "name": hero(game), "to": LONG_NAME})
    game.submit(MASTER, {"do": "join_final_masters", "name": LONG_NAME})
    app, token = demo_app(game), seats(game)[seat].link.token
    served = serve(app=app)
    page = served.open(token, PHONE, locale="ru", color_scheme="dark")
    faults, files, styled = {}, set(), set()
    # What a caster shares with a calculator is audited once.
    shared = pages_of(app, seats(game)["calculator"].link.token, files) if seat == "caster" else {}
    audited = set(shared) - set(BY_CRAFT)
    for stage in (None, *CHANGING):
        # A page left open may reload itself, and race the next visit.
        page.goto("about:blank")
        if stage:
            skip_to(game, stage)
        seen = (audited | {route for _stage, route in faults}) - set(CHANGING.get(stage, ()))
        for route, path in pages_of(app, token, files).items():
            if route not in seen:
                page.goto(served.url + path)
                faults[stage, route] = faults_of(page, app, styled)
    assert len(faults) >= 3
    assert {where: found for where, found in faults.items() if found} == {}


def test_what_the_demo_lacks_is_in_reach_too(serve):
    """The question of a room, a person who does not play, and the things that wait."""
    table = dormitories(approve_moves=True).at(FINAL)
    spot = table.state.camp.from_grid(165, 209)
    table.do(CASTER, "report_home", home="Палатка 1").do(CASTER, "accuse", name="Сафина Маша")
    table.do(CASTER, "report_kill", victim="Кузнецов Саша", method="ложка", where=table.place())
    served = serve(table.game)
    page = served.open(table.token("master"), locale="ru")
    outsider = min(table.state.listed.keys() - table.state.players.keys())
    for path in ("/", "/master/waiting", f"/master/players/{outsider}", "/master/final-game"):
        page.goto(served.url + path)
        page.evaluate(UNFOLD)
        assert unreachable(page, served.app) == [], path
    tap_map(page, spot.lat, spot.lon)
    page.locator("dialog[open]").wait_for()
    assert unreachable(page, served.app) == []


@pytest.mark.parametrize(
    "fault",
    [
        # This once cut the button off the notebook's question, so that no claim could be replaced.
        "#verdict p { max-height: 2.3em !important; overflow: hidden !important; }",
        "body::after { content: ''; position: fixed; inset: 0; z-index: 9000; }",
    ],
    ids=["clipped", "covered"],
)
def test_the_walk_sees_a_questions_button_that_is_out_of_reach(serve, fault):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Fox"), locale="ru", bypass_csp=True)
    page.goto(f"{served.url}/notebook")
    page.locator("#verdict form").wait_for()
    assert unreachable(page, served.app) == []
    page.add_style_tag(content=fault)
    assert any(it.startswith("asked by claim_place") for it in unreachable(page, served.app))
