"""Where players may be sent: allowed ground less a margin and, if asked, less the buildings."""

from copy import copy
from functools import lru_cache
from math import cos, pi

import shapely
from shapely.geometry.base import BaseGeometry

from geo.camp import ANYWHERE, CLEAR_OF_WALLS_M, Camp, without_slivers

MAX_MARGIN_M = 1_000

_SIDES = 16
"""In a quarter of a circle."""
_OUTSIDE_THE_ARC = 1 / cos(1.5 * pi / 4 / _SIDES)
"""Shapely draws an arc in chords, which cut inside it. One may be half as long again as usual."""


def safe_ground(camp: Camp, margin_m: float, *, outdoors: bool = False) -> BaseGeometry | None:
    """In metres on the camp's plane. None if that is anywhere, and empty if none is left.

    `outdoors` holds only while it leaves some ground.
    """
    # A copy, because shapely indexes a geometry in place and GEOS does not lock the index.
    return copy(_safe_ground(camp, margin_m, outdoors))


def leaves_ground(camp: Camp, margin_m: float) -> bool:
    safe = _safe_ground(camp, margin_m, False)
    return safe is None or not safe.is_empty


@lru_cache(maxsize=32)
def _safe_ground(camp: Camp, margin_m: float, outdoors: bool) -> BaseGeometry | None:
    safe = camp.ground.allowed if camp.ground else None
    if safe is not None and margin_m:
        safe = without_slivers(safe.buffer(-margin_m * _OUTSIDE_THE_ARC, quad_segs=_SIDES))
    if not (outdoors and camp.footprints):
        return safe
    roofs = shapely.buffer(
        shapely.make_valid(camp.footprints), CLEAR_OF_WALLS_M, quad_segs=4, join_style="mitre"
    )
    clear = (ANYWHERE if safe is None else safe).difference(shapely.union_all(roofs))
    return without_slivers(clear) or safe
