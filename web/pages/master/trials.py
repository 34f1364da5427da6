"""The masters' experiments: formulas tried on their camp, and what if somebody moves."""

from itertools import count

import msgspec
from flask import render_template, request

from engine.journal.entry import Command
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.homes import ReportHome
from engine.views.master import puzzle
from engine.views.master.map import master_map
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import natural_order
from geo.formulas import TITLES, Formula
from geo.odds.trials import GAMES, HOMES_OFF_M
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.ui.forms import command_from

pages = Pages("trials", MASTERS, "/master")

_CLUTTER = ("construction", "trail", "tolerance", "killing", "dead")


@pages.get("/formulas")
def formulas() -> str:
    state = visit().state
    people, chosen = puzzle.crowd(state), state.settings.chosen_formula
    typed = {"players": people.usual_size} | msgspec.structs.asdict(chosen) | request.args.to_dict()
    tuning, tried, problem = chosen, {}, ""
    try:
        tuning = Formula(
            chosen.name, *(_number(typed[p]) for p in ("reach", "turn_deg", "divisor"))
        )
        if people.sizes:
            tried = puzzle.trials(state, tuning, _one_of(people.sizes, typed["players"]))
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
    name = _unused_name(here.state) if event == "joins" else request.args.get("who", "")
    try:
        if commands := _supposed(here.state, event, name):
            change = puzzle.what_if(here.state, here.preview(*commands).state, name)
    except Refusal as refusal:
        problem = refusal.message
    living = (here.state.names[player.id] for player in here.state.living)
    today = [feature for feature in master_map(here.moment) if feature.kind not in _CLUTTER]
    return render_template(
        "workbench/what_if.html",
        event=event,
        living={player: player for player in sorted(living, key=natural_order)},
        change=change,
        problem=problem,
        features=[*today, *(puzzle.what_if_features(change) if change else ())],
    )


def _supposed(state: State, event: str, name: str) -> list[Command]:
    """The commands that would make it so; none until enough has been said."""
    move = command_from(ReportHome, request.args).get("home")
    if not (name and state.pairs and (move or event == "dies")):
        return []
    if event == "dies":
        return [{"do": "sentence", "name": name, "reason": "?"}]
    pair = next(iter(state.pairs.values())).name
    joining = [{"do": "add_double", "pair": pair, "name": name, "role": "caster"}]
    return [*(joining if event == "joins" else ()), {"do": "report_home", "as": name, "home": move}]


def _unused_name(state: State) -> str:
    return next(name for name in map(str, count()) if not state.named(name))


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
