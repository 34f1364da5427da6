"""Telling what a file is, by its contents, and handing it to that format's reader."""

import posixpath
import re
from collections.abc import Sequence
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import NO_CAMP, Camp
from geo.readers.columns import NAMES_AND_PLACES, Vocabulary
from geo.readers.grid import CellGrid, check_rows
from geo.readers.maps.geojson import read_geojson
from geo.readers.maps.gpx import read_gpx
from geo.readers.maps.kml import links, read_kml
from geo.readers.maps.osm import read_osm
from geo.readers.markup import parse_xml
from geo.readers.records import Contents
from geo.readers.sheets.delimited import split_table
from geo.readers.sheets.workbooks import read_workbook
from geo.readers.source import (
    Source,
    check_vertices,
    member_key,
    not_followed,
    unpack,
)
from geo.readers.tables.guess import guess_tables
from geo.readers.tables.layout import FileTable
from geo.readers.tables.to_records import read_tables
from geo.readers.text import decode, detect_encoding
from geo.readers.unreadable import PICTURE, refuse_unreadable

SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"}
SUFFIXES |= {".geojson", ".json", ".umap", ".kml", ".kmz", ".gpx", ".osm", ".gpkg", ".zip"}
_IN_ARCHIVES = SUFFIXES - {".txt"} | {".shp"}
_BESIDE_MAPS = {".shx", ".dbf", ".prj", ".cpg", ".qix", ".qmd", ".qpj", ".sbn", ".sbx", ".xml"}
_BESIDE_MAPS |= {".png", ".jpg", ".jpeg", ".gif", ".txt"}  # a KMZ's icons, and notes

_XML = re.compile(r"\s*<(?:[?!]|(?:\w+:)?(?:kml|gpx|osm|html|table|OGRVRT|Document|Placemark))")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # around text copied from a chat
_JSON = re.compile(r'[\s\x1e]*(?:\{\s*["}]|\[\s*[\[\]{])')


def read_contents(
    source: Source, vocabulary: Vocabulary = NAMES_AND_PLACES, camp: Camp = NO_CAMP
) -> Contents:
    """Every record of a file in any supported format, with its tables read as guessed."""
    contents = open_contents(source, vocabulary)
    complete(contents, guess_tables(contents.grids, vocabulary, camp, {}))
    return contents


def read_grids(source: Source) -> list[CellGrid]:
    """A file's sheets as they look, whatever they hold."""
    return open_contents(source, NAMES_AND_PLACES).grids


def open_contents(source: Source, vocabulary: Vocabulary) -> Contents:
    """A file's shapes as records, and its tables as grids."""
    refuse_unreadable(source)  # it may be too big as well, which is not what to mend
    source.check_size()
    contents = Contents(vocabulary)
    if source.is_archive:
        _read_archive(source, contents)
    else:
        _read_file(source, {}, contents)
    return contents


def complete(contents: Contents, tables: list[FileTable]) -> None:
    """Add the tables' records, and check the whole."""
    read_tables(tables, contents)
    if not contents.records:
        raise InputError(" ".join([_("The file has no rows or shapes."), *contents.warnings[:3]]))
    check_vertices(
        _vertices([part.get("coordinates") for r in contents.records for part in r.parts])
    )


def _read_archive(source: Source, contents: Contents) -> None:
    members = unpack(source)
    if read_workbook(source, members, contents):
        return
    wanted = {key: m for key, m in members.items() if m.suffix in _IN_ARCHIVES}
    if any(member.is_archive for member in wanted.values()):
        raise InputError(
            _("The archive has another archive or a workbook inside. Unpack it first.")
        )
    for member in (it for it in members.values() if it.suffix != ".shp"):
        if member.suffix in _IN_ARCHIVES or not wanted:
            refuse_unreadable(member)
    if unread := [m.name for m in members.values() if m.suffix not in _IN_ARCHIVES | _BESIDE_MAPS]:
        contents.warnings.append(_("Files not read: {names}.", names=", ".join(unread[:10])[:300]))
    for member in sorted(wanted.values(), key=lambda member: member.name != "doc.kml"):
        if member.suffix == ".shp":
            from geo.readers.maps.gis import read_shapefile  # slow to import

            read_shapefile(member, members, contents)
        else:
            _read_file(member, wanted, contents)


def _read_file(source: Source, neighbours: dict[str, Source], contents: Contents) -> None:
    if source.data.startswith(b"SQLite format 3\x00"):
        from geo.readers.maps.gis import read_geopackage  # slow to import

        read_geopackage(source, contents)
        return
    if read_workbook(source, {}, contents):
        return
    encoding = source.encoding or detect_encoding(source.data, contents.warnings)
    text = _FENCE.sub("", decode(source.data, encoding))
    if "\x00" in text:
        raise InputError(_("This is not a table or a map in any format that can be read."))
    if not text.strip():
        return
    is_table = source.suffix in (".csv", ".tsv")
    if _XML.match(text) or (text.lstrip()[0] == "<" and source.name and not is_table):
        root = parse_xml(text)
        _read_xml(root, contents)
        _warn_of_links(root, source, neighbours, contents)
    elif _JSON.match(text) or source.suffix in (".json", ".geojson", ".umap"):
        read_geojson(text, contents)
    elif source.suffix in (".kml", ".gpx", ".osm", ".gpkg"):
        raise source.damaged()
    else:
        contents.grids.append(split_table(text, contents.vocabulary))
        check_rows(contents.grids)


def _read_xml(root: Element, contents: Contents) -> None:
    match root.tag:
        case "kml" | "document" | "folder" | "placemark":
            read_kml(root, contents)
        case "gpx":
            read_gpx(root, contents)
        case "osm":
            read_osm(root, contents)
        case "svg":
            raise InputError(_(PICTURE))
        case _:
            raise InputError(
                _("This XML is not KML, GPX or OSM: it starts with <{tag}>.", tag=root.tag)
            )


def _warn_of_links(
    root: Element, source: Source, neighbours: dict[str, Source], contents: Contents
) -> None:
    """No link is ever followed. Each file of an archive is read once anyway, linked or not."""
    for link in links(root):
        inside = posixpath.join(
            posixpath.dirname(member_key(source.name)), member_key(unquote(link))
        )
        if posixpath.normpath(inside) not in neighbours:
            contents.warnings.append(not_followed(link))


def _vertices(coordinates: Sequence[object]) -> int:
    count, pending = 0, [coordinates]
    while pending:
        nested = [part for part in pending.pop() if isinstance(part, list | tuple)]
        pending += nested
        count += not nested
    return count
