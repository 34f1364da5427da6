"""Rooms laid out along a building from their numbers, and carried with it when it moves."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, count, groupby, pairwise
from typing import NamedTuple, Self

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import natural_order, room_key, room_name
from geo.camp import Camp, CompassEnd, Feature, RoomLayout, without_slivers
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
    *,
    afresh: bool = False,
) -> Camp:
    """The plan with exactly these rooms in the building.

    Those that it had keep their ids, and their places too unless the layout is another one or
    they are laid out `afresh`.
    """
    wanted = {room_key(name): room_name(name) for name in names}
    rooms = [
        camp.room(building, name) or _blank(building, name, new_id()) for name in wanted.values()
    ]
    may_move = afresh or layout != layout_of(building)
    staying = set() if may_move else {room.id for room in rooms} & camp.by_id.keys()
    building = building if staying else replace(building, layout=layout)
    return replacing(camp, building, _laid_out(building, rooms, layout, staying))


def with_more_rooms(
    camp: Camp,
    building: Feature,
    names: Iterable[str],
    layout: RoomLayout,
    new_id: Callable[[], str],
    *,
    afresh: bool = False,
) -> Camp:
    """The plan with these rooms as well. Rooms that were drawn stay, whatever the layout."""
    had = [room.name for room in camp.rooms_of(building)]
    if had and not building.layout and not afresh:
        layout = layout_of(building)
    return with_rooms(camp, building, [*had, *names], layout, new_id, afresh=afresh)


def carried(rooms: Sequence[Feature], old: Feature, new: Feature) -> list[Feature]:
    """A building's rooms, once it has been moved or reshaped."""
    if new.shape == old.shape or not rooms:
        return list(rooms)
    layout = layout_of(new)
    start = layout.start if new.layout else None
    before, after = _Frame.of(old.shape, start), _Frame.of(new.shape, start)

    def stretched(local: BaseGeometry) -> BaseGeometry:
        scale = after.size / before.size
        return shapely.transform(local, lambda xy: (xy - before.corner) * scale + after.corner)

    misfit = stretched(before.outline).symmetric_difference(after.outline)
    if new.layout and misfit.area > after.outline.area / 100:
        return _laid_out(new, rooms, layout)
    return [replace(it, shape=after.shape(stretched(before.local(it.shape)))) for it in rooms]


def _blank(building: Feature, name: str, room_id: str) -> Feature:
    return Feature(room_id, name, "room", building.shape, None, building.id, floor_of(name))


def replacing(camp: Camp, building: Feature, rooms: Sequence[Feature]) -> Camp:
    """The plan with this version of a building, and these rooms in it."""
    others = (it for it in camp.features if it.building != building.id)
    return Camp((*(building if it.id == building.id else it for it in others), *rooms))


