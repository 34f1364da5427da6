import csv

import pytest
from playwright.sync_api import expect

from engine.model.place import place
from engine.views.player.notebook import notebook_view
from geo.plane import distance_m
from geo.shapes import centre
from tests.support.browser import LAPTOP, PHONE, tap_map
from tests.support.dormitories import CALCULATOR, CASTER, late_in_the_week
from tests.support.driving import go, mark
from tests.support.paths import SAMPLES
from tests.support.table import LAST_NIGHT, MIDWEEK, Table, grid


def beliefs(table):
    people = notebook_view(table.moment, table.viewer("Fox").id).people
    return {it.name: it.belief for it in people if it.belief}


def tap_building(page, table, name):
    spot = centre(table.state.camp.building(name).shape)
    tap_map(page, spot.lat, spot.lon)


def test_a_calculator_goes_from_hunches_to_a_claim_that_is_admitted(serve):
    table = Table(formula="remainder").at(MIDWEEK)
    state = table.state
    for who in state.players:
        table.do(state.names[who], "report_home", home=state.listed[who].building)
    table.do("Moth", "report_home", home="House 6")
    served = serve(table.game)
    page, caster = served.open(table.token("Fox")), served.open(table.token("Owl"))
    for each in (page, caster):
        go(each, "Notebook")

    for name in ("Raven", "Ёжик", "Badger", "Moth", "Heron", "Lynx", "Сова", "Otter"):
        mark(page, name, "Sure")
    players = {state.names[who] for who in state.players}
    for name in {state.names[who] for who in state.listed} - players - {"Bee"}:
        table.do("Fox", "note_person", name=name, belief="ruled_out")
    mark(page, "Wren", "Likely")
    mark(page, "Bee", "Doubtful")
    mark(caster, "Hare", "Doubtful")
    expect(page.locator("#about")).to_contain_text("all 8 possible lists")
    expect(page.locator("path.is-heat").first).to_be_attached()
    expect(page.locator("#map_camp")).to_be_in_viewport(ratio=0.9)
    expect(caster.locator("#chance, path.is-heat")).to_have_count(0)

    go(page, "Working, hypotheses")
    page.get_by_label("What to call it").fill("Wednesday")
    page.get_by_role("button", name="Save the hypothesis").click()
    expect(page.locator(".hypothesis")).to_contain_text("0 m")

    go(page, "Notebook")
    page.get_by_role("link", name="Do play, +").click()
    go(page, "Moth")
    tap_building(page, table, "House 6")
    page.get_by_label("Notes").fill("Seen with a sleeping bag")
    page.get_by_role("button", name="Write in the notebook").click()
    expect(page.locator("#people")).to_contain_text("House 6 · Seen with a sleeping bag")

    page.get_by_role("link", name="Those you have marked").click()
    page.get_by_role("link", name="Worth watching").click()
    for left in (2, 1, 0):
        first = page.locator("#people li").first
        plays = first.get_by_role("link").inner_text() != "Bee"
        page.keyboard.press("Shift")  # Or two taps this quick would be one double tap.
        first.get_by_role("button", name="Sure" if plays else "Ruled out").click()
        expect(page.locator("#people li")).to_have_count(left)
    expect(page.locator("#chance")).to_have_text("100%")

    go(page, "Working, hypotheses")
    expect(page.locator("#steps")).to_contain_text("12 in all")
    go(page, "Notebook")
    page.get_by_role("button", name="Claim it").click()
    expect(page.locator("#verdict")).to_contain_text("Claimed")
    assert distance_m(table.view("Fox").claim.where, table.summary.place) < 0.01
    table.at(LAST_NIGHT).do("master", "open_rite")
    assert set(table.summary.rite.admitted) == {"Fox", "Owl"}


