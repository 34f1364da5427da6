"""Evidence, from a caster's phone to the Rite."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from engine.model.place import miss_m
from tests.support.browser import LAPTOP, tap_map
from tests.support.driving import fill, go, send, send_and_answer, unfold
from tests.support.table import LAST_NIGHT, MIDWEEK, Table

SPOTTED = ["Badger", "Moth", "Сова", "Otter", "Hare", "Ёжик", "Heron", "Lynx", "Wren"]
"""All of the other players but Raven."""


def claim_the_best_spot(calculator, table):
    """Returns by how many metres it misses."""
    go(calculator, "Notebook")
    if table.view("Fox").claim:
        send_and_answer(calculator, "claim_place", "Yes, go on")
    else:
        send(calculator, "claim_place")
    return miss_m(table.state, table.state.pair_of(table.viewer("Fox").id))


def test_rituals_turn_a_claim_that_misses_into_one_that_is_admitted(serve):
    table = Table(formula="remainder").at(MIDWEEK)
    for name in SPOTTED:
        table.do("Fox", "note_person", name=name, belief="sure")
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    caster, calculator = (served.open(table.token(name)) for name in ("Owl", "Fox"))
    assert claim_the_best_spot(calculator, table) > table.state.settings.tolerance_m

    go(master, "People", "Owl")
    unfold(master, "Give an artifact")
    master.get_by_label("How many count for the Place?").check()
    master.get_by_label("Does this person play?").check()
    send(master, "grant_artifact", artifact="Compass", charges=2)
    go(master, "Today")

    go(caster, "Hunt")
    unfold(caster, "Does this person play?")
    fill(caster, "perform_ritual", about="Ravem", account="A feather").locator("button").click()
    caster.get_by_role("button", name="Raven").first.click()
    expect(master.locator("#attention")).to_contain_text("Raven: a player? — yes")
    send(master, "approve")
    expect(caster.locator("#answers")).to_contain_text("Raven: a player? — yes")

    unfold(caster, "How many count for the Place?")
    send(caster, "perform_ritual", account="Three turns at midnight")
    expect(caster.locator("#artifacts")).to_contain_text("0 charges")
    send(master, "approve")
    go(calculator, "Today")
    expect(calculator.locator("#news")).to_contain_text("How many count for the Place? — 12")
    assert "Compass" not in calculator.content()
    assert claim_the_best_spot(calculator, table) < 1

    table.at(LAST_NIGHT)
    go(master, "Last night", "Gathering")
    send(master, "open_rite")
    assert table.summary.rite.admitted == ["Owl", "Fox"]


def test_a_printed_tag_is_scanned_and_gives_its_ingredient_to_the_first_pair(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    go(master, "Caches")
    tap_map(master, 55.8995, 48.8990)
    send(master, "hide_cache", ingredient="Lake pearl", power=2, kind="opening")
    go(master, "Print the tags")
    [tag] = zxingcpp.read_barcodes(Image.open(BytesIO(master.locator(".tags").screenshot())))

    first, second = (served.open(table.token(name)) for name in ("Fox", "Raven"))
    for phone in (first, second):
        phone.goto(tag.text)
    send(first, "find_cache")
    expect(first.locator("#news")).to_contain_text("Your pair has found a cache: Lake pearl.")
    second.get_by_role("button", name="Take what is in the cache").click()
    expect(second.locator("form .problem")).to_contain_text("Somebody was here before you")
    assert [held.name for held in table.view("Owl").caster.ingredients] == ["Lake pearl"]
