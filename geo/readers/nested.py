"""Shapes of a plan that lie inside a building's outline: the pin that names it, and its rooms."""

import re
from collections import Counter, defaultdict

import shapely
from msgspec.structs import replace

from geo.base.language import _, ngettext
from geo.base.names import normalise, room_key, room_name
from geo.camp import Feature
from geo.plane import Plane
from geo.readers.cells.houses import is_placeholder
from geo.readers.kinds import named_like
from geo.readers.suggestions import Unsorted
from geo.rooms import floor_of
from geo.shapes import Spot, centre, is_area, is_line, on_plane

_LARGEST_BUILDING_M2 = 5_000
"""A larger outline of no given kind may be the boundary, or a field."""
_ROOM = re.compile(r"(?i)\d{3}[^\W\d]?|(комната|комн|палата|room)\W*\d\S*")
"""Such as “214” or “Room 5”. A bare “5” may be a cabin."""


def with_nested(features: list[Feature], warnings: list[str]) -> list[Feature]:
    """The shapes once pins have named their outlines, and rooms have found their buildings."""
    outlines = _outlines_around(features) if features else {}
    named = _named_by_pins(features, outlines, warnings)
    return _with_rooms(named, outlines, warnings)


def _outlines_around(features: list[Feature]) -> dict[str, str]:
    """By ids, the largest building's outline that each shape lies in."""
    plane = Plane(centre(features[0].shape))
    flat = {it.id: on_plane(it.shape, plane) for it in features if not is_line(it.shape)}
    drawn = [it for it in features if it.kind == "building" and is_area(it.shape)]
    middles = shapely.STRtree([flat[it.id].centroid for it in drawn])

    def is_grounds(outline: Feature) -> bool:
        inside = (drawn[at] for at in middles.query(flat[outline.id], "contains"))
        return flat[outline.id].area > _LARGEST_BUILDING_M2 or any(
            flat[it.id].area < flat[outline.id].area and not _ROOM.fullmatch(it.name)
            for it in inside
        )

    houses = [it.id for it in drawn if not (isinstance(it, Unsorted) and is_grounds(it))]
    tree = shapely.STRtree([flat[it] for it in houses])
    around = {}
    for inner, shape in flat.items():
        found = (houses[at] for at in tree.query(shape.representative_point(), "within"))
        larger = [it for it in found if flat[it].area > shape.area]
        if larger:
            around[inner] = max(larger, key=lambda it: flat[it].area)
    return around


def _named_by_pins(
    features: list[Feature], outlines: dict[str, str], warnings: list[str]
) -> list[Feature]:
    """Some map editors show no names on polygons, so people put a named pin on each."""
    pins: dict[str, list[Feature]] = defaultdict(list)
    for it in features:
        is_label = isinstance(it, Unsorted) or it.kind == "building"
        if it.id in outlines and isinstance(it.shape, Spot) and is_label and _has_a_name(it):
            pins[outlines[it.id]].append(it)
    labels: dict[str, Feature] = {}
    for outline in (it for it in features if it.id in pins and not _has_a_name(it)):
        inside = pins[outline.id]
        first, *rivals = [it for it in inside if named_like(it.name) == "house"] or inside
        if rivals:
            note = _(
                "An unnamed outline holds several pins: {names}. Name it in the plan's editor.",
                names=", ".join(it.name for it in inside[:10]),
            )
            warnings.append(note)
        else:
            labels[outline.id] = first
    if labels:
        note = ngettext(
            "{n} outline took the name of the pin inside it.",
            "{n} outlines took the names of the pins inside them.",
            len(labels),
        )
        warnings.append(note)
    used = {pin.id for pin in labels.values()}
    return [replace(it, name=labels.get(it.id, it).name) for it in features if it.id not in used]


def _with_rooms(
    features: list[Feature], outlines: dict[str, str], warnings: list[str]
) -> list[Feature]:
    """A room that the file does not call one is left out, if it cannot be told from another."""
    names = {it.id: it.name for it in features if it.kind == "building"}
    uses = Counter(map(normalise, names.values()))
    kept, seen = [], set()
    found = skipped = 0
    for it in features:
        outline = outlines.get(it.id, "")
        is_room = it.kind == "room" or (outline and is_area(it.shape) and _ROOM.fullmatch(it.name))
        if not (is_room and isinstance(it, Unsorted)):
            kept.append(it)
        elif not outline or (outline, room_key(it.name)) in seen:
            skipped += 1
        else:
            seen.add((outline, room_key(it.name)))
            found += 1
            house = names[outline] if uses[normalise(names[outline])] == 1 else ""
            floor = floor_of(it.name) if it.floor is None else it.floor
            kept.append(Feature(it.id, room_name(it.name), "room", it.shape, None, house, floor))
    if found:
        note = ngettext(
            "{n} shape inside a building is read as its room.",
            "{n} shapes inside buildings are read as their rooms.",
            found,
        )
        warnings.append(note)
    if skipped:
        note = ngettext(
            "{n} room was skipped: it is in no building, or its number is repeated.",
            "{n} rooms were skipped: they are in no building, or their numbers are repeated.",
            skipped,
        )
        warnings.append(note)
    return kept


def _has_a_name(feature: Feature) -> bool:
    return bool(feature.name) and not is_placeholder(feature.name)
