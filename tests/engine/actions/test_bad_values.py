"""Every field of every command, given values that no form would send."""

from functools import reduce

import msgspec
import pytest

from engine.journal.entry import command_fields
from engine.journal.registry import COMMANDS
from engine.refusals import Refusal
from engine.views.master.journal import JournalReader
from engine.views.view import view
from engine.views.viewer_map import viewer_map
from tests.support.chance import PLAN, Chance
from tests.support.rite import opened
from tests.support.table import Table

NAN, INF = float("nan"), float("inf")
NEVER_RIGHT = [
    NAN,
    -INF,
    1e308,
    10**400,
    10**5000,
    "x" * 100_000,
    "\ud800",
    {"\udfff": 1},
    reduce(lambda inner, _level: [inner], range(5_000), []),
    reduce(lambda inner, _level: {"a": inner}, range(500), {}),
    {},
    [None],
    {"lat": NAN, "lon": 48.9},
    {"lat": True, "lon": "48.9"},
    {"lat": 10**200, "lon": 0},
    {"east_m": INF, "north_m": 0},
    {"type": "Polygon", "coordinates": [[[48.9, 55.9]]]},
    {"type": "Polygon", "coordinates": [[[48.9, 55.9]] * 4]},
    {"type": "Point", "coordinates": [NAN, 55.9]},
    {"type": ["Point"], "coordinates": {}},
    {"features": [{"properties": {"name": "\ud800"}, "geometry": None}]},
    {"features": [7]},
    [{"name": "Yak", "home": {"lat": NAN, "lon": 0}}],
    [{"name": "\ud800"}],
]
SOMETIMES_RIGHT = [
    *["", " ", "\x00", "{x} %s", "2199-12-31T23:59-23:59:59", "1971-01-01"],
    *[0, -1, 0.5, True, [], PLAN],
    *[{"lat": 90, "lon": 180}, {"lat": -55.9, "lon": -131.1}],
]


@pytest.fixture(scope="module")
def tables():
    """Between them, every command's sender gets as far as having its values read."""
    early, late = Table(), opened().do("master", "start_round")
    return Table(lines=[]), early.do("master", "join_final_masters", name="Owl", chief=True), late


def attempts(tables, verb, values):
    """Each value in each field, as the refusal or the moment that it leads to."""
    action = COMMANDS[verb]
    unmade, early, late = tables
    table = unmade if verb == "create_game" else late if "admitted" in action.sender.name else early
    command = Chance(table).command(verb)
    if action.sender.name != "master":
        command["as"] = "Fox" if action.sender.name == "calculator" else "Owl"
    for field in command_fields(action):
        for number, value in enumerate(values):
            try:
                moment = table.game.preview(table.viewer("master"), command | {field.name: value})
            except Refusal as refusal:
                yield (field.name, number), refusal
            else:
                yield (field.name, number), moment


@pytest.mark.parametrize("verb", COMMANDS)
def test_what_is_never_right_is_malformed_and_the_refusal_can_be_sent(tables, verb):
    for case, answer in attempts(tables, verb, NEVER_RIGHT):
        assert getattr(answer, "code", "accepted") == "malformed", case
        assert len(answer.message.encode()) < 1_000, case


@pytest.mark.parametrize("verb", COMMANDS)
def test_an_odd_value_is_refused_or_leaves_a_game_that_can_be_shown(tables, verb):
    master = tables[0].viewer("master")
    for case, answer in attempts(tables, verb, SOMETIMES_RIGHT):
        if not isinstance(answer, Refusal):
            assert next(JournalReader(answer).search()).sentence, case
            msgspec.json.encode([view(answer, master), viewer_map(answer, master)])
