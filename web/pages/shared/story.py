"""The reveal: the story as a page, and as one file to keep."""

from typing import Any

from babel.dates import format_interval
from flask import Response, abort, render_template

from engine.views.map_feature import room_features
from engine.views.story import may_read, story
from geo.base.language import spoken
from web.http.audience import MASTERS, PLAYERS, Pages
from web.http.visit import visit
from web.ui.chart import deck_chart

pages = Pages("story", lambda v: PLAYERS(v) and may_read(visit().moment, visit().viewer))
masters_pages = Pages("masters_story", MASTERS, "/master")


@pages.get("/story")
def reveal() -> str:
    return render_template("story/page.html", **_book())


@masters_pages.get("/story")
def preview() -> str:
    return render_template("story/page.html", **_book())


@pages.get("/story/file")
@masters_pages.get("/story/file")
def file() -> Response:
    from web.maps.standalone import embedded_map  # slow to import

    book = _book()
    features, backdrop = book["story"].features, visit().common.backdrop
    photo, rooms = backdrop.overlay if backdrop else None, room_features(visit().camp)
    page = render_template("story/file.html", **embedded_map(features, photo, rooms), **book)
    name = f"story-{book['first_day']}.html"
    return Response(page, headers={"Content-Disposition": f"attachment; filename={name}"})


def _book() -> dict[str, Any]:
    here = visit()
    told = story(here.moment, here.viewer) or abort(404)
    zone, language = here.zone, spoken()
    first, last = (
        time.astimezone(zone).date()
        for time in (told.schedule.start, told.schedule.end - told.schedule.end.resolution)
    )
    return {
        "story": told,
        "reader": here.as_player.name if here.viewer.kind == "player" else None,
        "first_day": first,
        "dates": format_interval(first, last, "yMMMMd", locale=language),
        "chart": deck_chart(
            told.deck_history, here.common.constants, told.schedule, told.until, zone, language
        ),
    }
