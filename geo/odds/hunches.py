"""What the odds are worked out from: hunches about people, and counts of players."""

from msgspec import Struct

from geo.plane import Point


class Hunch(Struct, frozen=True):
    """Where somebody is believed to live, and the chance, from 0 to 1, that he plays."""

    home: Point
    chance: float = 1.0
    building: str | None = None
    """Any key that his building's `Count` shares. With None, only the head count covers him."""

    @property
    def is_open(self) -> bool:
        return 0 < self.chance < 1


class Count(Struct, frozen=True):
    """How many players live in a building. With None for a building, how many there are in all."""

    building: str | None
    players: int

    def covers(self, hunch: Hunch) -> bool:
        return self.building in (None, hunch.building)
