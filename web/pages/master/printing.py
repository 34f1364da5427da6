"""The print pack: all the paper that a game needs, or any part of it again."""

from typing import Any, NamedTuple

from flask import abort, render_template, request

from engine.model.settings import Settings
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.storage.links import Link
from engine.viewers import Id
from engine.views.master.caches import caches
from engine.views.master.map import master_map
from engine.views.master.roster import derivation, roster
from engine.views.master.sheets import buildings_on_grid, named_by
from engine.views.master.signs import sign_days
from engine.views.master.story_pack import deal_progress
from engine.views.player.briefing import Briefing, briefing_for
from engine.views.player.slips import SlipKey, slip_key
from engine.views.player.view import PlayerView, player_view
from engine.views.player.worksheet import Worksheet, worksheet
from geo.base.language import N_
from geo.camp import CLEAR_OF_WALLS_M
from geo.formulas.pencil import MOST_PLAYERS
from geo.formulas.sheet import pairs
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.grid import printed_grid
from web.maps.squared import squared_map
from web.pages.master.printed_links import printed_address, printed_qr

PARTS = {
    "director": N_("For the camp's director"),
    "masters": N_("The masters' sheet"),
    "tags": N_("Tags for caches"),
    "envelopes": N_("Envelopes"),
    "tinted": N_("Envelopes with tinted backs, for two-sided printing"),
    "slips": N_("Slips"),
    "worksheets": N_("Worksheets"),
}
_PERSONAL = {"envelopes", "tinted", "slips", "worksheets"}

pages = Pages("printing", MASTERS, "/master")


class OwnPaper(NamedTuple):
    """What goes into one player's hands, drawn from his view alone. None is not printed."""

    own: PlayerView
    link: Link
    briefing: Briefing | None
    slip_key: SlipKey | None
    worksheet: Worksheet | None


@pages.app_template_global()
def parts_that_suit(settings: Settings) -> list[str]:
    is_locked_up = settings.phone_hours != "always"
    by_pencil = settings.phone_hours == "never" or settings.calculator_aids == "none"
    wanted = {"tinted": False, "slips": is_locked_up, "worksheets": is_locked_up and by_pencil}
    return [part for part in PARTS if wanted.get(part, True)]


@pages.get("/print")
def pack() -> str:
    """`only` is one of the `PARTS`, and `who` a player's id. Players come in order of name."""
    here = visit()
    people, settings = roster(here.moment), here.as_master.settings or abort(404)
    players = {it.id: it.name for it in people.players}
    who, only = request.args.get("who", ""), request.args.get("only", "")
    if who not in ("", *players) or only not in ("", *PARTS):
        abort(404)
    parts = (
        [only] if only else [it for it in parts_that_suit(settings) if it in _PERSONAL or not who]
    )
    chosen = [who] if who else [it.id for it in people.players if not it.is_gone]
    is_personal = not _PERSONAL.isdisjoint(parts)
    return render_template(
        "paper/pack.html",
        titles=PARTS,
        parts=parts,
        only=only,
        players=players,
        who=who,
        papers=[_own_paper(it, parts) for it in chosen if is_personal],
        is_personal=is_personal,
        undealt=deal_progress(here.moment).is_lacking,
        roster=people,
        caches=caches(here.moment),
        camp=here.camp,
        kinds=INGREDIENT_KIND_TITLES,
        address=printed_address(),
        qr=printed_qr,
        squared=squared_map(here.camp) if "worksheets" in parts else None,
        lines=MOST_PLAYERS,
        clear_m=CLEAR_OF_WALLS_M,
        **(_for_masters_sheet() if "masters" in parts else {}),
    )


def _own_paper(who: Id, parts: list[str]) -> OwnPaper:
    moment = visit().moment
    own = player_view(moment, who)
    return OwnPaper(
        own,
        visit().game.links.of[who],
        briefing_for(moment, who) if {"envelopes", "tinted"} & set(parts) else None,
        slip_key(moment, who, own) if "slips" in parts else None,
        worksheet(moment, own) if "worksheets" in parts else None,
    )


def _for_masters_sheet() -> dict[str, Any]:
    here = visit()
    return {
        "derivation": derivation(here.moment),
        "signs": [it for it in sign_days(here.moment) if not it.is_over],
        "on_grid": buildings_on_grid(here.moment),
        "named": named_by(here.moment),
        "max_deck": here.common.constants.max_deck,
        "printed_grid": printed_grid(here.camp),
        "features": master_map(here.moment),
        "pairs": pairs,
    }
