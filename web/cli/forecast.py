"""`greatgame forecast`."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from msgspec.structs import asdict

from engine.actions.field_types import read_time
from engine.advice.forecast import Forecast, Outlook, Scenario, forecast
from engine.advice.race import advise
from engine.advice.week_forecast import WeekForecast, WeekOutlook, forecast_week
from engine.clock import Clock
from engine.game import Game
from engine.journal.moment import Moment
from engine.model.place import place
from engine.refusals import Refusal
from engine.views.master.forecast import scenario
from engine.views.master.race import race_of
from geo.base.language import _
from web.cli._common import FILE, echo_json, json_option
from web.ui import forecast_labels as labels
from web.ui import week_forecast_labels as week_labels

_STEPS = 100
_T = TypeVar("_T")


@click.command("forecast")
@click.argument("game", type=FILE)
@click.option("--players", type=int, metavar="N", help="How many to expect, if more will join.")
@click.option("--now", metavar="TIME", help="As of this time, in the game's zone.")
@json_option
def command(game: Path, players: int | None, now: str | None, as_json: bool) -> None:
    """Say how the game is likely to go, and recommend a formula and charges. Changes nothing."""
    with Game.read(game, Clock(read_time(now)) if now else None) as opened:
        moment = opened.look()
    if moment.state.made_with is None:
        raise Refusal("too_early", _("The game has not been made yet."))
    asked = scenario(moment, players)
    if asked.daily_questions:
        _tell_of_week(_with_bar(forecast_week, asked), moment, as_json)
    else:
        _tell(_with_bar(forecast, asked), asked, as_json)


def _with_bar(work: Callable[[Scenario, Callable[[float], None]], _T], asked: Scenario) -> _T:
    with click.progressbar(length=_STEPS, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        return work(asked, lambda done: bar.update(int(done * _STEPS) - bar.pos))


def _tell_of_week(found: WeekForecast, moment: Moment, as_json: bool) -> None:
    is_frozen = bool(moment.state.frozen)
    needed = advise(race_of(moment)).counts if is_frozen and place(moment.state) else None
    if as_json:
        tolerance_m = moment.state.settings.tolerance_m
        told = {name: it and _week_as_json(it, tolerance_m) for name, it in asdict(found).items()}
        echo_json(told | ({"counts_needed": needed} if is_frozen else {}))
        if found.recommended.shortfall:
            click.echo(labels.no_setting(), err=True)
        return
    click.echo(week_labels.sentence(found.recommended))
    if found.resized:
        click.echo(week_labels.resizing(found.resized))
    if is_frozen and needed is None:
        click.echo(_("No number of counts is enough."))
    elif is_frozen:
        click.echo(_("Further counts that are needed: {n}.", n=needed))
    for outlook in week_labels.outlooks(found):
        in_force = f" ({_('in force')})" * (outlook == found.now)
        click.echo(f"\n{week_labels.setting(outlook)}{in_force}")
        for title, cells in week_labels.table(outlook):
            click.echo("".join(cell.rjust(6) for cell in cells) + f"  {title}")


def _week_as_json(outlook: WeekOutlook, tolerance_m: float) -> dict[str, object]:
    return {
        "formula": outlook.formula.name,
        "divisor": outlook.formula.divisor,
        "tolerance_m": tolerance_m,
        "charges": 0,
        "daily_questions": outlook.daily_questions,
        "rows": outlook.rows,
    }


def _tell(found: Forecast, asked: Scenario, as_json: bool) -> None:
    if as_json:
        echo_json({"now": _as_json(found.now), "recommended": _as_json(found.recommended)})
        if not found.meets_goal:
            click.echo(labels.no_setting(), err=True)
        return
    lines = [
        labels.basis(asked, found),
        labels.goal(),
        *_table(_("In force"), found.now),
        *_table(_("Recommended"), found.recommended),
        *[labels.no_setting()] * (not found.meets_goal),
    ]
    click.echo("\n".join(lines))


def _as_json(outlook: Outlook) -> dict[str, object]:
    return {
        "formula": outlook.formula.name,
        "divisor": outlook.formula.divisor,
        "tolerance_m": outlook.tolerance_m,
        "charges": outlook.charges,
        "rows": outlook.rows,
    }


def _table(title: str, outlook: Outlook) -> Iterator[str]:
    yield f"\n{title}: {labels.setting(outlook.formula, outlook.charges)}"
    heads = labels.columns()
    for row in (heads, *labels.cells(outlook)):
        yield "  ".join(cell.rjust(len(head)) for cell, head in zip(row, heads, strict=True))
    yield from labels.shortfalls(outlook)
