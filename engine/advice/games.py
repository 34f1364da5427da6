"""Simulated games: every pair watches the camp, asks for its counts, and claims its best spot."""

from collections.abc import Callable, Sequence
from statistics import NormalDist

import numpy as np
from msgspec import Struct

from engine.advice.claims import PushTable, best_claims
from engine.advice.scenario import Scenario
from geo.formulas import Formula
from geo.odds.pools import Bools, Ints, Pools
from geo.place import Site
from geo.plane import Floats

DRAWS = 256
"""Lists on which each pair chooses its spot."""

_BATCH = 10_000  # Pairs times people worked at once.
CERTAIN = 1e30  # The odds that a pair gives its own two.


class Series(Struct, frozen=True):
    """Games in which every pair would tell a player from a non-player `right` of the time."""

    right: float
    games: int
    pairs: int
    """That claim in each game. Any further players only count for the Place."""
    seed: int


class Simulator:
    """Plays seeded games on one camp. Arrays have a row for each person, a column for each pair."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._homes = [person.home for person in scenario.people]
        site = self.site(scenario.formula)
        self.spots, spot_of = np.unique(site.plane.xys(self._homes), axis=0, return_inverse=True)
        self._spot_of = spot_of.ravel()  # NumPy 2.0.0 gives it as a column.
        box = scenario.camp.ground.box if scenario.camp.ground else self.spots[0]
        extent = np.vstack([self.spots, np.reshape(box, (-1, 2))])
        self._push = PushTable.of(site, extent.min(axis=0), extent.max(axis=0))
        keys = [person.building for person in scenario.people]
        numbers = {key: number for number, key in enumerate(dict.fromkeys([None, *keys]))}
        self._building = np.array([numbers[key] for key in keys])
        """From 1. Those with no building have 0."""
        self.useful_charges = len(set(keys))
        """The head count, and every building's but the last, which then follows."""

    def play(
        self,
        formulas: Sequence[Formula],
        charges: int,
        series: Series,
        advance: Callable[[float], None] = lambda share: None,
    ) -> Bools:
        """Who is admitted, by formula, game and pair. `advance` is told each batch's share of them.

        A seed gives the same players and sightings, whatever the formulas and the charges.
        """
        world, rng = np.random.default_rng(series.seed).spawn(2)
        sites = [self.site(formula) for formula in formulas]
        admitted = np.empty((len(formulas), series.games, series.pairs), dtype=bool)
        size = max(_BATCH // (series.pairs * len(self._homes)), 1)
        for start in range(0, series.games, size):
            batch = admitted[:, start : start + size]
            truth, own = self.deal(world, batch.shape[1], series.pairs)
            plays = truth.repeat(series.pairs, axis=1)
            odds = self.beliefs(world, plays, own, series.right)
            lists = self.lists(rng, odds, plays, charges)
            batch[:] = [self.hits(site, truth, lists) for site in sites]
            advance(batch.shape[1] / series.games)
        return admitted

    def hits(self, site: Site, truth: Bools, lists: Floats) -> Bools:
        """Whether the best spot for each pair's lists is close enough, by game and pair."""
        places = self._push.onto_allowed(site.results(self._homes, truth))
        imagined = self._push.onto_allowed(site.method.places(self.spots, lists))
        claims = best_claims(imagined.reshape(-1, DRAWS), self.scenario.tolerance_m)
        return abs(claims.reshape(len(places), -1) - places[:, None]) <= self.scenario.tolerance_m

    def site(self, formula: Formula) -> Site:
        return Site.of(self._homes, formula, self.scenario.camp)

    def deal(self, world: np.random.Generator, games: int, pairs: int) -> tuple[Bools, Ints]:
        """Who plays in each game, and the two people of each pair."""
        known = np.arange(len(self._homes))[:, None] < len(self.scenario.playing)
        order = (world.random((len(known), games)) - known).argsort(axis=0)
        players = world.permuted(order[: self.scenario.players], axis=0)
        truth = np.zeros(order.shape, dtype=bool)
        np.put_along_axis(truth, players, True, axis=0)
        return truth, players[: 2 * pairs].T.reshape(-1, 2).T

    def beliefs(self, world: np.random.Generator, plays: Bools, own: Ints, right: float) -> Floats:
        """The odds that each person plays, after one noisy sight of him."""
        # Players look this many standard deviations apart, so a cut halfway is `right` that often.
        apart = 2 * NormalDist().inv_cdf(right)
        seen = apart * plays + world.standard_normal(plays.shape)
        others, outsiders = self.scenario.players - 2, len(plays) - self.scenario.players
        prior = max(others, 1e-9) / max(outsiders, 1e-9)
        odds: Floats = prior * np.exp(apart * (seen - apart / 2))
        np.put_along_axis(odds, own, CERTAIN, axis=0)
        return odds

    def lists(self, rng: np.random.Generator, odds: Floats, plays: Bools, charges: int) -> Floats:
        """The players at each spot, in a row for each list that each pair draws."""
        pairs = np.arange(odds.shape[1])
        if charges:
            pool = self._pools(odds, charges)
            sizes = np.zeros((pool.max() + 1, len(pairs)), dtype=np.intp)
            np.add.at(sizes, (pool, pairs), plays.astype(np.intp))
            order = pool.argsort(axis=0, kind="stable")
            pool = pool[order, pairs]
            drawn = np.empty((*odds.shape, DRAWS), dtype=bool)
            Pools.of(odds[order, pairs], pool, sizes[pool, pairs]).draw(rng, drawn)
            people = (drawn[turn, pairs] for turn in order.argsort(axis=0))
        else:
            chances = (odds / (1 + odds)).astype("f4")[..., None]
            people = (rng.random((len(pairs), DRAWS), dtype="f4") < it for it in chances)
        counts = np.zeros((len(self.spots), len(pairs), DRAWS), np.min_scalar_type(len(odds)))
        for spot, playing in zip(self._spot_of, people, strict=True):
            counts[spot] += playing.view(np.uint8)
        return counts.reshape(len(self.spots), -1).astype(float).T

    def _pools(self, odds: Floats, charges: int) -> Ints:
        """Each person's building if the pair asks for its count, and otherwise 0.

        The first charge goes on the head count, and the rest on the counts that are least certain.
        """
        variance = np.zeros((self._building.max() + 1, odds.shape[1]))
        np.add.at(variance, self._building, odds / (1 + odds) ** 2)
        variance[0] = -1
        asked = (-variance).argsort(axis=0, kind="stable").argsort(axis=0) < charges - 1
        return np.asarray(self._building[:, None] * asked[self._building])
