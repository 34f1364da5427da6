"""Lists of players in which each pool of people has a known number, drawn with no rejection.

People take turns, pool after pool. The chance that one plays depends only on how many players his
pool still lacks, and follows from convolving the chances of those who come after him.
"""

from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.plane import Floats

Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]


class Pools(Struct, frozen=True):
    """Each array has a row for each person, and a column for each of several notebooks."""

    joins: Floats
    """The chance that he plays, for each number of players that his pool still lacks."""
    opens: Ints
    """For the first person of a pool, its players. For the others, 0."""
    ends: Bools
    """Whether he is the last of his pool."""

    @classmethod
    def of(cls, odds: Floats, pool: Ints, players: Ints) -> Self:
        """From each person's odds of playing, his pool, and its players. Pools are unbroken runs.

        A convolution of 1,000 chances underflows, so only the ratios of its neighbouring terms are
        kept: how much likelier those after him are to supply k players than k − 1.
        """
        opens = players * (np.diff(pool, axis=0, prepend=-1) != 0)
        ends = np.diff(pool, axis=0, append=-1) != 0
        joins = np.empty((*odds.shape, players.max(initial=0) + 1))
        ratios = np.zeros(joins.shape[1:])
        for person in reversed(range(len(odds))):
            ratios[ends[person]] = 0
            either = ratios + odds[person, :, None]
            joins[person] = odds[person, :, None] / either
            stays_out = ratios / either
            stays_out[:, 0] = 1
            ratios[:, 1:] = either[:, 1:] * stays_out[:, :-1]
        joins[..., 0] = 0
        return cls(joins, opens, ends)

    def draw(self, rng: np.random.Generator, plays: Bools) -> None:
        """Fill `plays`, whose axes are people, notebooks and lists."""
        _people, notebooks, width = self.joins.shape
        # An index into a person's flattened table: the notebook's row, plus the players lacking.
        lacking = np.repeat(np.arange(notebooks)[:, None] * width, plays.shape[2], axis=1)
        for joins, opens, playing in zip(self.joins, self.opens, plays, strict=True):
            if opens.any():
                lacking += opens[:, None]
            chances = joins.astype("f4").take(lacking, mode="wrap")
            lacking -= np.less(rng.random(lacking.shape, dtype="f4"), chances, out=playing)

    def chances(self) -> Floats:
        """Each person's exact chance of playing, in the first notebook."""
        chances, lacking = np.empty(len(self.joins)), np.zeros(self.joins.shape[2])
        for person, joins in enumerate(self.joins[:, 0]):
            if players := self.opens[person, 0]:
                lacking[:] = np.arange(len(lacking)) == players
            joining = lacking * joins
            chances[person] = joining.sum()
            lacking -= joining
            lacking[:-1] += joining[1:]
        return np.minimum(chances, 1)

    def every_list(self) -> tuple[Bools, Floats]:
        """A column for each list that fits the first notebook, and the chance of each."""
        lasts = np.flatnonzero(self.ends[:, 0])
        lacking, weights, turns = np.zeros(1, dtype=np.intp), np.ones(1), []
        for person, joins in enumerate(self.joins[:, 0]):
            lacking += self.opens[person, 0]
            after_him = lasts[lasts.searchsorted(person)] - person
            stems, playing = np.nonzero(np.column_stack([lacking <= after_him, lacking > 0]))
            chance = joins[lacking[stems]]
            weights = weights[stems] * np.where(playing, chance, 1 - chance)
            lacking = lacking[stems] - playing
            turns.append((stems.astype(np.int32), playing.astype(bool)))
        plays, stem = np.empty((len(turns), len(weights)), dtype=bool), np.arange(len(weights))
        for row, (stems, playing) in zip(plays[::-1], reversed(turns), strict=True):
            row[:], stem = playing[stem], stems[stem]
        return plays, weights
