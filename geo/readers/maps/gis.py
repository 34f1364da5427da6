"""Shapefiles and GeoPackages, through GDAL.

GDAL picks a driver by a file's contents, and some drivers open whatever path or address the file
names. So it sees only copies, under names of ours, of files checked to be what they claim.
"""

import codecs
import re
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import geopandas
import pyogrio.errors
import shapely
from shapely.geometry import mapping

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.columns import Column
from geo.readers.maps.crs import check_self_contained, to_degrees
from geo.readers.maps.geojson import parts_of
from geo.readers.maps.tags import add_feature
from geo.readers.records import Contents
from geo.readers.source import (
    MAX_RECORDS,
    SHAPEFILE_START,
    Source,
    check_count,
    check_vertices,
    member_key,
)
from geo.readers.text import decode, detect_encoding

_DBF_CODE_PAGES = {0x26: "cp866", 0x65: "cp866", 0xC8: "cp1250", 0xC9: "cp1251"}
_ORDINARY_TABLE = re.compile(
    r"""CREATE\s+(TABLE\s|VIRTUAL\s+TABLE\s+("[^"]+"|'[^']+'|\w+)\s+USING\s+rtree\s*\()""",
    re.IGNORECASE,
)
_GDAL_FAILURES = (
    pyogrio.errors.DataSourceError,
    pyogrio.errors.DataLayerError,
    shapely.errors.ShapelyError,
    sqlite3.Error,
    LookupError,
    TypeError,
    RuntimeError,
    ValueError,
)


def read_shapefile(shp: Source, members: dict[str, Source], contents: Contents) -> None:
    stem = member_key(shp.name)[:-4]
    found = {
        suffix: members[stem + suffix].data
        for suffix in (".shp", ".shx", ".dbf", ".prj", ".cpg")
        if stem + suffix in members
    }
    if not shp.data.startswith(SHAPEFILE_START):
        raise shp.damaged()
    if ".shx" not in found:
        raise InputError(_("“{name}” needs its .shx file in the same archive.", name=shp.name))
    with _scratch(shp) as folder:
        for suffix in found.keys() & {".shp", ".shx", ".dbf"}:
            (folder / f"layer{suffix}").write_bytes(found[suffix])
        # Latin-1 keeps every byte, to be decoded once all the text can be seen together.
        layer = _layer(folder / "layer.shp", encoding="ISO-8859-1")
        rows = _decoded(_rows(layer), shp.encoding or _stated_encoding(found), contents)
        _add(layer, rows, found.get(".prj", b"").decode("latin-1").lstrip("ï»¿"), contents)


def read_geopackage(source: Source, contents: Contents) -> None:
    with _scratch(source) as folder:
        path = folder / "layers.gpkg"
        path.write_bytes(source.data)
        for name in _plain_layers(path, contents):
            layer = _layer(path, layer=name)
            known = layer.crs and not layer.crs.name.lower().startswith("undefined")
            _add(layer, _rows(layer), layer.crs.to_wkt() if known else "", contents)


@contextmanager
def _scratch(source: Source) -> Iterator[Path]:
    try:
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            yield Path(folder)
    except InputError:
        raise
    except OSError as error:
        cause = _(
            "“{name}” cannot be read, as the disk is full or failing: {cause}.",
            name=source.name,
            cause=error.strerror or error,
        )
        raise InputError(cause) from None
    except _GDAL_FAILURES:
        raise source.damaged() from None


def _plain_layers(path: Path, contents: Contents) -> list[str]:
    """The layers that are ordinary tables. A view runs code, and a virtual table opens files."""
    with closing(sqlite3.connect(path)) as package:
        tables = set()
        schema = package.execute("SELECT lower(type), name, sql FROM sqlite_master").fetchall()
        for kind, name, sql in schema:
            if kind == "view":
                package.execute('DROP VIEW "{}"'.format(name.replace('"', '""')))
            elif kind == "table" and _ORDINARY_TABLE.match(sql):
                tables.add(name.lower())
            elif kind == "table":
                raise InputError(_("The GeoPackage refers to data outside itself."))
        for system in package.execute("SELECT * FROM gpkg_spatial_ref_sys"):
            check_self_contained(" ".join(map(str, system)))
        layers = []
        for name, holds in package.execute("SELECT table_name, data_type FROM gpkg_contents"):
            if holds == "features" and str(name).lower() in tables:
                layers.append(name)
            else:
                note = _("The layer “{name}” is not a table of shapes: skipped.", name=name)
                contents.warnings.append(note)
        return layers


def _layer(path: Path, **options: str) -> Any:
    layer = geopandas.read_file(path, max_features=MAX_RECORDS + 1, on_invalid="fix", **options)
    if not isinstance(layer, geopandas.GeoDataFrame):
        raise pyogrio.errors.DataLayerError
    check_count(len(layer))
    check_vertices(int(shapely.get_num_coordinates(layer.geometry.array).sum()))
    return layer


def _rows(layer: Any) -> list[dict[str, Any]]:
    table = layer.drop(columns=layer.geometry.name)
    return table.to_dict("records") or [{} for _shape in range(len(layer))]


def _add(layer: Any, rows: list[dict[str, Any]], crs: str, contents: Contents) -> None:
    if not crs.strip():
        if len(layer) and abs(layer.total_bounds).max() > 180:
            raise InputError(
                _("The map does not say what its coordinate system is (no .prj file).")
            )
        contents.warnings.append(_("No coordinate system is given: read as WGS 84 degrees."))
    convert = to_degrees(crs.strip() or "EPSG:4326")
    texts = {title for row in rows for title, value in row.items() if isinstance(value, str)}
    match = contents.vocabulary.match
    for row, shape in zip(rows, layer.geometry, strict=True):
        if len(texts) == 1 and not match([*texts]) and Column.NAME not in match([*row]):
            row["name"] = row[next(iter(texts))]  # the only text there is must be the name
        parts = [] if shape is None or shape.is_empty else parts_of(dict(mapping(shape)))
        add_feature(row, [*map(convert, parts)], contents)


def _decoded(
    rows: list[dict[str, Any]], stated: str | None, contents: Contents
) -> list[dict[str, Any]]:
    texts = [text for row in rows for text in (*row, *row.values()) if isinstance(text, str)]
    encoding = stated or detect_encoding(" ".join(texts).encode("latin-1"), contents.warnings)

    def read(text: Any) -> Any:
        # A field is cut at a number of bytes, which may fall inside a letter.
        return decode(text.encode("latin-1"), encoding, "ignore") if isinstance(text, str) else text

    return [{read(title): read(value) for title, value in row.items()} for row in rows]


def _stated_encoding(files: dict[str, bytes]) -> str | None:
    stated = files.get(".cpg", b"").decode("ascii", "ignore").upper().strip()
    stated = stated.removeprefix("ANSI").removeprefix("OEM").strip()
    for name in stated, f"cp{stated}", stated.replace("8859", "iso8859-", 1):
        with suppress(LookupError, ValueError):
            return codecs.lookup(name).name if b"a".decode(name) else None
    return _DBF_CODE_PAGES.get(int.from_bytes(files.get(".dbf", b"")[29:30]))
