"""`greatgame backup`."""

from datetime import datetime
from pathlib import Path

import click

from geo.base.language import _

A_FILE = click.Path(path_type=Path)

force_option = click.option(
    "--force", is_flag=True, help="Replace an existing file. The old one is kept beside it."
)


def check_free(target: Path, *, force: bool) -> None:
    if target.exists() and not force:
        raise click.UsageError(
            _("{path} exists already. Give another name, or --force to replace it.", path=target)
        )


def report(target: Path, old: Path | None) -> None:
    if old:
        click.echo(_("The old file is kept as {path}.", path=old), err=True)
    click.echo(target)


@click.command("backup")
@click.argument("game", type=A_FILE)
@click.argument("out", type=A_FILE, default=".")
@force_option
def command(game: Path, out: Path, force: bool) -> None:
    """Copy a game, even while it runs.

    OUT is the copy's name, or a folder to put a dated copy in: this one, unless given.
    """
    from engine.storage.backups import copy_game

    if out.is_dir():
        out /= f"{game.stem}_{datetime.now().astimezone():%Y-%m-%d_%H-%M-%S}{game.suffix}"
    check_free(out, force=force)
    report(out, copy_game(game, out, replace=force))
