"""Reading and writing the files that commands are given."""

from collections.abc import Iterable
from pathlib import Path

import click

from engine.importing.columns import GAME_TITLES
from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import NO_CAMP, Camp
from geo.readers import Source, read_camp

encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding, if it is detected wrongly."
)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(note, err=True)


def plan_in(path: Path | None, encoding: str | None) -> Camp:
    """The plan, if one is given. Its messages name its file, to tell them from the homes'."""
    if path is None:
        return NO_CAMP
    source = Source.of(path, encoding)
    try:
        camp, notes = read_camp(source, GAME_TITLES)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    warn(f"{path.name}: {note}" for note in notes)
    return camp


def check_apart(out: Path, *inputs: Path | None) -> None:
    """A mistake in the arguments must not overwrite what was being read."""
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise click.UsageError(_("“{path}” is being read, so it cannot be written.", path=out))
