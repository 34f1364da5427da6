"""How close each pair is to the Place, and whether the Rite is heading for cancellation."""

from flask import current_app, render_template
from flask.blueprints import BlueprintSetupState

from engine.views.master import standings as watching
from engine.views.master.forecast import usual_charges
from geo.odds import percent
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.pages.master.best_spots import BestSpots

pages = Pages("standings", MASTERS, "/master")


@pages.record_once
def _equip(setup: BlueprintSetupState) -> None:
    setup.app.extensions["best_spots"] = BestSpots()


@pages.get("/standings")
def standings() -> str:
    moment = visit().moment
    pairs = watching.standings(moment)
    questions = {it.pair: it.question for it in pairs if it.question}
    best_spots: BestSpots = current_app.extensions["best_spots"]
    spots = best_spots.ask(questions)
    return render_template(
        "workbench/standings.html",
        pairs=pairs,
        spots=spots,
        pending=len(spots) < len(questions),
        prospect=watching.prospect(moment, spots),
        charges=usual_charges(moment),
        percent=percent,
    )
