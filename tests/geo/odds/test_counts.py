import itertools
import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geo.base.errors import InputError
from geo.camp import NO_CAMP, Camp
from geo.formulas import TITLES, Formula
from geo.odds import (
    Contradiction,
    Count,
    Hunch,
    chances_given,
    find_contradiction,
    quick_is_final,
    weigh,
)
from geo.odds import lists as lists_module
from geo.odds.doubt import Doubt
from geo.odds.lists import Lists
from geo.place import locate
from tests.support.discs import TOLERANCE, every_disc
from tests.support.ground import CAMP, PLANE, lodgers, scattered

HOME = PLANE.centre
NO_LAKE = Camp(tuple(CAMP.of_kind("boundary")))
BUILDINGS = ["A", "B", "C", None]
seeded = settings(derandomize=True, deadline=None, max_examples=80, database=None)


@st.composite
def notebooks(draw, true_counts=True):
    """Hunches and counts: those of one possible list, or any at all."""
    marks = st.tuples(st.sampled_from([0.2, 0.5, 0.9, 0.01, 0, 1]), st.sampled_from(BUILDINGS))
    people = draw(st.lists(marks, min_size=3, max_size=8))
    homes = scattered(len(people), draw(st.integers(0, 9)))
    hunches = [Hunch(home, *mark) for home, mark in zip(homes, people, strict=True)]
    if not true_counts:
        counts = st.builds(Count, st.sampled_from(BUILDINGS), st.integers(0, 4))
        return hunches, draw(st.lists(counts, max_size=4))
    hunches.append(Hunch(HOME, draw(st.sampled_from([0.4, 1]))))
    playing = [it for it in hunches[:-1] if (draw(st.booleans()) if it.is_open else it.chance)]
    playing.append(hunches[-1])
    asked = draw(st.lists(st.sampled_from(BUILDINGS), max_size=3))
    return hunches, [Count(it, sum(map(Count(it, 0).covers, playing))) for it in asked]


def answers(plays, hunches, building):
    return plays @ np.array([building in (None, it.building) for it in hunches], dtype=int)


def fitting(hunches, counts):
    """Every list that fits, the empty one too, and the chance of each given the counts."""
    options = [(False, True) if it.is_open else (it.chance == 1,) for it in hunches]
    plays = np.array(list(itertools.product(*options)))
    for count in counts:
        plays = plays[answers(plays, hunches, count.building) == count.players]
    chances = np.array([it.chance for it in hunches])
    weights = np.where(plays, chances, 1 - chances).prod(axis=1)
    return plays, weights / weights.sum()


def places_of(plays, hunches, formula):
    homes = [it.home for it in hunches]
    found = [locate(list(itertools.compress(homes, row)), formula, CAMP).place for row in plays]
    return PLANE.xys(found) @ (1, 1j)


def best_after(answer, discs, weights):
    return sum((discs @ (weights * (answer == it))).max() for it in set(answer))


def crowd(people=120, rooms=45, chance=0.2):
    return [Hunch(home, chance, house) for home, house in lodgers(people, rooms)]


@pytest.mark.slow
@seeded
@given(notebooks(), st.sampled_from(list(TITLES)))
def test_the_odds_under_counts_agree_with_brute_force(notebook, name):
    hunches, counts = notebook
    odds = weigh(hunches, Formula(name), CAMP, TOLERANCE, counts=counts)
    every, shares = fitting(hunches, counts)
    plays, weights = every[every.any(axis=1)], shares[every.any(axis=1)]
    places = places_of(plays, hunches, Formula(name))
    discs = every_disc(places)
    assert (odds.exact, odds.lists) == (True, len(every))
    assert odds.chances == pytest.approx(shares @ every, abs=1e-12)
    claimed = abs(places - complex(*PLANE.xy(odds.best))) <= TOLERANCE
    assert odds.chance == pytest.approx(weights @ claimed)
    assert odds.chance == pytest.approx((discs @ weights).max(), rel=0.01)

    in_doubt = np.flatnonzero(every.any(axis=0) & ~every.all(axis=0))
    expected = {person: best_after(plays[:, person], discs, weights) for person in in_doubt}
    assert {it.hunch: it.expected for it in odds.watch} == pytest.approx(expected, rel=0.01)

    unknown = [it for it in BUILDINGS if np.ptp(answers(every, hunches, it))]
    expected = {it: best_after(answers(plays, hunches, it), discs, weights) for it in unknown}
    assert {it.building: it.expected for it in odds.questions} == pytest.approx(expected, rel=0.01)
    assert all(a.expected >= b.expected - 1e-6 for a, b in itertools.pairwise(odds.questions))
    for question in odds.questions:
        spread = np.bincount(answers(every, hunches, question.building), shares)
        assert question.bits == pytest.approx(-sum(p * math.log2(p) for p in spread if p))


