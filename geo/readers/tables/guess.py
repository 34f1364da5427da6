"""Grids to tables: the guesses about each sheet, its header, its columns and its rows."""

from collections.abc import Sequence
from itertools import pairwise

from geo.base.language import N_
from geo.camp import Camp
from geo.readers.cells.houses import find_building
from geo.readers.cells.looks import CellLook, look_of, usual
from geo.readers.columns import (
    NAMING,
    Column,
    Vocabulary,
    is_of_the_gone,
    is_serial,
    is_somebody_else,
)
from geo.readers.grid import HEADER_WITHIN, CellGrid, GridRow
from geo.readers.sheets.delimited import unpacked
from geo.readers.tables.classify_rows import guess_rows
from geo.readers.tables.headers import find_header, titles_of
from geo.readers.tables.headings import told_by
from geo.readers.tables.layout import (
    CHOSEN,
    LEFT_OUT,
    READ,
    Choices,
    FileTable,
    TableColumn,
    TableRow,
    keys_of,
)
from geo.readers.tables.meanings import guess_columns

TITLES = N_("It has the columns' titles.")
_UNLIKE_HEADER = N_("Taken for the header, as it is unlike the rows under it.")
_NO_HEADER = N_("Sheet “{sheet}” has no header: skipped.")
_PARENTS = N_("Sheet “{sheet}” seems to be of parents or teachers: skipped.")
_GONE = N_("Sheet “{sheet}” seems to be of those who have left: skipped.")

_SAMPLE = 2 * HEADER_WITHIN


def guess_tables(
    grids: Sequence[CellGrid], vocabulary: Vocabulary, camp: Camp, choices: Choices
) -> list[FileTable]:
    """A table for each grid that has rows. Nothing is refused here, so that all can be shown."""
    grids = [unpacked(grid, vocabulary) for grid in grids if grid.rows]
    scopes: dict[tuple[str, ...], str] = {}
    tables = [
        _table(grid, key, vocabulary, camp, choices, scopes)
        for grid, key in zip(grids, keys_of("sheet", (it.title for it in grids)), strict=True)
    ]
    _choose_sheets(tables, choices)
    read = [table for table in tables if table.is_read]
    for table in read if len(read) > 1 else []:
        table.sheet = table.grid.title
    return tables


def _table(
    grid: CellGrid,
    key: str,
    vocabulary: Vocabulary,
    camp: Camp,
    choices: Choices,
    scopes: dict[tuple[str, ...], str],
) -> FileTable:
    """Sheets with the same titles share their columns' keys, through `scopes`."""
    width = grid.width
    texts = (f"{key}|{_without_number(row)}" for row in grid.rows)
    rows = [TableRow(*it) for it in zip(grid.rows, keys_of("row", texts), strict=True)]

    def looks_of(some: list[GridRow]) -> list[list[CellLook]]:
        return [[look_of(row[at], camp) for at in range(width)] for row in some[:_SAMPLE]]

    chosen = [at for at, row in enumerate(rows) if choices.get(row.key) == "header"]
    guessed = find_header(grid.rows, looks_of(grid.rows), vocabulary)
    header = _header([at for at in guessed if rows[at].key not in choices], chosen)
    start = header[-1] + 1 if header else 0
    titles = titles_of([grid.rows[at] for at in header], width, vocabulary)
    is_known = any(map(vocabulary.guess, titles))
    for at in header:
        rows[at].role, rows[at].reason = "header", TITLES if is_known else _UNLIKE_HEADER

    # Headings and notes have one cell, and would blur what a column holds.
    body = [row for row in grid.rows[start:] if len(set(row.filled)) > 1]
    body = body if 2 * len(body) >= len(rows) - start else grid.rows[start:]
    sample = body[:: len(body) // _SAMPLE + 1]
    looks, scope = looks_of(sample), scopes.setdefault(tuple(titles), key if scopes else "")
    keys = keys_of("column", (f"{scope}|{title or at}" for at, title in enumerate(titles)))
    columns = [
        TableColumn(at, keys[at], title, usual(it[at] for it in looks))
        for at, title in enumerate(titles)
    ]
    for column in (it for it in columns if it.look is CellLook.PERSON):
        column.told = told_by(column.title, camp, vocabulary.squad)
    for column in columns[:2]:
        column.is_numbering = _is_numbering(column, body, width)
    table = FileTable(grid, key, columns, rows)
    table.fills_down = choices.get(table.fill_key) == "true"
    guess_columns(table, sample, vocabulary, camp, choices)
    named = told_by(grid.title, camp, vocabulary.squad)
    if not find_building(named.get(Column.HOME, ""), camp):
        named.pop(Column.HOME, None)  # a title alone is no reason to refuse a list
    table.told = {column: text for column, text in named.items() if not table.has(column)}
    guess_rows(table, start, vocabulary, camp, choices)
    return table


def _header(guessed: list[int], chosen: list[int]) -> list[int]:
    """A chosen row joins a guessed header that it touches, and replaces any other near the top."""
    rows = sorted({*guessed, *chosen})
    if chosen and guessed and chosen[0] > guessed[-1] + 1:
        rows = chosen if chosen[0] < HEADER_WITHIN else guessed
    ends = (at for at, (one, other) in enumerate(pairwise(rows), 1) if other > one + 1)
    return rows[: next(ends, len(rows))]


def _without_number(row: GridRow) -> str:
    """Rows are numbered anew whenever a list is corrected."""
    first, *rest = row.filled
    return "|".join(rest if rest and first.rstrip(".").isdigit() else row.filled)


def _is_numbering(column: TableColumn, body: list[GridRow], width: int) -> bool:
    if column.title or column.look is not CellLook.NUMBER:
        return is_serial(column.title)
    cells = (row[column.at].rstrip(".") for row in body)
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 8]
    is_first = not any(any(row.cells[: column.at]) for row in body)
    steps = [b == a + 1 or b == 1 != a for a, b in pairwise(numbers)]
    return is_first and width > 1 and numbers[:1] == [1] and sum(steps) >= 0.9 * len(steps)


def _choose_sheets(tables: list[FileTable], choices: Choices) -> None:
    """Beside sheets with known titles, one with none is read only if it is a squad or a house."""
    titled = [any(it.meaning and it.title for it in table.columns) for table in tables]
    wanted = [
        has_titles or bool(table.told) or (not any(titled) and _names_people(table))
        for table, has_titles in zip(tables, titled, strict=True)
    ]
    for at, table in enumerate(tables):
        if len(tables) > 1 and not table.told and is_somebody_else(table.grid.title):
            table.reason = _PARENTS
        elif len(tables) > 1 and is_of_the_gone(table.grid.title):
            table.reason = _GONE
        elif not wanted[at] and (at > 0 or any(wanted)):
            table.reason = _NO_HEADER
        table.is_read = not table.reason
        if choices.get(table.key) in (READ, LEFT_OUT):
            table.is_read, table.reason = choices[table.key] == READ, CHOSEN


def _names_people(table: FileTable) -> bool:
    naming = [column for column in table.columns if column.meaning in NAMING]
    are_full = len(naming) > 1 or any(column.look is CellLook.PERSON for column in naming)
    return are_full and len(table.rows) > 1
