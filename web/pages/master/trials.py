"""The masters' experiments: formulas tried on their camp, and what if somebody moves."""

import msgspec
from flask import render_template, request

from engine.refusals import Refusal
from engine.rules.homes import ReportHome
from engine.views.master import puzzle
from engine.views.master.map import master_map
from geo.base.errors import InputError
from geo.base.language import _
from geo.formulas import TITLES, Formula
from geo.odds.trials import GAMES, HOMES_OFF_M
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.ui.forms import command_from

pages = Pages("trials", MASTERS, "/master")

_CLUTTER = ("construction", "trail", "tolerance", "killing", "dead")


@pages.get("/formulas")
def formulas() -> str:
    moment, settings = visit().moment, visit().as_master.settings
    assert settings
    people, chosen = puzzle.crowd(moment), settings.chosen_formula
    typed = {"players": people.usual_size} | msgspec.structs.asdict(chosen) | request.args.to_dict()
    tuning, tried, problem = chosen, {}, ""
    try:
        tuning = Formula(
            chosen.name, *(_number(typed[p]) for p in ("reach", "turn_deg", "divisor"))
        )
        if people.sizes:
            tried = puzzle.trials(moment, tuning, _one_of(people.sizes, typed["players"]))
    except InputError as error:
        problem = str(error)
    return render_template(
        "workbench/formulas.html",
        typed=typed,
        sizes=people.sizes,
        known=len(people.playing),
        chosen=chosen,
        tried={msgspec.structs.replace(tuning, name=name): it for name, it in tried.items()},
        problem=problem,
        titles=TITLES,
        games=GAMES,
        off_m=HOMES_OFF_M,
    )


@pages.get("/what-if")
def what_if() -> str:
    here = visit()
    event, change, problem = request.args.get("event", "moves"), None, ""
    home = command_from(ReportHome, request.args).get("home")
    name, commands = puzzle.supposed(here.moment, event, request.args.get("who", ""), home)
    try:
        if commands:
            change = puzzle.what_if(here.moment, here.preview(*commands), name)
    except Refusal as refusal:
        problem = refusal.message
    today = [feature for feature in master_map(here.moment) if feature.kind not in _CLUTTER]
    return render_template(
        "workbench/what_if.html",
        event=event,
        living={player: player for player in puzzle.living_names(here.moment)},
        change=change,
        problem=problem,
        features=[*today, *(puzzle.what_if_features(change) if change else ())],
    )


def _number(typed: object) -> float:
    try:
        return float(str(typed).replace(",", "."))
    except ValueError:
        raise InputError(_("“{text}” is not a number.", text=str(typed)[:20])) from None


def _one_of(sizes: range, typed: object) -> int:
    if (players := _number(typed)) not in sizes:
        raise InputError(
            _("The number of players must be from {low} to {high}.", low=sizes[0], high=sizes[-1])
        )
    return int(players)
