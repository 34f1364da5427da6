"""Plain forms, sent as a browser without scripts sends them."""

import pytest
from markupsafe import escape

from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, Table
from web.http.audience import local_path


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


def send(table, who, verb, query="", **fields):
    return Site(table).client(who).post(f"/do/{verb}{query}", data=fields)


def test_a_form_goes_back_to_its_page(table):
    reply = send(table, "master", "reward", team="openers", cards="3", reason="Fine", back="/x?y=1")
    assert (reply.status_code, reply.location) == (303, "/x?y=1")
    assert table.summary.decks["openers"] == 37


@pytest.mark.parametrize(
    "wanted", ["//elsewhere.test", "/\\elsewhere.test", "http://elsewhere.test", "/a\r\nB: c", None]
)
def test_a_form_never_sends_the_browser_elsewhere(wanted):
    assert local_path(wanted) == "/"


def test_a_refused_form_comes_back_as_it_was_typed(table):
    reason = "<b>{{7*7}}</b> & co"
    reply = send(table, "master", "reward", team="openers", cards="many", reason=reason)
    assert reply.status_code == 400
    assert "Give a whole number from 1 to 100." in reply.text
    assert f">{escape(reason)}</textarea>" in reply.text
    assert table.summary.decks["openers"] == 40


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"home": "house 3"}, "House 3"),
        ({"home": "", "home.east_m": "120,4", "home.north_m": "80"}, "120 m east, 80 m north"),
        ({"home.lat": "55.9", "home.lon": "48.9"}, "200 m east, 150 m north"),
    ],
)
def test_a_home_is_a_building_a_spot_on_the_grid_or_degrees(table, fields, label):
    assert send(table, "Fox", "report_home", **fields).status_code == 303
    assert table.view("Fox").home.label == label


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "It is missing."),
        ({"home.lat": "55.9"}, "A point is a latitude and a longitude"),
        ({"home.lat": "nan", "home.lon": "48.9"}, "not a number"),
        ({"home.lat": "48.9", "home.lon": "55.9"}, "probably swapped"),
    ],
)
def test_a_wrong_home_is_refused_with_its_cause(table, fields, cause):
    reply = send(table, "Fox", "report_home", **fields)
    assert reply.status_code in (400, 409)
    assert cause in reply.text
    assert table.view("Fox").home.label == "House 6"


def test_an_empty_checkbox_turns_its_setting_off(table):
    send(table, "master", "change_settings", approve_moves=["false", "true"])
    assert table.state.settings.approve_moves
    send(table, "master", "change_settings", tolerance_m="20")
    assert table.state.settings.approve_moves
    send(table, "master", "change_settings", approve_moves="false")
    assert not table.state.settings.approve_moves


def test_masters_can_withhold_every_clause(table):
    send(table, "master", "release_rules", clauses=["", "4.2"])
    assert table.state.released == ("4.2",)
    send(table, "master", "release_rules", clauses=[""])
    assert table.state.released == ()


def test_a_master_on_a_players_pages_acts_for_him(table):
    send(table, "master", "report_home", f"?as={table.viewer('Fox').id}", home="House 2")
    assert table.view("Fox").home.label == "House 2"
    assert "Master, for Fox" in Site(table).page("master", "/master/journal")


def test_a_player_cannot_look_through_another(table):
    reply = Site(table).client("Fox").get(f"/api/v1/view?as={table.viewer('Raven').id}")
    assert reply.json["name"] == "Fox"


def test_a_killing_is_confirmed_without_retyping_the_weakness(table):
    table.do("master", "set_weakness", name="Heron", method="a silver spoon").at(FINAL)
    site = Site(table)
    assert "Heron: a silver spoon" in site.page("master", "/master/final-game")
    killing = {"killer": "Owl", "where.east_m": "200", "where.north_m": "20"}
    unarmed = site.client("master").post("/master/killings", data=killing | {"victim": "Lynx"})
    assert "no weakness set" in unarmed.text
    site.client("master").post("/master/killings", data=killing | {"victim": "Heron"})
    assert table.summary.dead == ["Heron"]
