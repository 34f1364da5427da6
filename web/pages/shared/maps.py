"""The scripts that maps are drawn by, and the photo that they are drawn on."""

from flask import Response, abort, request, send_from_directory
from xstatic.pkg import leaflet as leaflet_package

from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit
from web.maps.page import PHOTO_PATH, map_script

pages = Pages("maps", SIGNED_IN)


@pages.get("/map.js")
def script() -> Response:
    return Response(map_script(), mimetype="text/javascript")


@pages.get("/leaflet/<any('leaflet.js', 'leaflet.css'):name>")
def leaflet(name: str) -> Response:
    return send_from_directory(leaflet_package.BASE_DIR, name)


@pages.get(PHOTO_PATH)
def photo() -> Response:
    backdrop = visit().common.backdrop or abort(404)
    response = Response(backdrop.overlay.webp, mimetype="image/webp")
    response.set_etag(backdrop.digest)
    response.make_conditional(request)
    return response
