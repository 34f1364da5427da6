"""The forecast: how the game is likely to go, and the formula and charges that would serve it."""

from contextlib import suppress

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from engine.rules.rituals import EquipCasters
from engine.rules.setup import SetFormula
from engine.views.master import forecast as forecasting
from geo.base.errors import InputError
from geo.base.language import _
from web.http.audience import MASTERS, Pages
from web.http.replies import json_reply, wants_json
from web.http.services import services
from web.http.visit import visit
from web.ui import forecast_labels
from web.ui.forms import command_from

pages = Pages("forecast", MASTERS, "/master")


def recommended_charges_if_known() -> int | None:
    """From the latest forecast, if it was made for the camp as it is."""
    run = services().forecasts.latest
    with suppress(InputError):
        if (
            run
            and run.result
            and forecasting.is_same_camp(run.scenario, forecasting.scenario(visit().moment))
        ):
            return run.result.recommended.charges
    return None


@pages.get("/formulas")
def formulas() -> str:
    moment, settings, run = visit().moment, visit().as_master.settings, services().forecasts.latest
    assert settings
    today, problem = None, ""
    try:
        today = forecasting.scenario(moment)
    except InputError as error:
        problem = str(error)
    # Read once, since the run may end while the page is drawn.
    running = bool(run and run.is_running)
    return render_template(
        "workbench/formulas.html",
        today=today,
        sizes=forecasting.sizes(today) if today else None,
        problem=problem,
        run=run,
        running=running,
        result=run.result if run and not running else None,
        outdated=bool(run and not (today and forecasting.is_same_camp(run.scenario, today))),
        is_in_force=lambda outlook: today and forecasting.is_in_force(outlook, today),
        charges=forecasting.usual_charges(moment),
        uneven=forecasting.are_charges_uneven(moment),
        settings=asdict(settings),
        labels=forecast_labels,
    )


@pages.post("/formulas")
def start() -> ResponseReturnValue:
    typed = request.form.get("players", "").strip()
    try:
        players = int(typed) if typed else None
    except ValueError:
        raise InputError(_("“{text}” is not a number.", text=typed[:20])) from None
    services().forecasts.start(forecasting.scenario(visit().moment, players))
    return _done()


@pages.post("/formulas/apply")
def apply() -> ResponseReturnValue:
    """Put a formula and its charges in force: both, or neither."""
    formula, charges = (command_from(it, request.form) for it in (SetFormula, EquipCasters))
    # The form's id and versions belong to the first command, which changes those versions.
    charges.pop("based_on", None)
    if "id" in charges:
        charges["id"] += "-charges"
    visit().submit_form(formula, charges)
    return _done()


def _done() -> ResponseReturnValue:
    return json_reply({"ok": True}) if wants_json() else redirect(url_for(".formulas"), 303)
