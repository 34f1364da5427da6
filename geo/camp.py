"""The camp plan: its boundary, buildings and their rooms, forbidden ground and landmarks."""

from functools import cached_property
from typing import Any, Literal

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import natural_order, normalise, room_key
from geo.plane import Plane, Point
from geo.shapes import EDGE_M, Shape, centre, corners, geo_collection, geo_feature, on_plane, spot

FeatureKind = Literal["boundary", "building", "forbidden", "landmark", "room"]
Look = Literal["water", "wood", "field", "sand", "path"]
CompassEnd = Literal["west", "east", "south", "north"]

CLEAR_OF_WALLS_M = 2
"""How far from every building a Place that is kept outdoors lies: room to stand around it."""
NOWHERE = Point(0, 0)
"""Where a camp with no coordinates is put. The game needs only distances and directions."""
ANYWHERE = shapely.box(-4e7, -4e7, 4e7, 4e7)
"""The ground of a camp with no boundary."""

_SLIVER_M = 0.1


class RoomLayout(Struct, frozen=True):
    """How a building's rooms were laid out along it."""

    start: CompassEnd
    """The end that the numbers start from."""
    both_sides: bool
    """Of the corridor."""


class Feature(Struct, frozen=True, omit_defaults=True):
    """One thing on the plan. Its `look` only chooses how maps paint it."""

    id: str
    name: str
    kind: FeatureKind
    shape: Shape
    look: Look | None = None
    building: str | None = None
    """A room's, by id."""
    floor: int | None = None
    layout: RoomLayout | None = None
    """A building's, unless its rooms were drawn."""
    unnamed: bool = False
    """Whether the game made its name up, so that the number in it means nothing."""

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        names = ("id", "name", "kind", "look", "building", "floor")
        return geo_feature(self.shape, **{name: getattr(self, name) for name in names})


class Ground(Struct, frozen=True):
    """A plan in metres, on the plane centred on it."""

    plane: Plane
    box: tuple[float, float, float, float]
    """West, south, east and north edges of the boundary or, with none, of the whole plan."""
    boundary: BaseGeometry | None
    allowed: BaseGeometry | None
    """Where the Place may be; None if that is anywhere."""


