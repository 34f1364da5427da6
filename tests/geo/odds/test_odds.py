import itertools
import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from geo.base.errors import InputError
from geo.camp import NO_CAMP
from geo.formulas import TITLES, Formula
from geo.odds import Hunch, weigh
from geo.odds import cloud as cloud_module
from geo.odds import lists as lists_module
from geo.place import locate
from geo.plane import distance_m
from geo.shapes import on_plane
from tests.support.discs import TOLERANCE, every_disc
from tests.support.ground import CAMP, PLANE, at, layouts, scattered


def every_list(hunches, formula, camp):
    """Who plays, the chance and the Place of each list that has one, worked out singly."""
    answers = [(False, True) if hunch.is_open else (hunch.chance == 1,) for hunch in hunches]
    plays = np.array([row for row in itertools.product(*answers) if any(row)])
    chances = np.array([hunch.chance for hunch in hunches])
    homes = [hunch.home for hunch in hunches]
    places = [locate(list(itertools.compress(homes, row)), formula, camp).place for row in plays]
    return plays, np.where(plays, chances, 1 - chances).prod(axis=1), PLANE.xys(places) @ (1, 1j)


def hunches_of(homes, sure, seed=0):
    chances = np.random.default_rng(seed).choice([0.2, 0.5, 0.8], len(homes))
    return [Hunch(home, 1 if i < sure else float(chances[i])) for i, home in enumerate(homes)]


def agrees_with_brute_force(hunches, formula, camp):
    odds = weigh(hunches, formula, camp, TOLERANCE)
    plays, weights, places = every_list(hunches, formula, camp)
    discs = every_disc(places)
    claimed = abs(places - complex(*PLANE.xy(odds.best))) <= TOLERANCE
    assert (odds.exact, odds.error) == (True, 0)
    assert odds.lists == 2 ** sum(hunch.is_open for hunch in hunches)
    assert odds.chance == pytest.approx(weights @ claimed)
    assert odds.chance == pytest.approx((discs @ weights).max(), rel=0.01)
    for watch in odds.watch:
        playing, chance = plays[:, watch.hunch], hunches[watch.hunch].chance
        yes, no = (discs @ (weights * playing)).max(), (discs @ (weights * ~playing)).max()
        assert (watch.expected, watch.if_playing, watch.if_not) == pytest.approx(
            (yes + no, yes / chance, no / (1 - chance)), rel=0.01, abs=1e-6
        )
    assert sorted(w.hunch for w in odds.watch) == [i for i, h in enumerate(hunches) if h.is_open]
    assert all(a.expected >= b.expected - 1e-6 for a, b in itertools.pairwise(odds.watch))


@pytest.mark.slow
@pytest.mark.parametrize("name", TITLES)
@pytest.mark.parametrize("sure", [0, 9])
def test_the_odds_and_whom_to_watch_agree_with_brute_force(name, sure):
    camp = CAMP if sure or name == "remainder" else NO_CAMP
    agrees_with_brute_force(hunches_of(scattered(sure + 8, sure), sure), Formula(name), camp)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(layouts(max_size=6), st.sampled_from(list(TITLES)), st.integers(0, 2))
def test_they_agree_for_room_mates_and_rows_too(layout, name, sure):
    # Stretched, so that no two Places are exactly two tolerances apart.
    homes = at(*np.multiply(layout, 0.9871))
    agrees_with_brute_force(hunches_of(homes, sure), Formula(name), CAMP)


def test_one_claim_between_two_places_covers_both():
    sure, doubtful = at((0, 0), (59.9, 0))
    odds = weigh([Hunch(sure), Hunch(doubtful, 0.5)], Formula("mean"), NO_CAMP, TOLERANCE)
    assert odds.chance == 1
    assert PLANE.xy(odds.best) == pytest.approx((14.975, 0), abs=0.01)


def test_with_nobody_in_doubt_the_best_spot_is_the_place():
    *homes, ruled_out = scattered(6)
    odds = weigh([*map(Hunch, homes), Hunch(ruled_out, 0)], Formula(), CAMP, TOLERANCE)
    assert (odds.lists, odds.chance, odds.watch) == (1, 1, ())
    assert distance_m(odds.best, locate(homes, Formula(), CAMP).place) < 1e-6


def test_the_list_with_nobody_on_it_is_a_miss():
    [home] = at((0, 0))
    assert weigh([Hunch(home, 0.3)], Formula(), NO_CAMP, TOLERANCE).chance == pytest.approx(0.3)
    sampled = weigh([Hunch(home, 0.01)] * 30, Formula(), NO_CAMP, TOLERANCE)
    assert sampled.chance == pytest.approx(1 - 0.99**30, abs=2 * sampled.error)


def test_the_heat_is_the_chance_of_a_claim_at_each_spot():
    hunches = [Hunch(home, c) for home, c in zip(at((0, 0), (200, 100)), (1, 0.3), strict=True)]
    heat = weigh(hunches, Formula("mean"), CAMP, TOLERANCE).heat

    def bands_over(*spot):
        return [band for band in heat if on_plane(band.shape, PLANE).covers(shapely.Point(spot))]

    for spot, chance in {(0, 13.5): 0.7, (0, 16.5): 0, (86.5, 50): 0.3, (83.5, 50): 0}.items():
        assert bands_over(*spot) == [band for band in heat if band.chance <= chance]
    assert 0.5 < heat[-1].chance < 0.7


@pytest.mark.slow
def test_twenty_in_doubt_are_exact_and_more_are_a_seeded_sample():
    hunches, shares = hunches_of(scattered(25), sure=4), []
    exact = weigh(hunches[:-1], Formula(), NO_CAMP, TOLERANCE, shares.append)
    sampled, again = (weigh(hunches, Formula(), NO_CAMP, TOLERANCE) for _run in range(2))
    assert (exact.lists, exact.exact) == (2**20, True)
    assert (sampled.exact, sampled.best, sampled.chance) == (False, again.best, again.chance)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spiral", "remainder"])
def test_a_sample_is_within_its_error_of_the_true_chance(name, monkeypatch):
    hunches = hunches_of(scattered(16), sure=7)
    _plays, weights, places = every_list(hunches, Formula(name), CAMP)
    monkeypatch.setattr(lists_module, "MAX_EXACT", 0)
    odds = weigh(hunches, Formula(name), CAMP, TOLERANCE)
    true = weights @ (abs(places - complex(*PLANE.xy(odds.best))) <= TOLERANCE)
    assert odds.error == pytest.approx(1.96 * math.sqrt(true * (1 - true) / 2**16), rel=0.05)
    assert odds.chance == pytest.approx(true, abs=1.5 * odds.error)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spiral", "remainder", "median"])
def test_merging_places_costs_little_of_the_best_chance(name, monkeypatch):
    hunches = hunches_of(scattered(22), sure=6)
    merged = weigh(hunches, Formula(name), CAMP, TOLERANCE)
    monkeypatch.setattr(cloud_module, "FEW_POINTS", 2**17)
    assert merged.chance >= 0.97 * weigh(hunches, Formula(name), CAMP, TOLERANCE).chance


@pytest.mark.parametrize(
    ("chance", "tolerance", "cause"),
    [(0, 15, "at least one home"), (1.5, 15, "from 0 to 1"), (1, math.nan, "tolerance")],
)
def test_bad_hunches_are_refused(chance, tolerance, cause):
    with pytest.raises(InputError, match=cause):
        weigh([Hunch(PLANE.centre, chance)], Formula(), NO_CAMP, tolerance)
