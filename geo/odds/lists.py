"""The lists of players that hunches and counts allow: all of them, or a fair sample."""

import math
from typing import Self

import numpy as np
from msgspec import Struct

from geo.bits import Bits
from geo.odds.doubt import Doubt
from geo.odds.pools import Pools
from geo.plane import Floats

MAX_EXACT = 20
"""People in doubt, with no counts. One more doubles the time and the memory."""

SAMPLE = 2**16
_SEED = 2003


def can_list_all(doubt: Doubt) -> bool:
    """Counts leave fewer lists, and so make room for more people."""
    return bool(doubt.lists * len(doubt.people) <= MAX_EXACT * 2**MAX_EXACT)


class Lists(Struct, frozen=True):
    """Lists, without the one that has nobody on it.

    A sample is drawn twice over: one half to `search` for the best spot, and one to `check` its
    chance. Measured on the lists that chose it, a spot would be credited with its luck.
    """

    count: int
    exact: bool
    plays: Bits
    """A row for each person in doubt, and a column for each list."""
    weights: Floats
    search: slice
    check: slice

    @classmethod
    def every(cls, doubt: Doubt, pooled: Pools) -> Self:
        bound, weights = pooled.every_list()
        plays = np.zeros((len(doubt.people), doubt.lists), dtype=bool)
        plays[: len(bound)] = np.tile(bound, 2 ** len(doubt.free))
        for row, index in zip(plays[len(bound) :], doubt.free, strict=True):
            row.reshape(-1, 2, len(weights))[:, 1] = True
            chance = doubt.hunches[index].chance
            weights = np.concatenate([weights * (1 - chance), weights * chance])
        first = 0 if doubt.sure or doubt.pools else 1
        whole = slice(None)
        return cls(len(weights), True, Bits(plays[:, first:]), weights[first:], whole, whole)

    @classmethod
    def sample(cls, doubt: Doubt, pooled: Pools, half: int) -> Self:
        rng = np.random.default_rng(_SEED)
        plays = np.empty((len(doubt.people), 2 * half), dtype=bool)
        bound, free = np.split(plays, [len(pooled.joins)])
        pooled.draw(rng, bound[:, None])
        for row, index in zip(free, doubt.free, strict=True):
            np.less(rng.random(2 * half), doubt.hunches[index].chance, out=row)
        weights = np.full(2 * half, 1 / half)
        if not doubt.sure:
            nobody = ~plays.any(axis=0)
            plays[0, nobody], weights[nobody] = True, 0
        return cls(2 * half, False, Bits(plays), weights, slice(half), slice(half, None))

    @property
    def grain(self) -> float:
        """The weight of one drawn list; 0 if nothing was drawn."""
        return 0 if self.exact else 2 / self.count

    def error(self, chance: float) -> float:
        """Agresti and Coull's interval, which does not vanish when a sample has no hits."""
        half = self.count // 2
        share = (chance * half + 2) / (half + 4)
        return 0 if self.exact else 1.96 * math.sqrt(share * (1 - share) / (half + 4))
