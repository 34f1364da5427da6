"""Small helps of the pages: a button near the thumb, a preview, a word where there is nothing."""

from playwright.sync_api import expect

from engine.journal.registry import COMMANDS
from engine.views.master.journal import JournalReader
from tests.support.browser import LAPTOP, tap_map
from tests.support.driving import fill, go, send
from tests.support.every_verb import play_every_verb
from tests.support.table import EVE, FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table

HOUSE_2 = (55.900476, 48.9000959)


def test_a_tap_on_the_map_brings_the_choice_and_its_button_to_the_thumb(serve):
    table = Table().at(MIDWEEK)
    owl = serve(table.game).open(table.token("Owl"))
    go(owl, "Home")
    tap_map(owl, *HOUSE_2)
    expect(owl.locator("output")).to_have_text("House 2")
    expect(owl.get_by_role("button", name="Report the home")).to_be_in_viewport(ratio=1)
    send(owl, "report_home")
    expect(owl.get_by_role("heading", level=1)).to_have_text("Your home: House 2")
    expect(owl.locator("[data-docked]")).to_have_count(0)


def test_a_claim_of_no_spot_says_what_to_do(serve):
    table = Table().at(MIDWEEK)
    fox = serve(table.game).open(table.token("Fox"))
    go(fox, "not made yet")
    fox.get_by_role("button", name="Claim the Place").click()
    expect(fox.locator("main .problem")).to_contain_text("First tap the map")


def test_a_correction_shows_what_will_change_as_it_is_typed(serve):
    table = Table().at(MIDWEEK).do("master", "penalise", team="closers", cards=3, reason="Noise")
    master = serve(table.game).open(table.token("master"), LAPTOP)
    go(master, "Journal", "Correct")
    fill(master, "penalise", cards=1)
    expect(master.locator("#preview")).to_contain_text("from 43 to 41")
    send(master, "penalise")
    assert table.summary.decks["closers"] == 41


def test_every_correction_left_as_it_opens_changes_nothing(serve):
    table = play_every_verb(Table(lines=[]))
    journal = JournalReader(table.game.look()).search()
    entries = {entry.verb: entry for entry in journal if entry.correctable}
    assert set(entries) == {verb for verb, action in COMMANDS.items() if action.correctable}
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    told = {}
    for verb, entry in entries.items():
        master.goto(f"{served.url}/master/journal/{entry.id}/correct")
        master.locator(f"form[id^={verb}]").dispatch_event("input")
        told[verb] = master.locator("[data-preview] :is(ul, .problem)").inner_text()
    # A form holds a point to a tenth of a metre, and this claim was made more finely.
    assert told.pop("claim_place").startswith("Pair A, claim:")
    assert {verb: text for verb, text in told.items() if "stay as they are" not in text} == {}


def test_a_new_game_starts_in_the_browsers_time_zone(serve):
    table = Table(lines=[])
    master = serve(table.game).open(table.token("master"), timezone_id="Asia/Tokyo")
    expect(master.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_the_rite_is_offered_when_its_time_comes(serve):
    table = Table().at(FINAL)
    master = serve(table.game).open(table.token("master"), LAPTOP)
    go(master, "Last night", "Gathering")
    expect(master.locator("#opening time")).to_contain_text("1d")
    expect(master.get_by_role("button", name="Open the Rite")).to_have_count(0)
    table.at(LAST_NIGHT)
    expect(master.get_by_role("button", name="Open the Rite")).to_be_visible()


def test_a_map_with_nothing_on_it_says_so_until_it_has_a_home(serve):
    table = Table(lines=SET_UP[:1])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    owl = serve(table.game).open(table.token("Owl"))
    go(owl, "Home")
    expect(owl.get_by_text("The map is empty")).to_be_visible()
    send(owl, "report_home", home__lat=55.9, home__lon=48.9)
    expect(owl.get_by_text("The map is empty")).to_be_hidden()


def test_the_menu_closes_by_escape_or_a_tap_elsewhere(serve):
    table = Table().at(MIDWEEK)
    owl = serve(table.game).open(table.token("Owl"))
    for close in (lambda: owl.keyboard.press("Escape"), lambda: owl.locator(".who").click()):
        owl.locator("#menu summary").press("Enter")
        expect(owl.get_by_role("button", name="Sign out")).to_be_visible()
        close()
        expect(owl.get_by_role("button", name="Sign out")).to_be_hidden()


def test_a_new_game_that_starts_in_the_past_asks_first(serve):
    table = Table(lines=[]).at(EVE)
    master = serve(table.game).open(table.token("master"))
    form = fill(master, "create_game", first_day="2003-06-21", last_day="2003-06-27")
    form.locator("button").last.click()
    expect(form.locator("p.problem")).to_contain_text("the Game will start at once")
    assert table.state.made_with is None
    form.get_by_role("button", name="Yes, go on").click()
    expect(form).to_be_hidden()
    assert table.state.phase == "main"


def test_a_form_that_was_overtaken_says_so_and_keeps_both_changes(serve):
    table = Table().at(MIDWEEK).do("master", "penalise", team="closers", cards=5, reason="Noise")
    penalty, master = table.last, serve(table.game).open(table.token("master"), LAPTOP)
    go(master, "Journal", "Correct")
    form = fill(master, "penalise", reason="Loud noise")
    table.do("master", "penalise", team="closers", cards=1, reason="Noise", corrects=penalty)
    form.locator("button").last.click()
    expect(form.locator("p.problem").last).to_contain_text("corrected or voided")
    expect(form.locator("[name=cards]")).to_have_value("1")
    send(master, "penalise")
    assert table.sentence == "Penalty (Closers, +1): Loud noise"


def test_a_redrawn_form_keeps_the_person_who_was_chosen(serve):
    table = Table().at(FINAL).do("master", "set_weakness", name="Heron", method="salt")
    master = serve(table.game).open(table.token("master"), LAPTOP)
    go(master, "Last night")
    form = fill(master, "record_kill", victim="Heron", killer="Owl")
    form.get_by_label("It was done that way").check()
    tap_map(master, *HOUSE_2)
    first = form.locator("[name=victim] option").nth(1).get_attribute("value")
    assert first not in ("Heron", "Owl")
    table.do("master", "sentence", name=first, reason="Told")
    table.do("master", "set_weakness", name="Heron", method="iron")
    form.locator("button").last.click()
    expect(form.locator("p.problem").last).to_contain_text("Heron: iron")
    expect(form.locator("[name=victim] option:checked")).to_have_text("Heron: iron")
