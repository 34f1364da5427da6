"""Chromium stands in for old browsers, with what they lack taken away."""

from playwright.sync_api import expect

from tests.support.browser import tap_map
from tests.support.dormitories import CASTER, dormitories
from tests.support.table import MIDWEEK, Table

SAFARI_15_0 = """
    delete Array.prototype.at; delete Array.prototype.findLast; delete Object.hasOwn;
    delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
    delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
    delete window.HTMLDialogElement; delete window.structuredClone; delete window.BroadcastChannel;
"""
TOO_OLD = "CSS.supports = () => false"


def test_safari_15_0_picks_a_room_marks_a_suspect_and_hides(serve):
    table = dormitories().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token(CASTER))
    page.add_init_script(SAFARI_15_0)
    page.goto(f"{served.url}/home")
    spot = table.state.camp.from_grid(165, 209)
    tap_map(page, spot.lat, spot.lon)
    expect(page.locator(".room-question")).to_be_in_viewport(ratio=1)
    page.locator(".suggested").get_by_role("button", name="211").tap()
    expect(page.locator(".room-question")).to_have_count(0)
    page.get_by_role("button", name="Report the home").tap()
    expect(page.locator("h1")).to_have_text("Your home: Корпус 1, room 211")

    page.goto(f"{served.url}/notebook")
    page.get_by_role("link", name="Everybody").tap()
    page.locator("#people li:not([data-known]) [value=likely]").first.tap()
    expect(page.locator("#people [data-belief=likely]")).to_have_count(1)
    page.get_by_role("button", name="Hide").tap()
    expect(page.locator("#main")).to_be_hidden()


def test_an_older_browser_is_told_so_in_its_language_and_sends_plain_forms(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Fox"), locale="ru")
    notice, hide = page.get_by_text("Этот браузер устарел"), page.locator("[data-cover]")
    expect(hide).to_be_visible()
    expect(notice).to_have_count(0)

    page.add_init_script(TOO_OLD)
    page.goto(f"{served.url}/letters")
    expect(notice).to_be_in_viewport(ratio=1)
    expect(hide).to_be_hidden()
    assert page.evaluate("typeof commands") == "undefined"
    page.fill("textarea", "Where is the key?")
    with page.expect_navigation():
        page.locator("main .send button").tap()
    expect(page.locator(".letter.own")).to_contain_text("Where is the key?")
    page.close()
    # The scripts that it has stopped are no fault here.
    served.faults[:] = [it for it in served.faults if "script-src 'none'" not in it]


def test_a_browser_with_scripts_off_is_told_so(serve):
    table = Table()
    page = serve(table.game).open(table.token("Fox"), java_script_enabled=False)
    expect(page.locator("noscript p")).to_be_visible()
