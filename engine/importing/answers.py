"""What a master has said about a file, on its preview or by flags."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from geo.camp import Feature, RoomLayout
from geo.readers.tables.layout import Choices

Reassign = Callable[[list[Feature]], list[Feature]]
"""Takes a file's shapes, and returns those to keep with the kinds that they are to have."""

SOMEBODY_NEW = "+"


class Answers(Struct, frozen=True, kw_only=True):
    reassign: Reassign = list
    rooms: bool = False
    """Lay out the rooms that a list names and the plan lacks."""
    layouts: Mapping[str, RoomLayout] = {}
    """By the building's id."""
    sync: bool | None = False
    """Whether likely respellings and removals are ticked. None: if the file looks whole."""
    move_homes: bool = False
    """Whether a player's reported home is ticked to follow his move, wherever it was."""
    ticks: Mapping[str, bool] = {}
    """By the key of a change to the list."""
    people: Mapping[str, str] = {}
    """For a name in doubt, who is meant or `SOMEBODY_NEW`."""
    choices: Choices = {}
    """About a table's sheets, columns and rows, and the houses that the plan lacks."""
    forget: bool = False
    """Do without the choices that were made when this list was last loaded."""
