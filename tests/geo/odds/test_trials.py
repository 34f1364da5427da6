import numpy as np
import pytest

from geo.base.errors import InputError
from geo.formulas import TITLES, Formula
from geo.odds.trials import try_formula
from geo.place import locate
from geo.plane import distance_m
from geo.shapes import centre
from tests.support.ground import CAMP, scattered

CROWD = [centre(house.shape) for house in CAMP.of_kind("building")] * 10


def on_the_crowd(formula, tolerance_m=15):
    return try_formula(formula, CAMP, tolerance_m, [], CROWD, players=24)


@pytest.mark.parametrize("name", TITLES)
def test_the_shares_agree_with_trying_every_slip(name):
    homes, formula = scattered(14), Formula(name)
    playing, others = homes[:9], homes[9:]
    true = locate(playing, formula, CAMP).place
    short = [playing[:i] + playing[i + 1 :] for i in range(len(playing))]

    def admitted(lists):
        return np.mean([distance_m(locate(x, formula, CAMP).place, true) <= 15 for x in lists])

    trial = try_formula(formula, CAMP, 15, playing, others, players=9)
    assert trial.one_missed == pytest.approx(admitted(short), abs=0.035)
    mistaken = [[*rest, other] for rest in short for other in others]
    assert trial.one_mistaken == pytest.approx(admitted(mistaken), abs=0.035)


def test_the_mean_is_trivial_and_the_remainder_a_fair_puzzle():
    mean, remainder = on_the_crowd(Formula("mean")), on_the_crowd(Formula("remainder"))
    assert mean.is_trivial
    assert mean.count_only > 5 * remainder.count_only
    assert not any([remainder.is_trivial, remainder.is_hopeless, remainder.hugs_the_fence])


def test_a_small_divisor_is_hopeless():
    assert on_the_crowd(Formula("remainder", divisor=0.5)).is_hopeless


def test_a_long_reach_hugs_the_fence():
    assert on_the_crowd(Formula(reach=5)).hugs_the_fence


@pytest.mark.parametrize("players", [1, 80])
def test_a_trial_needs_players_and_bystanders(players):
    with pytest.raises(InputError, match="at least two players"):
        try_formula(Formula(), CAMP, 15, [], CROWD, players)
