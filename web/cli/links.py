"""`greatgame links`."""

from pathlib import Path

import click

from web.cli._common import FILE, echo_json, json_option


@click.command("links")
@click.argument("path", metavar="GAME", type=FILE)
@json_option
def command(path: Path, as_json: bool) -> None:
    """Print everybody's secret link. Only reads the game."""
    from engine.game import Game
    from engine.viewers import MASTER
    from engine.views.master.roster import roster

    with Game.read(path) as game:
        people, links = roster(game.look()), game.links.of
    if as_json:
        players = {player.name: links[player.id].token for player in people.players}
        echo_json({"master": links[MASTER.id].token, "players": players})
        return
    for holder, name in (people.masters | {p.id: p.name for p in people.players}).items():
        click.echo(f"/k/{links[holder].token}  {links[holder].code}  {name}")