@pytest.mark.refines
def test_a_count_of_the_pairs_own_moves_the_odds_and_can_be_rubbed_out(serve):
    table = Table(formula="remainder").at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Fox"))
    page.goto(f"{served.url}/notebook/counts")
    beside = served.open(table.token("Fox"))
    beside.goto(f"{served.url}/notebook")
    page.get_by_role("button", name="Add the count").click()
    expect(page.locator("#facts")).to_have_count(0)
    page.get_by_label("How many players").fill("24")
    page.get_by_role("button", name="Add the count").dblclick()
    expect(page.locator("#facts b")).to_have_text(["24"])
    expect(beside.locator("#chance")).to_have_text("100%")

    page.get_by_role("button", name="Rub it out").click()
    expect(beside.locator("#chance")).not_to_have_text("100%")
    expect(beside.locator("#verdict")).not_to_contain_text("being refined", timeout=30_000)
    expect(page.locator("#facts")).to_have_count(0)


@pytest.mark.refines
def test_a_heavy_notebook_is_sifted_and_its_odds_arrive_by_themselves(serve):
    table = Table().at(MIDWEEK)
    with (SAMPLES / "awkward/names.csv").open(encoding="utf-8") as file:
        awkward = [row["name"] for row in csv.DictReader(file)]
    for name in [*awkward, *(f"Guest {number}" for number in range(16))]:
        table.do("Fox", "note_person", name=name, home="House 3")
    served = serve(table.game)
    page = served.open(table.token("Fox"))
    page.goto(f"{served.url}/notebook")
    expect(page.locator("#about")).to_contain_text("this is a sample")
    page.get_by_role("link", name="Everybody").click()
    assert set(awkward) <= set(page.locator("#people a").all_text_contents())
    assert set(awkward) <= set(page.locator(".sign b").all_text_contents())

    page.get_by_label("Name or house").fill("ежик")
    expect(page.locator("#people li:visible a")).to_have_text(["Ёжик"])
    page.get_by_label("Name or house").clear()
    tap_building(page, table, "House 7")
    expect(page.locator("#sieve").get_by_label("Building")).to_have_value("House 7")
    expect(page.locator("#people li:visible small")).to_have_text(["House 7"] * 3)


def test_a_master_asks_what_if(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP)
    page.goto(f"{served.url}/master/formulas")
    page.get_by_role("link", name="What if").click()
    page.locator("[name=who]").select_option("Owl")
    tap_building(page, table, "House 3")
    expect(page.locator(".sign.is-guess b")).to_be_attached()
    before = table.summary.place
    after = table.game.preview(table.viewer("Owl"), {"do": "report_home", "home": "House 3"})
    moved_m = distance_m(before, place(after.state))
    expect(page.locator("#outcome .figure")).to_have_text(f"{moved_m:.0f} m")


def test_marks_show_at_once_wait_through_a_reload_and_come_off(serve):
    table = Table(calculator_aids="place").at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Fox"))
    page.goto(f"{served.url}/notebook")
    page.route("**/api/v1/commands", lambda route: route.abort())
    mark(page, "Bee", "Likely")
    mark(page, "Bee", "Sure")
    page.get_by_label("Name or house").fill("Hare")
    page.get_by_label("Hare: Doubtful").dblclick()
    page.reload()
    expect(page.locator("#people a")).to_have_text(["Bee", "Fox", "Hare", "Owl"])
    page.get_by_label("Owl: Sure").dblclick()
    expect(page.locator("#people [aria-pressed=true]")).to_have_count(1)
    page.get_by_role("link", name="Everybody").click()
    pressed = page.locator("#people [aria-pressed=true]")
    expect(pressed).to_have_count(4)
    assert "Bee" not in beliefs(table)

    page.get_by_label("Owl: Sure").click()
    page.unroute("**/api/v1/commands")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("[data-person=Owl]")).to_have_attribute("data-belief", "unmarked")
    assert beliefs(table) == {"Bee": "sure", "Fox": "sure", "Hare": "doubtful"}
    expect(pressed).to_have_count(3)


