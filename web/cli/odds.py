"""`greatgame odds`."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

from engine.importing.columns import GAME_TITLES
from geo.base.errors import InputError
from geo.base.language import _, figure
from geo.base.names import normalise
from geo.camp import Camp
from geo.formulas import Formula, FormulaName
from geo.odds import Count, Hunch, Odds, percent, weigh
from geo.readers import FileHome, Source, read_homes
from geo.readers.records import with_hint
from geo.readers.shapes import building_name
from web.cli._common import FILE, echo_json, json_option
from web.cli._files import check_apart, encoding_option, plan_in, warn
from web.cli._place import (
    camp_encoding_option,
    camp_option,
    formula_option,
    map_option,
    outdoors_option,
)

_PATIENCE_S = 0.3
_NAMED = 3
"""People to watch that are listed in words."""


@click.command("odds")
@click.argument("homes", type=FILE)
@formula_option
@outdoors_option
@camp_option
@encoding_option
@camp_encoding_option
@click.option(
    "--tolerance",
    type=click.FloatRange(0.1, 10_000),
    default=15.0,
    show_default=True,
    metavar="M",
    help="How near a claim must be, in metres.",
)
@click.option("--players", type=click.IntRange(min=0), metavar="N", help="How many play in all.")
@click.option(
    "--count",
    "written_counts",
    multiple=True,
    metavar="BUILDING=K",
    help="How many players live in a building of the `home` column. Repeatable.",
)
@map_option
@json_option
def command(
    homes: Path,
    formula: FormulaName,
    outdoors: bool,
    plan: Path | None,
    encoding: str | None,
    camp_encoding: str | None,
    tolerance: float,
    players: int | None,
    written_counts: tuple[str, ...],
    out: Path | None,
    as_json: bool,
) -> None:
    """Find where to claim and whom to watch, from homes with a `chance` column."""
    camp = plan_in(plan, camp_encoding)
    listed = read_homes(Source.of(homes, encoding), camp, GAME_TITLES)
    warn(listed.warnings)
    if out:
        check_apart(out, homes, plan)
    buildings = _buildings(listed.homes, camp)
    counts = [] if players is None else [Count(None, players)]
    counts += [_read_count(text, buildings, camp) for text in written_counts]
    # Each building's count takes time to weigh, which a caller with no counts is spared.
    keys = buildings if counts else {}
    hunches = [
        Hunch(home.point, home.chance, keys.get(normalise(home.building or "")))
        for home in listed.homes
    ]
    with _progress_bar() as progress:
        odds = weigh(
            hunches, Formula(formula, outdoors=outdoors), camp, tolerance, progress, counts
        )
    lines = list(_in_words(odds, listed.homes, tolerance))
    if counts:
        lines += _question_in_words(odds)
    if out:
        out.write_text(_map(odds, listed.homes, camp, tolerance, lines), encoding="utf-8")
    if as_json:
        echo_json(_as_json(odds, listed.homes) | ({"questions": odds.questions} if counts else {}))
    else:
        click.echo("\n".join(lines))


def _buildings(homes: Sequence[FileHome], camp: Camp) -> dict[str, str]:
    """One spelling of each building's name, by its normal form."""
    names = [home.building for home in homes] + [it.name for it in camp.of_kind("building")]
    return {normalise(name): name for name in names if name}


def _read_count(text: str, buildings: dict[str, str], camp: Camp) -> Count:
    name, _equals, players = (part.strip() for part in text.rpartition("="))
    if not (name and re.fullmatch(r"[0-9]{1,9}", players)):
        raise InputError(
            _("“{text}” is not a count. Write BUILDING=K, where K is 0, 1, 2 and so on.", text=text)
        )
    if building := buildings.get(normalise(building_name(name, camp) or name)):
        return Count(building, int(players))
    cause = _("The file's home column has no building named “{name}”.", name=name)
    raise InputError(with_hint(cause, name, buildings.values()))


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
        "people": _chances_by_name(odds, homes),
    }


def _chances_by_name(odds: Odds, homes: Sequence[FileHome]) -> dict[str, float]:
    """A namesake is told apart by his row."""
    people: dict[str, float] = {}
    for home, chance in zip(homes, odds.chances, strict=True):
        people[f"{home.name} ({home.row})" if home.name in people else home.name] = chance
    return people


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


def _question_in_words(odds: Odds) -> Iterator[str]:
    for question in odds.questions[:1]:
        expected = percent(question.expected)
        if question.building is None:
            yield _("Ask next for the head count: {expected} on average.", expected=expected)
        else:
            yield _(
                "Ask next how many live in “{building}”: {expected} on average.",
                building=question.building,
                expected=expected,
            )


def _map(
    odds: Odds, homes: Sequence[FileHome], camp: Camp, tolerance_m: float, lines: Sequence[str]
) -> str:
    # Folium takes longer to import than the odds take to work out.
    from engine.views.map_feature import plan_features
    from engine.views.player.workbench import hunch_feature, odds_features
    from web.maps.standalone import standalone_map

    people = [
        hunch_feature(home.name, home.point, chance, percent(chance))
        for home, chance in zip(homes, odds.chances, strict=True)
        if chance
    ]
    features = [*plan_features(camp), *people, *odds_features(odds, tolerance_m)]
    return standalone_map(features, _("Where the Place may be"), lines)
