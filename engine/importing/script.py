"""Scripts: JSON Lines of commands, each with its time and its sender."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from engine.actions.field_types import read_time
from engine.clock import Clock
from engine.game import Game, zone_for
from engine.model.matching import person_meant
from engine.model.settings import in_zone
from engine.model.state import State
from engine.refusals import Code, Refusal
from engine.viewers import FIRST_MASTER, MASTER, REPRESENTATIVE, Viewer
from geo.base.language import _
from geo.base.names import normalise


class Answer(Struct, frozen=True, omit_defaults=True):
    line: int
    ok: bool
    code: Code | None = None
    message: str | None = None


def read_command(text: str | bytes) -> dict[str, Any]:
    """One command from JSON."""
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", _("This is not a JSON object: {cause}.", cause=error)) from None


def play(game: Game, lines: Iterable[str]) -> list[Answer]:
    """Play a script, leaving the game's clock stopped at its last time. Blank lines are skipped."""
    earliest = game.last_action
    game.clock = Clock(earliest)
    answers = []
    for number, line in enumerate(lines, start=1):
        if not (text := line.removeprefix("\N{BYTE ORDER MARK}").strip()):
            continue
        try:
            earliest = _play_line(game, read_command(text), earliest)
        except Refusal as refusal:
            answers.append(Answer(number, False, refusal.code, refusal.for_programs))
        else:
            answers.append(Answer(number, True))
    return answers


def _play_line(game: Game, command: dict[str, Any], earliest: datetime) -> datetime:
    """Returns the time that later lines may not go back from. A refused line binds nothing."""
    at, by = command.pop("at", None), command.pop("by", None)
    if not isinstance(at, str) or not isinstance(by, str):
        raise Refusal("malformed", _("A line needs “at”, its time, and “by”, its sender."))
    state = game.look().state
    time = in_zone(read_time(at), zone_for(state, command)).astimezone(UTC)
    if time >= earliest:
        game.clock.set(time)
        game.submit(_sender(state, by), command)
    elif "id" not in command or not game.has_done(_sender(state, by), command):
        raise Refusal("malformed", _("“at” goes back in time."))
    return max(time, earliest)


def _sender(state: State, name: str) -> Viewer:
    if normalise(name) == FIRST_MASTER:
        return MASTER
    if (person := person_meant(state, name)) and person in state.players:
        return Viewer("player", person)
    if normalise(name) == REPRESENTATIVE.id:
        return REPRESENTATIVE
    raise Refusal("not_allowed", _("No player is named “{name}”.", name=name))
