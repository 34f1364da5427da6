"""A map as one HTML file that asks for nothing."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from engine.views.map_feature import MapFeature
from geo.base.language import _, spoken
from geo.photo import Overlay
from web.http.bundles import linked, source
from web.maps.drawing import draw
from web.maps.features import collection, lightened, offered_rooms


def inlined(name: str) -> Markup:
    """One of our own scripts or stylesheets, or Leaflet's, to put inside a page."""
    return Markup(source(name))


def embedded_map(
    features: Sequence[MapFeature], photo: Overlay | None, rooms: Sequence[MapFeature]
) -> dict[str, Any]:
    """What `standalone.html` needs to draw a map."""
    features = lightened(features)
    return {
        "inlined": inlined,
        "modules": Markup(linked("map.js")),
        "script": Markup(draw(features, photo)),
        "data": collection(features, drawn=len(features)) | offered_rooms(rooms),
    }


def standalone_map(
    features: Sequence[MapFeature],
    title: str,
    lines: Sequence[str] = (),
    photo: Overlay | None = None,
    rooms: Sequence[MapFeature] = (),
) -> str:
    """The page, with the lines listed under the map."""
    env = Environment(loader=PackageLoader("web"), autoescape=True, undefined=StrictUndefined)
    env.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    env.globals["_"] = _
    return env.get_template("standalone.html").render(
        language=spoken(),
        title=title,
        lines=lines,
        **embedded_map(features, photo, rooms),
    )
