"""A camp plan to and from GeoJSON."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import MAX_NAME_LENGTH, check_length, normalise, room_key, tidy
from geo.camp import Camp, Feature, FeatureKind, Look, RoomLayout
from geo.plane import MAX_SPREAD_KM, middle_of, with_swap_hint
from geo.rooms import floor_of
from geo.shapes import Shape, centre, corners, in_degrees, is_area, is_line, overlaps, read_shape
from geo.tangles import is_tangled

MAX_FEATURES = 2_000
MAX_PLAN_CROSSINGS = 20_000
MAX_PLAN_VERTICES = 50_000

KIND_TITLES: dict[FeatureKind, str] = {
    "boundary": N_("Boundary"),
    "building": N_("Building"),
    "forbidden": N_("Forbidden ground"),
    "landmark": N_("Landmark"),
}
"""The kinds that a master may choose between. A room also needs its building and its floor."""
KINDS: tuple[FeatureKind, ...] = (*KIND_TITLES, "room")


def read_plan(collection: object, new_id: Callable[[], str] | None = None) -> Camp:
    """A plan from a GeoJSON FeatureCollection. Features are numbered unless `new_id` is given."""
    items = collection.get("features") if isinstance(collection, dict) else None
    if not isinstance(items, list | tuple) or not items:
        raise InputError(_("A camp plan must be a GeoJSON FeatureCollection with some features."))
    check_size(len(items))
    features: list[Feature] = []
    vertices = 0
    for number, item in enumerate(items, start=1):
        features.append(_read_feature(item, number, new_id() if new_id else str(number)))
        vertices += len(corners(features[-1].shape))
        if vertices > MAX_PLAN_VERTICES:
            raise InputError(
                _("A camp plan may have at most {limit} corners.", limit=MAX_PLAN_VERTICES)
            )
    _check_together(features)
    camp = _house_rooms(Camp(_name_buildings(features)))
    if camp.ground and camp.ground.allowed is not None and camp.ground.allowed.is_empty:
        raise InputError(_("Forbidden ground covers the whole camp."))
    return camp


def write_plan(camp: Camp, *, named: bool = False) -> dict[str, Any]:
    """The FeatureCollection that `read_plan` takes.

    With `named`, each room's `building` is a name already, as in the sketch of a file.
    """
    features = [
        {
            "type": "Feature",
            "properties": {"name": f.name, "kind": f.kind} | _details(f, camp, named),
            "geometry": msgspec.to_builtins(f.shape),
        }
        for f in camp.features
    ]
    return {"type": "FeatureCollection", "features": features}


def _details(feature: Feature, camp: Camp, named: bool) -> dict[str, object]:
    building = None if named else camp.by_id.get(feature.building or "")
    details = {
        "look": feature.look,
        "building": building.name if building else feature.building,
        "floor": feature.floor,
        "layout": msgspec.to_builtins(feature.layout),
        "unnamed": feature.name if feature.unnamed else None,
    }
    return {name: value for name, value in details.items() if value is not None}


def check_size(features: int) -> None:
    if features > MAX_FEATURES:
        raise InputError(_("A camp plan may have at most {limit} features.", limit=MAX_FEATURES))


def read_kind(given: str, shape: Shape) -> FeatureKind:
    """With none given, a polygon is a building, and anything else a landmark."""
    if not given:
        return "building" if is_area(shape) else "landmark"
    for kind in KINDS:
        if kind == normalise(given):
            return kind
    raise InputError(_("Its kind must be one of: {kinds}.", kinds=", ".join(KINDS)))


def read_floor(given: object, room: str) -> int:
    """With none given, the room's number tells it."""
    if given in (None, ""):
        return floor_of(room)
    found = re.fullmatch(r"(-?\d{1,2})(?:\.0)?", str(given).strip())
    if not found:
        raise InputError(_("A floor is a whole number, such as 2."))
    return int(found[1])


def read_look(given: object) -> Look | None:
    return next((look for look in get_args(Look) if look == given), None)


