"""Rough odds in a few milliseconds, for one who must weigh many notebooks many times."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from geo.camp import Camp
from geo.formulas import Formula
from geo.formulas.circle import Circle
from geo.odds.answers import Scoring, players_among, spots_by_answer
from geo.odds.cloud import Cloud
from geo.odds.doubt import Doubt
from geo.odds.effort import Effort, is_small
from geo.odds.hunches import Count, Hunch
from geo.odds.lists import Lists
from geo.odds.search import best_points
from geo.place import Site
from geo.plane import Floats, Point

_DRAWS, _SLOW_DRAWS = 2048, 256
_POINTS = 300
"""That the Places are merged into, and among which spots are sought."""


class Glance(Struct, frozen=True):
    spots: tuple[Point, ...]
    """The best one by each of two samples. Where they disagree, the odds have no clear best."""
    chance: float
    """Of the first spot."""
    ask: str | None
    """The building whose count is worth most. None once every count follows from what is known."""


def glance(
    hunches: Sequence[Hunch],
    counts: Sequence[Count],
    formula: Formula,
    camp: Camp,
    tolerance_m: float,
) -> Glance:
    """As `weigh`, with no heat and nobody to watch. Somebody must be able to play."""
    doubt = Doubt.of(hunches, counts)
    homes = [hunches[index].home for index in doubt.sure + doubt.people]
    site, pooled = Site.of(homes, formula, camp), doubt.pooled()
    draws = _DRAWS if formula.needs_only_sums else _SLOW_DRAWS
    lists = Lists.every(doubt, pooled) if is_small(doubt) else Lists.sample(doubt, pooled, draws)
    places = site.onto_allowed(site.results(homes, lists.plays))
    clouds = [
        Cloud.of(places[half], lists.weights[half], tolerance_m).coarser(_POINTS, tolerance_m)
        for half in ([lists.search] if lists.exact else [lists.search, lists.check])
    ]
    spots = [_rough_best(cloud, tolerance_m) for cloud in clouds]
    scoring = Scoring.of(lists, places, spots[0], tolerance_m)

    unknown = {key: rows for key, rows in doubt.open_counts().items() if key is not None}
    players = [players_among(lists, rows) for rows in unknown.values()]
    moved = spots_by_answer(clouds[0], lists, players, tolerance_m, Effort(draws, answer_beam=None))
    best = min(map(scoring.count, unknown, players, moved), key=lambda it: it.rank, default=None)
    points = tuple(site.plane.point(*spot) for spot in spots)
    return Glance(points, scoring.chance, best.building if best else None)


def _rough_best(cloud: Cloud, tolerance_m: float) -> Floats:
    points = cloud.heaviest
    [spot] = best_points(points, cloud.weights[: len(points), None], tolerance_m)
    return Circle().place(points[np.linalg.norm(points - spot, axis=1) <= tolerance_m])
