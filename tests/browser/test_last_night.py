"""The last night on phones, in Russian: from the gathering to a graded spell."""

import pytest
from playwright.sync_api import expect

from geo.plane import Plane
from tests.support.browser import PHONE, tap_map
from tests.support.marks import HALL, HOUR, at_the_wand, find, gathering, marked, to_mark
from tests.support.rite import record
from tests.support.table import FINAL


def phone(served, table, name):
    return served.open(table.token(name), locale="ru")


def last_night(served, table):
    master = phone(served, table, "master")
    master.locator("nav.tabs").get_by_text("Последняя ночь").tap()
    expect(master.locator("#parts")).to_be_visible()
    return master


def is_short(page):
    return page.evaluate("document.documentElement.scrollHeight") <= 3 * PHONE["height"]


def row(master, name):
    return master.locator("#roll").get_by_role("button", name=name)


@pytest.mark.parametrize("found", [("east", "north"), ()], ids=["whole", "astray"])
def test_5_3_a_night_goes_from_the_gathering_to_a_spell(serve, found):
    table = find(marked(roll_call=True), "Owl", *found).at(FINAL)
    for name in ("Fox", "Ёжик"):
        table.do(name, "claim_place", where=table.place())
    served = serve(table.game)
    master = last_night(served, table)
    assert is_short(master)
    master.locator("#uncalled a").tap()
    master.locator("#call [name=time]").fill(HOUR)
    master.locator("#call [name=building]").select_option(HALL)
    master.locator("#call button").tap()
    expect(master.locator("#called")).to_be_visible()

    owl, lynx = (phone(served, table, name) for name in ("Owl", "Lynx"))
    expect(lynx.locator("#way")).to_contain_text("закроются за полчаса")
    table.at(HOUR)
    expect(lynx.locator("#next")).to_contain_text(f"Общий сбор: {HALL}")
    master.locator("nav.tabs").get_by_text("Последняя ночь").tap()
    for name in ("Owl", "Raven", "Lynx"):
        row(master, name).tap()
    expect(master.locator("#admission summary")).to_contain_text("2")
    expect(master.locator("#missing")).to_have_text("9")
    assert is_short(master)
    master.locator("#opening button").tap()
    expect(master.locator("#round")).to_be_visible()
    master.keyboard.press("Shift")  # Or so quick a tap on a new button is dropped.
    master.locator("#round button").tap()
    expect(lynx.locator("#next")).to_contain_text("Обряд начался")
    lynx.locator("#next a").tap()
    expect(lynx.locator("#felt")).to_be_visible()
    expect(lynx.locator("#hand")).to_have_count(0)
    assert is_short(master)

    record(table, "openers", "openers").do("master", "end_rite")
    owl.get_by_role("link", name="Жезл").tap()
    expect(owl.locator("#wand")).to_be_visible()
    expect(owl.locator(".sign.is-mark")).to_have_count(1 if found else 0)
    east, north = to_mark(table)
    share = 1 if found else 0.03
    target = Plane(table.summary.place).point(share * east, share * north)
    tap_map(owl, target.lat, target.lon)
    owl.locator("#wand button").tap()
    for page in (owl, lynx, master):
        expect(page.locator("#grade")).to_contain_text("полностью" if found else "мимо")
        expect(page.locator(".sign.is-mark")).to_have_count(1)
        expect(page.locator(".sign.is-shifted_place")).to_have_count(1)
    assert table.summary.spell.grade == ("whole" if found else "astray")
    assert is_short(master)


def test_a_typed_number_is_drawn_unchecked_and_a_shift_reads_the_same_everywhere(serve):
    table = at_the_wand(find(marked(), "Owl", "east"))
    served = serve(table.game)
    owl = served.open(table.token("Owl"))
    owl.goto(f"{served.url}/rite")
    expect(owl.locator("path.is-mark_line")).to_have_count(1)
    owl.locator("#heard summary").tap()
    owl.locator("[name=heard_north]").fill(str(table.summary.true_numbers[1] + 20))
    owl.get_by_role("button", name="Draw it").tap()
    expect(owl.locator(".sign.is-mark")).to_have_count(1)

    owl.locator("#wand [name=east]").fill("30")
    owl.locator("#wand [name=north]").fill("4")
    expect(owl.locator("#aim")).to_have_text("The Place will move 30 m.")
    owl.locator("#wand button").tap()
    expect(owl.locator("#grade")).to_be_visible()
    table.do("master", "reveal_game")
    owl.goto(f"{served.url}/story")
    expect(owl.get_by_text("the Place moved 30 m")).to_have_count(1)


def test_ticks_made_offline_show_on_their_rows_and_are_sent_in_order(serve):
    table = gathering(marked(roll_call=True)).at(HOUR)
    master = last_night(serve(table.game), table)
    master.context.set_offline(True)
    for name, pressed in (("Owl", "true"), ("Fox", "true"), ("Owl", "false")):
        master.keyboard.press("Shift")
        row(master, name).tap()
        expect(row(master, name)).to_have_attribute("aria-pressed", pressed)
    expect(master.locator("#missing")).to_have_text("11")
    assert table.state.rite.present == ()
    master.context.set_offline(False)
    expect(master.locator("#roll .unsent")).to_have_count(0)
    assert table.state.rite.present == (table.viewer("Fox").id,)
