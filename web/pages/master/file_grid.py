"""The part of a file's preview that shows its table, a sheet and some rows at a time."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.importing.columns import GAME_TITLES, GameColumn
from engine.importing.draft import Draft
from engine.importing.subjects import usual_columns
from geo.base.language import _
from geo.base.names import MAX_NAME_LENGTH, natural_order
from geo.readers.columns import NAMING, Column
from geo.readers.grid import column_letter
from geo.readers.tables.layout import LEFT_OUT, READ, ROW_TITLES, FileTable, TableColumn, TableRow

_CHOICE = re.compile(r"(sheet|fill|column|row|house)-[0-9a-f]{10}(-\d{1,4})?")
_PAGE = 100
_FIRST, _LAST = 8, 2
_USUAL = (*NAMING, Column.MORE_NAMES, Column.HOME, Column.ROOM)
_OF_A_LIST = (Column.NAME, Column.SURNAME, Column.HOME, Column.ROOM, GameColumn.SQUAD)


class ShownGrid(NamedTuple):
    table: FileTable
    columns: dict[str, TableColumn]
    """By their letters."""
    rows: list[tuple[TableRow, bool]]
    """Each with whether rows are left out before it."""
    refused: dict[int, str]
    page: str
    pages: dict[str, str]
    meanings: dict[str, str]
    likely: list[str]
    """The few meanings that a column's menu leads with."""
    roles: dict[str, str]
    uses: dict[str, str]
    can_fill_down: bool


def choices_in(fields: Mapping[str, str]) -> dict[str, str]:
    return {key: it[:MAX_NAME_LENGTH] for key, it in fields.items() if _CHOICE.fullmatch(key)}


def house_options(draft: Draft) -> dict[str, str]:
    names = sorted((it.name for it in draft.camp.of_kind("building") if it.name), key=natural_order)
    return {name: name for name in names} | {LEFT_OUT: _("No house")}


def shown_grid(draft: Draft, fields: Mapping[str, str]) -> ShownGrid | None:
    """The sheet that was asked for, or else the first that is read."""
    if not draft.tables:
        return None
    table = min(draft.tables, key=lambda it: (it.key != fields.get("shown"), not it.is_read))
    refused = {
        number: cause
        for (sheet, number), cause in draft.report.refused_rows.items()
        if sheet == table.sheet and table.is_read
    }
    pages = _pages(table)
    page = next((it for it in pages if it == fields.get("page")), "")
    places = range(int(page), len(table.rows))[:_PAGE] if page else _worth_a_look(table, refused)
    shared = table.shared(GAME_TITLES.squad)
    return ShownGrid(
        table,
        {
            column_letter(it.at): it
            for it in table.columns
            if any(row.source[it.at] for row in table.rows)
        },
        [(table.rows[at], at > 0 and at - 1 not in places) for at in places],
        refused,
        page,
        pages,
        _meanings(),
        _likely(table, draft),
        _roles(table),
        {READ: _("Read it"), LEFT_OUT: _("Leave out")},
        any(not r.source[it.at] for r in table.rows if r.role == "person" for it in shared),
    )


def _worth_a_look(table: FileTable, refused: Mapping[int, str]) -> list[int]:
    """Both ends, the rows with a problem, and then those that are not plain people."""
    count = len(table.rows)
    ends = [at for at in range(count) if at < _FIRST or at >= count - _LAST]
    bad = [at for at, row in enumerate(table.rows) if row.source.number in refused]
    odd = [at for at, row in enumerate(table.rows) if row.reason]
    return sorted(list(dict.fromkeys([*ends, *bad[: _PAGE // 2], *odd]))[:_PAGE])


def _pages(table: FileTable) -> dict[str, str]:
    if len(table.rows) <= _FIRST + _LAST:
        return {}
    numbers = [row.source.number for row in table.rows]
    return {"": _("Those worth a look")} | {
        str(at): f"{numbers[at]}–{numbers[at : at + _PAGE][-1]}"
        for at in range(0, len(numbers), _PAGE)
    }


def _roles(table: FileTable) -> dict[str, str]:
    titles: dict[str, str] = {role: _(title) for role, title in ROW_TITLES.items()}
    is_of_things = table.has(Column.KIND, *GAME_TITLES.special)
    return titles | {"person": _("Entry")} if is_of_things else titles


def _likely(table: FileTable, draft: Draft) -> list[str]:
    usual = [
        column
        for subject in draft.subjects or ["people"]
        for column in (_OF_A_LIST if subject in ("people", "names") else usual_columns(subject))
    ]
    in_use = (it.meaning for it in table.columns if it.meaning)
    return [LEFT_OUT, *dict.fromkeys(it.value for it in (*usual, *in_use))]


def _meanings() -> dict[str, str]:
    """A camp's list comes first, then the game's own tables, and last what only maps have."""
    columns = sorted(
        GAME_TITLES.columns.values(), key=lambda it: (it not in _USUAL, isinstance(it, Column))
    )
    return {LEFT_OUT: _("Not used")} | {it.value: GAME_TITLES.label(it) for it in columns}
