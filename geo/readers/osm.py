"""OpenStreetMap XML: the buildings, with water, woods and roads as scenery."""

import math
from functools import reduce
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry import mapping

from geo.base.language import ngettext
from geo.camp import Look
from geo.readers.markup import position
from geo.readers.records import Contents, Geometry
from geo.readers.source import check_vertices

_LOOKS: dict[tuple[str, str], Look] = {
    ("natural", "water"): "water",
    ("landuse", "reservoir"): "water",
    ("natural", "wood"): "wood",
    ("landuse", "forest"): "wood",
    ("natural", "beach"): "sand",
    ("natural", "sand"): "sand",
    ("natural", "grassland"): "field",
    ("landuse", "grass"): "field",
    ("landuse", "meadow"): "field",
    ("leisure", "pitch"): "field",
}
_CAMPS = {("tourism", "camp_site"), ("leisure", "summer_camp"), ("leisure", "resort")}


def read_osm(root: Element, contents: Contents) -> None:
    extract = _Extract(root)
    cut = 0
    for item in extract.items:
        tags = _tags(item)
        is_building = tags.get("building", "no") != "no"
        look = next((look for tag, look in _LOOKS.items() if tag in tags.items()), None)
        if is_building or look or _CAMPS & tags.items():
            geometry = extract.area(item)
        elif item.tag == "way" and ("highway" in tags or "waterway" in tags):
            geometry, look = extract.line(item), "path" if "highway" in tags else "water"
        else:
            continue
        if geometry is None:
            cut += is_building
        elif is_building:
            contents.add_shape({"name": _name(tags), "kind": "building"}, [geometry])
        else:
            properties = {"name": tags.get("name"), "kind": "landmark", "look": look}
            contents.add_shape(properties, [geometry], scenery=True)
    if cut:
        note = ngettext(
            "{n} building was skipped: the file lacks part of its outline.",
            "{n} buildings were skipped: the file lacks part of their outlines.",
            cut,
        )
        contents.warnings.append(note)


class _Extract:
    """A piece cut from the world's map, whose ways may refer to nodes that were left outside."""

    def __init__(self, root: Element) -> None:
        self.items = [item for item in root if item.get("action") != "delete"]
        self._nodes = {item.get("id"): item for item in self.items if item.tag == "node"}
        self._ways = {item.get("id"): item for item in self.items if item.tag == "way"}
        self._vertices = 0

    def line(self, way: Element | None) -> Geometry | None:
        stops = [] if way is None else way.findall("nd")
        self._vertices += len(stops)
        check_vertices(self._vertices)
        # Overpass can write a way's positions into the way itself.
        path = [position(self._nodes.get(stop.get("ref"), stop)) for stop in stops]
        if len(path) < 2 or not all(n is not None and math.isfinite(n) for p in path for n in p):
            return None
        return {"type": "LineString", "coordinates": path}

    def area(self, item: Element) -> Geometry | None:
        if item.tag == "node":
            return {"type": "Point", "coordinates": position(item)}
        if item.tag == "way":
            path = line["coordinates"] if (line := self.line(item)) else []
            closed = len(path) > 3 and path[0] == path[-1]
            return {"type": "Polygon", "coordinates": [path]} if closed else None
        members = [m for m in item.iter("member") if m.get("role") in ("outer", "inner", "")]
        lines = [self.line(m if len(m) else self._ways.get(m.get("ref"))) for m in members]
        if not lines or None in lines:
            return None
        joined = shapely.line_merge(
            shapely.MultiLineString([line["coordinates"] for line in lines if line])
        )
        rings = [ring for ring in shapely.get_parts(joined) if len(ring.coords) > 3]
        if not rings or not all(ring.is_closed for ring in rings):
            return None
        filled = [shapely.make_valid(shapely.Polygon(r.coords), method="structure") for r in rings]
        area = reduce(shapely.symmetric_difference, filled)  # a ring inside a ring is a yard
        return dict(mapping(area)) if area.geom_type.endswith("Polygon") and area.area else None


def _tags(item: Element) -> dict[str, str]:
    return {tag.get("k", ""): tag.get("v", "") for tag in item.findall("tag")}


def _name(tags: dict[str, str]) -> str:
    if name := tags.get("name") or tags.get("addr:housename") or tags.get("ref"):
        return name
    number = tags.get("addr:housenumber")
    return f"{tags.get('addr:street', '')} {number}" if number else ""
