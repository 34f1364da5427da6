"""`greatgame odds`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

from engine.importing.columns import GAME_TITLES
from geo.base.language import _, figure
from geo.camp import Camp
from geo.formulas import Formula, FormulaName
from geo.odds import Hunch, Odds, percent, weigh
from geo.readers import FileHome, read_homes
from web.cli._common import FILE, echo_json, json_option
from web.cli._files import check_apart, plan_in, warn
from web.cli._place import camp_option, formula_option, map_option

_PATIENCE_S = 0.3
_NAMED = 3
"""People to watch that are listed in words."""


@click.command("odds")
@click.argument("homes", type=FILE)
@formula_option
@camp_option
@click.option(
    "--tolerance",
    type=click.FloatRange(0.1, 10_000),
    default=15.0,
    show_default=True,
    metavar="M",
    help="How near a claim must be, in metres.",
)
@map_option
@json_option
def command(
    homes: Path,
    formula: FormulaName,
    plan: Path | None,
    tolerance: float,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find where to claim and whom to watch, from homes with a `chance` column."""
    camp = plan_in(plan)
    listed = read_homes(homes, camp, GAME_TITLES)
    warn(listed.warnings)
    if out:
        check_apart(out, homes, plan)
    hunches = [Hunch(home.point, home.chance) for home in listed.homes]
    with _progress_bar() as progress:
        odds = weigh(hunches, Formula(formula), camp, tolerance, progress)
    lines = list(_in_words(odds, listed.homes, tolerance))
    if out:
        out.write_text(_map(odds, listed.homes, camp, tolerance, lines), encoding="utf-8")
    if as_json:
        echo_json(_as_json(odds, listed.homes))
    else:
        click.echo("\n".join(lines))


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    """On a terminal, once the work has run long."""
    shown_from = monotonic() + _PATIENCE_S
    label = _("Working through the lists…")
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=True) as bar:

        def advance(done: float) -> None:
            bar.hidden = monotonic() < shown_from or not sys.stderr.isatty()
            bar.update(int(100 * done) - bar.pos)

        yield advance


def _as_json(odds: Odds, homes: Sequence[FileHome]) -> dict[str, object]:
    watch = [
        {
            "name": homes[lead.hunch].name,
            "expected": lead.expected,
            "if_playing": lead.if_playing,
            "if_not": lead.if_not,
        }
        for lead in odds.watch
    ]
    best = {"lat": odds.best.lat, "lon": odds.best.lon, "chance": odds.chance, "error": odds.error}
    return {
        "lists": odds.lists,
        "exact": odds.exact,
        "best": best,
        "ask_next": watch[0]["name"] if watch else None,
        "watch": watch,
    }


def _in_words(odds: Odds, homes: Sequence[FileHome], tolerance_m: float) -> Iterator[str]:
    yield _(
        "Claim {point}: the chance that the Place is within {metres} m is {chance}.",
        point=odds.best.as_text(),
        metres=figure(tolerance_m),
        chance=percent(odds.chance),
    )
    yield odds.method_in_words()
    if odds.watch:
        yield _("Watch next: {name}", name=homes[odds.watch[0].hunch].name)
    for lead in odds.watch[:_NAMED]:
        yield _(
            "{name}: {expected} on average once you know ({yes} if playing, {no} if not).",
            name=homes[lead.hunch].name,
            expected=percent(lead.expected),
            yes=percent(lead.if_playing),
            no=percent(lead.if_not),
        )


def _map(
    odds: Odds, homes: Sequence[FileHome], camp: Camp, tolerance_m: float, lines: Sequence[str]
) -> str:
    # Folium takes longer to import than the odds take to work out.
    from engine.views.map_feature import plan_features
    from engine.views.player.workbench import hunch_feature, odds_features
    from web.maps.standalone import standalone_map

    people = [
        hunch_feature(it.name, it.point, it.chance, percent(it.chance)) for it in homes if it.chance
    ]
    features = [*plan_features(camp), *people, *odds_features(odds, tolerance_m)]
    return standalone_map(features, _("Where the Place may be"), lines)
