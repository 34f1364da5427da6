"""The race: the fewest further counts with which each team has a pair that can find the Place."""

from collections.abc import Callable, Iterator
from itertools import islice, repeat

from msgspec import Struct

from engine.model.teams import Team
from geo.camp import Camp
from geo.formulas import Formula
from geo.odds import Count, Hunch
from geo.odds.contradictions import reconcile, uncounted
from geo.odds.glance import glance
from geo.plane import Point, distance_m

_CLEAR = 0.5
"""The chance from which a notebook's best spot is plainly the one to claim."""


class Runner(Struct, frozen=True):
    """A pair, with what its notebook and its facts say."""

    team: Team
    hunches: tuple[Hunch, ...]
    loosest: tuple[Hunch, ...]
    """What the hunches become where a count clashes with them."""
    counts: tuple[Count, ...]
    unspent: int
    """Counts that it may still ask for."""
    has_found: bool
    missed_at: Point | None
    """Its wrong claim, if that is newer than its latest answer."""


class Race(Struct, frozen=True):
    """All that the advice follows from."""

    runners: tuple[Runner, ...]
    truth: dict[str, int]
    """The players in each building that has any."""
    place: Point
    formula: Formula
    camp: Camp
    tolerance_m: float


class Advice(Struct, frozen=True):
    counts: int | None
    """To release, beyond those released already. None if no number is enough."""
    pairs: int = 0
    """How many would then come, those with a right claim included."""
    lacking: tuple[Team, ...] = ()
    """The teams that no number would bring."""


def advise(race: Race, progress: Callable[[float], None] = lambda share: None) -> Advice:
    """As if each pair asked all its best counts in turn, and then claimed its best spot."""
    teams = dict.fromkeys(it.team for it in race.runners)
    runs = [_finds(runner, race) for runner in race.runners]
    reached: set[Team] = set()
    most = len(race.camp.of_kind("building"))
    for counts in range(most + 1):
        progress(counts / (most + 1))
        coming = [it.team for it, run in zip(race.runners, runs, strict=True) if next(run)]
        if set(coming) == set(teams):
            return Advice(counts, len(coming))
        reached = max(reached, set(coming), key=len)
    return Advice(None, lacking=tuple(team for team in teams if team not in reached))


def _finds(runner: Runner, race: Race) -> Iterator[bool]:
    """Whether the pair comes with no further count, with one, and so on without end."""
    if runner.has_found or not any(it.chance for it in runner.hunches):
        return repeat(runner.has_found)
    return islice(_after_each_count(runner, race), runner.unspent, None)


def _after_each_count(runner: Runner, race: Race) -> Iterator[bool]:
    hunches, counts, asked = runner.hunches, runner.counts, set[str]()
    while True:
        seen = glance(hunches, counts, race.formula, race.camp, race.tolerance_m)
        finds = all(distance_m(spot, race.place) <= race.tolerance_m for spot in seen.spots)
        if runner.missed_at and not asked:
            # With nothing new to go by, a pair leaves its claim only for a clear spot elsewhere.
            is_elsewhere = distance_m(runner.missed_at, seen.spots[0]) > race.tolerance_m
            finds &= is_elsewhere and seen.chance >= _CLEAR
        building = seen.ask or next(iter(uncounted(hunches, runner.loosest, counts)), None)
        if building is None or building in asked:
            yield from repeat(finds)
            return
        yield finds
        asked.add(building)
        answer = Count(building, race.truth.get(building, 0))
        fitted = reconcile(hunches, runner.loosest, [answer, *counts])
        hunches, counts = fitted.hunches, fitted.counts
