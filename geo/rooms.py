"""Rooms laid out along a building from their numbers, and carried with it when it moves."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import natural_order, room_key, room_name
from geo.camp import Camp, CompassEnd, Feature, RoomLayout
from geo.plane import Floats, Plane
from geo.shapes import Shape, centre, is_area, off_plane, on_plane

CORRIDOR_M = 2
"""Its width, or a fifth of a narrow building's."""
NARROWEST_ROOM_M = 2.5
"""With less than this for each number, the numbers that nobody lives in get no space."""
TWO_SIDED_M = 10
"""A building this wide is taken to have rooms on both sides."""

_NUMBER = re.compile(r"(?:(\d{1,2})[-./](\d{1,3})|(\d{1,2})(\d\d)|(\d{1,2}))(?!\d)")
_COMPASS: dict[CompassEnd, tuple[int, int]] = {
    "west": (-1, 0),
    "east": (1, 0),
    "south": (0, -1),
    "north": (0, 1),
}


class _Frame(NamedTuple):
    """A building's own axes, in metres: x along it from one end, and y across it."""

    plane: Plane
    axes: Floats
    outline: BaseGeometry

    @classmethod
    def of(cls, building: Shape, start: CompassEnd | None = None) -> Self:
        plane = Plane(centre(building))
        flat = _largest(on_plane(building, plane))
        sides = np.diff(shapely.get_coordinates(shapely.oriented_envelope(flat))[:3], axis=0)
        # A square's sides differ only by rounding, which must not choose between them.
        along = max(sides, key=lambda side: (round(np.hypot(*side), 1), abs(side[0])))
        along = along / np.hypot(*along)
        if along @ _COMPASS[start or _ends(along)[0]] > 0:
            along = -along
        axes = np.array([along, (-along[1], along[0])])
        return cls(plane, axes, shapely.transform(flat, lambda xy: xy @ axes.T))

    def local(self, shape: Shape) -> BaseGeometry:
        return shapely.transform(on_plane(shape, self.plane), lambda xy: xy @ self.axes.T)

    def shape(self, local: BaseGeometry) -> Shape:
        return off_plane(shapely.transform(local, lambda xy: xy @ self.axes), self.plane)

    @property
    def corner(self) -> Floats:
        return np.array(self.outline.bounds[:2])

    @property
    def size(self) -> Floats:
        size: Floats = np.array(self.outline.bounds[2:]) - self.corner
        return size


def floor_of(room: str) -> int:
    """214 and 2-14 are on floor 2. Any other name is on floor 1."""
    found = _NUMBER.match(room_name(room))
    return int(found[1] or found[3] or 1) if found else 1


def ends_of(building: Feature) -> tuple[CompassEnd, CompassEnd]:
    return _ends(_Frame.of(building.shape).axes[0])


def layout_of(building: Feature) -> RoomLayout:
    """The one that it has, or else the one that suits its shape."""
    if not is_area(building.shape):
        raise InputError(
            _(
                "“{name}” is a point on the plan. Draw its outline to give it rooms.",
                name=building.name,
            )
        )
    width_m = float(_Frame.of(building.shape).size[1])
    return building.layout or RoomLayout(ends_of(building)[0], width_m >= TWO_SIDED_M)


def with_rooms(
    camp: Camp,
    building: Feature,
    names: Iterable[str],
    layout: RoomLayout,
    new_id: Callable[[], str],
) -> Camp:
    """The plan with exactly these rooms in the building. Those that it had keep their ids."""
    building = replace(building, layout=layout)
    wanted = {room_key(name): room_name(name) for name in names}
    rooms = [
        camp.room(building, name) or _blank(building, name, new_id()) for name in wanted.values()
    ]
    return replacing(camp, building, _laid_out(building, rooms, layout))


