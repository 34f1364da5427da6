"""The margin keeps everything that players walk to away from the fence and forbidden ground."""

from random import Random

import pytest
import shapely

from engine.model.ground import safe_ground
from engine.views.master.roster import derivation
from engine.views.player.workbench import workbench
from geo.formulas import TITLES, Formula
from geo.odds import Hunch, weigh
from geo.place import locate
from geo.plan import read_plan, write_plan
from geo.plane import distance_m
from tests.support.random_plans import from_danger_m, random_plan
from tests.support.table import FINAL, SET_UP, Table, grid


def by_the_fence(**settings):
    table = Table(lines=SET_UP[:3], formula="mean", **settings)
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    for name in ("Owl", "Fox"):
        table.do(name, "report_home", home=grid(3, 150))
        table.do("Fox", "note_person", name=name, belief="sure", home=grid(3, 150))
    return table


@pytest.mark.parametrize("seed", range(12))
def test_no_place_on_a_random_plan_is_inside_the_margin(seed):
    lots = Random(seed)
    camp, margin_m = read_plan(random_plan(lots)), lots.choice([5, 15, 25])
    for name in TITLES:
        homes = [camp.from_grid(lots.uniform(0, 500), lots.uniform(0, 500)) for _ in range(3)]
        formula = Formula(name, outdoors=lots.random() < 0.5, margin_m=margin_m)
        assert from_danger_m(camp, locate(homes, formula, camp).place) >= margin_m


@pytest.mark.parametrize("seed", range(6))
def test_no_dealt_cache_or_mark_on_a_random_plan_is_inside_the_margin(seed):
    lots = Random(seed)
    margin_m = lots.choice([5, 15, 25])
    table = Table(
        lines=SET_UP[:1], seed=seed, daily_questions=3, margin_m=margin_m, wand_marks=True
    )
    camp = table.do("master", "set_camp", plan=random_plan(lots)).state.camp
    for pair, team in enumerate(("openers", "closers")):
        seats = {"caster": f"Owl {team}", "calculator": f"Fox {team}"}
        table.do("master", "form_pair", pair=str(pair), team=team, **seats)
    caches = table.do("master", "deal_story").view("master").caches
    assert min(from_danger_m(camp, it.where) for it in caches) >= margin_m
    home = {"lat": caches[0].where.lat, "lon": caches[0].where.lon}
    table.do("Owl openers", "report_home", home=home).at(FINAL)
    marks = table.state.rite.marks.by_team.values()
    assert min(from_danger_m(camp, it.where) for it in marks) >= margin_m


def test_the_working_the_notebook_and_the_odds_agree_with_the_true_place():
    table = by_the_fence(margin_m=15)
    camp, place = table.state.camp, table.summary.place
    formula = table.view("Fox").calculator.formula
    assert camp.to_grid(place) == pytest.approx((15, 150), abs=0.1)
    assert "within 15 m of the boundary" in formula.in_words()
    *_, margin, move, result = derivation(table.moment).steps
    assert "within 15 m of the boundary" in margin
    assert "Move 12 m" in move
    assert result == "The Place is at (15;\xa0150)."
    assert workbench(table.moment, table.viewer("Fox").id).place == place
    odds = weigh([Hunch(table.view("Fox").home.point, 1)] * 2, formula, camp, 0.5)
    assert distance_m(odds.best, place) <= 0.5


def test_a_change_moves_the_place_until_the_freeze():
    table = by_the_fence()
    before = table.summary.place
    table.do("master", "change_settings", margin_m=15).at(FINAL)
    assert distance_m(before, table.summary.place) == pytest.approx(12, abs=0.1)
    assert table.refusal("master", "change_settings", margin_m=5) == "frozen"
    table.do("master", "change_settings", margin_m=15, turn_seconds=60)


def test_a_margin_or_a_plan_that_leaves_no_ground_is_refused_in_set_up():
    table = by_the_fence()
    assert table.refusal("master", "change_settings", margin_m=200) == "no_place"
    wide = Table(lines=SET_UP[:1], margin_m=200)
    assert wide.refusal("master", "set_camp", plan=write_plan(table.state.camp)) == "no_place"


def test_safe_ground_is_none_only_with_no_plan():
    assert safe_ground(Table(lines=SET_UP[:1], margin_m=15).state) is None
    state = by_the_fence(margin_m=15).state
    assert shapely.distance(safe_ground(state), state.camp.ground.allowed.boundary) >= 15
