"""What every formula can do. All of it is in metres, as rows of (east, north)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from geo.formulas.pencil import PencilStep
from geo.formulas.sheet import Sheet
from geo.plane import Floats

Box = tuple[float, float, float, float]
"""West, south, east and north edges."""


@dataclass(frozen=True)
class Method(ABC):
    """A subclass's fields are filled by name from the `Formula`, and `box` from the camp."""

    title: ClassVar[str]
    is_puzzle: ClassVar[bool] = False
    """A rough list of players is not enough to find its Place, so set-up offers it first."""
    needs_boundary: ClassVar[bool] = False
    needs_only_sums: ClassVar[bool] = False
    """Many lists take one matrix product. The other formulas cost far more a list."""
    warning: ClassVar[str] = ""
    """For a master who chooses it."""

    @property
    def gain(self) -> float:
        """How many metres the result may move when every home is out by one."""
        return 2

    @abstractmethod
    def in_words(self) -> str:
        """The rule, in words for those who work the Place out."""

    @abstractmethod
    def place(self, homes: Floats) -> Floats:
        """The result for one list of one or more homes."""

    @abstractmethod
    def places(self, spots: Floats, counts: Floats) -> Floats:
        """The results for many lists at once.

        `counts[i, j]` is how many players of list `i` live at `spots[j]`. No list is empty, and
        no two spots are the same.
        """

    @abstractmethod
    def work(self, sheet: Sheet) -> None:
        """Write out and draw the way from the sheet's homes to its result."""

    @abstractmethod
    def by_pencil(self, decimals: int) -> list[PencilStep]:
        """The steps of a blank worksheet, whose homes are given to so many decimals."""