class Camp(Struct, frozen=True, dict=True, cache_hash=True):
    """A plan. With no features it stands for a game without one, where any ground will do."""

    features: tuple[Feature, ...] = ()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return geo_collection(feature.__geo_interface__ for feature in self.features)

    def of_kind(self, kind: FeatureKind) -> list[Feature]:
        return [feature for feature in self.features if feature.kind == kind]

    @cached_property
    def by_id(self) -> dict[str, Feature]:
        return {feature.id: feature for feature in self.features}

    @cached_property
    def by_shape(self) -> dict[tuple[Shape, str | None], Feature]:
        """Buildings and rooms. A room needs its name too, as one shape serves every floor."""
        indoors = (it for it in self.features if it.kind in ("building", "room"))
        return {(it.shape, it.name if it.building else None): it for it in indoors}

    @property
    def has_rooms(self) -> bool:
        return bool(self._rooms)

    @cached_property
    def has_boundary(self) -> bool:
        return bool(self.of_kind("boundary"))

    @cached_property
    def ground(self) -> Ground | None:
        if not self.features:
            return None
        outline = self.of_kind("boundary") or [it for it in self.features if it.kind != "room"]
        rough = Plane.around(point for feature in outline for point in corners(feature.shape))
        west, south, east, north = _union(outline, rough).bounds
        plane = Plane(rough.point((west + east) / 2, (south + north) / 2))
        extent = _union(outline, plane)
        boundary = allowed = extent if self.has_boundary else None
        if forbidden := self.of_kind("forbidden"):
            allowed = without_slivers((boundary or ANYWHERE).difference(_union(forbidden, plane)))
        return Ground(plane, extent.bounds, boundary, allowed)

    def building(self, name: str) -> Feature | None:
        """The building with this name, however it is typed."""
        return self._buildings.get(name) or self._buildings.get(normalise(name))

    def rooms_of(self, building: Feature) -> list[Feature]:
        """By floor, and then by name."""
        return self._rooms.get(building.id, [])

    def room(self, building: Feature, name: str) -> Feature | None:
        """The building's room with this name, however it is typed."""
        key = room_key(name)
        return next((room for room in self.rooms_of(building) if room_key(room.name) == key), None)

    def building_for(self, home: Point) -> Feature | None:
        """The building that a home counts in. A bent one's own centre may lie outside it."""
        return self._counted_in.get(home) or self.building_at(home)

    def building_at(self, point: Point) -> Feature | None:
        if self.ground is None:
            return None
        hits = shapely.intersects_xy(self.footprints, *self.ground.plane.xy(point))
        return self.of_kind("building")[int(hits.argmax())] if hits.any() else None

    def holds(self, shape: Shape) -> bool:
        """Whether a shape counts inside the boundary or, with none, anywhere near the plan."""
        if self.ground is None or self.ground.boundary is None:
            return self.is_near(centre(shape))
        return _covers(self.ground.boundary, self.ground.plane, centre(shape))

    def allows(self, point: Point) -> bool:
        """Whether the Place may be here."""
        if self.ground is None or self.ground.allowed is None:
            return True
        return _covers(self.ground.allowed, self.ground.plane, point)

    def is_near(self, point: Point) -> bool:
        return self.ground is None or point.is_near(self.ground.plane.centre)

    def looks_swapped(self, point: Point) -> bool:
        """Whether the point is outside, but in the camp with its coordinates changed over."""
        other = point.swapped()
        return other is not None and not self.holds(spot(point)) and self.holds(spot(other))

    def from_grid(self, east_m: float, north_m: float) -> Point:
        """A point of the printed grid, which starts at the south-west corner of the plan's box."""
        ground = self._gridded()
        return ground.plane.point(ground.box[0] + east_m, ground.box[1] + north_m)

    def to_grid(self, point: Point) -> tuple[float, float]:
        ground = self._gridded()
        east, north = ground.plane.xy(point)
        return east - ground.box[0], north - ground.box[1]

    def _gridded(self) -> Ground:
        if self.ground is None:
            raise InputError(
                _("There is no grid without a camp plan: give latitude and longitude.")
            )
        return self.ground

    @cached_property
    def _buildings(self) -> dict[str, Feature]:
        buildings = self.of_kind("building")
        return {normalise(it.name): it for it in buildings} | {it.name: it for it in buildings}

    @cached_property
    def _counted_in(self) -> dict[Point, Feature]:
        indoors = (it for it in self.features if it.kind in ("building", "room"))
        return {centre(it.shape): self.by_id[it.building or it.id] for it in indoors}

    @cached_property
    def _rooms(self) -> dict[str | None, list[Feature]]:
        found: dict[str | None, list[Feature]] = {}
        for room in sorted(self.of_kind("room"), key=lambda it: (it.floor, natural_order(it.name))):
            found.setdefault(room.building, []).append(room)
        return found

    @cached_property
    def footprints(self) -> list[BaseGeometry]:
        return [on_plane(b.shape, self._gridded().plane) for b in self.of_kind("building")]


NO_CAMP = Camp()


def _union(features: list[Feature], plane: Plane) -> BaseGeometry:
    return shapely.union_all([shapely.make_valid(on_plane(f.shape, plane)) for f in features])


def without_slivers(area: BaseGeometry) -> BaseGeometry:
    """A lake drawn up to the fence leaves a hair of land behind it, where nobody could stand."""
    return area.buffer(-_SLIVER_M, join_style="mitre").buffer(_SLIVER_M, join_style="mitre") & area


def _covers(area: BaseGeometry, plane: Plane, point: Point) -> bool:
    return area.distance(shapely.Point(plane.xy(point))) <= EDGE_M
