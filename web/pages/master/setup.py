"""Setting a game up: the checklist, the camp's list and the links."""

from flask import render_template
from msgspec.structs import asdict

from engine.model.clauses import CLAUSES, MASTERS_OWN
from engine.views.master import roster
from engine.views.public import camp_list
from geo.base.language import N_
from web.http.audience import MASTERS, MASTERS_FROM_THE_START, Pages
from web.http.visit import visit

first_pages = Pages("start", MASTERS_FROM_THE_START, "/master")
pages = Pages("setup", MASTERS, "/master")

first_pages.tab(90, "checklist", N_("Set-up"))


@first_pages.get("/setup")
def checklist() -> str:
    moment, settings = visit().moment, visit().as_master.settings
    if settings is None:
        return render_template("master/create.html")
    return render_template(
        "master/setup.html",
        done=roster.checklist(moment),
        roster=roster.roster(moment),
        formula=roster.derivation(moment).formula,
        listed=len(camp_list(moment)),
        settings=asdict(settings),
        own_clauses={clause: CLAUSES[clause] for clause in MASTERS_OWN},
    )


@pages.get("/links")
def links() -> str:
    here = visit()
    return render_template(
        "master/links.html", roster=roster.roster(here.moment), links=here.game.links.of
    )
