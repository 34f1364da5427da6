"""Nothing typed is lost or doubled, whatever the Wi-Fi and the thumb do."""

from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

from engine.storage.disk import StoreError
from tests.support.browser import LAPTOP
from tests.support.driving import fill, go
from tests.support.table import MIDWEEK, Table
from tests.support.two_phones import MOVES, edit_together
from tests.support.wifi import DROP, LOSE_REPLY, PASS, Wifi


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


@pytest.fixture
def served(serve, table):
    return serve(table.game)


def press(page, verb, **values):
    fill(page, verb, **values).locator(".send > button").click()


def test_two_phones_on_bad_wifi_lose_and_double_nothing_in_their_notebook(serve):
    table = Table(calculator_aids="place").at(MIDWEEK)  # Odds would take most of the time.
    happened = edit_together(serve(table.game), table, seed=1, steps=12)
    assert {*MOVES, DROP, LOSE_REPLY} <= set(happened)


def test_a_double_tap_on_a_mark_answers_for_one_though_the_list_moves(served, table):
    for name in ("Raven", "Heron", "Badger"):
        table.do("Fox", "note_person", name=name, belief="doubtful")
    fox = served.open(table.token("Fox"))
    fox.goto(f"{served.url}/notebook")
    expect(fox.locator("[data-pending]")).to_have_count(0)
    fox.get_by_role("link", name="Worth watching").click()
    wifi, first = Wifi(served, fox), fox.locator("#people li").first
    name, button = first.get_by_role("link").inner_text(), first.get_by_role("button").first
    button.scroll_into_view_if_needed()
    spot = button.bounding_box()
    # Time stands still for the page, so both taps fall in one half-second however slow the test.
    fox.evaluate("performance.now = () => 0")
    fox.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
    expect(first.get_by_role("link")).not_to_have_text(name)
    fox.touchscreen.tap(*(button.bounding_box()[axis] + 20 for axis in "xy"))
    wifi.mend()
    assert wifi.fates == [PASS]


def test_a_note_corrected_while_it_waits_is_stored_as_corrected(served, table):
    fox = served.open(table.token("Fox"))
    wifi = Wifi(served, fox)
    fox.goto(f"{served.url}/notebook/person?name=Raven")
    wifi.cut()
    press(fox, "note_person", belief="sure", note="Has a bel")
    press(fox, "note_person", belief="unmarked", note="Has a bell")
    with fox.expect_navigation():
        wifi.fate = lambda: PASS
        wifi.retry()
    go(fox, "Raven")
    expect(fox.get_by_label("Notes")).to_have_value("Has a bell")
    expect(fox.get_by_label("Plays?")).to_have_value("unmarked")


def test_letters_wait_through_a_reload_and_two_tabs_and_arrive_once_in_order(served, table):
    fox = served.open(table.token("Fox"))
    wifi = Wifi(served, fox)
    go(fox, "Letters")
    wifi.cut()
    press(fox, "write_to_masters", text="One")
    expect(fox.get_by_label("Message")).to_be_empty()
    press(fox, "write_to_masters", text="Two")
    fox.reload()
    tab = fox.context.new_page()
    tab.goto(fox.url)
    press(tab, "write_to_masters", text="Three")
    for page in (fox, tab):
        expect(page.locator("#outbox summary")).to_have_text("Waiting to be sent: 3")

    fates = iter([LOSE_REPLY, PASS, DROP, LOSE_REPLY])
    wifi.fate = lambda: next(fates, PASS)
    for page in (fox, tab):
        page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 50)")
    expect(fox.locator(".letter")).to_have_count(3)
    wifi.mend()
    for page in (fox, tab):
        expect(page.locator("#outbox")).to_be_hidden()
    assert [letter.text for letter in table.view("Fox").letters] == ["One", "Two", "Three"]


def test_a_corrected_home_is_stored_and_an_overtaken_one_comes_back(served, table):
    fox = served.open(table.token("Fox"))
    wifi = Wifi(served, fox)
    go(fox, "Home")
    wifi.cut()
    for house in ("House 3", "House 5"):
        press(fox, "report_home", home=house)
    wifi.mend()
    expect(fox.get_by_role("heading", level=1)).to_have_text("Your home: House 5")

    wifi.cut()
    press(fox, "report_home", home="House 2")
    go(fox, "Letters")
    table.do("master", "report_home", home={"building": "House 6"}, **{"as": "Fox"})
    wifi.mend()
    expect(fox.locator("#outbox li")).to_contain_text("The home has been changed")
    assert table.view("Fox").home.building == "House 6"
    fox.get_by_role("button", name="Back to the form").click()
    expect(fox.locator("select[name=home]")).to_have_value("House 2")
    fox.get_by_role("button", name="Report the home").click()
    expect(fox.get_by_role("heading", level=1)).to_have_text("Your home: House 2")
    expect(fox.locator("#outbox")).to_be_hidden()


def test_a_letter_that_was_refused_late_is_given_back_beside_the_next(served, table, monkeypatch):
    fox = served.open(table.token("Fox"))
    wifi = Wifi(served, fox)
    go(fox, "Letters")
    wifi.cut()
    press(fox, "write_to_masters", text="<b>First</b>")
    expect(fox.get_by_label("Message")).to_be_empty()
    fox.get_by_label("Message").fill("Next")
    monkeypatch.setattr(table.game.store, "write", Mock(side_effect=StoreError("Full", "game.db")))
    wifi.mend()
    expect(fox.locator("#outbox .typed")).to_have_text("<b>First</b>")
    fox.get_by_role("button", name="Back to the form").click()
    expect(fox.get_by_label("Message")).to_have_value("<b>First</b>\nNext")
    expect(fox.locator("main .problem")).to_contain_text("Nothing was saved")


def test_a_second_tap_on_correct_records_nothing(served, table):
    table.do("master", "penalise", team="closers", cards=3, reason="Noise")
    master = served.open(table.token("master"), LAPTOP)
    go(master, "Journal", "Correct")
    fill(master, "penalise", cards=1)
    expect(master.locator("#preview")).to_contain_text("from 43 to 41")
    wifi, rows = Wifi(served, master), len(table.game.look().journal.rows)
    # Once while it waits, and once when it is done but the next page has not come.
    with master.expect_navigation():
        master.locator("main .send > button").evaluate(
            """(button) => {
                document.addEventListener("outbox:done", () => button.click());
                button.click();
                button.click();
            }"""
        )
    wifi.mend()
    assert (wifi.fates, len(table.game.look().journal.rows)) == ([PASS], rows + 1)


def test_a_page_comes_once_for_each_change_and_holds_one_request(served, table):
    fox = served.open(table.token("Fox"))
    go(fox, "Letters")
    asked = []
    fox.on("request", lambda request: asked.append(request.url))

    def settles(change, text):
        with fox.expect_request(lambda it: it.url.endswith("/view") and fox.url in asked) as held:
            change()
        expect(fox.locator(".letter").first).to_contain_text(text)
        assert held.value.headers["prefer"] == "wait=25, return=minimal"
        assert asked.count(fox.url) == 1
        asked.clear()

    settles(lambda: press(fox, "write_to_masters", text="Mine"), "Mine")
    settles(lambda: table.do("master", "write_to_player", name="Fox", text="Theirs"), "Theirs")
    settles(lambda: table.do("master", "announce", text="To all"), "To all")
