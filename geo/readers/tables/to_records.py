"""Tables to records, with a word about everything that was guessed or left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import pairwise, takewhile

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.cells.houses import whole
from geo.readers.cells.looks import CellLook, names_in
from geo.readers.cells.numbers import read_lat_lon
from geo.readers.columns import NAMING, POSITION, Column, Vocabulary
from geo.readers.grid import BULLET, GridRow
from geo.readers.records import Contents, Record, with_name
from geo.readers.tables.classify_rows import ABOVE, AGAIN, BLANK, NO_PATRONYMIC, SHEET_ERROR
from geo.readers.tables.guess import TITLES
from geo.readers.tables.layout import CHOSEN, FileTable, TableColumn, TableRow
from geo.readers.tables.meanings import BY_CELLS, MAYBE_HOUSES, UNKNOWN
from geo.readers.tables.spread import join_spread

_NOTHING = {"-", "–", "—", "n/a", "#n/a", "#н/д", "null", "nan", "\\n"}
_NOTHING_UNDER: dict[StrEnum, set[str]] = {
    # An empty chance means sure, which is not what a dash says.
    **{it: set() for it in (Column.NAME, Column.SURNAME, Column.CHANCE, Column.PERCENT)},
    Column.PATRONYMIC: _NOTHING | NO_PATRONYMIC,
}
_NEEDS_NO_WORD = {"", CHOSEN, TITLES, ABOVE, AGAIN, BLANK}
_DITTO = re.compile(r'(?i)[-–— ]*(//|["“”«»]{1,2})[-–— ]*|то ?же|там же|ditto')
_PAIRS = (Column.COORDINATES, Column.LON_LAT)
_SHOWN_ROWS = 8


def read_tables(tables: Sequence[FileTable], contents: Contents) -> None:
    """Add the records of the sheets that are read."""
    for table in tables:
        if table.is_read:
            notes = [*_about_columns(table, contents.vocabulary), *_about_rows(table)]
            contents.warnings += map(table.about, notes)
        elif table.reason != CHOSEN:
            contents.warnings.append(_(table.reason, sheet=table.grid.title))
    contents.warnings += _about_sheets(tables)
    for table in (it for it in tables if it.is_read):
        if problem := table.problem or _not_understood(table, contents.vocabulary):
            raise InputError(table.about(problem))
        for record in _records(table, contents.vocabulary):
            contents.add(record)


def _not_understood(table: FileTable, vocabulary: Vocabulary) -> str:
    if any(column.meaning for column in table.columns):
        return ""
    return _(
        "No column was understood. The table starts with “{row}”, and needs titles such as: "
        "{titles}.",
        row=", ".join(table.rows[0].source.filled)[:80],
        titles=", ".join(map(vocabulary.label, (Column.NAME, Column.HOME))),
    )


def _about_sheets(tables: Sequence[FileTable]) -> Iterator[str]:
    """Sheets that are alike, and are not squads or houses, may be other shifts or old drafts."""
    alike: dict[frozenset[StrEnum], list[str]] = defaultdict(list)
    for table in (it for it in tables if it.sheet and not it.told and it.reason != CHOSEN):
        alike[frozenset(it.meaning for it in table.columns if it.meaning)].append(table.sheet)
    for titles in (it for it in alike.values() if len(it) > 1):
        yield _("These sheets are read as one table: {titles}.", titles=", ".join(titles[:10]))


def _about_columns(table: FileTable, vocabulary: Vocabulary) -> Iterator[str]:
    guessed = [(it.name, it.meaning) for it in table.columns if it.reason == BY_CELLS]
    told = ", ".join(f"{name} — {vocabulary.label(it)}" for name, it in guessed if it)
    if told and not table.header and len(table.columns) > 1:
        yield _("There is no header, so the columns are read as: {columns}.", columns=told)
    elif told and table.header:
        yield _("By what they hold, columns are read as: {columns}.", columns=told)
    if given := [f"{vocabulary.label(column)} — {text}" for column, text in table.told.items()]:
        yield _("Taken from the sheet's title: {cells}.", cells=", ".join(given))
    if unused := [it.name for it in _others(table) if it.reason != CHOSEN]:
        yield _("Columns not used: {titles}.", titles=", ".join(unused[:10]))
    for column in (it for it in _others(table) if it.reason == UNKNOWN or not it.title):
        if column.look is CellLook.PERSON and table.has(*NAMING):
            yield _(
                "Column “{title}” holds names too. Check that the right people are read.",
                title=column.name,
            )
    for column in (it for it in table.columns if it.reason == MAYBE_HOUSES):
        yield _("Column “{title}” may hold houses. If it does, choose so.", title=column.name)
    for column in table.shared(vocabulary.squad) * (not table.fills_down):
        cells = [row.source[column.at] for row in table.rows if row.role == "person"]
        is_sparse = cells[:1] != [""] and cells.count("") >= len(cells) / 2 > 1
        if is_sparse and not any(one and one == other for one, other in pairwise(cells)):
            yield _(
                "Column “{title}” may be filled once for each group. If so, fill it down.",
                title=column.name,
            )


def _about_rows(table: FileTable) -> Iterator[str]:
    """Rows with one reason are named together."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    naming = [column.at for column in table.columns if column.meaning in NAMING]
    for row in (it for it in table.rows if it.reason not in _NEEDS_NO_WORD):
        text = " ".join(row.source[at] for at in naming).strip() or row.source.filled[0]
        by_reason[row.reason].append(f"{row.source.number} ({' '.join(text[:40].split())})")
    for reason, rows in by_reason.items():
        shown = ", ".join(rows[:_SHOWN_ROWS])
        if len(rows) > _SHOWN_ROWS:
            shown = _("{rows} and {n} more", rows=shown, n=len(rows) - _SHOWN_ROWS)
        where = _("Rows {numbers}", numbers=shown) if rows[1:] else _("Row {number}", number=shown)
        yield f"{where}: {_(reason)}"


