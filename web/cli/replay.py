"""`greatgame replay`."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

import click

from engine.refusals import Refusal
from geo.base.language import _
from web.cli._common import FILE, echo_json, json_option


@click.command("replay")
@click.argument("script", type=FILE)
@click.option("--into", metavar="GAME", type=FILE, help="Keep the game in this file, new or not.")
@json_option
def command(script: Path, into: Path | None, as_json: bool) -> None:
    """Play a script of commands. A refused line changes nothing, and the script goes on."""
    from engine.game import Game
    from engine.importing.script import play
    from engine.views.summary import summary

    lines = _lines(script)
    with Game.open(into) as game:
        answers = play(game, lines)
        result = summary(game.look().state)
    if as_json:
        echo_json({"lines": answers, "game": result})
        return
    refused = [answer for answer in answers if not answer.ok]
    for answer in refused:
        cause = f"{answer.message} [{answer.code}]"
        click.echo(_("Line {line}: {cause}", line=answer.line, cause=cause))
    done = len(answers) - len(refused)
    click.echo(_("Lines done: {done}; refused: {refused}.", done=done, refused=len(refused)))
    for title, point in (
        (_("The Place"), result.place),
        (_("The new Place"), result.shifted_place),
    ):
        if point:
            click.echo(f"{title}: {point.as_text()}")


def _lines(script: Path) -> list[str]:
    data = script.read_bytes()
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = _("It is not UTF-8 text.")
        raise Refusal("malformed", _("Line {line}: {cause}", line=line, cause=cause)) from None
    # Not splitlines: a JSON string may hold the other separators that it knows.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
