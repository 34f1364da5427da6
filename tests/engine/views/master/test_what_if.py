import pytest

from engine.views.master.what_if import what_if
from geo.plane import distance_m
from tests.support.table import MIDWEEK, Table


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
