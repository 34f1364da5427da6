"""`greatgame rehearse`."""

from pathlib import Path

import click

from geo.base.language import _
from web.cli._common import FILE, port_option


@click.command("rehearse")
@click.argument("path", metavar="GAME", type=FILE)
@port_option
def command(path: Path, port: int) -> None:
    """Serve a throw-away copy of a game. The file is only read."""
    from web.cli._serving import serve
    from web.demo.opening import rehearsed_copy

    with rehearsed_copy(path) as (app, seats):

        def ready(port: int) -> None:
            link = f"http://127.0.0.1:{port}/k/{seats['master'].link.token}"
            click.echo(_("Master: {link}", link=link))
            click.echo(
                _("This is a rehearsal. Nothing is saved, and the real game is not touched.")
            )
            click.echo(_("It holds the real game's secrets. Let no player see it."))

        serve(app, port, lan=False, ready=ready)
