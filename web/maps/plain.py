"""A map as an ordinary `folium.Map`, for its user to add to. It carries Leaflet inside it."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import folium
import msgspec
from branca.element import MacroElement
from folium.template import Template
from xstatic.pkg import leaflet

from engine.views.map_feature import MapFeature
from geo.base.language import _
from geo.photo import Overlay
from web.maps.drawing import backdrop_of
from web.maps.layers import LAYERS
from web.maps.standalone import inlined

_INKS = {
    "boundary": "#6b7a5e",
    "landmark": "#8a9a6b",
    "building": "#7a6248",
    "room": "#b5a48f",
    "forbidden": "#b3372f",
    "killing": "#b3372f",
    "dead": "#999999",
    "place": "#d98a00",
    "shifted_place": "#8a4fc7",
    "water": "#4d8fc4",
    "openers": "#c4501b",
    "closers": "#1f62b5",
}
"""By team, look or kind."""
_OTHER_INK = "#444444"


class _Leaflet(MacroElement):
    """In place of the scripts that Folium would fetch. Its popups need only this much of jQuery."""

    _template = Template("""
        {% macro script(this, kwargs) %}
            L.Icon.Default.imagePath = "";
            L.Icon.Default.mergeOptions({{ this.icon | tojson }});
            window.$ ??= (html) => document.createRange().createContextualFragment(html).children;
        {% endmacro %}
    """)

    @property
    def icon(self) -> dict[str, str]:
        pin = _image("images/marker-icon-2x.png")
        return {"iconUrl": pin, "iconRetinaUrl": pin, "shadowUrl": ""}


class _Names(MacroElement):
    """A layer's tooltips. Folium's own take a name for HTML, and run Jinja over it."""

    _template = Template("""
        {% macro script(this, kwargs) %}
            {
                const names = {{ this.names }};
                {{ this.layer.get_name() }}.eachLayer((shape) => {
                    const textContent = names[shape.feature.id];
                    const label = Object.assign(document.createElement("span"), { textContent });
                    if (textContent) shape.bindTooltip(label, { sticky: true });
                });
            }
        {% endmacro %}
    """)

    def __init__(self, layer: folium.GeoJson, names: list[str]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.layer = layer
        listed = json.dumps(names, ensure_ascii=False)
        self.names = re.sub(r"[{}<>&\u2028\u2029]", lambda it: f"\\u{ord(it[0]):04x}", listed)


def plain_map(features: Sequence[MapFeature], photo: Overlay | None = None) -> folium.Map:
    """A layer for each kind, with names as tooltips."""
    drawn: Any = folium.Map(tiles=None, control_scale=True, maxZoom=22, zoomSnap=0.25)
    drawn.default_js, drawn.default_css = [], []
    library: Any = folium.Element("{{ this.markup }}")
    library.markup = _library()
    drawn.get_root().header.add_child(library)
    parts = [_Leaflet(), *(backdrop_of(photo, None, features) if photo else [])]  # type: ignore[no-untyped-call]
    for kind, layer in LAYERS.items():
        if of_kind := [it for it in features if it.kind == kind]:
            parts.append(_layer(_(layer.title), of_kind))
    for part in parts:
        drawn.add_child(part)
    if features:
        drawn.fit_bounds(drawn.get_bounds(), max_zoom=19)
    result: folium.Map = drawn
    return result


def _layer(title: str, features: list[MapFeature]) -> folium.GeoJson:
    shapes = [
        {
            "type": "Feature",
            "id": n,
            "properties": {},
            "geometry": json.loads(msgspec.json.encode(it.shape)),
        }
        for n, it in enumerate(features)
    ]

    def style(shape: dict[str, Any]) -> dict[str, object]:
        it = features[shape["id"]]
        ink = next((_INKS[key] for key in (it.team, it.look, it.kind) if key in _INKS), _OTHER_INK)
        fill = {"Point": 0.9, "Polygon": 0.15, "MultiPolygon": 0.15}.get(shape["geometry"]["type"])
        return {
            "color": ink,
            "fillColor": ink,
            "fill": bool(fill),
            "fillOpacity": fill,
            "weight": 1.5,
        }

    layer = folium.GeoJson(
        {"type": "FeatureCollection", "features": shapes},
        name=title,
        marker=folium.CircleMarker(radius=5),
        style_function=style,
    )
    names = [": ".join(filter(None, (it.name, it.note))) for it in features]
    layer.add_child(_Names(layer, names))
    return layer


@cache
def _library() -> str:
    css = re.sub(r"images/[\w-]+\.png", lambda it: _image(it[0]), str(inlined("leaflet.css")))
    return f"<style>{css}</style><script>{inlined('leaflet.js')}</script>"


def _image(name: str) -> str:
    return (
        f"data:image/png;base64,{b64encode((Path(leaflet.BASE_DIR) / name).read_bytes()).decode()}"
    )
