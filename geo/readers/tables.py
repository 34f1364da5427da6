"""Cells to records, leaving out notes and totals."""

import re
from enum import StrEnum

from msgspec.structs import replace

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import normalise
from geo.readers.columns import Column, Vocabulary
from geo.readers.delimited import unpacked
from geo.readers.headers import TableRow, split_header
from geo.readers.records import Contents, Record, is_note, with_name
from geo.readers.spread import join_halves, join_spread, parts_after

_TOTAL = re.compile(r"(grand total|total|итого|всего)\b[\s:]*(\d.*)?", re.IGNORECASE)
_HEADING = re.compile(
    r"# |//|(\d+\S{0,3} )?(отряд|группа|group|squad)( №? ?\d+)?:?$", re.IGNORECASE
)
_SERIAL = re.compile(r"(?i)[#№ ]*|(№|n|no)?\.? ?(п[/.\\ ]?п\.?)?")
_RULE = re.compile(r"[-=:+_ ]*")
_NOTHING = {"-", "–", "—", "n/a", "#n/a", "#н/д", "null", "nan", "\\n"}
_SHEET_ERROR = re.compile(r"#(DIV/0|REF|VALUE|NUM|NULL|ДЕЛ/0|ССЫЛКА|ЗНАЧ|ЧИСЛО)!|#(NAME|ИМЯ)\?")
# An empty chance means sure, which is not what a dash says.
_AS_TYPED = {Column.NAME, Column.SURNAME, Column.CHANCE, Column.PERCENT}
_AXES = {Column.LAT, Column.LON}


def read_rows(rows: list[TableRow], contents: Contents, sheet: str = "") -> None:
    """Add a table's records. `sheet` names it in messages, if the file has several."""
    vocabulary = contents.vocabulary
    titles, body = split_header(unpacked(rows, vocabulary), contents.warnings, vocabulary)
    places = _places(titles, vocabulary)
    others = _unused(titles, places)
    if unused := [titles[at][:30] for at in others]:
        contents.warnings.append(_("Columns not used: {titles}.", titles=", ".join(unused[:10])))
    for number, cells in body:
        if _same(cells, titles, vocabulary) or all(map(_RULE.fullmatch, cells)):
            continue
        for column in places.keys() & {Column.COORDINATES, Column.LON_LAT}:
            cells = join_halves(titles, cells, places[column])
        record = Record(
            number,
            _pick(titles, cells, places),
            is_row=True,
            sheet=sheet,
            label_columns=vocabulary.labels,
            other_cells=tuple(cells[at] for at in others if at < len(cells)),
        )
        if _is_remark(cells, record):
            note = _("Skipped, as it looks like a note or a total.")
            contents.warnings.append(f"{record.label}: {note}")
        elif any(cells[len(titles) :]):
            fault = _("It has more cells than the header. Put quotes around a value with a comma.")
            contents.add(replace(record, fault=fault))
        elif error := next(filter(_SHEET_ERROR.fullmatch, record.cells.values()), None):
            fault = _("A cell holds the spreadsheet's error {error}. Correct it.", error=error)
            contents.add(replace(record, fault=fault))
        else:
            contents.add(record)


def _places(titles: list[str], vocabulary: Vocabulary) -> dict[StrEnum, int]:
    places = vocabulary.match(titles)
    for first, *others in places.values():
        if others:
            raise InputError(_("Two columns are both titled “{title}”.", title=titles[first]))
    return {column: found[0] for column, found in places.items()}


def _unused(titles: list[str], places: dict[StrEnum, int]) -> list[int]:
    used = {*places.values(), *(at for at, title in enumerate(titles) if is_note(title))}
    for at in (places[column] for column in places.keys() & _AXES):
        used.update(range(at, at + 1 + parts_after(titles, at)))
    return [
        at for at, title in enumerate(titles) if at not in used and not _SERIAL.fullmatch(title)
    ]


def _pick(titles: list[str], cells: list[str], places: dict[StrEnum, int]) -> dict[StrEnum, str]:
    picked = {column: cells[at] if at < len(cells) else "" for column, at in places.items()}
    for column, text in picked.items():
        if column not in _AS_TYPED and text.lower() in _NOTHING:
            picked[column] = ""
        elif column in _AXES and text:
            picked[column] = join_spread(titles, cells, places[column], Column(column))
    notes = (cell for title, cell in zip(titles, cells, strict=False) if is_note(title))
    return with_name(picked, next(notes, "") if picked.get(Column.LAT) else "")


def _same(cells: list[str], titles: list[str], vocabulary: Vocabulary) -> bool:
    """Lists joined from several pages repeat their header."""
    return bool(vocabulary.meaning(next(filter(None, cells)))) and [*map(normalise, cells)] == [
        *map(normalise, titles)
    ]


def _is_remark(cells: list[str], record: Record) -> bool:
    first, *others = filter(None, cells)
    if not any(record.cells.values()):
        return True
    return bool(_TOTAL.fullmatch(first)) or (bool(_HEADING.match(first)) and not others)
