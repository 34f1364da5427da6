"""Excel workbooks: every visible sheet that has a header."""

import io
import re
import warnings
from datetime import timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.headers import TableRow, find_header
from geo.readers.records import Contents, as_text
from geo.readers.source import MAX_COLUMNS, MAX_RECORDS, Source, check_count, member_key
from geo.readers.tables import read_rows

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_xlsx(source: Source, members: dict[str, Source], contents: Contents) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, unused here
            sheets = _sheets(source, members, contents)
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own: it lets through whatever a part raises
        raise InputError(_("The workbook is damaged. Open it and save it again.")) from None
    tables = {
        title: rows
        for title, rows in sheets.items()
        if find_header(rows, contents.vocabulary) is not None
    }
    tables = tables or dict(islice(sheets.items(), 1))
    for title, rows in sheets.items():
        if title in tables:
            read_rows(rows, contents, sheet=title if len(tables) > 1 else "")
        else:
            contents.warnings.append(_("Sheet “{sheet}” has no header: skipped.", sheet=title))


def _sheets(
    source: Source, members: dict[str, Source], contents: Contents
) -> dict[str, list[TableRow]]:
    book = openpyxl.load_workbook(
        io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
    )
    sheets: dict[str, list[TableRow]] = {}
    sheet: Any
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            contents.warnings.append(_("Sheet “{sheet}” is hidden: skipped.", sheet=sheet.title))
            continue
        # Only the read-only mode is safe from a vast sheet, and it does not tell of merged cells.
        markup = members[member_key(sheet._worksheet_path)].data
        if formula := _UNCALCULATED.search(markup):
            note = _(
                "Cell {cell} has a formula with no saved result, so it reads as empty. "
                "Open the workbook and save it again.",
                cell=formula[1].decode(),
            )
            contents.warnings.append(note)
        if rows := _rows(sheet):
            _fill_merged(dict(rows), markup)
            sheets[as_text(sheet.title)] = rows
        check_count(sum(map(len, sheets.values())) - 100)
    return sheets


def _rows(sheet: Any) -> list[TableRow]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
    rows: list[TableRow] = []
    for number, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), start=1):
        if cells and any(texts := [_text(cell) for cell in cells[:MAX_COLUMNS]]):
            rows.append((number, texts))
            check_count(len(rows) - 100)
    width = max((len(texts) for _number, texts in rows), default=0)
    return [(number, texts + [""] * (width - len(texts))) for number, texts in rows]


def _text(cell: Any) -> str:
    if isinstance(cell.value, int | float) and re.fullmatch(r"[0#.,]+ ?%", cell.number_format):
        return f"{cell.value * 100:.10g}%"
    if isinstance(cell.value, timedelta):  # Excel takes 55:45:04 for hours, minutes and seconds
        minutes, seconds = divmod(abs(cell.value.total_seconds()), 60)
        sign = "-" * (cell.value.days < 0)
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{round(seconds, 3):g}"
    return as_text(cell.value)


def _fill_merged(rows: dict[int, list[str]], markup: bytes) -> None:
    """A house merged down the rows of those who live in it belongs to each of them."""
    for merged in islice(_MERGED.finditer(markup), MAX_RECORDS):
        column = column_index_from_string(merged[1].decode()) - 1
        top, bottom = int(merged[2]), int(merged[3])
        if column < len(rows.get(top, ())):
            for number in range(top + 1, min(bottom, top + 500) + 1):
                if number in rows:
                    rows[number][column] = rows[top][column]
