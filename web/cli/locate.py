"""`greatgame locate`."""

from pathlib import Path

import click

from engine.importing.columns import GAME_TITLES
from geo.base.language import _
from geo.formulas import Formula, FormulaName
from geo.place import Located, locate
from geo.readers import FileHome, Source, read_homes
from geo.working import explain
from web.cli._common import FILE, echo_json, json_option
from web.cli._files import check_apart, encoding_option, plan_in, warn
from web.cli._place import (
    camp_encoding_option,
    camp_option,
    formula_option,
    map_option,
    outdoors_option,
)


@click.command("locate")
@click.argument("homes", type=FILE)
@formula_option
@outdoors_option
@camp_option
@encoding_option
@camp_encoding_option
@map_option
@json_option
def command(
    homes: Path,
    formula: FormulaName,
    outdoors: bool,
    plan: Path | None,
    encoding: str | None,
    camp_encoding: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Work out the Place for a file of homes: a table or a map."""
    camp = plan_in(plan, camp_encoding)
    listed = read_homes(Source.of(homes, encoding), camp, GAME_TITLES)
    warn(listed.warnings)
    if any(home.chance < 1 for home in listed.homes):
        warn([_("Every home counts here, whatever its chance. For chances, use `greatgame odds`.")])
    found = locate([home.point for home in listed.homes], Formula(formula, outdoors=outdoors), camp)
    if out:
        check_apart(out, homes, plan)
        out.write_text(_map(listed.homes, found), encoding="utf-8")
    if as_json:
        spots = [{"name": h.name, "lat": h.point.lat, "lon": h.point.lon} for h in listed.homes]
        echo_json({"players": len(spots), "place": found.place, "homes": spots})
        return
    click.echo(_headline(found))
    for number, step in enumerate(explain(found).steps, start=1):
        click.echo(f"{number}. {step}")


def _headline(found: Located) -> str:
    return _("The Place: {point}", point=found.place.as_text())


def _map(homes: tuple[FileHome, ...], found: Located) -> str:
    from engine.views.map_feature import MapFeature, place_features, plan_features
    from web.maps.standalone import standalone_map  # slow to import

    features = [
        *plan_features(found.camp),
        *(MapFeature("home", home.shape, home.name) for home in homes),
    ]
    return standalone_map(
        [*features, *place_features(found)], _headline(found), explain(found).steps
    )
