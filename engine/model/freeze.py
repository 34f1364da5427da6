"""What the state keeps of the freeze."""

from datetime import datetime

from engine.model.players import Home, Player
from engine.model.state_part import StatePart
from engine.viewers import Id
from geo.formulas import Formula
from geo.plane import Point


class Census(StatePart, frozen=True):
    """All that the Place follows from, beside the plan."""

    homes: tuple[Point, ...]
    formula: Formula


class Frozen(StatePart, frozen=True):
    """A Place fixed for good, with what it was worked from."""

    at: datetime
    place: Point | None
    census: Census
    plane: Point | None


class AtFreeze(StatePart, frozen=True):
    """The people as the record says they were at the freeze."""

    listed: dict[Id, Home | None]
    players: dict[Id, Player]


class Counted(StatePart, frozen=True):
    """A player who counts for the frozen Place."""

    person: Id
    home: Home
    is_listed: bool
    """That is his house on the public list."""
