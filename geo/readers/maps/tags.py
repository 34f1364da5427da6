"""What OpenStreetMap's tags mean on a plan, in whichever format they were exported."""

import re
from collections.abc import Mapping

from geo.base.language import _
from geo.camp import Look
from geo.readers.columns import Column
from geo.readers.kinds import named_like
from geo.readers.records import Contents, Geometry, as_text

Tags = Mapping[str, str]

_LOOKS: dict[Look, str] = {
    "water": "natural=water natural=wetland natural=bay landuse=reservoir landuse=basin "
    "leisure=swimming_pool waterway=*",
    "wood": "natural=wood natural=scrub landuse=forest",
    "sand": "natural=beach natural=sand",
    "field": "natural=grassland landuse=grass landuse=meadow leisure=pitch",
    "path": "highway=*",
}
_ENCLOSURES = "tourism=camp_site leisure=summer_camp leisure=resort barrier=fence barrier=wall"
_INSIDE = "indoor=room indoor=corridor indoor=area indoor=level indoor=wall building:part=*"
_IDS = {"@id", "osm_id", "osm_way_id", "full_id", "osmid"}
_KEYS = {"building", "natural", "landuse", "leisure", "amenity", "tourism", "highway", "waterway"}
_KEYS |= {"barrier", "boundary", "place", "man_made", "power", "railway", "sport"}
_FAR_REACHING = {"route", "boundary", "power", "railway", "place"}


def add_feature(
    properties: Mapping[str, object], parts: list[Geometry], contents: Contents
) -> None:
    """Add a map's shape. If its properties are OpenStreetMap's tags, they say what it is."""
    nested = properties.get("tags")
    given = {**properties, **nested} if isinstance(nested, dict) else properties
    tags = {key: text for key, value in given.items() if (text := as_text(value))}
    has_id = tags.keys() & _IDS or tags.get("id", "").startswith(("way/", "relation/", "node/"))
    is_known = _look(tags) or _has(tags, f"building=yes {_ENCLOSURES} {_INSIDE}")
    is_pin = all(part.get("type") == "Point" for part in parts) and bool(parts)
    is_tagged = is_known or ((has_id or given is not properties) and tags.keys() & _KEYS)
    if not is_tagged or Column.KIND in contents.vocabulary.match([*tags]):
        contents.add_shape(properties, parts)
    elif is_pin and not is_building(tags):
        contents.add_shape(tags, parts)  # which may be a home
    else:
        add_tagged(tags, parts, contents)


def add_tagged(tags: Tags, parts: list[Geometry], contents: Contents) -> None:
    # A reader of tables would take `building=yes` for the name of somebody's house.
    properties = {**tags, "name": name_in(tags), "building": None}
    if is_building(tags):
        contents.add_shape(properties | {"kind": "building"}, parts)
    elif _is_room(tags) and all("Polygon" in str(part.get("type")) for part in parts):
        room = {"name": tags.get("ref") or tags["name"], "kind": "room", "floor": _floor(tags)}
        contents.add_shape(room, parts, scenery=True)
    elif _has(tags, _INSIDE):
        note = _("Corridors, unnumbered rooms and other parts of buildings were skipped.")
        contents.warnings += [note] * (note not in contents.warnings)
    else:
        details = {"kind": "landmark", "look": _look(tags)}
        contents.add_shape(properties | details, parts, scenery=True)


def is_wanted(tags: Tags, *, is_point: bool) -> bool:
    """Whether a plan has a use for it. A general map also has every bench and bus route."""
    if is_building(tags) or _has(tags, _ENCLOSURES) or (_is_room(tags) and not is_point):
        return True
    if is_point:
        return (bool(_look(tags)) and not is_path(tags)) or named_like(name_in(tags)) == "house"
    if tags.keys() & _FAR_REACHING or tags.get("type", "multipolygon") != "multipolygon":
        return is_path(tags) and "type" not in tags
    return bool(_look(tags) or tags.get("name"))


def is_building(tags: Tags) -> bool:
    return tags.get("building", "no") != "no"


def is_path(tags: Tags) -> bool:
    """A road or a stream is a line even if it ends where it began."""
    is_area = tags.get("waterway") == "riverbank" or tags.get("natural") == "water"
    return ("highway" in tags or "waterway" in tags) and not (is_area or is_building(tags))


def name_in(tags: Tags) -> str:
    if name := tags.get("name") or tags.get("addr:housename"):
        return name
    number = tags.get("addr:housenumber")
    address = f"{tags.get('addr:street', '')} {number}" if number else ""
    return (tags.get("ref") or address) if is_building(tags) else ""


def _is_room(tags: Tags) -> bool:
    is_numbered = "ref" in tags or bool(re.search(r"\d", tags.get("name", "")))
    return tags.get("indoor") == "room" and is_numbered


def _floor(tags: Tags) -> int | None:
    """OpenStreetMap counts levels from 0, but not every mapper does: a number like 214 is surer."""
    level, number = tags.get("level", ""), tags.get("ref") or tags["name"]
    if re.search(r"\d{3}", number) or not re.fullmatch(r"-?\d", level):
        return None
    return int(level) + (int(level) >= 0)


def _look(tags: Tags) -> Look | None:
    return next((look for look, listed in _LOOKS.items() if _has(tags, listed)), None)


def _has(tags: Tags, listed: str) -> bool:
    pairs = (pair.split("=") for pair in listed.split())
    return any(key in tags and value in ("*", tags[key]) for key, value in pairs)
