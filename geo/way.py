"""The way to a point on foot: from a corner or a landmark that anybody in the camp can find."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from geo.base.language import N_, _, ngettext
from geo.camp import NOWHERE, Camp, Feature
from geo.plane import Floats, Plane, Point
from geo.shapes import is_line, on_plane

Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

PACE_M = 0.75

HEADINGS: dict[Direction, str] = {
    "north": N_("north"),
    "north-east": N_("north-east"),
    "east": N_("east"),
    "south-east": N_("south-east"),
    "south": N_("south"),
    "south-west": N_("south-west"),
    "west": N_("west"),
    "north-west": N_("north-west"),
}
_CORNERS: dict[Direction, str] = {
    "north": N_("the north corner of “{name}”"),
    "north-east": N_("the north-east corner of “{name}”"),
    "east": N_("the east corner of “{name}”"),
    "south-east": N_("the south-east corner of “{name}”"),
    "south": N_("the south corner of “{name}”"),
    "south-west": N_("the south-west corner of “{name}”"),
    "west": N_("the west corner of “{name}”"),
    "north-west": N_("the north-west corner of “{name}”"),
}

_SHARP_DEG = 60
"""A wall that turns by less does not look like a corner."""
_SMALL_M = 15
"""A landmark no wider, such as a fire ring, is as good a start as a corner."""
_WOBBLE_M = 0.3
"""How crooked a straight wall may be drawn."""
_MOST_TRIED = 12


class Landmark(NamedTuple):
    name: str
    point: Point
    corner: Direction | None = None
    """None for the thing itself, or its middle."""


class Way(Struct, frozen=True, rename={"landmark": "from"}):
    """A straight walk from `start` to `to`."""

    to: Point
    landmark: str
    """The name of what `start` is on. Only a boundary may have none."""
    start: Point
    bearing_deg: float
    """Clockwise from true north."""
    metres: float
    corner: Direction | None

    @property
    def paces(self) -> int:
        return round(self.metres / PACE_M)

    def in_words(self) -> str:
        name = self.landmark or _("Boundary")
        start = _(_CORNERS[self.corner] if self.corner else N_("“{name}”"), name=name)
        if not self.paces:
            return _("Right at {start}.", start=start)
        return ngettext(
            "{n} pace {heading} of {start}.",
            "{n} paces {heading} of {start}.",
            self.paces,
            heading=_(HEADINGS[direction_of(self.bearing_deg)]),
            start=start,
        )


def direction_of(bearing_deg: float) -> Direction:
    return DIRECTIONS[round(bearing_deg / 45) % 8]


def is_on_earth(point: Point) -> bool:
    """Whether GPS can lead there. A plan drawn with no coordinates is put in the open sea."""
    return not point.is_near(NOWHERE)


def way_from(start: Landmark, to: Point) -> Way:
    east, north = Plane(start.point).xy(to)
    bearing_deg = round(math.degrees(math.atan2(east, north)), 2) % 360
    metres = round(math.hypot(east, north), 2)
    return Way(to, start.name, start.point, bearing_deg, metres, start.corner)


def way_to(point: Point, camp: Camp) -> Way | None:
    """From the nearest start, or from one a little farther if only that has a clear walk.

    None if the plan has nothing to start from.
    """
    starts, spots, obstacles = _survey(camp)
    if camp.ground is None or not starts:
        return None
    goal = camp.ground.plane.xy(point)
    metres = np.hypot(*(spots - goal).T)
    nearest = np.argsort(metres, kind="stable")[:_MOST_TRIED]
    clear = (
        it
        for it in nearest
        if metres[it] <= 2 * metres.min() + 20
        and not obstacles.intersects(shapely.LineString([spots[it], goal]))
    )
    return way_from(starts[next(clear, nearest[0])], point)


def start_spots(camp: Camp) -> Floats:
    """Every corner and landmark that a way may start from, in metres on the plan's plane."""
    return _survey(camp)[1]


@lru_cache(maxsize=4)
def _survey(camp: Camp) -> tuple[list[Landmark], Floats, BaseGeometry]:
    """The plan's starts, the same in metres, and what cannot be walked through."""
    if camp.ground is None:
        return [], np.empty((0, 2)), shapely.Polygon()
    plane = camp.ground.plane
    named = [it for it in camp.features if it.name and it.kind in ("building", "landmark")]
    starts = [start for it in named for start in _starts(it, plane)]
    fences = camp.of_kind("boundary")
    starts = starts or [start for it in fences for start in _starts(it, plane)]
    solid = [
        on_plane(it.shape, plane) for it in camp.of_kind("building") + camp.of_kind("forbidden")
    ]
    obstacles = shapely.union_all(shapely.make_valid(solid)).buffer(-_WOBBLE_M)
    return starts, plane.xys(it.point for it in starts), obstacles


def _starts(feature: Feature, plane: Plane) -> list[Landmark]:
    """A wood or a path has none: nobody can tell where it begins."""
    flat = on_plane(feature.shape, plane)
    middle = [Landmark(feature.name, plane.point(flat.centroid.x, flat.centroid.y))]
    if feature.kind == "landmark":
        is_small = 2 * shapely.minimum_bounding_radius(flat) <= _SMALL_M
        return middle if is_small and not is_line(feature.shape) else []
    corners = [Landmark(feature.name, plane.point(*xy), side) for side, xy in _corners(flat)]
    return corners or middle


def _corners(flat: BaseGeometry) -> Iterator[tuple[Direction, Floats]]:
    """The outer corners, each named for the way that it points. No two share a name."""
    hull = shapely.orient_polygons(flat.convex_hull.simplify(_WOBBLE_M))
    if not isinstance(hull, shapely.Polygon):
        return
    ring = shapely.get_coordinates(hull)[:-1]
    walls = (np.roll(ring, -1, axis=0) - ring) @ (1, 1j)
    walls /= abs(walls)
    for corner, before, after in zip(ring, np.roll(walls, 1), walls, strict=True):
        if np.angle(after / before, deg=True) >= _SHARP_DEG:
            outward = before - after
            yield direction_of(math.degrees(math.atan2(outward.real, outward.imag))), corner
