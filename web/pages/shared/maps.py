"""The scripts that maps are drawn by, the rooms, and the photo under them."""

from flask import Response, abort, request

from web.http.audience import SIGNED_IN, Pages
from web.http.static_files import Asset
from web.http.visit import visit
from web.maps.page import PHOTO_PATH, map_script, saved_rooms

pages = Pages("maps", SIGNED_IN)


@pages.get("/map.js")
def script() -> Response:
    return map_script().reply()


@pages.get("/rooms.json")
def rooms() -> Response:
    return saved_rooms(visit().camp).file.reply()


@pages.get(PHOTO_PATH)
def photo() -> Response:
    backdrop = visit().common.backdrop or abort(404)
    is_named = request.args.get("v") == backdrop.digest
    return Asset(backdrop.overlay.webp, ".webp").reply(for_good=is_named)
