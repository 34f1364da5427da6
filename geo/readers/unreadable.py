"""Formats that people bring and the game cannot read, each with what to do instead."""

import re

from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.readers.source import SHAPEFILE_START, Source

PICTURE = N_(
    "This is a picture or a PDF, not a table or a map with coordinates. "
    "If it shows the camp, load it as the photo of the plan, and trace it."
)
_PBF = N_(
    "This is OpenStreetMap's PBF, which cannot be read. On openstreetmap.org, find the camp and "
    "press Export to get an .osm file."
)
_CAD = N_(
    "This is a CAD drawing (DXF or DWG), which cannot be read. Export it as a PDF or a picture, "
    "load that as the photo of the plan, and trace it. If you know its coordinate system, "
    "QGIS can save it as GeoJSON instead."
)
_OTHER_ARCHIVE = N_("Only ZIP archives can be read. Unpack this one first.")
_LONE_SHAPEFILE = N_("A shapefile is several files. Put .shp, .shx, .dbf and .prj in one ZIP.")

_STARTS = {
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|mif1)": PICTURE,
    rb"....\n\tOSMHeader": _PBF,
    rb"(\xef\xbb\xbf)?( *999\r?\n[^\n]*\n)* *0\r?\nSECTION\s|AutoCAD Binary DXF|AC10\d\d\0": _CAD,
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": _OTHER_ARCHIVE,
    re.escape(SHAPEFILE_START): _LONE_SHAPEFILE,
}
_SUFFIXES = {".pbf": _PBF, ".dxf": _CAD, ".dwg": _CAD}


def refuse_unreadable(source: Source) -> None:
    found = (it for start, it in _STARTS.items() if re.match(start, source.data[:4000], re.DOTALL))
    if advice := next(found, _SUFFIXES.get(source.suffix)):
        raise InputError(_(advice))
