"""XLSX workbooks, the Strict kind too."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.cells.shown import shown
from geo.readers.grid import CellGrid, Merge
from geo.readers.records import as_text
from geo.readers.source import MAX_COLUMNS, Source, member_key

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_HIDDEN = re.compile(
    rb'<(?:\w{1,20}:)?row (?=[^<>]{0,300}hidden="(?:1|true)")(?:[^<>]{0,300} )?r="(\d{1,7})"'
)
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_AS_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


def xlsx_grids(
    source: Source, members: dict[str, Source], warnings: list[str]
) -> Iterator[CellGrid]:
    if any(b"<!ENTITY" in member.data.replace(b"\0", b"") for member in members.values()):
        raise InputError(_("The file declares XML entities, which are not allowed."))
    is_strict = _STRICT.search(members["xl/workbook.xml"].data)
    file = _transitional(members) if is_strict else io.BytesIO(source.data)
    # Only the read-only mode is safe from a vast sheet. It tells of no merged or hidden cells.
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    sheet: Any
    for sheet in reader.wb.worksheets:
        grid = CellGrid(as_text(sheet.title), hidden=sheet.sheet_state != "visible")
        if grid.hidden:
            yield grid
            continue
        markup = members[member_key(paths[sheet.title])].data
        if formula := _UNCALCULATED.search(markup):
            note = _(
                "Cell {cell} has a formula with no saved result, so it reads as empty. "
                "Open the workbook and save it again.",
                cell=formula[1].decode(),
            )
            warnings.append(note)
        hidden = set(map(int, _HIDDEN.findall(markup)))
        sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table
        for number, row in enumerate(islice(sheet.iter_rows(), _LAST_ROW), start=1):
            cells = row[:MAX_COLUMNS]
            if filled := [cell for cell in cells if cell.value is not None]:
                texts = [shown(cell.value, cell.number_format or "") for cell in cells]
                struck = any(cell.font.strike for cell in filled)
                grid.add(number, texts, hidden=number in hidden, struck=struck)
        grid.finish_sheet(map(_merge, _MERGED.finditer(markup)))
        yield grid


def _transitional(members: dict[str, Source]) -> io.BytesIO:
    """For cells, the Strict kind differs only in its namespaces, which openpyxl does not know."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for member in members.values():
            packed.writestr(member.name, _STRICT.sub(_AS_USUAL, member.data))
    return file


def _merge(found: re.Match[bytes]) -> Merge:
    left, right = (column_index_from_string(it.decode()) - 1 for it in found.group(1, 3))
    return int(found[2]), int(found[4]), left, right
