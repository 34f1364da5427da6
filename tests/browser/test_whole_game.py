"""Whole games through pages alone, one from an empty file. The clock is moved from outside."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, tap_map
from tests.support.dormitories import load
from tests.support.driving import fill, go, mark, paste, send, send_somebody_new, unfold
from tests.support.paths import SAMPLES
from tests.support.table import FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table

with (SAMPLES / "awkward/names.csv").open(encoding="utf-8") as file:
    AWKWARD = [row["name"] for row in csv.DictReader(file)]

HOUSE_2 = (55.900476, 48.9000959)
OPEN_GROUND = (55.8995, 48.8990)


@pytest.fixture
def table():
    """A game without the daily week, in which a master answers for everything."""
    return Table(lines=SET_UP[:1], approve_moves=True, roll_call=True, wand_needs_numbers=True)


def call_the_roll(master, players):
    unticked = master.locator("#roll button[aria-pressed=false]")
    for left in range(players, 0, -1):
        expect(unticked).to_have_count(left)
        master.keyboard.press("Shift")  # Or the two ticks would be one double tap.
        unticked.first.click()
    expect(unticked).to_have_count(0)


def set_up(master, people):
    """The plan, a list with one person to a house, and two pairs of its first four."""
    paste(master, "plan", (SAMPLES / "camp.geojson").read_text(encoding="utf-8"))
    rows = (f"{name}\tHouse {number}" for number, name in enumerate(people, start=1))
    paste(master, "people", "\n".join(["Name\tHome", *rows]))
    go(master, "Form pairs")
    send(master, "form_pair", pair="A", team="openers", caster=people[0], calculator=people[1])
    send(master, "form_pair", pair="B", team="closers", caster=people[2], calculator=people[3])


def already_set_up(table):
    """As `set_up` leaves it."""
    names = ["Owl", "Fox", "Raven", "Hare", "Bee", "Carp"]
    load(table, SAMPLES / "camp.geojson")
    people = [{"name": name, "home": f"House {number}"} for number, name in enumerate(names, 1)]
    table.do("master", "add_people", people=people)
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    table.do("master", "form_pair", pair="B", team="closers", caster="Raven", calculator="Hare")
    return table


def phone_of(served, master, name):
    """A phone that has followed the link on the master's page."""
    go(master, "People", name)
    unfold(master, "Link")
    return served.open(master.get_by_label(f"Link: {name}").input_value().rpartition("/")[2])


def names_on_map(page, kind):
    return page.locator(f".sign.is-{kind} b")


def test_the_main_job_as_master_calculator_and_winner(serve, table):
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    set_up(master, AWKWARD)
    go(master, AWKWARD[2])
    unfold(master, "Add a double")
    send(master, "add_double", name=AWKWARD[4], role="caster")
    winner, calculator, loser = (phone_of(served, master, name) for name in AWKWARD[:3])
    go(master, "Today")
    expect(names_on_map(master, "home")).to_have_text(AWKWARD)

    table.at(MIDWEEK)
    go(winner, "No, elsewhere")
    tap_map(winner, *HOUSE_2)
    send(winner, "report_home")
    expect(master.locator("#attention")).to_contain_text(f"{AWKWARD[0]} asks to move")
    send(master, "approve")
    expect(master.locator("#trail")).to_contain_text(f"{AWKWARD[0]} reports a home: House 2.")

    go(calculator, "Notebook")
    for name in AWKWARD[2:]:
        mark(calculator, name, "Sure")
    calculator.locator("#search").fill(AWKWARD[0])
    go(calculator, AWKWARD[0])
    tap_map(calculator, *HOUSE_2)
    send(calculator, "note_person")
    send(calculator, "claim_place")

    table.at(LAST_NIGHT)
    go(master, "Last night", "Gathering")
    call_the_roll(master, 2)
    send(master, "open_rite")
    go(master, "Last night")
    for _round in range(3):
        unfold(master, "Record a round of real cards")
        send(master, "record_round", left__openers=0, left__closers=4)
    assert table.summary.rite.admitted == AWKWARD[:2]

    east, north = table.summary.true_numbers
    go(winner, "Today", "Aim the Wand")
    send(winner, "give_numbers", east=east, north=north)
    tap_map(winner, *towards_the_middle(table))
    aimed = tuple(int(winner.locator(f"[name={axis}]").input_value()) for axis in ("east", "north"))
    send(winner, "wand")
    assert table.summary.true_numbers == aimed != (east, north)
    go(loser, "Hunt")
    for kind in ("place", "shift", "shifted_place"):
        expect(loser.locator(f".sign.is-{kind}")).to_have_count(1)


def towards_the_middle(table):
    place = table.summary.place
    return place.lat + (55.9 - place.lat) / 3, place.lon + (48.9 - place.lon) / 3