@pytest.mark.slow
@seeded
@given(notebooks())
def test_each_list_is_drawn_as_often_as_brute_force_says(notebook):
    hunches, counts = notebook
    doubt, (plays, weights) = Doubt.of(hunches, counts), fitting(hunches, counts)
    sample, bits = Lists.sample(doubt, doubt.pooled(), 2**13), 2 ** np.arange(len(doubt.people))
    size = 2 ** len(bits)
    drawn = np.bincount(bits @ sample.plays[:, :], sample.weights / 2, size)
    true = np.bincount(plays[:, doubt.people] @ bits, weights * plays.any(axis=1), size)
    assert not drawn[true == 0].any()
    assert (abs(drawn - true) <= 5 * np.sqrt(true / 2**14) + 2 / 2**14).all()


@pytest.mark.slow
@settings(seeded, max_examples=300)
@given(notebooks(true_counts=False))
def test_a_contradiction_is_found_just_when_no_list_fits_and_names_enough_to_prove_it(notebook):
    hunches, counts = notebook
    clash = find_contradiction(hunches, counts)
    assert (clash is None) == bool(len(fitting(hunches, counts)[0]))
    if clash:
        only_named = [
            it if index in clash.hunches else Hunch(it.home, 0.5, it.building)
            for index, it in enumerate(hunches)
        ]
        assert not len(fitting(only_named, clash.counts)[0])
        assert not any(hunches[index].is_open for index in clash.hunches)


@pytest.mark.parametrize(
    ("counts", "clashing", "marks", "cause"),
    [
        ([("A", 0), ("B", 1)], [0], (0,), "“A” is 0, but those who are sure make 1."),
        ([("A", 3)], [0], (2,), "“A” is 3, but those who may play make only 2."),
        ([("A", 1), ("A", 2)], [0, 1], (), "“A” cannot be both 1 and 2."),
        ([(None, 2), ("A", 2), ("B", 1)], [0, 1], (3,), "other counts and those who are sure"),
        ([(None, 4), ("A", 1)], [0, 1], (), "other counts and those who may play make only 3"),
        ([("Nowhere", 1)], [0], (), "only 0"),
    ],
)
def test_a_contradiction_says_what_clashes(counts, clashing, marks, cause):
    hunches = [Hunch(HOME, *it) for it in [(1, "A"), (0.5, "A"), (0, "A"), (1, "B"), (0.5, None)]]
    counts = [Count(*it) for it in counts]
    with pytest.raises(Contradiction, match=cause) as raised:
        weigh(hunches, Formula(), NO_CAMP, TOLERANCE, counts=counts)
    clash = pickle.loads(pickle.dumps(raised.value))
    assert (clash.counts, clash.hunches) == (tuple(counts[i] for i in clashing), marks)


def test_a_contradiction_names_a_building_as_its_caller_does():
    assert "“Birch”" in str(find_contradiction([], [Count("b1", 1)], {"b1": "Birch"}.get))


