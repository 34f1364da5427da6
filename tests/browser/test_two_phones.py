"""An edit that waited replaces only what its sender had seen."""

import pytest
from playwright.sync_api import expect

from engine.views.player.notebook import notebook_view
from tests.support.driving import fill, mark
from tests.support.table import MIDWEEK, Table
from tests.support.wifi import PASS, Wifi


@pytest.fixture
def table():
    table = Table(calculator_aids="none").at(MIDWEEK).do("Fox", "save_hypothesis", name="Blank")
    return table.do("Fox", "note_person", name="Bee", belief="doubtful", note="A bell")


@pytest.fixture
def offline(serve, table):
    def opened(path):
        served = serve(table.game)
        page = served.open(table.token("Fox"))
        page.goto(f"{served.url}/notebook{path}")
        wifi = Wifi(served, page)
        wifi.cut()
        return page, wifi

    return opened


def bee(table):
    people = notebook_view(table.moment, table.viewer("Fox").id).people
    return next((it.belief, it.note) for it in people if it.name == "Bee")


def press(page, title):
    page.locator("main").get_by_role("button", name=title).press("Enter")


@pytest.mark.parametrize(
    ("path", "button"), [("/person?name=Bee", "Erase the entry"), ("/working", "Go back to it")]
)
def test_a_waiting_erasure_or_going_back_spares_newer_work_and_says_so(
    offline, table, path, button
):
    page, wifi = offline(path)
    press(page, button)
    expect(page.locator("#outbox")).to_contain_text("Waiting")
    table.do("Owl", "note_person", name="Bee", belief="sure", note="A hat")
    wifi.mend()
    expect(page.locator("#outbox li")).to_contain_text("changed since you saw")
    assert bee(table) == ("sure", "A hat")


def test_an_older_mark_yields_and_a_double_tap_discards_one_refusal(offline, table):
    page, wifi = offline("")
    for name, belief in (("Bee", "Likely"), ("Hare", "Likely"), ("Elk", "Likely"), ("Elk", "Sure")):
        mark(page, name, belief)
    for name in ("Bee", "Hare"):
        table.do("Owl", "note_person", name=name, belief="ruled_out")
    wifi.mend()
    refused = page.locator("#outbox li")
    expect(refused).to_have_count(2)
    expect(refused.first).to_contain_text("Bee: the newer mark stays: Ruled out.")
    assert bee(table) == ("ruled_out", "A bell")

    # The list may be fixed at either end, so the next item is put where the first tap fell.
    refused.first.get_by_role("button", name="Discard it").evaluate(
        """(button) => {
            const { x, y } = button.getBoundingClientRect();
            const tap = { bubbles: true, detail: 1, clientX: x, clientY: y };
            for (const _ of [1, 2]) {
                const first = document.querySelector("#outbox li [value=discard]");
                first.dispatchEvent(new MouseEvent("click", tap));
            }
        }"""
    )
    expect(refused.locator("b")).to_have_text(["Hare: Likely"])


def test_a_waiting_save_is_shown_after_a_reload_and_does_not_make_an_erasure_stale(offline, table):
    page, wifi = offline("/person?name=Bee")
    fill(page, "note_person", belief="sure", note="A bell and a hat")
    press(page, "Write in the notebook")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value("A bell and a hat")
    expect(page.get_by_label("Plays?")).to_have_value("sure")
    press(page, "Erase the entry")
    with page.expect_navigation():
        wifi.fate = lambda: PASS
    assert bee(table) == (None, "")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_refused_save_that_is_sent_again_keeps_the_partners_lines(offline, table, reloads):
    page, wifi = offline("/person?name=Bee")
    fill(page, "note_person", belief="likely", note="A bell\nA cane")
    press(page, "Write in the notebook")
    table.do("Owl", "note_person", name="Bee", belief="sure", note="A bell\nA hat")
    wifi.mend()
    if reloads:
        page.reload()
        page.get_by_role("button", name="Back to the form").click()
    expect(page.locator("#person .problem")).to_contain_text("the newer mark stays: Sure")
    with page.expect_navigation():
        press(page, "Write in the notebook")
    assert bee(table) == ("likely", "A bell\nA hat\nA cane")
