"""What masters print for the hours when phones are locked up: worksheets and slips."""

from flask import abort, render_template, request

from engine.views.master.roster import roster
from engine.views.master.signs import sign_days
from engine.views.player.slips import slip_key, strips
from engine.views.player.view import player_view
from engine.views.player.worksheet import worksheet
from geo.camp import CLEAR_OF_WALLS_M
from geo.formulas.pencil import MOST_PLAYERS
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.squared import squared_map

pages = Pages("pencil", MASTERS, "/master/sheets")


@pages.get("/inserts")
def inserts() -> str:
    """`who` is a player's id, or `players` for all the living; `only` is `worksheet` or `slips`."""
    here = visit()
    people, who = roster(here.moment).players, request.args.get("who", "players")
    chosen = [it for it in people if (not it.is_gone if who == "players" else it.id == who)]
    only = request.args.get("only", "")
    if (who != "players" and not chosen) or only not in ("", "worksheet", "slips"):
        abort(404)
    views = [(it, player_view(here.moment, it.id)) for it in chosen]
    return render_template(
        "paper/inserts.html",
        players={it.id: it.name for it in people},
        who=who,
        only=only,
        inserts=[
            (it, worksheet(here.moment, own), slip_key(here.moment, it.id, own))
            for it, own in views
        ],
        camp=here.camp,
        squared=squared_map(here.camp),
        lines=MOST_PLAYERS,
        clear_m=CLEAR_OF_WALLS_M,
    )


@pages.get("/slips")
def spare_slips() -> str:
    return render_template("paper/spare_slips.html")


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
