"""XLSX, Strict XLSX, XLS and ODS all give the same grid."""

from datetime import date

import pytest

from geo.base.errors import InputError
from geo.readers import Source
from geo.readers.formats import read_grids
from tests.support.files import archive
from tests.support.spreadsheets import KINDS, Styled, ods, spreadsheet

OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@pytest.mark.parametrize("kind", KINDS)
def test_a_grid_is_what_the_sheet_shows(kind):
    rows = [
        ["Первый  отряд", None, None],
        [Styled(7.1, "0.00", "7.10"), "Ёлкина Майя\nЩукин Пётр", Styled(7, "000", "007")],
        [None, Styled(55.751234, "0.00", "55,75"), 3],
        [],
        [Styled(date(2027, 5, 4), "d-mmm", "4-May"), Styled(date(2014, 2, 1), "mmm-yy", "Feb-14")],
    ]
    marks = {"merges": [(1, 1, 0, 2), (2, 3, 0, 0)], "hidden": [3], "struck": [5]}
    grid, draft = read_grids(
        spreadsheet(kind, {"A": rows, "B": [["A"]] * 200}, hidden_sheets="B", **marks)
    )
    assert (grid.title, grid.hidden, draft.hidden, draft.rows) == ("A", False, True, [])
    assert [(it.number, it.cells, it.merged, it.hidden, it.struck) for it in grid.rows] == [
        (1, ["Первый отряд", "", ""], True, False, False),
        (2, ["7.10", "Ёлкина Майя\nЩукин Пётр", "007"], False, False, False),
        (3, ["7.10", "55.751234", "3"], False, True, False),
        (5, ["4-May", "Feb-14", ""], False, False, True),
    ]


def repeated(times, text="A"):
    row = f"<table:table-cell><text:p>{text}</text:p></table:table-cell></table:table-row>"
    return f'<table:table><table:table-row table:number-rows-repeated="{times}">{row}</table:table>'


def test_a_billion_spaces_are_one():
    (grid,) = read_grids(ods(repeated(1, 'A<text:s text:c="9000000000"/>B')))
    assert grid.rows[0].cells == ["A B"]


def stream(name):
    return OLD_OFFICE + f"{name}\0".encode("utf-16-le")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ods(repeated(10**12)), "at most 5000 rows"),
        (lambda: ods(repeated(3000) * 2), "at most 5000 rows"),
        (lambda: ods(repeated(1) * 501), "at most 500 sheets"),
        (lambda: ods(repeated(1, "&x;"), '<!DOCTYPE a [<!ENTITY x "y">]>'), "entities"),
        (lambda: ods(repeated(1, "<text:span>" * 70 + "</text:span>" * 70)), "64 levels"),
        (lambda: ods(repeated("many")), "damaged"),
        (lambda: spreadsheet("xls", {"A": [["A"]] * 5101}), "at most 5000 rows"),
        (lambda: Source("a.xls", spreadsheet("xls", {"A": [["A"]]}).data[600:]), "any format"),
        (lambda: Source("a.xls", stream("Workbook")), "damaged"),
        (lambda: archive({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY x "y">]>'}), "entities"),
        (lambda: Source("a.xlsx", stream("EncryptedPackage")), "password"),
        (lambda: Source("a.xls", b"<html><table>"), "Save the table as XLSX"),
        (lambda: archive({"word/document.xml": ""}, "a.docx"), "Word's. Copy its table"),
        (lambda: Source("a.doc", stream("WordDocument")), "Word's. Copy its table"),
        (lambda: archive({"Index/Document.iwa": ""}, "a"), "In Numbers choose File, Export To"),
    ],
)
def test_refused_with_the_cause_or_the_way_out(make, cause):
    with pytest.raises(InputError, match=cause):
        read_grids(make())
