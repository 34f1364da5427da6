"""A child who goes home is out of play, is never called dead, and strands nobody."""

import re

import pytest

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.master.care import care
from engine.views.player.workbench import workbench
from geo.readers import Source
from tests.support.dormitories import load
from tests.support.site import Site
from tests.support.table import END, FINAL, LAST_NIGHT, MIDWEEK, Table
from tests.support.week import asks, daily, day


def owl_leaves():
    return Table().at(MIDWEEK).do("master", "mark_left", name="Owl", id="home")


def test_it_takes_him_out_of_play_as_a_death_does():
    table = owl_leaves()
    dead = Table().at(MIDWEEK).do("master", "sentence", name="Owl", reason="Told all").summary
    assert (table.summary.place, table.summary.players) == (dead.place, dead.players)
    assert (table.summary.left, table.summary.dead) == (["Owl"], [])
    assert (table.view("Owl").left, table.view("Owl").dead) == (True, False)
    assert table.refusal("Owl", "accuse", name="Raven") == "dead"
    assert table.refusal("master", "mark_left", name="Owl") == "dead"
    table.do("Owl", "write_to_masters", text="Goodbye!")


def test_it_is_voided_if_he_returns():
    table = owl_leaves().do("master", "add_double", pair="A", name="Bee", role="caster")
    table.do("master", "void", action="home", ground="returned").do("Owl", "accuse", name="Raven")
    assert table.summary.left == []


def test_his_partner_is_told_and_masters_are_offered_a_replacement_or_a_seat():
    table = owl_leaves()
    assert table.view("Fox").news[0].text.startswith("Owl is not in play any more.")
    (offer,) = care(table.moment).stranded
    assert (offer.name, offer.vacant, list(offer.seats)) == ("Fox", "caster", ["C", "E"])
    site = Site(table)
    assert "Seat as a double in another pair" in site.page("master", "/")
    site.client("master").post(
        "/do/add_double", data={"pair": "A", "role": "caster", "name": "Bee"}
    )
    assert care(table.moment).stranded == []


def test_a_lone_partner_may_be_seated_on_his_own_team_with_the_ingredients():
    table = Table().at(MIDWEEK)
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="opening")
    seat = {"name": "Fox", "role": "calculator"}
    assert table.refusal("master", "add_double", pair="C", **seat) == "already_playing"
    place = table.do("master", "mark_left", name="Owl").summary.place
    for pair in "AB":
        assert table.refusal("master", "add_double", pair=pair, **seat) == "already_playing"
    table.do("master", "add_double", pair="C", **seat)
    assert [it.name for it in table.view("Fox").partners] == ["Badger", "Moth"]
    assert [it.name for it in table.view("Badger").caster.ingredients] == ["Fern"]
    assert (table.summary.place, care(table.moment).stranded) == (place, [])
    table.at(FINAL).do("Fox", "claim_place", where=table.place())
    assert table.view("Moth").claim


def test_a_calculator_whose_caster_leaves_on_the_third_day_plays_on_to_the_rite():
    table = daily().at(day(3)).do("master", "mark_left", name="Owl")
    for number, suspect in enumerate(["Raven", "Hare", "Bee", "Carp"], 3):
        table.at(day(number)).do("Fox", "give_sign")
        assert asks(table, "plays", suspect, caster="Fox").answer is (suspect in ("Raven", "Hare"))
        asks(table, "cache", caster="Fox")
    table.do("Fox", "find_cache", code=next(iter(table.state.caches.values())).code)
    for claimant in ("Fox", "Raven"):
        table.do(claimant, "claim_place", where=table.place())
    table.at(LAST_NIGHT).do("master", "bring_grail", bearer="Bee", state="whole")
    admitted = table.do("master", "open_rite").state.rite.admitted
    assert [table.state.named(it) in admitted for it in ("Fox", "Owl")] == [True, False]
    assert table.do("master", "start_round").view("Fox").rite.status == "running"


@pytest.mark.slow
def test_a_caster_has_the_formula_only_while_his_calculators_seat_is_vacant():
    def has_formula():
        bench = workbench(table.moment, table.viewer("Owl").id)
        return bool(table.view("Owl").calculator), bool(bench.formula_in_words)

    table = daily()
    assert has_formula() == (False, False)
    table.do("master", "mark_left", name="Fox")
    assert has_formula() == (True, True)
    assert "The formula" in Site(table).page("Owl", "/notebook")
    table.do("master", "add_double", pair="A", name="Bee", role="calculator")
    assert has_formula() == (False, False)


@pytest.mark.slow
def test_no_page_calls_it_a_death():
    def mentions(table):
        site = Site(table.at(END).do("master", "reveal_game"))
        paths = [
            "/",
            "/master/story",
            "/master/players",
            f"/master/players/{table.viewer('Owl').id}",
        ]
        pages = [site.page("master", it) for it in paths] + [site.page("Owl", "/")]
        return [len(re.findall(r"(?i)†|\b(?:dead|died|dies|death)\b", it)) for it in pages]

    left, stayed = mentions(owl_leaves()), mentions(Table())
    assert all(one <= other for one, other in zip(left, stayed, strict=True)), (left, stayed)
    dead = mentions(Table().at(MIDWEEK).do("master", "sentence", name="Owl", reason="Told all"))
    assert sum(dead) > sum(stayed)


def test_a_corrected_list_that_drops_a_player_offers_it():
    table = Table().at(MIDWEEK)
    names = [table.state.names[it] for it in table.state.listed]
    shorter = "\n".join(["Name", *(it for it in names if it not in ("Owl", "Bee"))])
    draft = draft_of(Source.pasted(shorter), table.game, MASTER, "people", Answers(sync=None))
    (offer,) = (it for it in draft.comparison if it.kind == "left")
    assert (offer.name, offer.ticked) == ("Owl", False)
    load(table, shorter, "people", sync=None, ticks={offer.key: True})
    assert table.summary.left == ["Owl"]
