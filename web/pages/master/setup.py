"""Setting a game up: its questions, the checklist and the links."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from engine.model.clauses import CLAUSES, MASTERS_OWN
from engine.rules.setup import PHONE_HOURS_TITLES, CreateGame, timezones
from engine.views.master import roster
from engine.views.public import camp_list
from geo.base.language import N_
from web.http.audience import MASTERS, MASTERS_FROM_THE_START, Pages
from web.http.visit import visit
from web.pages.shared.commands import answer
from web.ui.new_game import RECOMMENDED, USUAL_QUIET_HOURS, creation

first_pages = Pages("start", MASTERS_FROM_THE_START, "/master")
pages = Pages("setup", MASTERS, "/master")

first_pages.tab(90, "checklist", N_("Set-up"))


@first_pages.get("/setup")
def checklist() -> str:
    moment, settings = visit().moment, visit().as_master.settings
    if settings is None:
        return render_template(
            "master/create.html",
            recommended=RECOMMENDED,
            quiet_hours=USUAL_QUIET_HOURS,
            phone_hours=PHONE_HOURS_TITLES,
            zones=timezones().values(),
        )
    return render_template(
        "master/setup.html",
        done=roster.checklist(moment),
        roster=roster.roster(moment),
        formula=roster.derivation(moment).formula,
        listed=len(camp_list(moment)),
        settings=asdict(settings),
        buildings=len(visit().camp.of_kind("building")),
        phone_hours=PHONE_HOURS_TITLES,
        own_clauses={clause: CLAUSES[clause] for clause in MASTERS_OWN},
    )


@first_pages.post("/setup")
def create() -> ResponseReturnValue:
    return answer(CreateGame, creation(request.form))


@pages.get("/links")
def links() -> str:
    here = visit()
    return render_template(
        "master/links.html", roster=roster.roster(here.moment), links=here.game.links.of
    )
