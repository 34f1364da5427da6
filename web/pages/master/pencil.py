"""What masters print for the hours when phones are locked up: the answers to slips."""

from flask import abort, render_template, request

from engine.views.master.signs import sign_days
from engine.views.player.slips import strips
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("pencil", MASTERS, "/master/sheets")


@pages.get("/answers", endpoint="strips")
def answers() -> str:
    """`day` is the date that was asked on: today, unless it is given."""
    moment, chosen = visit().moment, request.args.get("day")
    days = [it.day for it in sign_days(moment) if it.has_come]
    day = next((it for it in reversed(days) if chosen in (None, it.isoformat())), None)
    if chosen and day is None:
        abort(404)
    return render_template(
        "paper/strips.html", days=days, day=day, strips=strips(moment, day) if day else []
    )
