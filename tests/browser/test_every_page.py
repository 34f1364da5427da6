"""Every page of the demo's week is accessible, and fits its screen."""

import pytest

from engine.viewers import MASTER
from tests.support.browser import LAPTOP, PHONE
from tests.support.chromium import serious_findings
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
BY_LOOKS = ("color-contrast", "link-in-text-block", "scrollable-region-focusable")
LONG_NAME = "Щ" * 40


def hero(game):
    return game.look().state.names[seats(game)["caster"].link.holder]


def faults_of(page):
    """On a dark phone; and then, by the rules that looks can break, on a light laptop."""
    page.evaluate(UNFOLD)
    faults = []
    for size, theme, rules in ((PHONE, "dark", ()), (LAPTOP, "light", BY_LOOKS)):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=theme)
        faults += serious_findings(page, *rules)
        faults += [f"wider than {size['width']} px"] * (page.evaluate(OVERHANG) > 0)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    return faults


@pytest.mark.parametrize("seat", ["master", "calculator", "caster", "spectator"])
def test_no_serious_finding(serve, seat):
    game = midweek()
    game.submit(MASTER, {"do": "rename", "name": hero(game), "to": LONG_NAME})
    game.submit(MASTER, {"do": "join_final_masters", "name": LONG_NAME})
    app, token = demo_app(game), seats(game)[seat].link.token
    served = serve(app=app)
    page = served.open(token, PHONE, locale="ru", color_scheme="dark")
    faults, files = {}, set()
    # What a caster shares with a calculator is audited once.
    shared = pages_of(app, seats(game)["calculator"].link.token, files) if seat == "caster" else {}
    audited = set(shared) - set(BY_CRAFT)
    for stage in (None, *CHANGING):
        if stage:
            # A page left open would reload itself, and race the next visit.
            page.goto("about:blank")
            skip_to(game, stage)
        seen = (audited | {route for _stage, route in faults}) - set(CHANGING.get(stage, ()))
        for route, path in pages_of(app, token, files).items():
            if route not in seen:
                page.goto(served.url + path)
                faults[stage, route] = faults_of(page)
    assert len(faults) >= 3
    assert {where: found for where, found in faults.items() if found} == {}
