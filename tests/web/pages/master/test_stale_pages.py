"""A master's form that somebody overtook is refused, and says what happened meanwhile."""

import pytest

from engine.journal.grounds import has_grounds
from engine.journal.registry import COMMANDS
from geo.plan_edits import editable
from tests.support.forms import Page, go_on, post
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, START, Table

KILLING = {"killer": "Owl", "victim": "Heron", "where.east_m": 5, "where.north_m": 5}


def visit(table, page):
    return Page.at(Site(table).client("master"), f"/master/{page}")


OVERTAKEN = [
    ("players/{owl}", "report_home", {"as": "Owl", "home": "House 7"}, {"home": "House 8"}),
    ("pack", "set_weakness", {"name": "Owl", "method": "salt"}, {"method": "iron"}),
    ("players/{owl}", "hand_over", {"ingredient": "Fern", "pair": "B"}, {"pair": "C"}),
    ("map", "equip_casters", {"charges": 2}, {"charges": 5}),
    ("players/{owl}", "grant_artifact", {"pair": "A", "artifact": "Bell", "effect": "Rings"}, {}),
    ("players/{owl}", "reveal_numbers", {"pair": "A", "which": "east"}, {"which": "north"}),
    ("final-game", "bring_grail", {"bearer": "Bee", "state": "whole"}, {"state": "broken"}),
    ("rite/rules", "draw_rules", {}, {}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("page", "verb", "mine", "theirs"), OVERTAKEN)
def test_of_two_masters_at_one_thing_the_second_is_told_of_the_first(page, verb, mine, theirs):
    table = Table().at(FINAL)
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=1, kind="personal")
    form = visit(table, page.format(owl=table.viewer("Owl").id)).form(verb)
    table.do("Fox", "write_to_masters", text="Before")
    first = table.do("master", verb, **mine | theirs).sentence
    table.do("Fox", "write_to_masters", text="After")
    refused = form.send(**mine)
    assert (refused["code"], first in refused["message"]) == ("stale", True)
    assert table.sentence.endswith("After")


def test_a_change_to_somebody_else_refuses_nothing():
    table = Table()
    form = visit(table, "pack").form("set_weakness")
    table.do("master", "set_weakness", name="Fox", method="iron").void(table.last)
    table.do("master", "set_weakness", name="Raven", method="iron")
    assert form.send(name="Owl", method="salt")["ok"]
    assert form.send(name="Fox", method="salt")["ok"]


def test_a_repeat_of_the_forms_own_command_is_still_done():
    form = visit(Table(), "pack").form("set_weakness")
    assert [form.send(name="Owl", method="salt", id="1")["ok"] for _tap in range(2)] == [True] * 2


def test_a_form_sent_offline_follows_its_own_earlier_command_but_nobody_elses():
    table = Table()
    form = visit(table, "pack").form("set_weakness")
    form.fields |= form.send(name="Owl", method="salt", id="1")["basis"]
    form.fields |= form.send(name="Owl", method="iron", id="2")["basis"]
    table.do("master", "set_weakness", name="Owl", method="soap", id="3")
    assert "soap" in form.send(name="Owl", method="tin", id="4")["message"]


def test_a_players_form_rests_on_its_actions_grounds():
    table = Table().at(MIDWEEK)
    form = Page.at(Site(table).client("Owl"), "/home").form("report_home")
    table.do("master", "report_home", as_="Owl", home="House 7")
    assert form.send(home="House 8")["code"] == "stale"


def test_a_form_that_comes_back_without_scripts_keeps_its_basis():
    table = Table()
    form = visit(table, "pack").form("set_weakness")
    table.do("master", "set_weakness", name="Owl", method="iron")
    refused = form.client.post(form.url, data=form.fields | {"name": "Owl", "method": ""})
    again = Page(form.client, refused.text).form("set_weakness")
    assert again.send(method="salt")["code"] == "stale"


def test_a_person_who_was_changed_meanwhile_is_not_overwritten():
    table = Table()
    page = visit(table, f"players/{table.state.named('Bee')}")
    table.do("master", "add_people", people=[{"name": "Bee", "home": "House 8"}])
    again = {"people.name": "Bee", "people.home": "House 7"}
    assert page.form("add_people").send(**again)["code"] == "stale"
    assert page.form("remove_person").send(name="Bee")["code"] == "stale"
    assert page.form("add_people").send(**again | {"people.name": "Gudgeon"})["ok"]


def test_a_master_approves_moves_in_a_row_but_not_over_somebody_elses_change():
    table = Table(approve_moves=True).at(MIDWEEK)
    for name in ("Owl", "Raven", "Heron"):
        table.do(name, "report_home", home="House 8")
    page = visit(table, "waiting")
    first, second, third = (
        it
        for name, it in page.forms.items()
        if name.startswith("approve-") and it.url == "/do/approve"
    )
    assert first.send()["ok"]
    assert second.send()["ok"]
    table.do("master", "sentence", name="Fox", reason="Told")
    assert "A death sentence" in third.send()["message"]


def test_a_correction_is_not_saved_under_a_preview_that_has_stopped_being_true():
    table = Table().at(MIDWEEK).do("master", "penalise", team="closers", reason="Noise", cards=5)
    form = visit(table, "journal").follow("Correct").form("penalise")
    assert form.preview(cards="8").changes == ["Closers: the deck goes from 45 to 48."]
    table.do("master", "penalise", team="closers", reason="More noise", cards=5)
    assert "Closers are out of the Game." in form.send()["message"]
    assert table.decks == (40, 50)
    form.preview()
    assert form.send()["ok"]