def test_a_week_on_phones(serve, table):
    served = serve(already_set_up(table).game)
    master = served.open(table.token("master"), LAPTOP)
    go(master, "Set-up", "Read and change it")
    unfold(master, "Set weaknesses by hand")
    for method in ("a spoon", "a bell", "a key", "a feather"):
        send(master, "set_weakness", method=method)
    expect(master.locator("#deal")).to_contain_text("Weaknesses: 4 of 4")
    go(master, "People", "Owl")
    unfold(master, "Give an artifact")
    send(master, "grant_artifact", artifact="Compass")
    owl, hare = (served.open(table.token(name)) for name in ("Owl", "Hare"))
    go(hare, "Me")
    expect(hare.locator("#you")).to_contain_text("a bell")

    table.at(MIDWEEK)
    go(owl, "Name an opponent")
    send_somebody_new(owl, "accuse", name="the tall one")
    go(owl, "Hunt")
    send(owl, "perform_ritual", account="Three turns at midnight")
    go(hare, "Letters")
    send(hare, "write_to_masters", text="Is a tent a home?")
    go(master, "Today")
    for fold, verb, answer in [
        ("Decide", "reveal_numbers", {"which": "east"}),
        ("Answer", "write_to_player", {"text": "If you sleep in it."}),
        ("Decide", "match_accusation", {"name": "Raven"}),
    ]:
        unfold(master, fold)
        send(master, verb, **answer)
    expect(owl.locator("#numbers .figure")).to_contain_text(str(abs(table.summary.true_numbers[0])))
    expect(hare.locator(".letter").first).to_contain_text("If you sleep in it.")

    go(master, "Decks")
    unfold(master, "Penalise")
    send(master, "penalise", reason="Noise", cards=3, clause="0.2")
    expect(master.locator("#deck-openers .figure")).to_have_text("42 cards")
    go(master, "Void")
    expect(master.locator("#preview")).to_contain_text("from 42 to 39")
    send(master, "void", ground="mistake")
    go(master, "Last night", "Final Game")
    unfold(master, "Its masters")
    send(master, "join_final_masters", name="Owl", chief=True)

    table.at(FINAL)
    go(owl, "Today")
    go(owl, "Run the Final Game")
    send(owl, "give_ruling", text="The bridge is out of bounds.")
    go(owl, "Today")
    go(owl, "not made yet")
    tap_map(owl, *OPEN_GROUND)
    send(owl, "claim_place")
    fill(master, "record_kill", killer="Owl", victim="Hare").get_by_label("done that way").check()
    tap_map(master, *OPEN_GROUND)
    send(master, "record_kill")
    master.locator("#grail > summary").click()
    send(master, "bring_grail", bearer="Bee", state="broken")
    go(hare, "Today")
    expect(hare.get_by_role("heading", level=1)).to_have_text("You are dead.")
    expect(names_on_map(master, "killing")).to_have_text(["Hare"])

    # Off the tab first, since the hour would turn its page under the tap.
    go(master, "Today")
    table.at(LAST_NIGHT)
    go(master, "Last night", "Gathering")
    expect(master.locator("#admission")).to_contain_text("the claim is too far")
    assert (table.summary.dead, table.summary.decks) == (["Hare"], {"openers": 38, "closers": 40})


def test_a_week_from_the_masters_browser_alone(serve, table):
    master = serve(already_set_up(table).game).open(table.token("master"), LAPTOP)
    go(master, "People")
    send(master, "draw_teams")

    table.at(MIDWEEK)
    go(master, "Owl")
    send(master, "set_weakness", method="a spoon")
    tap_map(master, *HOUSE_2)
    send(master, "report_home")
    go(master, "See and act as this player", "Name an opponent")
    send(master, "accuse", name="Raven")
    go(master, "Back to the console", "Raven")
    unfold(master, "Add a double")
    send_somebody_new(master, "add_double", name="Bea", role="caster")
    go(master, "Bea")
    send(master, "initiate")
    unfold(master, "Correct a name")
    send(master, "rename", to="Beetle")

    table.at(FINAL)
    frozen = table.summary.place
    go(master, "People", "Beetle")
    master.locator("#set-home").get_by_text("It happened earlier").click()
    send(master, "report_home", home="House 8", when="2003-06-27T20:00")
    assert table.summary.place == frozen
    go(master, "Today")
    with master.expect_navigation():
        master.locator("#attention a[href$=refreeze]").click()
    send(master, "refreeze")
    assert table.summary.place != frozen

    go(master, "People", "Fox", "See and act as this player", "not made yet")
    tap_map(master, table.summary.place.lat, table.summary.place.lon)
    send(master, "claim_place")
    go(master, "Back to the console", "Journal")
    expect(master.locator("main li").first).to_contain_text("Master, for Fox")

    table.at(LAST_NIGHT)
    go(master, "Last night", "Gathering")
    call_the_roll(master, 2)
    send(master, "open_rite")
    assert table.summary.rite.admitted == ["Owl", "Fox"]
    assert sorted(table.summary.decks.values()) == [39, 40]
