"""`greatgame serve`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from geo.base.language import _
from web.cli._common import FILE, port_option

if TYPE_CHECKING:
    from web.server.tls import Certificates

_PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("serve")
@click.argument("path", metavar="GAME", type=FILE)
@port_option
@click.option("--lan", is_flag=True, help="Answer phones on the network, not only this machine.")
@click.option("--now", metavar="TIME", help="Start the clock at this time, in the game's zone.")
@click.option(
    "--backups",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep automatic backups here, such as on a stick.  [default: GAME.backups]",
)
@click.option("--tls", is_flag=True, help="Serve HTTPS, with a certificate kept in GAME.tls.")
@click.option("--cert", type=_PEM, help="With --tls, your own certificate and its chain.")
@click.option("--key", type=_PEM, help="The private key of --cert.")
def command(
    path: Path,
    port: int,
    lan: bool,
    now: str | None,
    folder: Path | None,
    tls: bool,
    cert: Path | None,
    key: Path | None,
) -> None:
    """Serve a game file, making it if it is new."""
    from engine.actions.field_types import read_time
    from engine.clock import RunningClock
    from engine.game import Game
    from engine.journal.heartbeat import beating
    from engine.storage.backups import Backups
    from engine.storage.store import folder_of
    from engine.viewers import MASTER
    from web.app import create_app
    from web.cli._serving import serve
    from web.server.address import banner

    if (cert or key) and not (tls and cert and key):
        raise click.UsageError(_("Give --tls, --cert and --key together."))
    clock = None if now is None else RunningClock(read_time(now))
    with (
        Game.open(path, clock) as game,
        beating(game.keep_time),
        Backups(game, folder or folder_of(path)) as backups,
    ):
        certificates = _certificates(path, cert, key) if tls else None

        def ready(port: int) -> None:
            if lan:
                click.echo(banner(port, certificates))
            scheme = "https" if tls else "http"
            link = f"{scheme}://127.0.0.1:{port}/k/{game.links.of[MASTER.id].token}"
            click.echo(_("Master: {link}", link=link))
            click.echo(_("Backups: {folder}", folder=backups.folder))
            if certificates and certificates.is_self_made:
                click.echo(_("Browsers will warn of the self-made certificate. Set-up explains."))

        serve(create_app(game, backups), port, lan=lan, ready=ready, tls=certificates)


def _certificates(game: Path, cert: Path | None, key: Path | None) -> "Certificates":
    from engine.storage.disk import beside
    from web.server.tls import OwnCertificate, SelfMadeCertificates

    if not (cert and key):
        return SelfMadeCertificates(beside(game, ".tls"))
    own = OwnCertificate(cert, key)
    if own.expires < datetime.now(UTC):
        click.echo(_("{path} has expired, so browsers will warn of it.", path=cert), err=True)
    return own
