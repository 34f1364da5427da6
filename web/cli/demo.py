"""`greatgame demo`."""

import click

from geo.base.language import _
from web.cli._common import port_option


@click.command("demo")
@port_option
def command(port: int) -> None:
    """Serve an invented camp in mid-game. Nothing is saved."""
    from web.cli._serving import serve
    from web.demo.opening import demo

    with demo() as (app, seats):

        def ready(port: int) -> None:
            for seat in seats.values():
                click.echo(f"{_(seat.title):<12} http://127.0.0.1:{port}/k/{seat.link.token}")
            click.echo(_("Open the first link. The bar at the top changes seats and skips ahead."))

        serve(app, port, lan=False, ready=ready)
