"""How close each pair is to the Place, and whether the Rite is heading for cancellation."""

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.views.master import standings as watching
from engine.views.master.forecast import usual_charges
from geo.odds import percent
from web.http.audience import MASTERS, Pages
from web.http.replies import etag_of, json_reply
from web.http.services import services
from web.http.visit import visit

pages = Pages("standings", MASTERS, "/master")


@pages.get("/standings")
def standings() -> ResponseReturnValue:
    moment, settings = visit().moment, visit().as_master.settings
    if settings and settings.is_daily:
        return redirect(url_for("console.live_map", _anchor="race"))
    pairs = watching.standings(moment)
    questions = {it.pair: it.question for it in pairs if it.question}
    spots = services().best_spots.ask(questions)
    return render_template(
        "workbench/standings.html",
        pairs=pairs,
        spots=spots,
        pending=len(spots) < len(questions),
        prospect=watching.prospect(moment, spots),
        charges=usual_charges(moment),
        percent=percent,
        seen=etag_of(watching.notebook_revisions(moment)),
    )


@pages.get("/standings/status")
def status() -> Response:
    """Whether the notebooks are still as `seen`. They are not in the view that pages follow."""
    now = etag_of(watching.notebook_revisions(visit().moment))
    return json_reply({"pending": request.args.get("seen") == now})
