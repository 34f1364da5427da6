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
    state, settings = visit().state, visit().as_master.settings
    if settings is None:
        return render_template("master/create.html")
    return render_template(
        "master/setup.html",
        done=roster.checklist(state),
        roster=roster.roster(state),
        formula=roster.derivation(state).formula,
        listed=len(camp_list(state)),
        settings=asdict(settings),
        own_clauses={clause: CLAUSES[clause] for clause in MASTERS_OWN},
    )


@pages.get("/people")
def people() -> str:
    return render_template("master/people.html", people=camp_list(visit().state))


@pages.get("/links")
def links() -> str:
    here = visit()
    return render_template(
        "master/links.html", roster=roster.roster(here.state), links=here.game.links.of
    )
