import pytest
from engine.views.master.puzzle import crowd, trials, what_if

from geo.formulas import Formula
from geo.plane import distance_m
from tests.support.table import MIDWEEK, SET_UP, Table


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


def test_what_if_compares_two_states(table):
    now, place = table.do("Fox", "claim_place", where=table.place()).moment, table.summary.place
    change = what_if(now, table.do("master", "sentence", name="Owl", reason="Told").moment, "Owl")
    assert (change.before, change.after) == (place, table.summary.place)
    assert change.shift_m == distance_m(change.before, change.after) > 15
    assert (change.old_home, change.new_home) == (
        now.state.home_of(now.state.named("Owl")).point,
        None,
    )
    assert (change.spoilt, change.mended) == (["A"], [])
    assert what_if(table.moment, now, "Owl").mended == ["A"]


def test_formulas_are_tried_on_the_games_own_people(table):
    people = crowd(table.moment)
    assert (len(people.playing), len(people.others), people.usual_size) == (12, 12, 12)
    tried = trials(table.moment, Formula(reach=9), people.usual_size)
    assert tried["spiral"].hugs_the_fence
    assert tried["mean"].one_missed > 0.5 > tried["remainder"].one_missed


def test_before_there_are_people_the_buildings_stand_for_them():
    moment = Table(lines=SET_UP[:2]).moment
    assert (len(crowd(moment).others), crowd(moment).usual_size) == (80, 24)
    assert not crowd(Table(lines=SET_UP[:1]).moment).sizes
