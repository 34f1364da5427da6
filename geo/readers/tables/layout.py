"""A grid with what each of its columns and rows was taken for, and why."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from hashlib import blake2b
from typing import Literal

from msgspec import Struct

from geo.base.language import N_, _
from geo.base.names import skeleton
from geo.readers.cells.looks import CellLook
from geo.readers.columns import Column
from geo.readers.grid import CellGrid, GridRow, column_letter

Choices = Mapping[str, str]
"""What a person has said in place of the guesses, by the `key` of a sheet, a column or a row.

Keys follow from what is written, not from where, so choices outlast a corrected file.
"""
LEFT_OUT = "skip"
"""The choice that leaves out a sheet, a column or a row."""
READ = "read"

RowRole = Literal["header", "heading", "person", "skip"]
ROW_TITLES: dict[RowRole, str] = {
    "header": N_("Header"),
    "heading": N_("Heading"),
    "person": N_("Person"),
    "skip": N_("Skipped"),
}

CHOSEN = N_("You chose so.")


class TableColumn(Struct):
    at: int
    key: str
    title: str
    look: CellLook
    meaning: StrEnum | None = None
    reason: str = ""
    """Not translated yet, like a row's and a sheet's."""
    is_numbering: bool = False
    told: dict[StrEnum, str] = {}
    """What a title such as “House 2” gives to the people under it."""

    @property
    def name(self) -> str:
        """For messages."""
        return self.title[:40] or column_letter(self.at)


class TableRow(Struct):
    source: GridRow
    key: str
    role: RowRole = "person"
    reason: str = ""
    told: dict[StrEnum, str] = {}
    """What a heading gives to the rows under it."""


class FileTable(Struct):
    grid: CellGrid
    key: str
    columns: list[TableColumn]
    rows: list[TableRow]
    told: dict[StrEnum, str] = {}
    """What the sheet's title gives to its rows."""
    sheet: str = ""
    """Its name in messages. Set only if several sheets are read."""
    is_read: bool = True
    reason: str = ""
    fills_down: bool = False
    """Whether an empty house, room or squad is the same as the one above."""
    problem: str = ""

    @property
    def fill_key(self) -> str:
        return self.key.replace("sheet", "fill")

    @property
    def header(self) -> list[TableRow]:
        return [row for row in self.rows if row.role == "header"]

    def column(self, meaning: StrEnum | None) -> TableColumn | None:
        return next((it for it in self.columns if meaning and it.meaning is meaning), None)

    def has(self, *meanings: StrEnum) -> bool:
        return any(map(self.column, meanings))

    def shared(self, squad: StrEnum | None) -> list[TableColumn]:
        """The columns whose cell a group of people may share."""
        return [it for it in map(self.column, (Column.HOME, Column.ROOM, squad)) if it]

    def about(self, text: str) -> str:
        """A message about this table, which names its sheet if there are several."""
        return _("Sheet “{sheet}”: {text}", sheet=self.sheet, text=text) if self.sheet else text


def key_of(kind: str, text: str) -> str:
    """A digest, so that a remembered choice keeps nothing of a row that was left out."""
    return f"{kind}-{blake2b(skeleton(text[:500]).encode(), digest_size=5).hexdigest()}"


def keys_of(kind: str, texts: Iterable[str]) -> list[str]:
    """A key for each text. Those that are alike are told apart by their order."""
    seen: Counter[str] = Counter()
    keys = []
    for key in (key_of(kind, text) for text in texts):
        keys.append(f"{key}-{seen[key]}" if seen[key] else key)
        seen[key] += 1
    return keys
