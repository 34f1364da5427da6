"""A child who goes home is out of play, is never called dead, and strands nobody."""

from engine.views.master.stranded import stranded
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, Table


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
    (offer,) = stranded(table.moment)
    assert (offer.name, offer.vacant, list(offer.seats)) == ("Fox", "caster", ["C", "E"])
    site = Site(table)
    assert "Seat as a double in another pair" in site.page("master", "/")
    site.client("master").post(
        "/do/add_double", data={"pair": "A", "role": "caster", "name": "Bee"}
    )
    assert stranded(table.moment) == []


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
    assert (table.summary.place, stranded(table.moment)) == (place, [])
    table.at(FINAL).do("Fox", "claim_place", where=table.place())
    assert table.view("Moth").claim
