"""From hunches and counts to odds: where to claim, whom to watch, and what to ask next."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _, figure, ngettext
from geo.camp import Camp
from geo.formulas import Formula
from geo.formulas.circle import Circle
from geo.frames import is_frame
from geo.odds.answers import CountToAsk, Scoring, Watch, players_among, spots_by_answer
from geo.odds.cloud import Cloud
from geo.odds.contradictions import Contradiction, find_contradiction
from geo.odds.doubt import Doubt
from geo.odds.effort import Effort, is_small
from geo.odds.heat import Band, heat_bands
from geo.odds.hunches import Count, Hunch, hunches_in
from geo.odds.lists import Lists
from geo.odds.search import best_discs
from geo.place import Site
from geo.plane import Floats, Point

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

__all__ = [
    "Contradiction",
    "Count",
    "CountToAsk",
    "Hunch",
    "Odds",
    "Watch",
    "chances_given",
    "find_contradiction",
    "percent",
    "quick_is_final",
    "weigh",
]


class Odds(Struct, frozen=True):
    lists: int
    """How many lists were worked out."""
    exact: bool
    """Whether those are all that the hunches and counts allow, and not a sample."""
    best: Point
    chance: float
    """That the Place is within tolerance of `best`, if the hunches are right."""
    error: float
    """Half the width of a 95% interval around a sampled `chance`; 0 if it is exact."""
    watch: tuple[Watch, ...]
    """Everybody in doubt, the most telling first."""
    heat: tuple[Band, ...]
    chances: tuple[float, ...]
    """Each hunch's chance of playing, given the counts. Exact, even beside a sample."""
    questions: tuple[CountToAsk, ...]
    """The counts that do not follow from what is known, the most telling first."""

    def method_in_words(self) -> str:
        if self.exact:
            return ngettext(
                "Exact, over {n} possible list.", "Exact, over all {n} possible lists.", self.lists
            )
        return _(
            "Too many lists to try them all: this is a sample of {n}, good to ±{error}.",
            n=self.lists,
            error=percent(max(self.error, 0.001)),
        )


def percent(chance: float) -> str:
    """A percentage that is never rounded to a certainty."""
    share = round(100 * chance, 6)
    if 0 < share < 0.1:
        return f"<{figure(0.1)}%"
    return ">99%" if 99 < share < 100 else f"{figure(share, 1 if share < 10 else 0)}%"


def weigh(
    hunches: "Sequence[Hunch] | GeoDataFrame",
    formula: Formula,
    camp: Camp,
    tolerance_m: float,
    progress: Callable[[float], None] = lambda share: None,
    counts: Sequence[Count] = (),
    quick: bool = False,
    sample_bytes: int | None = None,
) -> Odds:
    """The odds over every list that fits the counts, each person otherwise playing independently.

    The list with nobody on it has no Place, and counts as a miss. `progress` is told the share
    of lists done, and may raise to stop the work. A `quick` answer rests on a smaller sample.
    `sample_bytes` bounds the full sample, which takes a byte for each person in doubt on each list.
    """
    if not 0 < tolerance_m < math.inf:
        raise InputError(_("The tolerance must be a positive number of metres."))
    hunches = hunches_in(hunches) if is_frame(hunches) else hunches
    doubt = Doubt.of(hunches, counts)
    homes = [hunches[index].home for index in doubt.sure + doubt.people]
    site, pooled = Site.of(homes, formula, camp), doubt.pooled()
    effort = Effort.of(doubt, formula, quick, sample_bytes)
    lists = (
        Lists.sample(doubt, pooled, effort.draws) if effort.draws else Lists.every(doubt, pooled)
    )

    places = site.onto_allowed(site.results(homes, lists.plays, progress))
    cloud = Cloud.of(places[lists.search], lists.weights[lists.search], tolerance_m)
    best = _best_spot(cloud, tolerance_m, effort.beam)
    scoring, chances = Scoring.of(lists, places, best, tolerance_m), doubt.chances(pooled)
    watch, questions = _what_next(doubt, chances, cloud, scoring, effort)
    return Odds(
        lists=lists.count,
        exact=lists.exact,
        best=site.plane.point(*best),
        chance=scoring.chance,
        error=lists.error(scoring.chance),
        watch=watch,
        heat=heat_bands(cloud, site.plane, tolerance_m, effort.heat_cells, lists.grain),
        chances=tuple(chances),
        questions=questions,
    )


def quick_is_final(hunches: Sequence[Hunch], counts: Sequence[Count] = ()) -> bool:
    """Whether `weigh` gives the same answer with `quick` as without."""
    return is_small(Doubt.of(hunches, counts))


def chances_given(
    hunches: "Sequence[Hunch] | GeoDataFrame", counts: Sequence[Count]
) -> tuple[float, ...]:
    """`Odds.chances` alone, which needs no formula and no lists."""
    doubt = Doubt.of(hunches_in(hunches) if is_frame(hunches) else hunches, counts)
    return tuple(doubt.chances(doubt.pooled()))


def _best_spot(cloud: Cloud, tolerance_m: float, beam: int) -> Floats:
    """The middle of the heaviest disc's Places, which leaves most room for error."""
    [spot] = best_discs(cloud.points, cloud.weights[:, None], tolerance_m, beam)
    covered = cloud.points[np.linalg.norm(cloud.points - spot, axis=1) <= tolerance_m * 1.0001]
    return Circle().place(covered)


def _what_next(
    doubt: Doubt, chances: list[float], cloud: Cloud, scoring: Scoring, effort: Effort
) -> tuple[tuple[Watch, ...], tuple[CountToAsk, ...]]:
    """People and counts by their expected chance and, where that ties, by what they tell."""
    lists, people, counts = scoring.lists, doubt.people, doubt.open_counts()
    players = [players_among(lists, rows) for rows in counts.values()]
    if effort.answer_points:
        cloud = cloud.coarser(effort.answer_points, scoring.tolerance_m)
    for_people, for_counts = (
        spots_by_answer(cloud, lists, answers, scoring.tolerance_m, effort)
        for answers in (lists.plays, players)
    )
    wins = scoring.people(for_people)
    watch = map(Watch.of, people, (chances[index] for index in people), *wins)
    questions = map(scoring.count, counts, players, for_counts)

    def rank(person: Watch) -> tuple[float, ...]:
        certainty = 0 if lists.exact else abs(chances[person.hunch] - 0.5)
        return -round(person.expected, 6), round(certainty, 6), person.hunch

    return (
        tuple(sorted(watch, key=rank)),
        tuple(sorted(questions, key=lambda it: it.rank)),
    )
