"""How simulated games went under one setting, and whether that meets the goal."""

from typing import Self

from msgspec import Struct

from geo.formulas import Formula
from geo.odds.pools import Bools

IDLE, FAIR, KEEN = 0.5, 0.8, 0.9
"""How often a pair would tell a player from a non-player."""

MIN_BOTH_TEAMS = 0.9
"""Of games between keen pairs."""

MAX_IDLE_ADMITTED = 0.2


class ForecastRow(Struct, frozen=True):
    """Shares from 0 to 1, when every pair is `right` about people this often."""

    right: float
    admitted: float
    """Of pairs."""
    both_teams: float
    """Of games, as is `cancelled`."""
    cancelled: float

    @classmethod
    def of(cls, right: float, admitted: Bools) -> Self:
        """From a row for each game and a column for each pair. The teams' pairs alternate."""
        one, other = (admitted[:, team::2].any(axis=1) for team in range(2))
        return cls(right, *(float(it.mean()) for it in (admitted, one & other, ~(one | other))))


class Outlook(Struct, frozen=True):
    """How games go under one setting."""

    formula: Formula
    tolerance_m: float
    charges: int
    games: int
    """Played for each row."""
    rows: tuple[ForecastRow, ...]
    """From the `IDLE` pair to the `KEEN` one."""

    @property
    def meets_goal(self) -> bool:
        return not self.shortfall()

    def shortfall(self, margin: float = 0) -> float:
        """By how much the goal's two shares are missed in all, if each is stricter by `margin`."""
        too_few = MIN_BOTH_TEAMS + margin - self.rows[-1].both_teams
        too_many = self.rows[0].admitted + margin - MAX_IDLE_ADMITTED
        return max(too_few, 0) + max(too_many, 0)

    def rank(self, margin: float = 0) -> tuple[float, float, int]:
        """The lower the better."""
        return self.shortfall(margin), self.rows[0].admitted, self.charges
