"""Time travel: the masters' slider over the week."""

from datetime import UTC, datetime, timedelta
from typing import Any

from flask import abort, render_template, request

from engine.views.master.week import scene, week
from geo.base.language import spoken
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.page import map_data
from web.ui.chart import deck_chart

pages = Pages("week", MASTERS, "/master/week")

# A script's numbers hold microseconds exactly, and its dates do not.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


@pages.get("")
def travel() -> str:
    moment = visit().moment
    told = week(moment)
    schedule, zone = told.schedule, visit().zone
    return render_template(
        "story/week.html",
        scene=scene(moment, told.stops[-1]) if told.stops else None,
        chart=deck_chart(told.decks, visit().common.constants, schedule, told.now, zone, spoken()),
        times={
            "start": _ticks(schedule.start),
            "end": _ticks(schedule.end),
            "stops": [_ticks(stop) for stop in told.stops],
        },
    )


@pages.get("/scene")
def scene_at() -> dict[str, Any]:
    try:
        at = _EPOCH + int(request.args["at"]) * _TICK
        if at > visit().moment.now:
            abort(404)
    except (ValueError, OverflowError):
        abort(400)
    found = scene(visit().moment, at) or abort(404)
    return {
        "html": render_template("story/scene.html", scene=found),
        "marks": map_data(found.features),
    }


def _ticks(time: datetime) -> int:
    return (time - _EPOCH) // _TICK
