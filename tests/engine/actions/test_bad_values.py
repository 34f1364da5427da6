"""Every field of every command, given values that no form would send."""

from functools import reduce
from random import Random
from typing import get_args

import msgspec
import pytest

from engine.journal.batch import Batch
from engine.journal.entry import command_fields
from engine.journal.registry import COMMANDS
from engine.refusals import Code, Refusal
from engine.viewers import MASTER
from engine.views.master.journal import JournalReader
from engine.views.view import view
from engine.views.viewer_map import viewer_map
from tests.support.chance import PLAN
from tests.support.every_verb import play_every_verb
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


class Recording(Table):
    """Keeps each verb's first accepted command, as a master may send it, and the moment before."""

    def __init__(self):
        super().__init__(lines=[])
        self.first = {}

    def do(self, by, do, /, **fields):
        before = self.moment
        super().do(by, do, **fields)
        command = {"do": do} | {name.rstrip("_"): value for name, value in fields.items()}
        self.first.setdefault(do, (before, command | ({} if by == "master" else {"as": by})))
        return self


@pytest.fixture(scope="module")
def accepted():
    return play_every_verb(Recording()).first


def answer_to(moment, command):
    batch = Batch(moment, MASTER, {}, Random(0))
    try:
        batch.take([command])
    except Refusal as refusal:
        return refusal
    return batch.moment


def attempts(accepted, verb, values):
    """Each value in each field of a good command, as the refusal or the moment that it leads to."""
    moment, command = accepted[verb]
    assert not isinstance(answer_to(moment, command), Refusal)
    for field in command_fields(COMMANDS[verb]):
        for number, value in enumerate(values):
            yield (field.name, number), answer_to(moment, command | {field.name: value})


@pytest.mark.slow
@pytest.mark.parametrize("verb", COMMANDS)
def test_what_is_never_right_is_malformed_and_the_refusal_can_be_sent(accepted, verb):
    for case, answer in attempts(accepted, verb, NEVER_RIGHT):
        assert getattr(answer, "code", "accepted") == "malformed", case
        assert len(answer.message.encode()) < 1_000, case


@pytest.mark.parametrize("verb", COMMANDS)
def test_an_odd_value_is_refused_with_a_cause_or_leaves_a_game_that_can_be_shown(accepted, verb):
    shown = 0
    for case, answer in attempts(accepted, verb, SOMETIMES_RIGHT):
        if isinstance(answer, Refusal):
            assert answer.code in get_args(Code), case
            assert 0 < len(answer.message.encode()) < 1_000, case
        elif case[0] != "id" or not shown:  # Ids differ in nothing that is shown.
            assert next(JournalReader(answer).search()).sentence, case
            msgspec.json.encode([view(answer, MASTER), viewer_map(answer, MASTER)])
            shown += 1
    assert shown
