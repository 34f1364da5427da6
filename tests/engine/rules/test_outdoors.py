"""The setting that keeps the Place out of buildings holds wherever a Place is worked out."""

import json

import pytest
import shapely
from msgspec.structs import replace

from engine.advice.forecast import _formulas
from engine.views.master.forecast import is_same_camp, scenario
from engine.views.master.roster import derivation
from engine.views.player.workbench import workbench
from geo.camp import Camp
from geo.formulas import Formula
from geo.odds import Hunch, weigh
from geo.place import locate
from geo.plane import Plane, Point, distance_m
from geo.shapes import centre, on_plane
from tests.support.paths import SAMPLES
from tests.support.site import Site
from tests.support.table import FINAL, SET_UP, Table
from tests.support.terminal import greatgame


def one_house(**settings):
    """Everybody lives in one house, so the mean of their homes is in the middle of it."""
    table = Table(lines=SET_UP[:3], formula="mean", **settings)
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    for name in ("Owl", "Fox"):
        table.do(name, "report_home", home="House 1")
        table.do("Fox", "note_person", name=name, belief="sure", home="House 1")
    return table


def from_walls_m(camp, point):
    buildings = [on_plane(it.shape, Plane(point)) for it in camp.of_kind("building")]
    return shapely.distance(buildings, shapely.Point(0, 0)).min()


def test_3_the_place_leaves_the_building_and_freezes_outside():
    table = one_house()
    assert "indoors" in table.alerts
    table.do("master", "set_formula", formula="mean", outdoors=True)
    outside = table.summary.place
    assert from_walls_m(table.state.camp, outside) == pytest.approx(2, abs=0.01)
    assert "indoors" not in table.alerts
    assert table.at(FINAL).summary.place == outside
    assert table.refusal("master", "set_formula", formula="mean", outdoors=False) == "frozen"


def test_2_2_the_working_and_the_odds_agree_with_the_true_place():
    table = one_house(outdoors=True)
    camp, formula, place = (
        table.state.camp,
        table.view("Fox").calculator.formula,
        table.summary.place,
    )
    assert "within 2 m of one" in formula.in_words()
    assert "within 2 m of a building" in derivation(table.moment).steps[-2]
    assert workbench(table.moment, table.viewer("Fox").id).place == place
    odds = weigh([Hunch(table.view("Fox").home.point, 1)] * 2, formula, camp, 0.5)
    assert distance_m(odds.best, place) <= 0.5


def test_every_formula_that_the_forecast_tries_keeps_it():
    made_for = scenario(one_house(outdoors=True).moment)
    assert {it.outdoors for it in _formulas(made_for)} == {True}
    indoors_too = replace(made_for, formula=replace(made_for.formula, outdoors=False))
    assert is_same_camp(made_for, made_for)
    assert not is_same_camp(indoors_too, made_for)


def test_set_up_offers_it():
    site = Site(one_house())
    assert "Keep it outdoors" in site.page("master", "/master/setup")
    site.client("master").post("/do/set_formula", data={"formula": "mean", "outdoors": "true"})
    assert "The Place is kept out of buildings." in site.page("master", "/master/setup")


@pytest.mark.parametrize(("command", "key"), [("locate", "place"), ("odds", "best")])
def test_the_command_line_has_it_too(tmp_path, command, key):
    table, homes = one_house(outdoors=True), tmp_path / "homes.csv"
    homes.write_text(f"name,lat,lon\nOwl,{table.view('Owl').home.point.as_text()}")
    options = "--camp", SAMPLES / "camp.geojson", "--formula", "mean", "--outdoors", "--json"
    found = json.loads(greatgame(command, homes, *options).stdout)[key]
    clear_m = from_walls_m(table.state.camp, Point(found["lat"], found["lon"]))
    assert clear_m == pytest.approx(2, abs=0.05)


def test_a_camp_that_is_all_one_building_still_has_a_place():
    house = one_house().state.camp.building("House 1")
    camp = Camp((house, replace(house, id="fence", kind="boundary")))
    found = locate([centre(house.shape)], Formula("mean", outdoors=True), camp)
    assert not found.pushed
