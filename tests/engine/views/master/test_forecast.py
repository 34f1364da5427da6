import pytest

from engine.views.master.forecast import is_same_camp, scenario, sizes
from geo.base.errors import InputError
from tests.support.table import MIDWEEK, SET_UP, Table


def test_a_forecast_is_made_on_the_games_own_people():
    made = scenario(Table().moment)
    assert (len(made.playing), len(made.others), made.players, made.charges) == (12, 12, 12, 0)
    assert sizes(made) == range(12, 25)
    assert all(it.building.startswith("House") for it in made.others)


def test_before_there_are_people_the_buildings_stand_for_them():
    made = scenario(Table(lines=SET_UP[:2]).moment)
    assert (len(made.others), made.players, sizes(made)) == (80, 24, range(4, 81))
    with pytest.raises(InputError, match="nothing to forecast"):
        scenario(Table(lines=SET_UP[:1]).moment)


def test_the_charges_are_the_middling_pairs_for_counts():
    table = Table().do("master", "equip_casters", charges=3)
    table.do("master", "grant_artifact", pair="A", artifact="Orb", answers=["head_count"])
    for pair in "ABCDEF":
        table.do("master", "grant_artifact", pair=pair, artifact="Map", answers=["cache"])
    assert scenario(table.moment).charges == 3


@pytest.mark.parametrize(
    ("verb", "fields", "same"),
    [
        ("set_formula", {"formula": "remainder"}, True),
        ("equip_casters", {"charges": 2}, True),
        ("change_settings", {"tolerance_m": 30}, False),
        ("report_home", {"as_": "Owl", "home": "House 7"}, False),
        ("add_double", {"pair": "B", "name": "Bee", "role": "caster"}, False),
    ],
)
def test_a_forecast_outlives_a_new_setting_but_not_a_new_camp(verb, fields, same):
    table = Table().at(MIDWEEK)
    then = scenario(table.moment)
    assert is_same_camp(then, scenario(table.do("master", verb, **fields).moment)) is same