def _read_feature(item: object, number: int, feature_id: str) -> Feature:
    fields = item if isinstance(item, dict) else {}
    properties = fields["properties"] if isinstance(fields.get("properties"), dict) else {}
    name = "" if properties.get("name") is None else tidy(str(properties["name"]))
    try:
        check_length(name)
        shape, _repaired = read_shape(fields.get("geometry"))
        kind = read_kind(str(properties.get("kind") or ""), shape)
        if kind != "landmark" and (is_line(shape) if kind == "building" else not is_area(shape)):
            raise InputError(_("A feature of the kind “{kind}” must be a polygon.", kind=kind))
        # The property repeats the made-up name, so it lapses when the building is renamed.
        unnamed = properties.get("unnamed") == name
        look = read_look(properties.get("look"))
        feature = Feature(feature_id, name, kind, shape, look, unnamed=unnamed)
        return (
            _as_room(feature, properties) if kind == "room" else _with_layout(feature, properties)
        )
    except InputError as error:
        label = f"{number} ({name[:MAX_NAME_LENGTH]})" if name else number
        raise InputError(_("Feature {label}: {cause}", label=label, cause=error)) from None


def _as_room(feature: Feature, properties: dict[str, Any]) -> Feature:
    """Its `building` is still a name, until `_house_rooms` has seen them all."""
    if not feature.name:
        raise InputError(_("A room needs a name or a number."))
    building = tidy(str(properties.get("building") or ""))[:MAX_NAME_LENGTH]
    floor = read_floor(properties.get("floor"), feature.name)
    return replace(feature, look=None, building=building, floor=floor)


def _with_layout(feature: Feature, properties: dict[str, Any]) -> Feature:
    with suppress(msgspec.ValidationError):
        if feature.kind == "building":
            return replace(feature, layout=msgspec.convert(properties.get("layout"), RoomLayout))
    return feature


def _house_rooms(camp: Camp) -> Camp:
    """Tie each room to the building that it names or, if it names none, that it lies in."""
    housed, seen = {}, set()
    for room in camp.of_kind("room"):
        name, middle = room.building, centre(room.shape)
        building = camp.building(name) if name else camp.building_at(middle)
        if name and not building:
            cause = _("The camp plan has no building “{name}”.", name=name)
        elif not building or not overlaps(room.shape, building.shape):
            cause = _("It lies outside its building.")
        elif (building.id, room_key(room.name)) in seen:
            cause = _("“{name}” has another room of that name.", name=building.name)
        else:
            seen.add((building.id, room_key(room.name)))
            housed[room.id] = replace(room, building=building.id)
            continue
        raise InputError(_("Room {room}: {cause}", room=room.name, cause=cause))
    return Camp(tuple(housed.get(it.id, it) for it in camp.features)) if housed else camp


def _check_together(features: list[Feature]) -> None:
    middle = middle_of(centre(feature.shape) for feature in features)
    for number, feature in enumerate(features, start=1):
        point = centre(feature.shape)
        if not point.is_near(middle):
            cause = _(
                "“{name}” is over {km} km from the rest of the plan.",
                name=feature.name or number,
                km=MAX_SPREAD_KM,
            )
            raise InputError(with_swap_hint(cause, point.is_near_if_swapped(middle)))
    # Rooms lie one above another, and are never joined with the rest.
    if is_tangled(
        (in_degrees(it.shape) for it in features if it.kind != "room"), MAX_PLAN_CROSSINGS
    ):
        raise InputError(_("The plan's shapes cross one another too many times. Leave some out."))


def _name_buildings(features: list[Feature]) -> tuple[Feature, ...]:
    """Homes are picked by name, so every building needs one of its own."""
    names = [f.name for f in features if f.kind == "building" and f.name]
    taken = Counter(map(normalise, names))
    if twin := next((name for name in names if taken[normalise(name)] > 1), None):
        raise InputError(_("Two buildings are both named “{name}”.", name=twin))
    numbered = (_("Building {number}", number=number) for number in count(1))
    free = (name for name in numbered if normalise(name) not in taken)
    return tuple(
        replace(f, name=next(free), unnamed=True) if f.kind == "building" and not f.name else f
        for f in features
    )
