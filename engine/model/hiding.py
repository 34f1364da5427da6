"""Choosing spots for caches: outdoors on safe ground, far apart, each near something named."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
import shapely

from engine.model.ground import safe_ground
from engine.model.pairs import Cache
from engine.model.state import State
from geo.plane import Floats, Point
from geo.way import start_spots

APART_M = 15
_NEAR_M = ((3, 10), (10, 30))
"""From a corner or a landmark. The second ring is for a plan with few of those."""
_TRIES = 600


def hiding_spots(
    state: State, count: int, lots: Random, taken: Sequence[Point] = ()
) -> list[Point]:
    """Up to `count`, each as far as can be from those before it and from the `taken`."""
    ground, safe = state.camp.ground, safe_ground(state, outdoors=True)
    if ground is None or safe is None or not len(starts := start_spots(state.camp)):
        return []
    known = [*taken, *(cache.where for cache in state.caches.values())]
    spots = [np.array(ground.plane.xy(point)) for point in known]
    for near, far in _NEAR_M:
        tried = np.array([_beside(starts, lots.uniform(near, far), lots) for _try in range(_TRIES)])
        tried = tried[shapely.contains_xy(safe, *tried.T)]
        spots = _spread(tried, spots, len(known) + count)
    return [ground.plane.point(*spot) for spot in spots[len(known) :]]


def off_safe_ground(state: State) -> list[Cache]:
    """Unfound caches that stand where they were dealt, on ground that has become unsafe since."""
    dealt = [it for it in state.caches.values() if it.is_dealt and not (it.is_moved or it.found_by)]
    if not dealt or (ground := state.camp.ground) is None:
        return []
    safe = safe_ground(state, outdoors=True)
    return [
        it for it in dealt if safe and not shapely.intersects_xy(safe, *ground.plane.xy(it.where))
    ]


def _beside(starts: Floats, metres: float, lots: Random) -> Floats:
    bearing = lots.uniform(0, math.tau)
    start: Floats = starts[lots.randrange(len(starts))]
    return np.array([start[0] + metres * math.sin(bearing), start[1] + metres * math.cos(bearing)])


def _spread(tried: Floats, spots: list[Floats], total: int) -> list[Floats]:
    spots = list(spots)
    gaps = [np.hypot(*(tried - spot).T) for spot in spots]
    nearest = np.min([np.full(len(tried), np.inf), *gaps], axis=0)
    while len(spots) < total and nearest.max(initial=0) >= APART_M:
        spots.append(tried[nearest.argmax()])
        nearest = np.minimum(nearest, np.hypot(*(tried - spots[-1]).T))
    return spots
