"""`greatgame forecast`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from engine.advice.forecast import Outlook, forecast
from engine.game import Game
from engine.refusals import Refusal
from engine.views.master.forecast import scenario
from geo.base.language import _
from web.cli._common import FILE, echo_json, json_option
from web.ui import forecast_labels as labels

_STEPS = 100


@click.command("forecast")
@click.argument("game", type=FILE)
@click.option("--players", type=int, metavar="N", help="How many to expect, if more will join.")
@json_option
def command(game: Path, players: int | None, as_json: bool) -> None:
    """Say how the game is likely to go, and recommend a formula and charges. Changes nothing."""
    with Game.read(game) as opened:
        moment = opened.look()
    if moment.state.made_with is None:
        raise Refusal("too_early", _("The game has not been made yet."))
    asked = scenario(moment, players)
    with click.progressbar(length=_STEPS, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        found = forecast(asked, lambda done: bar.update(int(done * _STEPS) - bar.pos))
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
