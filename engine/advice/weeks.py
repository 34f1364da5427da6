"""Simulated daily weeks: pairs watch, ask, and get counts until each team finds the Place."""

from typing import Self

import numpy as np
from msgspec import Struct

from engine.advice.games import CERTAIN, Simulator
from engine.advice.outlook import IDLE
from engine.model.notebook import CHANCES, UNMARKED
from geo.formulas import Formula
from geo.odds.pools import Bools, Ints
from geo.plane import Floats

SKILLS = (0.7, 0.8, 0.9)
"""How often a pair that watches would tell a player from a non-player."""

_IDLE_EVERY = 4  # One pair in so many does not watch.
_MOVING_EVERY, _MOST_MOVERS = 6, 3
_MARKS = np.array(sorted([UNMARKED, *CHANCES.values()]))
_SLIP = 0.002
"""Left to the other side of a certain mark, so that a count can overrule it."""
_SEED = 2005


class WeekRow(Struct, frozen=True):
    """Shares from 0 to 1, when watchers are `right` about people this often."""

    right: float
    admitted: float
    """Of pairs that watch."""
    idle_admitted: float
    both_teams: float
    """Of weeks, as is `cancelled`."""
    cancelled: float
    counts: float
    """Released, on average."""

    @classmethod
    def of(cls, right: float, came: Bools, idle: Bools, counts: Ints) -> Self:
        """From a row for each week and a column for each pair. The teams' pairs alternate."""
        one, other = _teams(came)
        shares = came[~idle], came[idle], one & other, ~(one | other), counts
        return cls(right, *(float(it.mean()) for it in shares))


def play_weeks(
    simulator: Simulator, formula: Formula, questions: int, right: float, weeks: int, pairs: int
) -> WeekRow:
    """Each pair has so many `questions` in all. The players are the same whatever is tried."""
    world, rng = np.random.default_rng(_SEED).spawn(2)
    truth, own = simulator.deal(world, weeks, pairs)
    plays = truth.repeat(pairs, axis=1)
    idle = world.permutation(weeks * pairs) % _IDLE_EVERY == 0
    unwatched, watched = (simulator.beliefs(world, plays, own, it) for it in (IDLE, right))
    odds = np.where(idle, unwatched, _marked(watched))
    truth, plays, odds = _after_moves(world, truth, odds)
    odds = _asked(world, odds, plays, questions)

    site, seeking = simulator.site(formula), np.ones(weeks, dtype=bool)
    came, counts = np.zeros((weeks, pairs), dtype=bool), np.zeros(weeks, dtype=np.intp)
    for released in range(simulator.useful_charges):
        columns = seeking.repeat(pairs)
        # The head count comes with the freeze.
        lists = simulator.lists(rng, odds[:, columns], plays[:, columns], 1 + released)
        came[seeking], counts[seeking] = simulator.hits(site, truth[:, seeking], lists), released
        seeking = ~np.logical_and(*_teams(came))
        if not seeking.any():
            break
    return WeekRow.of(right, came, idle.reshape(came.shape), counts)


def _teams(came: Bools) -> list[Bools]:
    return [np.asarray(came[:, team::2].any(axis=1)) for team in range(2)]


def _marked(odds: Floats) -> Floats:
    """As a notebook holds them: each person has the mark that is nearest to his chance."""
    nearest = np.searchsorted((_MARKS[1:] + _MARKS[:-1]) / 2, odds / (1 + odds))
    chances = _MARKS[nearest].clip(_SLIP, 1 - _SLIP)
    return np.where(odds == CERTAIN, odds, chances / (1 - chances))


def _after_moves(
    world: np.random.Generator, truth: Bools, odds: Floats
) -> tuple[Bools, Bools, Floats]:
    """Who plays and lives where he is listed, by week and by pair, and the odds of that.

    The freeze shows the new homes to all, so they are left out. A pair has still to find who moved.
    """
    players = int(truth[:, 0].sum())
    movers = min(players // _MOVING_EVERY, _MOST_MOVERS)
    stays = truth & ((world.random(truth.shape) - truth).argsort(axis=0).argsort(axis=0) >= movers)
    plays = stays.repeat(odds.shape[1] // truth.shape[1], axis=1)
    staying = odds * (players - movers) / (players + odds * movers)
    return stays, plays, np.where(odds == CERTAIN, np.where(plays, odds, 1 / odds), staying)


def _asked(world: np.random.Generator, odds: Floats, plays: Bools, questions: int) -> Floats:
    """The odds once each pair has asked about those of whom it is least sure."""
    sureness = abs(np.log(odds)) + world.random(odds.shape) / 100
    is_asked = sureness.argsort(axis=0).argsort(axis=0) < questions
    return np.where(is_asked, np.where(plays, CERTAIN, 1 / CERTAIN), odds)