def with_more_rooms(
    camp: Camp,
    building: Feature,
    names: Iterable[str],
    layout: RoomLayout,
    new_id: Callable[[], str],
) -> Camp:
    """The plan with these rooms as well. Rooms that were drawn stay as they are."""
    had = camp.rooms_of(building)
    laid = with_rooms(camp, building, [*(room.name for room in had), *names], layout, new_id)
    if building.layout or not had:
        return laid
    frame = _Frame.of(building.shape)
    added = []
    for room in (it for it in laid.rooms_of(building) if it.id not in camp.by_id):
        taken = shapely.union_all([frame.local(it.shape) for it in had if it.floor == room.floor])
        free = _largest(frame.local(room.shape).difference(taken))
        if free.area < 1:
            raise InputError(
                _(
                    "The rooms drawn in “{building}” leave no space for room {room}.",
                    building=building.name,
                    room=room.name,
                )
            )
        added.append(replace(room, shape=frame.shape(free)))
    return replacing(camp, building, [*had, *added])


def carried(rooms: Sequence[Feature], old: Feature, new: Feature) -> list[Feature]:
    """A building's rooms, once it has been moved or reshaped."""
    if new.shape == old.shape or not rooms:
        return list(rooms)
    layout = layout_of(new)
    if new.layout:
        return _laid_out(new, rooms, layout)
    before, after = _Frame.of(old.shape), _Frame.of(new.shape)

    def stretched(xy: Floats) -> Floats:
        return (xy - before.corner) / before.size * after.size + after.corner

    return [
        replace(room, shape=after.shape(shapely.transform(before.local(room.shape), stretched)))
        for room in rooms
    ]


def _blank(building: Feature, name: str, room_id: str) -> Feature:
    return Feature(room_id, name, "room", building.shape, None, building.id, floor_of(name))


def replacing(camp: Camp, building: Feature, rooms: Sequence[Feature]) -> Camp:
    """The plan with this version of a building, and these rooms in it."""
    others = (it for it in camp.features if it.building != building.id)
    return Camp((*(building if it.id == building.id else it for it in others), *rooms))


def _laid_out(building: Feature, rooms: Sequence[Feature], layout: RoomLayout) -> list[Feature]:
    frame, abreast = _Frame.of(building.shape, layout.start), 1 + layout.both_sides
    rooms = sorted(rooms, key=lambda room: (room.floor, natural_order(room.name)))
    most = int(frame.size[0] / NARROWEST_ROOM_M) * abreast
    slots = _slots_by_number(rooms, most) or _slots_in_order(rooms)
    step_m = frame.size[0] / (max(slots, default=0) // abreast + 1)
    left, bottom, _right, top = frame.outline.bounds
    laid = []
    for room, slot in zip(rooms, slots, strict=True):
        x = left + slot // abreast * step_m
        strip = _largest(frame.outline & shapely.box(x, bottom, x + step_m, top))
        low, high = strip.bounds[1::2]
        depth_m = (high - low - min(CORRIDOR_M, (high - low) / 5)) / abreast
        y = low if slot % abreast else high - depth_m
        cell = _largest(strip & shapely.box(x, y, x + step_m, y + depth_m))
        laid.append(replace(room, shape=frame.shape(cell)))
    return laid


def _slots_by_number(rooms: Sequence[Feature], most: int) -> list[int]:
    """Each by its number, so that 106 lies under 206. Empty if the numbers will not do."""
    found = [_NUMBER.fullmatch(room_name(room.name)) for room in rooms]
    numbers = [int(it[2] or it[4] or it[5]) for it in found if it]
    if len(set(zip((room.floor for room in rooms), numbers, strict=False))) < len(rooms):
        return []
    slots = [number - min(numbers) for number in numbers]
    return slots if max(slots, default=0) < most else []


def _slots_in_order(rooms: Sequence[Feature]) -> list[int]:
    floors = groupby(rooms, key=lambda room: room.floor)
    return [slot for _floor, its in floors for slot, _room in enumerate(its)]


def _ends(along: Floats) -> tuple[CompassEnd, CompassEnd]:
    return ("west", "east") if abs(along[0]) >= abs(along[1]) else ("south", "north")


def _largest(geometry: BaseGeometry) -> BaseGeometry:
    parts: list[BaseGeometry] = list(shapely.get_parts(geometry))
    return max(parts, key=lambda part: part.area, default=geometry)
