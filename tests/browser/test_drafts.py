"""What a form holds when the page or the outbox moves on without it."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.driving import fill, unfold
from tests.support.rite import opened, record
from tests.support.table import MIDWEEK, Table
from tests.support.wifi import Wifi


def test_a_draft_outlives_its_form_when_another_master_settles_the_letter(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    letter = table.do("Fox", "write_to_masters", text="Where is the key?").last
    master = served.open(table.token("master"), LAPTOP)
    unfold(master, "Answer")
    fill(master, "write_to_player", text="Under the mat")
    table.do("master", "dismiss", action=letter)
    expect(master.locator("#waiting li")).to_have_count(0)
    expect(master.locator("#outbox .typed")).to_have_text("Under the mat")
    expect(master.locator("#outbox .typed")).to_be_visible()


def test_a_question_answered_in_the_list_is_not_asked_in_its_form_any_more(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    fox = served.open(table.token("Fox"))
    fox.goto(f"{served.url}/claim")
    wifi = Wifi(served, fox)
    wifi.cut()
    fox.evaluate("document.querySelector('#claim_place details').open = true")
    fill(fox, "claim_place", where__east_m=2500, where__north_m=100).locator("button").last.click()
    expect(fox.locator("#offline")).to_be_visible()
    wifi.mend()
    go_on = fox.get_by_role("button", name="Yes, go on")
    expect(go_on).to_have_count(2)
    fox.locator("#outbox").get_by_role("button", name="Yes, go on").click()
    expect(fox.locator("#status")).to_contain_text("2500 m east")
    expect(go_on).to_have_count(0)


def test_a_draft_outlives_the_reload_that_brings_the_map_of_the_wand(serve):
    table = record(opened(), "openers", "closers")
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    master.goto(f"{served.url}/master/last-night/wand")
    ending = fill(master, "write_ending", text="The gate opens").locator("textarea")
    with master.expect_navigation():
        record(table, "openers")
    master.get_by_role("button", name="Back to the form").click()
    expect(ending).to_have_value("The gate opens")
