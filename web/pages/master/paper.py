"""What masters print besides the pack: cards, the camp's map, and a page for one player."""

from flask import abort, render_template, request

from engine.model.clauses import CLAUSES
from engine.model.notebook import BELIEF_TITLES
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.viewers import REPRESENTATIVE, SPECTATOR, Viewer
from engine.views.identity import viewer_for
from engine.views.map_feature import plan_features
from engine.views.master.roster import roster
from engine.views.player.map import player_map
from engine.views.player.notebook import notebook_view
from engine.views.player.view import all_accused, player_view
from geo.base.language import _
from geo.formulas.sheet import pairs
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.grid import printed_grid, room_index
from web.pages.master.printed_links import fingerprints, printed_address, printed_qr

pages = Pages("paper", MASTERS, "/master")
pages.context_processor(lambda: {"pairs": pairs})
pages.add_app_template_global(fingerprints)


@pages.get("/cards")
def cards() -> str:
    """`who` is a holder's id, `players` or `masters`; `address` is where the links lead."""
    here = visit()
    people = roster(here.moment)
    players = {player.id: player.name for player in people.players}
    guests = {
        REPRESENTATIVE.id: _("The masters' representative"),
        SPECTATOR.id: _("The spectators' screen"),
    }
    holders = players | people.masters | guests
    choices = {"players": list(players), "masters": list(people.masters)}
    who = request.args.get("who", "players")
    chosen = choices.get(who, [who])
    if not holders.keys() >= set(chosen):
        abort(404)
    return render_template(
        "paper/cards.html",
        holders=holders,
        who=who,
        cards=[(holders[holder], here.game.links.of[holder]) for holder in chosen],
        for_masters=not people.masters.keys().isdisjoint(chosen),
        address=printed_address(),
        qr=printed_qr,
    )


@pages.get("/sheets/players/<who>")
def player(who: str) -> str:
    here = visit()
    if viewer_for(here.moment, who) != Viewer("player", who):
        abort(404)
    return render_template(
        "paper/player.html",
        own=player_view(here.moment, who),
        camp=here.camp,
        accused=all_accused(here.moment, who),
        suspects=[it for it in notebook_view(here.moment, who).people if it.chance or it.note],
        clauses=CLAUSES,
        beliefs=BELIEF_TITLES,
        kinds=INGREDIENT_KIND_TITLES,
        printed_grid=printed_grid(here.camp),
        features=player_map(here.moment, who),
    )


@pages.get("/sheets/map")
def camp_map() -> str:
    camp = visit().camp
    grid = printed_grid(camp) or abort(404)
    return render_template(
        "paper/map.html", printed_grid=grid, rooms=room_index(camp), features=plan_features(camp)
    )
