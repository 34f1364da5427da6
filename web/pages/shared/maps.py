"""The scripts that maps are drawn by, the rooms, and the photo under them."""

from flask import Response, abort, request, send_from_directory
from xstatic.pkg import leaflet as leaflet_package

from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit
from web.maps.page import PHOTO_PATH, map_script, saved_rooms

pages = Pages("maps", SIGNED_IN)


@pages.get("/map.js")
def script() -> Response:
    return Response(map_script(), mimetype="text/javascript")


@pages.get("/rooms.json")
def rooms() -> Response:
    saved = saved_rooms(visit().camp)
    response = Response(saved.json, mimetype="application/json")
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = saved.gzipped, "gzip"
    return _unless_cached(response, saved.digest + (response.content_encoding or ""))


@pages.get("/leaflet/<any('leaflet.js', 'leaflet.css'):name>")
def leaflet(name: str) -> Response:
    return send_from_directory(leaflet_package.BASE_DIR, name)


@pages.get(PHOTO_PATH)
def photo() -> Response:
    backdrop = visit().common.backdrop or abort(404)
    return _unless_cached(Response(backdrop.overlay.webp, mimetype="image/webp"), backdrop.digest)


def _unless_cached(response: Response, etag: str) -> Response:
    response.set_etag(etag)
    response.make_conditional(request)
    return response
