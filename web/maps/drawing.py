"""The script that draws a map, written by Folium.

Folium runs Jinja over every string that it is given, so it gets only numbers and our own words.
Names reach the browser as JSON, and `map-signs.js` sets them as text.
"""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import folium
from branca.element import MacroElement
from folium.map import CustomPane
from folium.raster_layers import ImageOverlay

from engine.views.map_feature import MapFeature
from geo.photo import Overlay
from geo.shapes import corners
from web.maps.layers import LAYERS

_LOWEST_PANE = 401


def draw(
    features: Sequence[MapFeature], photo: Overlay | None = None, photo_url: str | None = None
) -> str:
    """JavaScript that draws the map in `#map_camp`. A photo with no URL is carried inside it."""
    camp = folium.Map(
        location=(0, 0),
        zoom_start=1,
        tiles=None,
        control_scale=True,
        attribution_control=False,
        maxZoom=22,
        zoomSnap=0,
    )
    panes = [
        CustomPane(kind, z_index=_LOWEST_PANE + height, pointer_events=True)
        for height, kind in enumerate(LAYERS)
    ]
    layers = {kind: _layer(kind, features) for kind in LAYERS}
    control = folium.LayerControl(collapsed=False, auto_z_index=False)
    backdrop = backdrop_of(photo, photo_url, features) if photo else []
    parts = [*backdrop, *panes, *layers.values(), control]
    for part in parts:
        camp.add_child(part)
    figure: Any = camp.get_root()
    camp.render()  # type: ignore[no-untyped-call]
    by_kind = ", ".join(f"{kind}: {layer.get_name()}" for kind, layer in layers.items())
    script = f"{figure.script.render()}\nadoptMap(map_camp, {control.get_name()}, {{{by_kind}}});\n"
    # Folium's names are random, and the same features must give the same script.
    for number, part in enumerate(parts):
        script = script.replace(part.get_name(), f"map_part_{number}")
    return script.replace(camp.get_name(), "map_camp")


def backdrop_of(
    photo: Overlay, url: str | None, features: Sequence[MapFeature]
) -> list[MacroElement]:
    """The photo, framed until there are features to frame."""
    # Across the date line, the page keeps everything on the side of its lowest feature.
    lowest = min(features, key=lambda feature: list(LAYERS).index(feature.kind), default=None)
    laps = round((corners(lowest.shape)[0].lon - photo.south_west.lon) / 360) if lowest else 0
    bounds = [[it.lat, it.lon + 360 * laps] for it in (photo.south_west, photo.north_east)]
    image = ImageOverlay("data:,", bounds, pixelated=False, control=False, class_name="backdrop")
    # Given to the constructor, a path on our server would be opened as a file.
    image.url = url or f"data:image/webp;base64,{b64encode(photo.webp).decode()}"
    return [image, folium.FitBounds(bounds)]


def _layer(kind: str, features: Sequence[MapFeature]) -> folium.GeoJson:
    shapes = [
        {
            "type": "Feature",
            "id": n,
            "properties": {},
            "geometry": feature.shape.__geo_interface__,
        }
        for n, feature in enumerate(features)
        if feature.kind == kind
    ]
    sign = f"sign sign-{LAYERS[kind].sign} is-{kind}"
    return folium.GeoJson(
        {"type": "FeatureCollection", "features": shapes},
        name=kind,
        marker=folium.Marker(
            icon=folium.DivIcon(class_name=sign, icon_size=(0, 0)),
            keyboard=False,
            interactive=False,
        ),
        pane=kind,
        class_name=f"ink is-{kind}",
        interactive=False,
    )
