"""The forecast: how the game is likely to go, and the formula and charges that would serve it."""

from contextlib import suppress
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict, replace

from engine.actions.base import Action
from engine.advice.forecast import Forecast
from engine.advice.week_forecast import WeekForecast
from engine.rules.dealing import DealStory
from engine.rules.rituals import EquipCasters
from engine.rules.setup import ChangeSettings, SetFormula
from engine.views.master import forecast as forecasting
from geo.base.errors import InputError
from geo.base.language import _
from web.http.audience import MASTERS, Pages
from web.http.replies import json_reply, wants_json
from web.http.services import services
from web.http.visit import visit
from web.jobs.forecast_runs import ForecastRun
from web.ui import forecast_labels, week_forecast_labels
from web.ui.forms import command_from

pages = Pages("forecast", MASTERS, "/master")


def recommended_charges_if_known() -> int | None:
    """From the latest forecast, if it was made for the camp as it is."""
    run = services().forecasts.latest
    with suppress(InputError):
        if (
            run
            and isinstance(run.result, Forecast)
            and forecasting.is_same_camp(run.scenario, forecasting.scenario(visit().moment))
        ):
            return run.result.recommended.charges
    return None


@pages.app_template_global()
def week_forecast() -> dict[str, Any]:
    """For the checklist of a daily week. It takes seconds, so it is made without being asked."""
    moment, runs = visit().moment, services().forecasts
    shown: dict[str, Any] = dict.fromkeys(["problem", "is_running", "found", "for_the_deal"])
    shown["labels"] = week_forecast_labels
    try:
        today = forecasting.week_scenario(moment)
    except InputError as error:
        return shown | {"problem": str(error)}
    run = runs.latest
    if run and isinstance(known := run.result, WeekForecast):
        best = known.recommended
        # Applying the recommendation does not outdate it.
        if today == replace(run.scenario, formula=best.formula):
            run = ForecastRun(today, result=replace(known, now=best))
    if not (run and run.scenario == today):
        runs.start(today)
        run = runs.latest
    assert run
    if run.scenario != today or run.is_running:
        return shown | {"is_running": True}
    if not isinstance(found := run.result, WeekForecast):
        return shown | {"problem": _("The forecast broke off. The deal will make its own.")}
    if resized := found.resized:
        formula, questions = resized.formula, resized.daily_questions
        fields = {"formula": formula.name, "divisor": formula.divisor, "daily_questions": questions}
        shown |= {"resizing": fields, "for_the_deal": forecasting.may_resize_unasked(moment)}
    return shown | {"found": found}


@pages.get("/formulas")
def formulas() -> ResponseReturnValue:
    moment, settings, run = visit().moment, visit().as_master.settings, services().forecasts.latest
    assert settings
    if settings.is_daily:
        return redirect(url_for("start.checklist", _anchor="step-formula"))
    if run and run.scenario.daily_questions:
        run = None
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
    return _submit_all(SetFormula, EquipCasters)


@pages.post("/formulas/resize")
def resize() -> ResponseReturnValue:
    """Put a number of daily questions in force with its formula and, with `deal`, deal too."""
    return _submit_all(SetFormula, ChangeSettings, *[DealStory] * ("deal" in request.args))


def _submit_all(*actions: type[Action]) -> ResponseReturnValue:
    commands = [command_from(it, request.form) for it in actions]
    # The form's id and versions belong to the first command, which changes those versions.
    for command in commands[1:]:
        command.pop("based_on", None)
        if "id" in command:
            command["id"] += f"-{command['do']}"
    visit().submit_form(*commands)
    return _done()


def _done() -> ResponseReturnValue:
    return json_reply({"ok": True}) if wants_json() else redirect(url_for(".formulas"), 303)