@pytest.mark.parametrize(("players", "cause"), [(-1, "0 or more"), (0, "at least one home")])
def test_a_head_count_under_one_is_refused(players, cause):
    with pytest.raises(InputError, match=cause):
        weigh([Hunch(HOME, 0.5)], Formula(), NO_CAMP, TOLERANCE, counts=[Count(None, players)])


@pytest.mark.slow
@pytest.mark.parametrize("chance", [1e-200, 0.001, 0.2, 1 - 1e-12])
@pytest.mark.parametrize("players", [1, 500, 999])
def test_a_thousand_people_fit_a_count_however_unlikely(chance, players):
    hunches, counts = [Hunch(HOME, chance)] * 1000, [Count(None, players)]
    doubt = Doubt.of(hunches, counts)
    assert chances_given(hunches, counts) == pytest.approx([players / 1000] * 1000, rel=1e-9)
    assert set(Lists.sample(doubt, doubt.pooled(), 16).plays[:, :].sum(axis=0)) == {players}


@pytest.mark.slow
def test_counts_that_leave_few_lists_keep_many_people_exact():
    odds = weigh(crowd(40), Formula(), CAMP, TOLERANCE, counts=[Count(None, 2)])
    assert (odds.exact, odds.lists) == (True, math.comb(40, 2))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spiral", "remainder"])
def test_samples_are_near_the_exact_odds_and_do_not_flatter_an_answer(name, monkeypatch):
    hunches = crowd(24, 24, 0.3)
    question = hunches, Formula(name), CAMP, TOLERANCE
    counts = [Count(None, 7), Count(hunches[0].building, 1)]
    exact, quick = (weigh(*question, counts=counts, quick=it) for it in (False, True))
    monkeypatch.setattr(lists_module, "MAX_EXACT", 0)
    full = weigh(*question, counts=counts)
    assert (exact.exact, full.exact, quick.exact) == (True, False, False)
    assert full.error < quick.error / 3
    true = {it.building: it.expected for it in exact.questions}
    true |= {it.hunch: it.expected for it in exact.watch}
    for sampled in full, quick:
        assert sampled.chances == exact.chances
        assert sampled.chance == pytest.approx(exact.chance, abs=2 * sampled.error)
        found = {it.building: it.expected for it in sampled.questions}
        found |= {it.hunch: it.expected for it in sampled.watch}
        assert all(
            sampled.chance - 1e-9 <= found[it] <= true[it] + 2 * sampled.error for it in true
        )
    assert true[full.questions[0].building] >= exact.questions[0].expected - 2 * full.error


def test_when_no_answer_gains_anything_the_most_informative_comes_first():
    hunches = crowd()
    hunches[7] = Hunch(hunches[7].home, 0.5, hunches[7].building)
    odds = weigh(hunches, Formula("remainder", divisor=0.1), CAMP, TOLERANCE, quick=True)
    assert {round(it.expected - odds.chance, 9) for it in odds.questions + odds.watch} == {0}
    assert (odds.questions[0].building, odds.watch[0].hunch) == (None, 7)


def test_a_sample_draws_no_band_that_would_trace_only_noise():
    flat = Formula("remainder", divisor=0.1)
    rough = weigh(crowd(), flat, NO_LAKE, TOLERANCE, quick=True)
    assert 0 < rough.heat[-1].chance < math.pi * TOLERANCE**2 / (400 * 300)


def test_under_the_spiral_the_head_count_is_worth_most():
    odds, again = (weigh(crowd(), Formula(), CAMP, TOLERANCE, quick=True) for _run in range(2))
    assert odds == again
    assert odds.questions[0].building is None
    assert odds.questions[0].expected > 3 * odds.chance


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "counts", "final"), [(10, [], True), (11, [], False), (30, [Count(None, 1)], True)]
)
def test_it_is_known_beforehand_whether_the_quick_answer_is_final(people, counts, final):
    question = crowd(people), Formula(), CAMP, TOLERANCE
    quick, full = (weigh(*question, counts=counts, quick=it) for it in (True, False))
    assert quick_is_final(question[0], counts) == (quick == full) == final
