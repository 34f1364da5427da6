import re

from playwright.sync_api import expect

from engine.model.slips import slip_number
from tests.support.browser import LAPTOP
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.rituals import equipped


def test_a_pile_is_entered_by_keyboard_through_a_drop_of_the_wifi(serve):
    table = equipped().at("2003-06-25T21:00")
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP)
    page.goto(f"{served.url}/master/slips")
    rows, keys = page.locator("#entered > li[id]"), page.keyboard

    def copy(*fields):
        expect(page.locator("[name=who]")).to_be_focused()
        for number, text in enumerate(fields):
            if number:
                keys.press("Tab")
            keys.type(text)
        keys.press("Enter")

    copy(slip_number(table.viewer("Owl").id), "", "1430", "3", "1")
    expect(rows).to_have_count(1)
    copy("Fox", "24", "0900", "2", "Ravn")
    expect(page.locator("#slip .answers button").first).to_be_focused()
    keys.press("Enter")
    expect(rows.first).to_contain_text("Openers: −1")

    page.route("**/master/slips", lambda route: route.abort())
    copy("Fox", "", "2500", "1", "House 3")
    copy("Fox", "", "0900", "2", "Raven")
    copy("Owl", "", "1000", "4", "120 80")
    expect(page.locator("#outbox")).to_contain_text("Waiting to be sent: 3")
    page.unroute("**/master/slips")
    expect(rows).to_have_count(3)
    expect(page.locator("#repeats")).to_contain_text("Entered already")

    page.locator("#mend").press("Enter")
    expect(page.locator("[name=time]")).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("1500\n")
    expect(rows.first).to_contain_text("House 3")
    page.get_by_role("button", name="Approve the rituals").press("Enter")
    expect(rows.last).to_contain_text("Copy onto the slip: = 12")
    assert table.decks == (39, 40)


def test_a_calculator_in_a_camp_of_120_gets_an_envelope_slips_and_four_pages_of_worksheet(serve):
    table = dormitories(phone_hours="never")
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP, locale="ru")
    page.goto(f"{served.url}/master/print?who={table.viewer(CALCULATOR).id}")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 6
