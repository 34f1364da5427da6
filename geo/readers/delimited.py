"""Text to cells: CSV with any usual separator, or what was copied from a sheet or a chat."""

import csv
import io
import re
from contextlib import suppress

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import tidy
from geo.readers.columns import LOCATING, Column, Vocabulary
from geo.readers.headers import HEADER_WITHIN, TableRow, find_header
from geo.readers.source import MAX_COLUMNS, check_count

_SEPARATORS = "\t;,| "
_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_DEGREES = r"[-−]?\d{1,3}[.,]\d{2,20}"
_NAME = r'(?:(?!\d\.\d)[^\t;,|"]){1,200}?'
_NAME_AND_POINT = re.compile(rf"({_NAME})(?: ?[:—–]| -)? ({_DEGREES}(?:, ?| ){_DEGREES})")
_END = "\x00"
"""Put on a last line of its own, which only a quote left open can take into another cell."""


def split_table(text: str, vocabulary: Vocabulary) -> list[TableRow]:
    if told := _SEPARATOR_LINE.match(text):
        return _split(text[told.end() :], told[1])
    return _as_in_a_chat(text) or _split(text, _separator(text[:20_000], vocabulary))


def unpacked(rows: list[TableRow], vocabulary: Vocabulary) -> list[TableRow]:
    """Excel puts each line in one cell if the file's separator is not its own, and saves it so."""
    if not rows or any(any(cells[1:]) for _number, cells in rows):
        return rows
    for separator in ";,":
        known = vocabulary.match(rows[0][1][0].split(separator)).keys()
        if Column.NAME in known and known & LOCATING:
            return [(n, row) for n, cells in rows for _one, row in _split(cells[0], separator)]
    return rows


def _as_in_a_chat(text: str) -> list[TableRow]:
    """Lines like `Owl: 55.7512, 37.6184`, if there are no others."""
    rows: list[TableRow] = []
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if found := _NAME_AND_POINT.fullmatch(line.strip()):
            rows.append((number, [tidy(found[1]), found[2]]))
            check_count(len(rows))
        elif line.strip():
            return []
    return rows


def _split(text: str, separator: str, *, sample: bool = False) -> list[TableRow]:
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[TableRow] = []
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if not any(cells):
                continue
            if not sample and _swallows_rows(cells, separator):
                cause = _("Row {number} opens a quote that is never closed.", number=number)
                raise InputError(cause)
            if any(row := [tidy(cell) for cell in cells[:MAX_COLUMNS]]):
                rows.append((number, row))
            check_count(len(rows) - HEADER_WITHIN)
    except csv.Error:
        raise InputError(
            _("Row {number} has a cell that is too long.", number=number + 1)
        ) from None
    return rows


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A quote left open runs to the end, or to a later row's quote, and the parser allows both."""
    a_rows_worth = max(len(cells) - 1, 1)
    return any(
        _END in cell or cell.count(separator) - cell.count(f"{separator} ") >= a_rows_worth
        for cell in cells
        if "\n" in cell
    )


def _separator(sample: str, vocabulary: Vocabulary) -> str:
    """The one that makes the best header or, with no header, the first that every row has."""
    tables = {}
    for separator in _SEPARATORS:
        with suppress(InputError):
            tables[separator] = _split(sample, separator, sample=True)[:HEADER_WITHIN]
    known = {
        s: max((len(vocabulary.match(cells)) for _n, cells in rows), default=0)
        for s, rows in tables.items()
    }
    best = max(known, key=known.__getitem__, default=",")
    if known.get(best, 0) > 1 and (best != " " or _is_even(tables[best])):
        return best
    for separator, rows in tables.items():
        start = find_header(rows, vocabulary)
        if separator != " " and rows and all(len(cells) > 1 for _n, cells in rows[start or 0 :]):
            return separator
    return "\t"


def _is_even(rows: list[TableRow]) -> bool:
    """Spaces separate only if they never fall inside a name: “Фамилия Имя” is one column."""
    return len({len(list(filter(None, cells))) for _n, cells in rows}) == 1 and len(rows[0][1]) > 2
