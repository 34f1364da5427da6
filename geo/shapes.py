"""Shapes in longitude and latitude: immutable, hashable, and GeoJSON when encoded."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
import shapely
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from geo.base.errors import InputError
from geo.base.language import _
from geo.plane import MAX_SPREAD_KM, Plane, Point, checked_point
from geo.tangles import is_tangled

MAX_VERTICES = 10_000
"""In one shape."""
MAX_CROSSINGS = 1_000
"""Of an outline with itself. A fence walked with a wandering GPS has some dozens."""

EDGE_M = 0.02
"""The edge is inside, and seven decimals of a degree can miss it by a centimetre."""

Position = tuple[float, float]
Ring = tuple[Position, ...]


class _Shape(msgspec.Struct, frozen=True, cache_hash=True, tag_field="type"):
    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The GeoJSON geometry, for shapely, GeoPandas and Folium."""
        geometry: dict[str, Any] = msgspec.to_builtins(self)
        return geometry


class Spot(_Shape, frozen=True, tag="Point"):
    coordinates: Position


class Line(_Shape, frozen=True, tag="LineString"):
    coordinates: Ring


class Lines(_Shape, frozen=True, tag="MultiLineString"):
    coordinates: tuple[Ring, ...]


class Area(_Shape, frozen=True, tag="Polygon"):
    coordinates: tuple[Ring, ...]


class Areas(_Shape, frozen=True, tag="MultiPolygon"):
    coordinates: tuple[tuple[Ring, ...], ...]


Shape = Spot | Line | Lines | Area | Areas

_GEOJSON: msgspec.json.Decoder[Shape] = msgspec.json.Decoder(Shape)
_DEPTHS = {"Point": 0, "LineString": 1, "MultiLineString": 2, "Polygon": 2, "MultiPolygon": 3}


def spot(point: Point) -> Spot:
    return Spot((point.lon, point.lat))


def geo_feature(drawn: Shape, **properties: object) -> dict[str, Any]:
    """A GeoJSON Feature, for a `__geo_interface__`."""
    return {"type": "Feature", "geometry": drawn.__geo_interface__, "properties": properties}


def geo_collection(features: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {"type": "FeatureCollection", "features": list(features)}


def is_area(drawn: Shape) -> bool:
    return isinstance(drawn, Area | Areas)


def is_line(drawn: Shape) -> bool:
    return isinstance(drawn, Line | Lines)


def corners(drawn: Shape) -> list[Point]:
    """Every vertex."""
    return [Point(lat, lon) for lon, lat in _positions(drawn.coordinates)]


def in_degrees(drawn: Shape) -> BaseGeometry:
    """The shape as shapely's, for writing out. Nothing can be measured on it."""
    return shape(drawn)


def on_plane(drawn: Shape, plane: Plane) -> BaseGeometry:
    """The shape in metres."""
    return shapely.transform(in_degrees(drawn), plane.project)


def off_plane(geometry: BaseGeometry, plane: Plane) -> Shape:
    """A point, lines or polygons in metres, as a shape."""
    return _as_shape(shapely.transform(geometry, plane.unproject))


@lru_cache(maxsize=8192)
def centre(drawn: Shape) -> Point:
    """Where a shape counts: its centroid, taken in metres."""
    if isinstance(drawn, Spot):
        return corners(drawn)[0]
    plane = Plane.around(corners(drawn))
    centroid = on_plane(drawn, plane).centroid
    return plane.point(centroid.x, centroid.y)


def width_m(drawn: Shape) -> float:
    """The greatest distance between two points of the shape."""
    hull = on_plane(drawn, Plane(centre(drawn))).convex_hull
    # The cost is the square of the corners, so those that matter by under a millimetre go.
    outline = shapely.get_coordinates(hull.simplify(0.001, preserve_topology=False) or hull)
    return float(
        shapely.hausdorff_distance(shapely.points(outline), shapely.multipoints(outline)).max()
    )


def reaches(drawn: Shape, point: Point, radius_m: float) -> bool:
    """Whether the point is in an area, or within `radius_m` of a spot. The edge is inside."""
    gap = on_plane(drawn, Plane(point)).distance(shapely.Point(0, 0))
    return gap <= EDGE_M + (radius_m if isinstance(drawn, Spot) else 0)


def overlaps(one: Shape, other: Shape) -> bool:
    """Whether two areas have ground in common."""
    return is_area(other) and in_degrees(one).intersects(in_degrees(other))


def circle(middle: Point, radius_m: float) -> Shape:
    return off_plane(shapely.Point(0, 0).buffer(radius_m, quad_segs=12), Plane(middle))


def line(*points: Point) -> Line:
    return Line(tuple((point.lon, point.lat) for point in points))


def read_shape(geometry: object) -> tuple[Shape, bool]:
    """A valid shape from a GeoJSON geometry that somebody gave, and whether it needed repair."""
    kind = geometry.get("type") if isinstance(geometry, dict) else None
    if not isinstance(geometry, dict) or not isinstance(kind, str) or kind not in _DEPTHS:
        raise InputError(_("The geometry is not a point, a line or a polygon."))
    coordinates = _checked(geometry.get("coordinates"), _DEPTHS[kind])
    drawn: Shape = msgspec.convert({"type": kind, "coordinates": coordinates}, Shape)
    points = corners(drawn)
    if len(points) > MAX_VERTICES:
        raise InputError(_("A shape may have at most {limit} corners.", limit=MAX_VERTICES))
    if not all(map(points[0].is_near, points)):
        raise InputError(_("The shape is over {km} km across.", km=MAX_SPREAD_KM))
    plane = Plane(points[0])
    try:
        flat = on_plane(drawn, plane)
    except (ValueError, shapely.errors.GEOSException):
        raise InputError(_("The shape has too few corners.")) from None
    if not is_area(drawn):
        return drawn, False
    if is_tangled([flat], MAX_CROSSINGS):
        raise InputError(_("The outline is too tangled. Draw it without crossing itself."))
    whole = flat if flat.is_valid else _repaired(flat)
    if whole.area < EDGE_M**2:
        raise InputError(_("The polygon has no area."))
    if whole is not flat:
        return off_plane(whole, plane), True
    return _as_shape(in_degrees(drawn)), False  # Which closes its rings.


def _checked(coordinates: object, depth: int) -> tuple[Any, ...]:
    """Nested coordinates with every position on the Earth, and heights dropped."""
    if not isinstance(coordinates, list | tuple) or not coordinates:
        raise InputError(_("The geometry has no coordinates."))
    if depth:
        return tuple(_checked(part, depth - 1) for part in coordinates)
    try:
        lon, lat = msgspec.convert(coordinates[:2], Position)
    except (msgspec.ValidationError, UnicodeError):
        raise InputError(_("A position must be two numbers: longitude, then latitude.")) from None
    return spot(checked_point(lat, lon)).coordinates


def _positions(coordinates: tuple[Any, ...]) -> Iterator[Position]:
    if isinstance(coordinates[0], tuple):
        for part in coordinates:
            yield from _positions(part)
    else:
        yield coordinates


def _repaired(area: BaseGeometry) -> BaseGeometry:
    # It keeps both halves of a bow tie, where buffer(0) drops one. The default method does too,
    # but overlays the whole shape again for each loop within a loop.
    return shapely.make_valid(area, method="structure", keep_collapsed=False)


def _as_shape(geometry: BaseGeometry) -> Shape:
    return _GEOJSON.decode(shapely.to_geojson(geometry))
