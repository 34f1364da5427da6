"""A camp as they really are: 120 people in three long buildings and five tents, and ten pairs."""

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from geo.readers import Source
from tests.support.paths import SAMPLES
from tests.support.table import SET_UP, Table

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


def dormitories(path=None, *, pairs=True, **settings):
    table = Table(path, lines=SET_UP[:1], **settings)
    for name in ("plan.geojson", "list.xlsx", *["pairs.xlsx"] * pairs):
        load(table, DORMITORIES / name, rooms=True)
    return table