def _laid_out(
    building: Feature, rooms: Sequence[Feature], layout: RoomLayout, staying: Collection[str] = ()
) -> list[Feature]:
    """Each room in its slot or, if those that are `staying` leave it no space, near it."""
    frame, abreast = _Frame.of(building.shape, layout.start), 1 + layout.both_sides
    rooms = sorted(rooms, key=lambda room: (room.floor, natural_order(room.name)))
    most = int(frame.size[0] / NARROWEST_ROOM_M) * abreast
    slots = _slots_by_number(rooms, most, abreast) or _slots_in_order(rooms)
    # Beside rooms that stay, one with no number must not narrow the slots of the other new ones.
    numbered = [slot for it, slot in zip(rooms, slots, strict=True) if staying and _number(it)]
    cells = _cells(frame, max(numbered or slots, default=0) // abreast + 1, abreast)
    laid = [room for room in rooms if room.id in staying]
    taken = {
        floor: shapely.union_all([frame.local(it.shape) for it in laid if it.floor == floor])
        for floor in {room.floor for room in rooms}
    }
    for room, slot in zip(rooms, slots, strict=True):
        if room.id in staying:
            continue
        cell = cells[min(slot, len(cells) - 1)]
        if staying:
            spaces = _free_spaces(cell, cells, frame, taken[room.floor])
            if (space := next(spaces, None)) is None:
                cause = _(
                    "“{building}” has no space left for room {room}. Lay out all its rooms afresh.",
                    building=building.name,
                    room=room.name,
                )
                raise InputError(cause)
            cell = space
            taken[room.floor] |= cell
        laid.append(replace(room, shape=frame.shape(cell)))
    return laid


def _strips(frame: _Frame, number: int) -> list[BaseGeometry]:
    """The building, cut across into so many equal lengths."""
    left, bottom, right, top = frame.outline.bounds
    cuts = pairwise(np.linspace(left, right, number + 1))
    return [_largest(frame.outline & shapely.box(x, bottom, end, top)) for x, end in cuts]


def _cells(frame: _Frame, strips: int, abreast: int) -> list[BaseGeometry]:
    """The shape of each slot."""
    cells = []
    for strip in _strips(frame, strips):
        left, low, right, high = strip.bounds
        depth_m = (high - low - min(CORRIDOR_M, (high - low) / 5)) / abreast
        sides = (high - depth_m, low)[:abreast]
        cells += [_largest(strip & shapely.box(left, y, right, y + depth_m)) for y in sides]
    return cells


def _free_spaces(
    wanted: BaseGeometry, cells: list[BaseGeometry], frame: _Frame, taken: BaseGeometry
) -> Iterator[BaseGeometry]:
    """The best first: slots that are mostly free, and then stretches of the corridor."""

    def free_parts(shapes: list[BaseGeometry]) -> Iterator[tuple[BaseGeometry, BaseGeometry]]:
        for shape in sorted(shapes, key=lambda it: it.centroid.distance(wanted.centroid)):
            yield shape, _largest(without_slivers(shape - taken))

    yield from (free for cell, free in free_parts(cells) if free.area > cell.area / 2)
    stretches = _strips(frame, max(1, int(frame.size[0] / NARROWEST_ROOM_M)))
    yield from (free for _stretch, free in free_parts(stretches) if free.area >= 1)


def _slots_by_number(rooms: Sequence[Feature], most: int, abreast: int) -> list[int]:
    """Each by its number, so that 106 lies under 206. Empty if the numbers will not do.

    A room with no plain number takes the last slot that is unused on its floor.
    """
    found = ((room, _number(room)) for room in rooms)
    numbers = {room: int(it[2] or it[4] or it[5]) for room, it in found if it}
    first = min(numbers.values(), default=0)
    slots = {room: number - first for room, number in numbers.items()}
    used = {(room.floor, slot) for room, slot in slots.items()}
    if len(used) < len(slots) or len(slots) <= len(rooms) / 2 or max(slots.values()) >= most:
        return []
    end = (max(slots.values()) // abreast + 1) * abreast
    for room in (it for it in rooms if it not in numbers):
        tried = chain(reversed(range(end)), count(end))
        slots[room] = next(slot for slot in tried if (room.floor, slot) not in used)
        used.add((room.floor, slots[room]))
    return [slots[room] for room in rooms]


def _number(room: Feature) -> re.Match[str] | None:
    return _NUMBER.fullmatch(room_name(room.name))


def _slots_in_order(rooms: Sequence[Feature]) -> list[int]:
    floors = groupby(rooms, key=lambda room: room.floor)
    return [slot for _floor, its in floors for slot, _room in enumerate(its)]


def _ends(along: Floats) -> tuple[CompassEnd, CompassEnd]:
    return ("west", "east") if abs(along[0]) >= abs(along[1]) else ("south", "north")


def _largest(geometry: BaseGeometry) -> BaseGeometry:
    parts: list[BaseGeometry] = list(shapely.get_parts(geometry))
    return max(parts, key=lambda part: part.area, default=geometry)