def _others(table: FileTable) -> list[TableColumn]:
    """The columns that hold something, and are not read."""
    halves = {it.at + 1 for it in table.columns if it.meaning in _PAIRS}
    return [
        it
        for it in table.columns
        if not (it.meaning or it.is_numbering)
        and (it.title or (it.look is not CellLook.EMPTY and it.at not in halves))
    ]


def _records(table: FileTable, vocabulary: Vocabulary) -> Iterator[Record]:
    others, header, home = _others(table), table.header, table.column(Column.HOME)
    shared = [it.meaning for it in table.shared(vocabulary.squad) if it.meaning]
    width = _width(table, header)
    # A list comes with its numbers or bullets, but “1. Gate” may be the name of a map's shape.
    is_list = not (header and table.has(*POSITION))
    above: dict[StrEnum, str] = {}
    last = dict.fromkeys(shared, "")
    for row, told in _under_headings(table):
        cells = _pick(table, row.source, is_list=is_list)
        cells |= {
            it: last[it] if _DITTO.fullmatch(cells[it]) else whole(cells[it]) for it in shared
        }
        last = dict(cells)
        if table.fills_down:
            # A room is not carried into another house.
            if cells.get(Column.HOME) not in ("", None, above.get(Column.HOME)):
                above.pop(Column.ROOM, None)
            above |= {it: cells[it] for it in shared if cells[it]}
            told = above | told
        cells |= {column: text for column, text in told.items() if not cells.get(column)}
        note = cells.pop(Column.NOTE, "") * bool(cells.get(Column.LAT))
        fault = _fault(row.source, cells, width, is_list=is_list)
        for named in _each_person(table, row.source, cells):
            yield Record(
                row.source.number,
                with_name(named, note),
                is_row=True,
                sheet=table.sheet,
                fault=fault,
                label_columns=vocabulary.labels,
                other_cells=tuple(row.source[it.at] for it in others),
                home_title=home.title if home else "",
            )


def _each_person(
    table: FileTable, row: GridRow, cells: dict[StrEnum, str]
) -> list[dict[StrEnum, str]]:
    """A row may hold several people, in one cell or in several."""
    more = [(it, row[it.at]) for it in table.columns if it.meaning is Column.MORE_NAMES]
    if first := table.column(Column.NAME):
        more.insert(0, (first, cells[Column.NAME]))
    people = [
        cells | column.told | {Column.NAME: name}
        for column, text in more
        if text
        for name in names_in(text)
    ]
    return people or [cells]


def _under_headings(table: FileTable) -> Iterator[tuple[TableRow, dict[StrEnum, str]]]:
    """Each person's row, with what its headings say. A new house ends the last one's rooms."""
    headings: list[dict[StrEnum, str]] = []
    for row in table.rows:
        if row.role == "heading" and row.told:
            outer = takewhile(row.told.keys().isdisjoint, headings)
            headings = [*outer, row.told]
        elif row.role == "person":
            yield row, {k: text for told in (table.told, *headings) for k, text in told.items()}


def _pick(table: FileTable, row: GridRow, *, is_list: bool) -> dict[StrEnum, str]:
    picked: dict[StrEnum, str] = {}
    for column in table.columns:
        meaning, at = column.meaning, column.at
        if meaning is None or meaning in (Column.PART, Column.MORE_NAMES):
            continue
        text = row[at] if meaning is Column.NAME else row[at].replace("\n", " ")
        if meaning in NAMING and is_list:
            text = BULLET.sub("", text)
        if text.lower() in _NOTHING_UNDER.get(meaning, _NOTHING):
            text = ""
        elif meaning in (Column.LAT, Column.LON) and text:
            parts = takewhile(lambda it: it.meaning is Column.PART, table.columns[at + 1 :])
            text = join_spread(Column(meaning), column.title, [text, *(row[it.at] for it in parts)])
        elif meaning in _PAIRS and row[at + 1] and not table.columns[at + 1].title:
            with suppress(InputError):  # a pair left without quotes, or under one merged title
                read_lat_lon(text, row[at + 1])
                text = f"{text}; {row[at + 1]}"
        picked[meaning] = text
    return picked


def _width(table: FileTable, header: list[TableRow]) -> int:
    """How many cells a row may have. More mean a separator inside a value."""
    if not any(len(row.source.filled) > 1 for row in header):
        return len(table.columns)
    meant = (it.at + 1 + (it.meaning in _PAIRS) for it in table.columns if it.reason)
    return max([*(len(row.source.cells) for row in header), *meant])


def _fault(row: GridRow, cells: dict[StrEnum, str], width: int, *, is_list: bool) -> str:
    if any(row.cells[width:]):
        return _("It has more cells than the header. Put quotes around a value with a comma.")
    # In a list “#N/A” is a failed look-up. A map's shape may be called so, and must load back.
    texts = (it for it in cells.values() if is_list or it.lower() not in _NOTHING)
    if error := next(filter(SHEET_ERROR.fullmatch, texts), None):
        return _("A cell holds the spreadsheet's error {error}. Correct it.", error=error)
    return ""
