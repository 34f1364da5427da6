"""The masters' “Last night” tab, which opens on the part of the night that is due."""

from flask import abort

from engine.views.master.last_night import NightPart, due_part, due_part_of_rite
from engine.views.master.map import master_map
from engine.views.master.roster import roster
from engine.views.master.staging import cast, grail_history
from geo.base.language import N_
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.pages.master.rite_console import render_console

pages = Pages("last_night", MASTERS, "/master")

pages.tab(50, "due", N_("Last night"))

_TITLES: dict[NightPart, str] = {
    "final_game": N_("Final Game"),
    "gathering": N_("Gathering"),
    "duel": N_("Duel"),
    "wand": N_("Wand"),
    "morning": N_("Morning"),
}


@pages.get("/last-night")
def due() -> str:
    return _render(due_part(visit().moment))


@pages.get("/last-night/<part>")
def chosen(part: str) -> str:
    if part not in _TITLES:
        abort(404)
    return _render(part)


@pages.get("/final-game")
def final_game() -> str:
    return _render("final_game")


@pages.get("/rite")
def rite() -> str:
    return _render(due_part_of_rite(visit().moment))


def _render(part: NightPart) -> str:
    moment, more = visit().moment, dict[str, object]()
    if part == "final_game":
        more = {
            "roster": roster(moment),
            "cast": cast(moment),
            "history": grail_history(moment),
            "whole_map": master_map(moment),
        }
    template = f"last_night/{part}.html"
    return render_console(template, parts=_TITLES, part=part, due=due_part(moment), **more)
