"""`greatgame erase`."""

from pathlib import Path

import click

from geo.base.language import _
from web.cli._common import FILE


@click.command("erase")
@click.argument("path", metavar="GAME", type=FILE)
@click.option("--name", help="Erase only this person. The game's results stay the same.")
@click.option("--keep", type=FILE, help="First save the plan, settings and story as this new game.")
@click.option(
    "--backups",
    "folders",
    multiple=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Another folder of its backups, such as a stick under a new letter.",
)
@click.option("--yes", is_flag=True, help="Do not ask.")
def command(
    path: Path, name: str | None, keep: Path | None, folders: tuple[Path, ...], yes: bool
) -> None:
    """Delete a game with its backups, or erase one person from them. Stop the server first."""
    from engine.importing.season import keep_for_next_season
    from engine.storage.erasing import Erasure, absent_label
    from web.start.disks import OwnFolders
    from web.start.known_games import KnownGames

    if keep and name is not None:
        raise click.UsageError("--keep is for deleting a whole game, and does not go with --name.")
    games = KnownGames(OwnFolders.find().private / "games.json")
    known = games.find(path.resolve())
    erasure = Erasure.of(path, name, [*folders, *([known.backups] if known else [])])
    click.echo(erasure.in_words())
    for line in (*erasure.files, *map(absent_label, erasure.copies.absent)):
        click.echo(f"  {line}")
    click.echo("\n".join(erasure.limits()))
    if name is None and not keep:
        click.echo(_("To keep the plan, settings and story for next season, add --keep NEW.game."))
    if not yes:
        click.confirm(_("Erase?"), abort=True)
    if keep:
        keep_for_next_season(path, keep)
    missed = erasure.carry_out()
    if name is None and known:
        games.forget(known.path)
    click.echo("\n  ".join([_("Erased, except for:"), *missed]) if missed else _("Erased."))
