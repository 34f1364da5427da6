"""From hunches to odds: where the Place may be, where to claim, and whom to watch next."""

import math
from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _, figure, ngettext
from geo.camp import Camp
from geo.formulas import Formula
from geo.formulas.circle import Circle
from geo.odds.cloud import Cloud
from geo.odds.heat import Band, heat_bands
from geo.odds.lists import Lists
from geo.odds.search import best_discs
from geo.place import Site
from geo.plane import Floats, Point

__all__ = ["Hunch", "Odds", "Watch", "percent", "weigh"]

_BLOCK = 2048
"""Lists tallied at once, in the processor's cache."""


class Hunch(Struct, frozen=True):
    """Where somebody is believed to live, and the chance, from 0 to 1, that he plays."""

    home: Point
    chance: float = 1.0

    @property
    def is_open(self) -> bool:
        return 0 < self.chance < 1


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
        return cls(hunch, min(yes + no, 1), min(yes / chance, 1), min(no / (1 - chance), 1))


class Odds(Struct, frozen=True):
    lists: int
    """How many lists were worked out."""
    exact: bool
    """Whether those are all that the hunches allow, and not a sample."""
    best: Point
    chance: float
    """That the Place is within tolerance of `best`, if the hunches are right."""
    error: float
    """Half the width of a 95% interval around a sampled `chance`; 0 if it is exact."""
    watch: tuple[Watch, ...]
    """Everybody in doubt, the most telling first."""
    heat: tuple[Band, ...]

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
    hunches: Sequence[Hunch],
    formula: Formula,
    camp: Camp,
    tolerance_m: float,
    progress: Callable[[float], None] = lambda share: None,
) -> Odds:
    """The odds over every list that the hunches allow, each person playing independently.

    The list with nobody on it has no Place, and counts as a miss. `progress` is told the share
    of lists done, and may raise to stop the work.
    """
    if not 0 < tolerance_m < math.inf:
        raise InputError(_("The tolerance must be a positive number of metres."))
    if not all(0 <= hunch.chance <= 1 for hunch in hunches):
        raise InputError(_("A chance must be from 0 to 1."))
    sure = [hunch.home for hunch in hunches if hunch.chance == 1]
    in_doubt = [index for index, hunch in enumerate(hunches) if hunch.is_open]
    homes = sure + [hunches[index].home for index in in_doubt]
    chances = np.array([hunches[index].chance for index in in_doubt])

    site, lists = Site.of(homes, formula, camp), Lists.of(chances, anyone_sure=bool(sure))
    places = site.onto_allowed(site.results(homes, lists.plays, progress))
    cloud = Cloud.of(places[lists.search], lists.weights[lists.search], tolerance_m)
    best = _best_spot(cloud, tolerance_m)

    chance, yes, no = _tally(
        places, lists, best, _spots_by_answer(cloud, lists, tolerance_m), tolerance_m
    )
    watch = map(Watch.of, in_doubt, chances.tolist(), yes.tolist(), no.tolist())
    return Odds(
        lists=lists.count,
        exact=lists.exact,
        best=site.plane.point(*best),
        chance=chance,
        error=lists.error(chance),
        watch=tuple(sorted(watch, key=lambda person: -round(person.expected, 6))),
        heat=heat_bands(cloud, site.plane, tolerance_m),
    )


def _tally(
    places: Floats, lists: Lists, best: Floats, spots: Floats, tolerance_m: float
) -> tuple[float, Floats, Floats]:
    """The best spot's chance; and for each person, that of a win with him, and of one without.

    The cloud only proposes spots. Their chances are counted here, on the Places themselves.
    """
    places, weights, plays = (
        places[lists.check],
        lists.weights[lists.check],
        lists.plays[:, lists.check],
    )
    x, y = (np.vstack([best, *spots.swapaxes(0, 1)]) - best).astype("f4").T[..., None]
    totals = np.zeros(1 + 3 * len(plays))
    for start in range(0, len(places), _BLOCK):
        block = slice(start, start + _BLOCK)
        east, north = (places[block] - best).T.astype("f4", order="C")
        wins = (east - x) ** 2 + (north - y) ** 2 <= tolerance_m**2
        at_best, if_playing, if_not = np.split(wins, [1, 1 + len(plays)])
        playing = plays[:, block]
        counted = np.vstack([at_best, at_best & playing, if_playing & playing, if_not & ~playing])
        totals += counted @ weights[block]
    staying, yes, no = totals[1:].reshape(3, -1)
    # The claim may also stay where it is, so no answer can seem to do harm.
    return min(float(totals[0]), 1), np.maximum(yes, staying), np.maximum(no, totals[0] - staying)


def _best_spot(cloud: Cloud, tolerance_m: float) -> Floats:
    """The middle of the heaviest disc's Places, which leaves most room for error."""
    [spot] = best_discs(cloud.points, cloud.weights[:, None], tolerance_m)
    covered = cloud.points[np.linalg.norm(cloud.points - spot, axis=1) <= tolerance_m * 1.0001]
    return Circle().place(covered)


def _spots_by_answer(cloud: Cloud, lists: Lists, tolerance_m: float) -> Floats:
    """For each person in doubt, the best spot if he plays, and the best if he does not."""
    if not len(lists.plays):
        return np.empty((0, 2, 2))
    playing = np.array([cloud.share(plays) for plays in lists.plays[:, lists.search]]).T
    few = len(playing)
    answers = np.stack([playing, cloud.weights[:few, None] - playing], axis=2, dtype="f4")
    spots = best_discs(cloud.points[:few], answers.reshape(few, -1), tolerance_m)
    return spots.reshape(-1, 2, 2)
