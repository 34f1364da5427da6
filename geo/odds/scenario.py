"""The game that a forecast is made for."""

import math

from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import Camp
from geo.formulas import Formula
from geo.plane import Point


class Lodger(Struct, frozen=True):
    home: Point
    building: str | None = None
    """Any key. With None, only the head count covers him."""


class Scenario(Struct, frozen=True):
    camp: Camp
    tolerance_m: float
    playing: tuple[Lodger, ...]
    """Those who are in every game."""
    others: tuple[Lodger, ...]
    players: int
    """How many to expect: all those `playing`, and `others` by lot."""
    formula: Formula
    charges: int
    """The counts that each pair may ask for."""

    def __post_init__(self) -> None:
        if not 0 < self.tolerance_m < math.inf:
            raise InputError(_("The tolerance must be a positive number of metres."))
        if self.charges < 0:
            raise InputError(_("A count must be a whole number, 0 or more."))
        if not max(2, len(self.playing)) <= self.players <= len(self.people):
            raise InputError(
                _(
                    "A forecast needs at least two players, no fewer than are known, and no more "
                    "than there are people with homes."
                )
            )

    @property
    def people(self) -> tuple[Lodger, ...]:
        return self.playing + self.others
