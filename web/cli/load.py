"""`greatgame load`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from engine.actions.field_types import read_time
from engine.clock import RunningClock, WallClock
from engine.game import Game
from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.importing.comparison import CHANGE_TITLES
from engine.importing.draft import Draft, Subject
from engine.importing.subjects import SUBJECT_TITLES, draft_of
from engine.model.labels import few_names
from engine.viewers import MASTER
from geo.base.language import _
from geo.base.names import tidy
from geo.camp import FeatureKind
from geo.readers import Source
from geo.readers.plans import with_kinds
from web.cli._common import FILE
from web.cli._files import encoding_option, warn
from web.cli._table_flags import TableFlags, how_read


@click.command("load")
@click.argument("game", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("file", type=FILE)
@click.option(
    "--as",
    "subject",
    type=click.Choice(SUBJECT_TITLES),
    help="What the file holds, if its columns do not tell.",
)
@click.option(
    "--boundary", multiple=True, metavar="NAME", help="The plan's shape that is the boundary."
)
@click.option(
    "--forbidden", multiple=True, metavar="NAME", help="A shape where the Place cannot be."
)
@click.option(
    "--rooms", is_flag=True, help="Lay out the rooms that a list names and the plan lacks."
)
@click.option(
    "--sync",
    is_flag=True,
    help="Also apply a list's likely respellings, and remove those whom it lacks.",
)
@click.option(
    "--new",
    multiple=True,
    metavar="NAME",
    help="A name that is somebody new, though it is like another.",
)
@click.option(
    "--same",
    multiple=True,
    metavar="ROW=NAME",
    help="A name in the file, and the person of the game who is meant by it.",
)
@click.option(
    "--move-homes", is_flag=True, help="Move the reported homes of players whom a list moves."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="TITLE=WHAT",
    help="What a column holds, such as B=home or Parent=skip.",
)
@click.option(
    "--row",
    "rows",
    multiple=True,
    metavar="N=WHAT",
    help="What a row or a range is: header, heading, person or skip.",
)
@click.option("--sheet", "sheets", multiple=True, metavar="TITLE=WHAT", help="Either read or skip.")
@click.option(
    "--house",
    "houses",
    multiple=True,
    metavar="TEXT=BUILDING",
    help="The building that an unknown house is, or skip for no house.",
)
@click.option(
    "--fill-down", is_flag=True, help="An empty house, room or squad is the same as above."
)
@click.option(
    "--forget", is_flag=True, help="Forget the choices made when the list was last loaded."
)
@encoding_option
@click.option("--grid", is_flag=True, help="Say what each column and row was taken for.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--now", metavar="TIME", help="Record it at this time, not by the computer's clock.")
def command(
    game: Path,
    file: Path,
    subject: Subject | None,
    boundary: tuple[str, ...],
    forbidden: tuple[str, ...],
    rooms: bool,
    sync: bool,
    new: tuple[str, ...],
    same: tuple[str, ...],
    move_homes: bool,
    columns: tuple[str, ...],
    rows: tuple[str, ...],
    sheets: tuple[str, ...],
    houses: tuple[str, ...],
    fill_down: bool,
    forget: bool,
    encoding: str | None,
    grid: bool,
    dry_run: bool,
    now: str | None,
) -> None:
    """Load a plan or a table into a game, whole or not at all.

    While the game is being served, load the file from the masters' Set-up page.
    """
    kinds: dict[str, FeatureKind] = dict.fromkeys(forbidden, "forbidden")
    kinds.update(dict.fromkeys(boundary, "boundary"))
    source = Source.of(file, encoding)
    clock = RunningClock(read_time(now)) if now else WallClock()
    with Game.read(game, clock) if dry_run else Game.open(game, clock) as opened:
        subject = subject or ("plan" if kinds else None)
        meant = dict(map(_row_and_name, same))
        people = dict.fromkeys(map(tidy, new), SOMEBODY_NEW) | meant
        answers = Answers(
            reassign=partial(with_kinds, kinds),
            rooms=rooms,
            sync=sync,
            people=people,
            move_homes=move_homes,
        )
        draft = TableFlags(sheets, rows, columns, houses, fill_down).draft(
            lambda choices: draft_of(
                source, opened, MASTER, subject, replace(answers, choices=choices, forget=forget)
            )
        )
        warn(line for table in draft.tables * grid for line in how_read(table))
        warn([*draft.report.warnings, *_advice(draft)])
        draft.report.raise_problems()
        if unused := meant.keys() - draft.questions.keys() - {it.name for it in draft.doubts}:
            warn(
                [
                    _(
                        "--same was not used, as no such name is in doubt: {names}.",
                        names=few_names(sorted(unused)),
                    )
                ]
            )
        if not dry_run:
            opened.keep_time()  # The server is off, so no turn of a duel has lapsed.
            opened.submit(MASTER, *draft.commands)
            if draft.remember:
                opened.perform(MASTER, draft.remember)
    for change in [*_list_changes(draft), *draft.changes] or [
        _("The game has all of this already.")
    ]:
        click.echo(change)
    if dry_run:
        warn([_("This was a trial: nothing has changed.")])


def _row_and_name(given: str) -> tuple[str, str]:
    row, _sign, name = map(tidy, given.partition("="))
    if not (row and name):
        raise click.BadParameter(_("Write it like ROW=NAME."), param_hint="--same")
    return row, name


def _advice(draft: Draft) -> Iterator[str]:
    """What the flags could do about this file."""
    if draft.recalls:
        yield _("The choices of this list's last load were used. To do without, add --forget.")
    if any(not house.answer for house in draft.houses.values()):
        yield _("To say which building a house is, add --house TEXT=BUILDING.")
    elif draft.tables and draft.report.problems:
        yield _("Add --grid to see how the table was read, and --column or --row to correct that.")
    if draft.lacking_rooms and not draft.answers.rooms:
        yield _("To lay the rooms out, add --rooms.")
    if draft.questions.keys() - draft.answers.people.keys():
        yield _("Correct the name in the file or, if it is somebody new, add --new NAME.")
    unticked = [it for it in draft.comparison if not it.ticked]
    for doubt in (it for it in draft.doubts if it.name not in draft.answers.people):
        if doubt.answer == SOMEBODY_NEW:
            yield _(
                "“{name}” is added as new, but may be: {names}. If so, add --same ROW=NAME.",
                name=doubt.name,
                names=few_names(doubt.people),
            )
        else:
            yield _(
                "“{name}” is taken for “{listed}”. If it is somebody else, add --new NAME.",
                name=doubt.name,
                listed=doubt.answer,
            )
    if names := few_names(it.name for it in unticked if it.kind == "home"):
        yield _(
            "To move these players' reported homes too, add --move-homes: {names}.", names=names
        )
    if names := few_names(it.name for it in unticked if it.kind == "gone"):
        yield _("No longer in the file, and kept unless you add --sync: {names}.", names=names)
    if names := few_names(it.name for it in unticked if it.kind == "left"):
        yield _("Still playing. If they have gone home, send mark_left: {names}.", names=names)


def _list_changes(draft: Draft) -> Iterator[str]:
    for change in (it for it in draft.comparison if it.ticked):
        parts = [
            _(CHANGE_TITLES[change.kind]),
            *[change.name] * (change.kind not in ("respelt", "merged")),
        ]
        if change.kind not in ("added", "gone", "left"):
            parts.append(f"{change.old or '—'} → {change.new or '—'}")
        yield ": ".join(parts)
