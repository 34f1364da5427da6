"""What an answer would be worth: whether one person plays, or how many do.

Each possible answer gets a spot of its own, chosen on a sample's first half and judged on its
second. A spot that was only lucky in the first half therefore earns nothing.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.bits import Bits
from geo.odds.cloud import Cloud
from geo.odds.effort import Effort
from geo.odds.lists import Lists
from geo.odds.pools import Bools
from geo.odds.search import Singles, best_discs, best_points
from geo.plane import Floats

_BLOCK = 2**17
"""Lists times people tallied at once, in the processor's cache."""

_STANDARD_ERRORS = 3
"""By which a sampled gain must exceed 0. With fewer, one person in a hundred would pass by luck."""

Headcounts = NDArray[np.unsignedinteger]


class Watch(Struct, frozen=True):
    """What the best chance would become once it is known whether one person plays."""

    hunch: int
    """His index among the hunches."""
    expected: float
    if_playing: float
    if_not: float

    @classmethod
    def of(cls, hunch: int, chance: float, yes: float, no: float) -> Self:
        """`yes` is the chance that he plays and the claim wins; `no`, that it wins without him."""
        return cls(hunch, min(yes + no, 1), _given(yes, chance), _given(no, 1 - chance))


class CountToAsk(Struct, frozen=True):
    """What the best chance would become, on average, once one more count is known."""

    building: str | None
    """None for the head count."""
    expected: float
    bits: float
    """How much the answer tells about who plays: its entropy."""

    @property
    def rank(self) -> tuple[float, float]:
        """The lower, the more it is worth."""
        return -round(self.expected, 6), -round(self.bits, 6)


def players_among(lists: Lists, rows: Sequence[int]) -> Headcounts:
    """How many of these people play, on each list."""
    players = np.zeros(len(lists.weights), dtype=np.min_scalar_type(len(rows)))
    for row in rows:
        players += lists.plays.row(row)
    return players


def spots_by_answer(
    cloud: Cloud,
    lists: Lists,
    questions: Sequence[Headcounts] | Bits,
    tolerance_m: float,
    effort: Effort,
) -> list[Floats]:
    """For each question, the best spot after each of its answers: 0, 1 and so on."""
    if not questions:
        return []
    sizes = [max(int(answers.max()), 1) + 1 for answers in questions]
    weights = np.empty((sum(sizes), len(cloud.heaviest)), dtype="f4")
    starts, possible = np.cumsum(sizes)[:-1], np.zeros(len(weights), dtype=bool)
    # Impossible answers are left out as they come, which saves a copy of the table.
    filled = 0
    for answers, can_be in zip(questions, np.split(possible, starts), strict=True):
        rows = cloud.split(answers[lists.search], len(can_be)).astype("f4")
        can_be[:] = rows.any(axis=1)
        kept = rows[can_be]
        weights[filled : filled + len(kept)] = kept
        filled += len(kept)
    spots, columns = np.tile(cloud.points[0], (len(weights), 1)), weights[:filled].T
    if effort.answer_beam:
        spots[possible] = best_discs(cloud.heaviest, columns, tolerance_m, effort.answer_beam)
    else:
        spots[possible] = best_points(cloud.heaviest, columns, tolerance_m)
    return np.split(spots, starts)


class Scoring(Struct, frozen=True):
    """Counts wins on the Places themselves, in metres from the best spot.

    After an answer the claim may stay at the best spot, so no answer can seem to do harm. On a
    sample it does stay, unless moving wins by more than luck would explain.
    """

    lists: Lists
    best: Floats
    east: Singles
    north: Singles
    weights: Floats
    tolerance_m: float
    at_best: Bools
    chance: float
    """Of a win at the best spot."""

    @classmethod
    def of(cls, lists: Lists, places: Floats, best: Floats, tolerance_m: float) -> Self:
        east, north = ((places[lists.check, i] - best[i]).astype("f4") for i in range(2))
        weights, wins = lists.weights[lists.check], east**2 + north**2 <= tolerance_m**2
        chance = min(float(weights @ wins), 1)
        return cls(lists, best, east, north, weights, tolerance_m, wins, chance)

    def people(self, spots: Sequence[Floats]) -> tuple[list[float], list[float]]:
        """For each person, the chance of a win with him, and of one without."""
        plays, first = self.lists.plays, self.lists.check.start or 0
        x, y = (np.reshape(spots, (-1, 2, 2)) - self.best).astype("f4").T[..., None]
        totals = np.zeros((4, len(plays)))
        size = max(_BLOCK // (len(plays) + 2), 512)
        for start in range(0, len(self.weights), size):
            block = slice(start, start + size)
            playing, at_best = plays[:, first + start : first + start + size], self.at_best[block]
            no, yes = self._wins(x, y, block)
            yes &= playing
            no &= ~playing
            tallies = [yes, no, at_best & playing]
            if not self.lists.exact:
                tallies.append((yes | no) ^ at_best)
            for total, tally in zip(totals, tallies, strict=False):
                total += tally @ self.weights[block]
        moved, changed = totals[:2], totals[3]
        staying = np.array([totals[2], np.maximum(self.chance - totals[2], 0)])
        moved = np.maximum(moved, staying)
        with_him, without = np.where(self._is_real(moved.sum(axis=0), changed), moved, staying)
        return with_him.tolist(), without.tolist()

    def count(self, building: str | None, players: Headcounts, spots: Floats) -> CountToAsk:
        answers = players[self.lists.check].astype(np.intp)
        x, y = (spots - self.best).astype("f4").T
        wins = self._wins(x.take(answers), y.take(answers), slice(None))
        answers <<= 2
        answers += 2 * wins.view(np.uint8) + self.at_best
        table = np.bincount(answers, self.weights, 4 * len(spots)).reshape(-1, 4)
        _neither, lost, gained, _both = table.T
        # Picking the better spot for each of many answers would add up a sample's luck.
        gains = np.maximum(gained - lost, 0) if self.lists.exact else gained - lost
        expected = self.chance + gains.sum()
        if not self._is_real(expected, (gained + lost).sum()):
            expected = self.chance
        shares = table.sum(axis=1)
        shares[0] += max(1 - shares.sum(), 0)  # The list with nobody on it.
        shares = shares[shares > 0]
        return CountToAsk(building, min(float(expected), 1), abs(float(shares @ np.log2(shares))))

    def _wins(self, x: Singles, y: Singles, block: slice) -> Bools:
        east, north = self.east[block] - x, self.north[block] - y
        east *= east
        east += np.square(north, out=north)
        return east <= self.tolerance_m**2

    def _is_real(self, expected: Floats, changed: Floats) -> Bools:
        """A sign test, on the lists whose outcome is `changed` by moving the claim."""
        return expected - self.chance > _STANDARD_ERRORS * np.sqrt(changed * self.lists.grain)


def _given(both: float, condition: float) -> float:
    return min(both / condition, 1) if condition else 0
