"""Who is still in doubt once the counts are taken in, and what binds them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _
from geo.odds.contradictions import find_contradiction
from geo.odds.hunches import Count, Hunch
from geo.odds.pools import Pools

_LEAST_ODDS = 1e-290  # Ratios of anything smaller would underflow.


class Pool(Struct, frozen=True):
    """People in doubt, of whom some but not all play."""

    people: list[int]
    players: int


class Doubt(Struct, frozen=True):
    """People are indices of hunches. One who is in no list here does not play.

    Each counted building is a pool. So is everybody else, if the head count is known. The pools
    and the free people are independent of one another.
    """

    hunches: Sequence[Hunch]
    sure: list[int]
    pools: list[Pool]
    free: list[int]
    """In doubt, and bound by no count."""

    @classmethod
    def of(cls, hunches: Sequence[Hunch], counts: Sequence[Count]) -> Self:
        if not all(0 <= hunch.chance <= 1 for hunch in hunches):
            raise InputError(_("A chance must be from 0 to 1."))
        if any(count.players < 0 for count in counts):
            raise InputError(_("A count must be a whole number, 0 or more."))
        if contradiction := find_contradiction(hunches, counts):
            raise contradiction
        known = {count.building: count.players for count in counts}
        if None in known:
            known[None] -= sum(n for building, n in known.items() if building is not None)
        groups = defaultdict(list)
        for index, hunch in enumerate(hunches):
            groups[hunch.building if hunch.building in known else None].append(index)

        sure, pools, free = [], [], []
        for building, people in groups.items():
            playing = [index for index in people if hunches[index].chance == 1]
            in_doubt = [index for index in people if hunches[index].is_open]
            sure += playing
            if building not in known:
                free = in_doubt
            elif (lacking := known[building] - len(playing)) == len(in_doubt):
                sure += in_doubt
            elif lacking:
                pools.append(Pool(in_doubt, lacking))
        return cls(hunches, sure, pools, free)

    @property
    def people(self) -> list[int]:
        """Everybody in doubt, in the order of a list's rows: the pools first."""
        return [index for pool in self.pools for index in pool.people] + self.free

    @property
    def lists(self) -> int:
        """How many lists fit."""
        ways = (math.comb(len(pool.people), pool.players) for pool in self.pools)
        return math.prod(ways) << len(self.free)

    def pooled(self) -> Pools:
        rows = [
            (self.hunches[index].chance, number, pool.players)
            for number, pool in enumerate(self.pools)
            for index in pool.people
        ]
        chance, pool, players = np.reshape(rows, (-1, 3)).T[..., None]
        odds = np.maximum(chance / (1 - chance), _LEAST_ODDS)
        return Pools.of(odds, pool.astype(np.intp), players.astype(np.intp))

    def chances(self, pooled: Pools) -> list[float]:
        """Each hunch's chance, given the counts."""
        free = [self.hunches[index].chance for index in self.free]
        chances = np.zeros(len(self.hunches))
        chances[self.sure] = 1
        chances[self.people] = [*pooled.chances(), *free]
        return list(map(float, chances))

    def open_counts(self) -> dict[str | None, list[int]]:
        """The counts that do not follow from what is known, each with its rows of a list."""
        people = self.people
        rows: dict[str | None, list[int]] = defaultdict(list)
        if self.free:
            rows[None] = list(range(len(people)))
        for row, index in enumerate(people):
            if (building := self.hunches[index].building) is not None:
                rows[building].append(row)
        for pool in self.pools:
            building, *others = {self.hunches[index].building for index in pool.people}
            if building is not None and not others:
                del rows[building]
        return dict(rows)
