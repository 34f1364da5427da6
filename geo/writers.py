"""Named shapes as GeoPackage, GeoJSON, KML and XLSX.

Each format gets one layer with a `kind` column, since many programs show only a file's first.
"""

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec
import shapely
from msgspec import Struct
from shapely.geometry import mapping

from geo.shapes import Area, Areas, Line, Lines, Ring, Shape, Spot, centre, in_degrees

Table = Sequence[Sequence[str | float | None]]
"""A row of titles, then rows of cells."""

_LONGEST_CELL = 32_767


class Item(Struct, frozen=True):
    name: str
    kind: str
    shape: Shape
    details: Mapping[str, str] = {}


class WrittenFeature(Struct, frozen=True):
    """For GeoJSON, which allows numbers among the properties, and no shape at all."""

    shape: Shape | None
    properties: Mapping[str, object]


def write_geojson(items: Sequence[Item]) -> bytes:
    return write_features(map(WrittenFeature, (item.shape for item in items), _rows(items)))


def write_features(features: Iterable[WrittenFeature]) -> bytes:
    written = [
        {"type": "Feature", "properties": it.properties, "geometry": it.shape and _wound(it.shape)}
        for it in features
    ]
    collection = {"type": "FeatureCollection", "features": written}
    return json.dumps(collection, ensure_ascii=False).encode()


def write_geopackage(items: Sequence[Item]) -> bytes:
    import geopandas  # slow to import

    shapes = [in_degrees(item.shape) for item in items]
    frame = geopandas.GeoDataFrame(
        _rows(items), columns=_titles(items), geometry=shapes, crs="EPSG:4326"
    )
    out = io.BytesIO()
    frame.to_file(out, driver="GPKG", layer="game", promote_to_multi=False)
    return out.getvalue()


def write_kml(items: Sequence[Item]) -> bytes:
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = SubElement(root, "Document")
    # Google Earth's default is solid white, under which a boundary would hide the whole camp.
    fill = SubElement(SubElement(document, "Style", id="glass"), "PolyStyle")
    SubElement(fill, "color").text = "33ffffff"
    for item, row in zip(items, _rows(items), strict=True):
        placemark = SubElement(document, "Placemark")
        SubElement(placemark, "name").text = row.pop("name")
        SubElement(placemark, "styleUrl").text = "#glass"
        data = SubElement(placemark, "ExtendedData")
        for title, text in row.items():
            SubElement(SubElement(data, "Data", name=title), "value").text = text
        _draw_kml(placemark, msgspec.convert(_wound(item.shape), Shape))
    indent(root)
    markup: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return markup


def map_table(items: Sequence[Item]) -> Table:
    """A row for each item: where it counts, and its outline."""
    table: list[list[str | float | None]] = [[*_titles(items), "lat", "lon", "wkt"]]
    for item, row in zip(items, _rows(items), strict=True):
        point = centre(item.shape)
        table.append([*row.values(), point.lat, point.lon, outline_cell(item.shape)])
    return table


def outline_cell(drawn: Shape) -> str | None:
    """The shape as WKT, if that fits in a cell."""
    outline: str = in_degrees(drawn).wkt
    return outline if len(outline) <= _LONGEST_CELL else None


def write_workbook(sheets: Mapping[str, Table], *, wrap: bool = False) -> bytes:
    """`wrap` is for prose: wide columns, whose texts run on over several lines."""
    # Not openpyxl: it writes each sheet to a temporary file, which a full disk refuses.
    import xlsxwriter  # slow to import

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold, quoted = book.add_format({"bold": True}), book.add_format({"quote_prefix": True})
        plain = book.add_format({"text_wrap": True, "valign": "top"}) if wrap else None
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for column, cells in enumerate(zip_longest(*table)):
                longest = max(len(str(value or "")) for value in cells)
                sheet.set_column(column, column, min(max(longest, 10) + 2, 90 if wrap else 40))
                for row, value in enumerate(cells):
                    look = plain if row else bold
                    if not isinstance(value, str):
                        sheet.write(row, column, value, look)
                    elif value:
                        # A name like =A1 is text, and the prefix keeps it so when it is edited.
                        is_like_a_formula = value.startswith(("=", "+", "-", "@"))
                        sheet.write_string(
                            row, column, value, quoted if is_like_a_formula else look
                        )
    return out.getvalue()


def _titles(items: Sequence[Item]) -> list[str]:
    return ["name", "kind", *dict.fromkeys(title for item in items for title in item.details)]


def _rows(items: Sequence[Item]) -> list[dict[str, str]]:
    blank = dict.fromkeys(_titles(items), "")
    return [blank | {"name": item.name, "kind": item.kind, **item.details} for item in items]


def _wound(drawn: Shape) -> object:
    """GeoJSON and KML want outer rings counter-clockwise. Some programs fill the outside if not."""
    return mapping(shapely.orient_polygons(in_degrees(drawn)))


def _draw_kml(parent: Element, drawn: Shape) -> None:
    match drawn:
        case Spot(position):
            _trace(SubElement(parent, "Point"), (position,))
        case Line(path):
            _trace(SubElement(parent, "LineString"), path)
        case Area(rings):
            polygon = SubElement(parent, "Polygon")
            for index, ring in enumerate(rings):
                side = SubElement(polygon, "innerBoundaryIs" if index else "outerBoundaryIs")
                _trace(SubElement(side, "LinearRing"), ring)
        case Lines(paths):
            group = SubElement(parent, "MultiGeometry")
            for path in paths:
                _draw_kml(group, Line(path))
        case Areas(polygons):
            group = SubElement(parent, "MultiGeometry")
            for rings in polygons:
                _draw_kml(group, Area(rings))


def _trace(element: Element, path: Ring) -> None:
    SubElement(element, "coordinates").text = " ".join(f"{lon},{lat}" for lon, lat in path)
