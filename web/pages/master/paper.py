"""What masters print: cards, and sheets for players with no phone and nights with no power."""

from flask import abort, render_template, request

from engine.model.clauses import CLAUSES, FOR_INITIATES, OPEN
from engine.model.notebook import BELIEF_TITLES
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.viewers import REPRESENTATIVE, SPECTATOR, Viewer
from engine.views.identity import viewer_for
from engine.views.map_feature import plan_features
from engine.views.master.caches import caches
from engine.views.master.map import master_map
from engine.views.master.roster import derivation, roster
from engine.views.master.sheets import buildings_on_grid, named_by
from engine.views.master.signs import sign_days
from engine.views.master.story_pack import deal_progress
from engine.views.player.briefing import briefing_for
from engine.views.player.map import player_map
from engine.views.player.notebook import notebook_view
from engine.views.player.view import all_accused, player_view
from geo.base.language import N_, _
from geo.formulas.sheet import pairs
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.maps.grid import printed_grid, room_index
from web.pages.master.printed_links import fingerprints, printed_address, printed_qr

READERS = {
    "newcomer": N_("Rules for a newcomer"),
    "initiate": N_("Rules for the initiated"),
    "caster": N_("Rules for a caster"),
    "calculator": N_("Rules for a calculator"),
    "master": N_("Rules for a master"),
}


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


@pages.get("/envelopes")
def envelopes() -> str:
    """`who` is a player's id, or `players` for all the living. They come in order of name."""
    here = visit()
    moment, people = here.moment, roster(here.moment)
    players = {player.id: player.name for player in people.players}
    who = request.args.get("who", "players")
    chosen = [it.id for it in people.players if not it.is_gone] if who == "players" else [who]
    if not players.keys() >= set(chosen):
        abort(404)
    views = [player_view(moment, player) for player in chosen]
    props = {it.name for own in views if own.caster for it in own.caster.artifacts}
    return render_template(
        "paper/envelopes.html",
        players=players,
        who=who,
        envelopes=[
            (own, briefing_for(moment, player), here.game.links.of[player])
            for player, own in zip(chosen, views, strict=True)
        ],
        undealt=deal_progress(moment).is_lacking,
        props=sorted(props),
        camp=here.camp,
        kinds=INGREDIENT_KIND_TITLES,
        address=printed_address(),
        qr=printed_qr,
    )


@pages.get("/tags")
def tags() -> str:
    unfound = [it for it in caches(visit().moment) if not it.found_by]
    return render_template(
        "paper/tags.html", caches=unfound, address=printed_address(), qr=printed_qr
    )


@pages.get("/sheets")
def sheets() -> str:
    moment = visit().moment
    return render_template(
        "paper/sheets.html",
        players=roster(moment).players,
        readers=READERS,
        has_plan=bool(visit().camp.features),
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


@pages.get("/sheets/rules/<reader>")
def rules(reader: str) -> str:
    title = READERS.get(reader) or abort(404)
    moment = visit().moment
    initiates = OPEN + FOR_INITIATES + roster(moment).released
    known = {"newcomer": OPEN, "master": tuple(CLAUSES)}.get(reader, initiates)
    return render_template(
        "paper/rules.html",
        reader=reader,
        title=title,
        clauses={clause: CLAUSES[clause] for clause in known},
        formula=derivation(moment).formula,
    )


@pages.get("/sheets/masters")
def masters() -> str:
    here = visit()
    return render_template(
        "paper/masters.html",
        roster=roster(here.moment),
        derivation=derivation(here.moment),
        caches=caches(here.moment),
        signs=[it for it in sign_days(here.moment) if not it.is_over],
        on_grid=buildings_on_grid(here.moment),
        named=named_by(here.moment),
        max_deck=visit().common.constants.max_deck,
        kinds=INGREDIENT_KIND_TITLES,
        printed_grid=printed_grid(here.camp),
        features=master_map(here.moment),
    )
