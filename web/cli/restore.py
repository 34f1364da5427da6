"""`greatgame restore`."""

from pathlib import Path

import click

from geo.base.language import _
from web.cli.backup import A_FILE, check_free, force_option, report


@click.command("restore")
@click.argument("backup", type=A_FILE)
@click.argument("game", type=A_FILE)
@force_option
def command(backup: Path, game: Path, force: bool) -> None:
    """Check a backup and make a game of it, with the same links.

    It says what the backup lacks, and does not ask. Stop the server first.
    Automatic backups are in the folder GAME.backups.
    """
    from engine.storage.restoring import Restoring, restore

    check_free(game, force=force)
    plan = Restoring.of(backup, game)
    lines = plan.in_words()
    if loss := plan.loss():
        lines.append(_("Compared with {path}:", path=loss.beside))
        lines += [*loss.sentences, *(f"  {it}" for it in loss.actions)]
    lines += [
        _("A later copy: {path}, to {time}.", path=it.path, time=it.time_label())
        for it in plan.later
    ]
    for line in lines:
        click.echo(line, err=True)
    report(game, restore(backup, game, replace=force))