def test_a_save_keeps_the_partners_note_and_the_lists_search_and_place(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Owl"))
    page.goto(f"{served.url}/notebook")
    page.get_by_label("Name or house").fill("house")
    page.get_by_label("Name or house").blur()
    link = page.get_by_role("link", name="Raven")
    link.evaluate("it => it.scrollIntoView({block: 'center'})")
    link.hover()
    top = link.bounding_box()["y"]
    link.click()

    notes = page.get_by_label("Notes")
    notes.fill("a" * 501)
    expect(page.locator("[data-used]")).to_have_attribute("data-used", "501 / 500")
    assert "500" in notes.evaluate("it => it.validationMessage")
    notes.fill("A hat")
    table.do("Fox", "note_person", name="Raven", belief="sure", note="A bell")
    page.get_by_role("button", name="Write in the notebook").click()
    expect(page.locator("[data-person=Raven].sure")).to_contain_text("A bell A hat")
    expect(page.get_by_label("Name or house")).to_have_value("house")
    near = "([it, top]) => Math.abs(it.getBoundingClientRect().top - top) < 4"
    page.wait_for_function(near, arg=[link.element_handle(), top])

    # The tap lands on the suspect's own sign.
    house = table.state.listed[table.state.named("Raven")].building
    tap_building(page, table, house)
    residents = [it for it in table.state.listed.values() if it.building == house]
    expect(page.locator("#people li:visible")).to_have_count(len(residents))
    assert page.locator(".leaflet-popup").bounding_box()["height"] < 80
    page.get_by_role("link", name="Those you have marked").click()
    expect(page.locator("#people a")).to_have_text(["Fox", "Owl", "Raven"])


def test_a_claim_is_replaced_after_one_question_whose_button_is_in_sight(serve):
    table = Table(calculator_aids="place").at(MIDWEEK)
    table.do("Owl", "claim_place", where=grid(200, 150))
    served, old = serve(table.game), table.view("Fox").claim
    page, dialogs = served.open(table.token("Fox"), locale="ru"), []
    page.on("dialog", lambda dialog: dialogs.append(dialog.message))
    page.goto(f"{served.url}/notebook")
    page.locator("#verdict button").click()
    yes = page.locator("#verdict .answers button")
    expect(yes).to_be_in_viewport(ratio=1)
    page.keyboard.press("Shift")
    yes.click()
    expect(page.locator("#verdict")).to_contain_text("Заявлено")
    assert (table.view("Fox").claim.where != old.where, dialogs) == (True, [])


@pytest.mark.parametrize("reader", [CALCULATOR, CASTER])
def test_late_in_the_week_it_opens_within_three_screens_and_sixty_controls(serve, reader):
    table = late_in_the_week()
    served = serve(table.game)
    page = served.open(table.token(reader), locale="ru")
    page.goto(f"{served.url}/notebook")
    expect(page.locator("#people button")).to_have_count(8)
    assert page.evaluate("document.documentElement.scrollHeight") <= 3 * PHONE["height"]
    assert page.locator(":is(a, button, input, select, textarea, summary):visible").count() <= 60


def test_a_change_that_is_taken_back_while_it_waits_is_taken_back(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("Owl"))
    page.goto(f"{served.url}/notebook/person?name=Bee")
    page.route("**/notebook/person", lambda route: route.abort())
    for belief, note in (("sure", "A hat"), ("unmarked", "")):
        page.get_by_label("Plays?").select_option(belief)
        page.get_by_label("Notes").fill(note)
        page.get_by_role("button", name="Write in the notebook").press("Enter")
    page.unroute("**/notebook/person")
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("link", name="Everybody").click()
    expect(page.locator("[data-person=Bee]")).to_have_attribute("data-belief", "unmarked")
    expect(page.locator("[data-person=Bee]")).not_to_contain_text("A hat")
    assert table.view("Owl").notebook.revision == 2
