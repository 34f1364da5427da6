"""The formats that a game is exported in, for the command line and for downloads alike."""

from collections.abc import Callable
from typing import NamedTuple

from engine.journal.moment import Moment
from engine.views.map_feature import room_features
from engine.views.master.export import export_items, export_sheets
from engine.views.master.map import master_map
from engine.views.master.roster import derivation
from engine.views.public import common
from geo.base.language import N_, _
from geo.writers import write_geojson, write_geopackage, write_kml, write_workbook


class Format(NamedTuple):
    purpose: str
    media_type: str
    write: Callable[[Moment], bytes]


def _page(moment: Moment) -> bytes:
    from web.maps.standalone import standalone_map  # slow to import

    steps = derivation(moment).steps
    public = common(moment)
    photo = public.backdrop.overlay if public.backdrop else None
    rooms = room_features(public.camp)
    return standalone_map(master_map(moment), _("Map"), steps, photo, rooms).encode()


FORMATS = {
    ".html": Format(N_("A map that opens in any browser, with no internet"), "text/html", _page),
    ".xlsx": Format(
        N_("Tables for Excel, which load back into a new game"),
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        lambda moment: write_workbook(export_sheets(moment)),
    ),
    ".kml": Format(
        N_("For Google Earth and Yandex Maps"),
        "application/vnd.google-earth.kml+xml",
        lambda moment: write_kml(export_items(moment)),
    ),
    ".gpkg": Format(
        N_("GeoPackage, for QGIS"),
        "application/geopackage+sqlite3",
        lambda moment: write_geopackage(export_items(moment)),
    ),
    ".geojson": Format(
        N_("For programs"),
        "application/geo+json",
        lambda moment: write_geojson(export_items(moment)),
    ),
}
