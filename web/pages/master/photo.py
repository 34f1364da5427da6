"""Uploading a photo of the plan, and placing it under the maps."""

import math

from flask import Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.journal.topics import MASTERS_TOPICS
from engine.model.backdrop import Backdrop
from engine.refusals import Refusal
from engine.rules.backdrop import PlacePhoto, RemovePhoto, UploadPhoto
from engine.views.master.backdrop import uploaded_photo
from engine.views.public import building_names
from geo.base.decimals import decimal
from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import NOWHERE
from geo.photo import (
    MAX_PHOTO_BYTES,
    MAX_PIXELS,
    Photo,
    Placement,
    by_length,
    by_two_points,
    read_page,
)
from geo.plane import Point
from geo.readers.cells.links import read_point
from geo.shapes import centre
from web.http.audience import MASTERS, Pages
from web.http.basis import sent_basis
from web.http.replies import json_reply
from web.http.visit import visit
from web.maps.page import known_centre

pages = Pages("photo", MASTERS, "/master/photo")


@pages.get("")
def show(problem: str = "") -> str:
    photo = uploaded_photo(visit().moment)
    return render_template(
        "plan/photo.html",
        photo=photo,
        version=visit().version("photo"),
        placed=visit().common.backdrop is not None,
        has_plan=bool(visit().camp.features),
        buildings=building_names(visit().moment),
        problem=problem,
        page=request.values.get("page", 1, type=int),
        pages_in_all=request.args.get("of", type=int),
        limits={"megabytes": MAX_PHOTO_BYTES // 10**6, "megapixels": MAX_PIXELS // 10**6},
    )


@pages.post("")
def upload() -> ResponseReturnValue:
    file, page = request.files.get("photo"), max(1, request.form.get("page", 1, type=int))
    try:
        photo, in_all = read_page(file.read(MAX_PHOTO_BYTES + 1) if file else b"", page)
    except InputError as error:
        return show(str(error)), 400
    visit().perform(UploadPhoto(photo), sent_basis().versions)
    if in_all > 1:
        return redirect(url_for("photo.show", page=page, of=in_all), 303)
    return redirect(url_for("photo.show"), 303)


@pages.get("/original.webp")
def original() -> Response:
    photo = uploaded_photo(visit().moment) or abort(404)
    return Response(photo.webp, mimetype="image/webp")


@pages.post("/place")
def place() -> Response:
    photo = uploaded_photo(visit().moment)
    if photo is None:
        raise Refusal("stale", _(MASTERS_TOPICS["photo"].changed))
    backdrop = Backdrop.of(photo, _placement(photo))
    visit().perform(PlacePhoto(backdrop), {"photo": sent_basis().versions.get("photo", "")})
    return json_reply({"ok": True})


@pages.post("/remove")
def remove() -> ResponseReturnValue:
    visit().perform(RemovePhoto(), sent_basis().versions)
    return redirect(url_for("photo.show"), 303)


def _placement(photo: Photo) -> Placement:
    untapped = _("Tap two points on the photo.")
    a, b = ((_number(f"{it}.x", untapped), _number(f"{it}.y", untapped)) for it in "ab")
    if request.form.get("way") == "points":
        return by_two_points(photo, (a, b), (_spot("a"), _spot("b")))
    length_m = _number("length_m", _("Give the distance between the points, in metres."))
    north_deg = _number("north_deg", _("Give the direction of north, in degrees."))
    return by_length(photo, (a, b), length_m, north_deg, known_centre() or NOWHERE)


def _number(field: str, problem: str) -> float:
    number = decimal(request.form.get(field, ""))
    if number is None or not math.isfinite(number):
        raise InputError(problem)
    return number


def _spot(pin: str) -> Point:
    """Coordinates, or the centre of a building that is on the plan already."""
    camp, text = visit().camp, request.form.get(f"{pin}.where", "")
    building = camp.building(text)
    point = centre(building.shape) if building else read_point(text)
    if not camp.is_near(point):
        raise InputError(_("“{text}” is far from the camp plan.", text=text[:100]))
    return point
