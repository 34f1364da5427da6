"""A camp as they really are: 120 people in three long buildings and five tents, and ten pairs."""

from itertools import cycle
from random import Random

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from geo.readers import Source
from tests.support.paths import SAMPLES
from tests.support.table import SET_UP, Table, played_once
from tests.support.week import asks, day, signed

DORMITORIES = SAMPLES / "dormitories"

CASTER = "Михайлова Александра Игоревна"
"""Of the Openers' pair Совы, in Корпус 1, room 101."""
CALCULATOR = "Алексеев Илья Андреевич"
"""Her partner, in Корпус 2, room 216."""
OPPONENT = "Кузнецов Александр Сергеевич"
"""A Closer, in Корпус 1, room 111."""


def load(table, given, subject=None, **answers):
    """Load a file or a text, which must have no problem."""
    source = Source.pasted(given) if isinstance(given, str) else Source.of(given)
    draft = draft_of(source, table.game, MASTER, subject, Answers(**answers))
    assert draft.report.problems == []
    table.game.submit(MASTER, *draft.commands)
    return draft


@played_once
def dormitories(path=None, *, pairs=True, **settings):
    table = Table(path, lines=SET_UP[:1], **settings)
    for name in ("plan.geojson", "list.xlsx", *["pairs.xlsx"] * pairs):
        load(table, DORMITORIES / name, rooms=True)
    return table


@played_once
def late_in_the_week():
    """After the freeze, the first pair has asked about 15 people and marked 45 more."""
    table = dormitories(daily_questions=3).do("master", "set_formula", formula="remainder")
    table.do("master", "deal_story", language="ru").at(day(1))
    table.do(OPPONENT, "report_home", home="Палатка 1")
    signed(table, 1, 2, 3, 4, 5, player=CASTER)
    listed = {table.state.names[who] for who in table.state.listed}
    others = Random(0).sample(sorted(listed - {CASTER, CALCULATOR, OPPONENT}), 60)
    for name in others[:15]:
        asks(table, "plays", name, CASTER)
    for name, belief in zip(others[15:], cycle(("doubtful", "likely", "ruled_out"))):
        table.do(CALCULATOR, "note_person", name=name, belief=belief)
    table.at(day(6)).do("master", "release_counts", counts=3)
    for building in ("Корпус 1", "Корпус 2"):
        asks(table, "building_count", building, CASTER)
    return table
