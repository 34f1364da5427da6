"""Text to a grid: CSV with any usual separator, or what was copied from a sheet or a chat."""

import csv
import io
import re
from contextlib import suppress

from msgspec.structs import replace

from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import NO_CAMP
from geo.readers.cells.houses import HOUSE_WORD
from geo.readers.cells.looks import CellLook, look_of
from geo.readers.columns import LOCATING, Column, Vocabulary
from geo.readers.grid import BULLET, HEADER_WITHIN, CellGrid, GridRow

_SEPARATORS = "\t;,| "
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_COMMENT = re.compile(r"^# [^\t;,|\n]*\n", re.MULTILINE)
_DEGREES = r"[-−]?\d{1,3}[.,]\d{2,20}"
_NAME = r'(?:(?!\d\.\d)[^\t;,|"]){1,200}?'
_NAME_AND_POINT = re.compile(rf"({_NAME})(?: ?[:—–]| -)? ({_DEGREES}(?:, ?| ){_DEGREES})")
_HOUSE_AND_NAMES = re.compile(r'([^\t;,|":]{1,40}): ([^\t;|":]{1,2000})')
_NAME_AND_MORE = re.compile(r"([^\d:—–]{3,120}?) [-–—] (.{1,60})")
_HOUSE = re.compile(rf"(?i)(?:{HOUSE_WORD})\.? ?№? ?\w{{1,3}}")
_TELLING = {CellLook.PERSON, CellLook.BUILDING, CellLook.DEGREES, CellLook.POINT}
_END = "\x00"
"""Put on a last line of its own, which only a quote left open can take into another cell."""


def split_table(text: str, vocabulary: Vocabulary) -> CellGrid:
    if told := _SEPARATOR_LINE.match(text):
        return _split(text[told.end() :], told[1])
    chat = _as_in_a_chat(text, _NAME_AND_POINT) or _as_in_a_chat(text, _HOUSE_AND_NAMES)
    return chat or _split(text, _separator(text[:20_000], vocabulary))


def unpacked(grid: CellGrid, vocabulary: Vocabulary) -> CellGrid:
    """One column that holds several: a CSV as Excel may open it, or lines like `Owl — House 2`."""
    if grid.width > 1:
        return grid
    lines = [row[0] for row in grid.rows]
    for separator in ";,":
        known = vocabulary.match(lines[0].split(separator)).keys()
        if Column.NAME in known and known & LOCATING:
            cells = [next(iter(_split(line, separator).rows), None) for line in lines]
            rows = zip(grid.rows, cells, strict=True)
            return replace(grid, rows=[replace(row, cells=it.cells) for row, it in rows if it])
    halves = [_NAME_AND_MORE.fullmatch(BULLET.sub("", line)) for line in lines]
    if sum(map(bool, halves)) <= len(lines) / 2:
        return grid
    found = zip(grid.rows, halves, strict=True)
    return replace(grid, rows=[replace(r, cells=[*it.groups()]) if it else r for r, it in found])


def _as_in_a_chat(text: str, pattern: re.Pattern[str]) -> CellGrid | None:
    """Lines like `Owl: 55.7512, 37.6184` or `House 2: Owl, Fox`, if there are no others."""
    grid = CellGrid()
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if found := pattern.fullmatch(line.strip()):
            grid.add(number, found.groups())
        elif line.strip():
            return None
    return grid


def _split(text: str, separator: str, *, sample: bool = False) -> CellGrid:
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    grid, number = CellGrid(), 0
    try:
        for number, cells in enumerate(reader, start=1):
            if not sample and _swallows_rows(cells, separator):
                cause = _("Row {number} opens a quote that is never closed.", number=number)
                raise InputError(cause)
            grid.add(number, cells)
    except csv.Error:
        raise InputError(
            _("Row {number} has a cell that is too long.", number=number + 1)
        ) from None
    return grid


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A quote left open runs to the end, or to a later row's quote, and the parser allows both."""
    a_rows_worth = max(len(cells) - 1, 1)
    return any(
        _END in cell or cell.count(separator) - cell.count(f"{separator} ") >= a_rows_worth
        for cell in cells
        if "\n" in cell
    )


def _separator(sample: str, vocabulary: Vocabulary) -> str:
    """The one that makes the best header or, with none, the first that most rows have."""
    tables = {}
    sample = _COMMENT.sub("", sample)
    for separator in _SEPARATORS:
        with suppress(InputError):
            tables[separator] = _split(sample, separator, sample=True).rows[:HEADER_WITHIN]
    known = {
        s: max((len(vocabulary.match(row.cells)) for row in rows), default=0)
        for s, rows in tables.items()
    }
    common = [
        s
        for s, rows in tables.items()
        if s != " " and sum(len(row.cells) > 1 for row in rows) > len(rows) / 2
    ]
    # The commas of a title such as “Фамилия, имя” are in no other row.
    rivals = [s for s in known if s != "," or s in common or not common]
    best = max(rivals, key=known.__getitem__, default=",")
    if known.get(best, 0) > 1 and (best != " " or _is_even(tables[best])):
        return best
    # A cell may hold a list with another separator, as in “chess;choir;judo”.
    for separator in sorted(common, key=lambda it: (it != "\t", -_understood(tables[it]))):
        # Under a title that has no comma, “Finch, Ada” is one name.
        titled = [row for row in tables[separator] if vocabulary.match(row.cells)]
        if separator != "," or not titled or len(titled[-1].cells) > 1:
            return separator
    return "\t"


def _understood(rows: list[GridRow]) -> int:
    """How many of the rows have a full name in a cell, plus how many a house, and so on."""
    looks = (
        {CellLook.BUILDING if _HOUSE.fullmatch(it) else look_of(it, NO_CAMP) for it in row.cells}
        for row in rows
    )
    return sum(len(it & _TELLING) for it in looks)


def _is_even(rows: list[GridRow]) -> bool:
    """Spaces separate only if they never fall inside a name: “Фамилия Имя” is one column."""
    return len({len(row.filled) for row in rows}) == 1 and len(rows[0].cells) > 2
