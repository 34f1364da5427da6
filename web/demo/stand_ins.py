"""What a rehearsal adds to a game that is not ready to be played."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice

import msgspec

from engine.game import Game
from engine.model.place import census
from engine.model.state import State
from engine.model.teams import TEAMS
from engine.viewers import MASTER
from geo.base.language import _
from geo.plane import Point
from geo.shapes import centre
from web.demo.week import demo_plan, script

PAIRS = 6


def make_playable(game: Game) -> None:
    """Give it dates, pairs and homes, wherever it has none at all. Only before the freeze."""
    if game.look().state.made_with is None:
        creation = json.loads(script()[0])
        del creation["at"], creation["by"]
        soon = datetime.now(UTC).date() + timedelta(days=2)
        game.submit(MASTER, creation | {"starts": f"{soon}T00:00"})
    if not game.look().state.pairs:
        _form_pairs(game)
    if not census(game.look().state).homes:
        _house_players(game)


def _form_pairs(game: Game) -> None:
    """Of people on the camp's list, so that calculators can look for them there."""
    state = game.look().state
    housed = [state.names[who] for who, home in state.listed.items() if home]
    names = game.lots.sample(housed, min(len(housed), 2 * PAIRS))
    invented = (_("Stand-in {number}", number=number) for number in count(1))
    names += islice((it for it in invented if not state.named(it)), 2 * PAIRS - len(names))
    for number, team in zip(range(PAIRS), cycle(TEAMS)):
        seated = {"caster": names[2 * number], "calculator": names[2 * number + 1]}
        pair = _("Stand-ins {number}", number=number + 1)
        game.submit(MASTER, {"do": "form_pair", "pair": pair, "team": team, **seated})
    state = game.look().state
    for player in state.living:
        if not player.initiated:
            game.submit(MASTER, {"do": "initiate", "name": state.names[player.id]})
    _house_players(game)


def _house_players(game: Game) -> None:
    state = game.look().state
    homeless = [
        it.id for it in state.living if state.is_standing(it.id) and not state.home_of(it.id)
    ]
    if homeless and not _spots(state):
        game.submit(MASTER, {"do": "set_camp", "plan": demo_plan()})
    for who, spot in zip(homeless, cycle(_spots(game.look().state))):
        home = msgspec.to_builtins(spot)
        game.submit(MASTER, {"do": "report_home", "as": state.names[who], "home": home})


def _spots(state: State) -> list[Point]:
    """Where a stand-in may live: in a listed house, in a building, or on any ground of the camp."""
    camp = state.camp
    choices = (
        [home.point for home in state.listed.values() if home],
        [centre(it.shape) for it in camp.of_kind("building")],
        [centre(it.shape) for it in camp.features],
    )
    allowed = ([point for point in points if camp.allows(point)] for points in choices)
    return next(filter(None, allowed), [])