def test_a_new_reason_does_not_bring_back_the_old_cards():
    table = Table().at(MIDWEEK).do("master", "penalise", team="closers", reason="Noise", cards=5)
    one, other = (visit(table, "journal").follow("Correct").form("penalise") for _master in "ab")
    other.preview(reason="Loud")
    assert one.send(cards="1")["ok"]
    assert other.send()["code"] == "stale"
    assert (other.preview().changes, table.decks) == (None, (40, 41))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "verb", "time"),
    [
        ("refreeze", "refreeze", FINAL),
        ("rooms?building=House+1&rooms=1,3", "lay_out_rooms", MIDWEEK),
    ],
)
def test_a_preview_of_the_place_is_kept_to(page, verb, time):
    table = Table().at(MIDWEEK)
    table.do("master", "lay_out_rooms", building="House 1", rooms=["1", "2", "3"]).at(time)
    form = visit(table, page).form(verb)
    table.do(
        "master",
        "report_home",
        as_="Raven",
        home={"building": "House 1", "room": "2"},
        when=MIDWEEK,
    )
    assert form.send()["code"] == "stale"
    assert visit(table, page).form(verb).send()["ok"]


def test_a_penalty_that_puts_a_team_out_asks_first():
    table = Table().at(MIDWEEK)
    form = visit(table, "decks").form("penalise")
    assert form.send(reason="Noise", cards=10)["ok"]
    asked = form.send(reason="The same noise", cards=10)
    assert asked["message"].endswith("Openers: the deck overflows at 60, and the team is out.")
    assert form.send(reason="The same noise", cards=10, sure=go_on(asked))["ok"]


def test_a_killing_is_not_confirmed_by_a_weakness_that_the_master_never_saw():
    table = Table().at(FINAL).do("master", "set_weakness", name="Heron", method="salt")
    form = visit(table, "final-game").form("record_kill")
    table.do("master", "set_weakness", name="Heron", method="iron")
    assert "Heron: iron" in form.send(**KILLING)["message"]
    assert visit(table, "final-game").form("record_kill").send(**KILLING)["ok"]


def test_a_late_killing_goes_by_the_weakness_held_then():
    table = Table().at(START).do("master", "set_weakness", name="Heron", method="salt")
    table.at(FINAL).do("master", "set_weakness", name="Heron", method="iron")
    form, late = (
        visit(table, "final-game").form("record_kill"),
        KILLING | {"when": "2003-06-28T05:00"},
    )
    asked = form.send(**late)
    assert "another: salt" in asked["message"]
    assert form.send(**late, sure=go_on(asked))["ok"]
    assert "by salt" in table.sentence


@pytest.mark.parametrize("page", ["links", "players/{owl}"])
def test_a_reissue_shows_the_new_link_to_both_masters_and_is_not_done_twice(page):
    table = Table()
    owl, view = table.viewer("Owl").id, table.view("master")
    form = visit(table, page.format(owl=owl)).form(f"/master/links/{owl}")
    first = form.client.post(form.url, data=form.fields, follow_redirects=True)
    new = table.token("Owl")
    assert table.view("master") != view
    second = form.client.post(form.url, data=form.fields, follow_redirects=True)
    for reply, words in ((first, "This is the new link"), (second, "left as it is")):
        [box] = [it for it in reply.text.split("<details") if new in it]
        assert " open>" in box
        assert words in box
    assert table.token("Owl") == new


def test_a_player_learns_nothing_by_a_masters_fields():
    table = Table().at(MIDWEEK)
    site = Site(table)
    assert "based_on.journal" not in site.page("Owl", "/home")
    guess = {"based_on.journal": "x", "based_on.preview": "x"}
    assert post(site.client("Owl"), "report_home", home="House 8", **guess)["ok"]


def test_every_masters_command_declares_its_grounds_or_why_it_needs_none():
    masters = [action for action in COMMANDS.values() if action.sender.name == "master"]
    assert [it for it in masters if not (has_grounds(it) or "grounds" in vars(it))] == []


def test_an_edit_of_the_plan_keeps_to_its_preview():
    table = Table().at(MIDWEEK)
    master, plan = Site(table).client("master"), editable(table.state.camp)
    plan["features"] = [it for it in plan["features"] if it["properties"]["name"] != "House 8"]
    version = master.get("/api/v1/versions?of=plan").json["plan"]

    def previewed():
        seen = master.post("/master/plan/changes", json={"plan": plan}).json["seen"]
        return {"plan": plan, "based_on.plan": version, "based_on.preview": seen}

    edit = previewed()
    table.do("Owl", "report_home", home="House 8")
    refused = master.post("/master/plan", json=edit).json
    assert ("Owl" in refused["message"], "version" in refused) == (True, False)
    assert master.post("/master/plan", json=previewed()).json["ok"]


def test_tiles_that_were_chosen_meanwhile_are_not_replaced():
    form = visit(Table(), "plan").form("tiles")
    assert form.send(provider="osm")["ok"]
    assert form.send(provider="none")["code"] == "stale"
