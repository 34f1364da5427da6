"""The way to the Rite, for players and for masters."""

from datetime import datetime, timedelta

from flask import Response, abort, render_template

from engine.views.master.last_night import building_to_gather_in
from engine.views.public import building_names
from engine.views.way import Destination, destination, way_map
from geo.base.language import _
from geo.gpx import write_gpx
from geo.way import HEADINGS
from web.http.audience import Pages, of_kind
from web.http.visit import visit
from web.maps.sketch import Sketch, sketch

pages = Pages("way", of_kind("player", "master"))


@pages.app_template_global()
def own_destination() -> Destination | None:
    return destination(visit().moment, visit().viewer)


@pages.app_template_global()
def way_sketch(led: Destination) -> Sketch:
    return sketch(led, visit().camp)


@pages.app_template_global()
def usual_hour() -> datetime | None:
    """To offer for the call: two hours before the end, within what is left of the Rite's hours."""
    deadlines = visit().as_master.deadlines
    if deadlines is None:
        return None
    now = visit().moment.now.replace(second=0, microsecond=0)
    soon = now + timedelta(minutes=15 + -now.minute % 5)
    return max(deadlines.end - timedelta(hours=2), deadlines.rite, soon)


@pages.app_template_global()
def gathering_choices() -> list[str]:
    return building_names(visit().moment)


@pages.app_template_global()
def usual_building() -> str | None:
    return building_to_gather_in(visit().moment)


@pages.get("/way")
def walk() -> str:
    led = own_destination()
    features = way_map(visit().moment, led) if led else []
    headings = [_(heading) for heading in HEADINGS.values()]
    return render_template("way/walk.html", led=led, features=features, headings=headings)


@pages.get("/way.gpx")
def gpx() -> Response:
    """It stays on the phone, so nothing in it speaks of the Game."""
    led = own_destination()
    if led is None or not led.has_coordinates:
        abort(404)
    start = [(led.way.landmark, led.way.start)] if led.way else []
    return Response(
        write_gpx([*start, ("X", led.point)]),
        mimetype="application/gpx+xml",
        headers={"Content-Disposition": "attachment; filename=walk.gpx"},
    )
