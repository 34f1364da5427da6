"""A player's own pages."""

from contextlib import suppress
from dataclasses import replace

from flask import g, render_template

from engine.model.clauses import CLAUSES
from engine.model.evidence import question_label
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.rules.messages import MarkRead
from engine.storage.disk import StoreError
from engine.views.player.asking import asking
from engine.views.player.briefing import briefing_for
from engine.views.player.map import player_map
from engine.views.player.view import PlayerView, all_accused, inbox, received
from engine.views.public import building_names, camp_list
from engine.views.view import View
from geo.base.language import N_
from web.http.audience import PLAYERS, Pages
from web.http.visit import visit
from web.pages.shared.phone import is_covered
from web.ui.pieces import shell

pages = Pages("player", PLAYERS)


def is_caster(view: View) -> bool:
    return isinstance(view, PlayerView) and view.role == "caster"


pages.tab(10, "today", N_("Today"))
pages.tab(30, "hunt", N_("Hunt"), shown=is_caster)
pages.tab(60, "me", N_("Me"))


@pages.get("/today")
def today() -> str:
    moment, who = visit().moment, visit().viewer.id
    return render_template(
        "player/today.html",
        asking=asking(moment, who),
        briefing=briefing_for(moment, who),
        shell=shell(),
    )


@pages.get("/hunt")
def hunt() -> str:
    moment = visit().moment
    return render_template(
        "player/hunt.html",
        kinds=INGREDIENT_KIND_TITLES,
        question_label=question_label,
        buildings={name: name for name in building_names(moment)},
        features=player_map(moment, visit().viewer.id),
    )


@pages.get("/me")
def me() -> str:
    here = visit()
    return render_template("player/me.html", briefing=briefing_for(here.moment, here.viewer.id))


@pages.get("/briefing")
def briefing() -> str:
    here = visit()
    return render_template(
        "player/briefing.html",
        briefing=briefing_for(here.moment, here.viewer.id),
        camp=here.camp,
        kinds=INGREDIENT_KIND_TITLES,
    )


@pages.get("/home")
def home() -> str:
    return render_template(
        "player/home.html", features=player_map(visit().moment, visit().viewer.id)
    )


@pages.get("/claim")
def claim() -> str:
    return render_template(
        "player/claim.html", features=player_map(visit().moment, visit().viewer.id)
    )


@pages.get("/accuse")
def accuse() -> str:
    moment, who = visit().moment, visit().viewer.id
    return render_template(
        "player/accuse.html", people=camp_list(moment), accused=all_accused(moment, who)
    )


@pages.get("/letters")
def letters() -> str:
    here = visit()
    who = here.viewer.id
    shown = inbox(here.moment, who)
    if not (here.acting or is_covered()):
        # Reading must go on when the disk is full; the marks can wait.
        with suppress(StoreError):
            here.perform(MarkRead(received(here.moment, who)))
        # Drawn with its own marks, or they would be news to it and it would be fetched again.
        g.visit = replace(here, moment=here.moment.with_documents_of(here.game.look()))
    return render_template("player/letters.html", letters=shown)


@pages.get("/rules")
def rules() -> str:
    known = {clause: CLAUSES[clause] for clause in visit().as_player.clauses}
    return render_template("rules.html", clauses=known)
