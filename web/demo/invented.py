"""A game to rehearse before an audience: the real plan, list and settings, and no real secret."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from engine.game import Game
from engine.importing.season import copy_background, settings_of
from engine.journal.entry import Command
from engine.model.homes import is_adrift
from engine.model.players import Home
from engine.model.state import State
from engine.viewers import MASTER
from geo.camp import Camp
from geo.plan import write_plan
from web.demo.sandbox import Sandbox
from web.demo.stand_ins import make_playable

_CALCULATORS_SECRET = {"formula", "reach", "turn_deg", "divisor"}


def invent_to_rehearse(path: Path) -> Sandbox:
    """It is built from nothing, not emptied, so no secret can stay behind in it."""
    with Game.read(path) as real:
        moment = real.look()
    game = Sandbox.open()
    game.run_from(datetime.now(UTC))
    if moment.state.made_with:
        game.run_from(moment.state.settings.schedule.start - timedelta(days=1))
        for command in _public_commands(moment.state):
            game.submit(MASTER, command)
        copy_background(moment, game)
    make_playable(game)
    return game


def _public_commands(state: State) -> Iterator[Command]:
    settings = {k: v for k, v in settings_of(state).items() if k not in _CALCULATORS_SECRET}
    yield {"do": "create_game", **settings}
    if state.camp.features:
        yield {"do": "set_camp", "plan": write_plan(state.camp)}
    # By name, since the order of entry could tell who was known to the game first.
    people = [
        {
            "name": state.names[who],
            "home": _as_given(state.listed[who], state.camp),
            "squad": state.profile(who).squad,
            "nicknames": list(state.profile(who).nicknames),
        }
        for who in sorted(state.listed, key=state.names.__getitem__)
    ]
    if people:
        yield {"do": "add_people", "people": people}


def _as_given(home: Home | None, camp: Camp) -> Any:
    """None also for one that a later plan has left outside the camp."""
    if home is None or not camp.holds(home.shape):
        return None
    if home.building and not is_adrift(home, camp):
        return {"building": home.building, "room": home.room} if home.room else home.building
    return msgspec.to_builtins(home.shape)
