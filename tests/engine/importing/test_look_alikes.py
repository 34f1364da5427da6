"""Files in which one thing passes for another: each sample, and others of its kind."""

import csv
import json
from io import StringIO

import pytest

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.public import camp_list
from geo.plan_edits import editable
from geo.readers import Source
from geo.readers.suggestions import suggest
from tests.support.dormitories import load
from tests.support.files import archive, feature, geojson, square, text, workbook
from tests.support.paths import SAMPLES
from tests.support.table import SET_UP, Table

MISREAD = SAMPLES / "misread"
E, P = "Ёлкина Майя", "Щукин Пётр"
K1, K2 = "Корпус 1", "Корпус 2"
LISTS = {
    "list-house-by-number.csv": {E: K1, P: K2},
    "list-house-and-room-in-one-column.csv": {E: f"{K1}, room 101", P: f"{K2}, room 204"},
    "list-hall-of-residence.csv": {E: K1, P: K2},
    "list-semicolons-in-cells.csv": {"Ada Finch": K1, "Hugo Lark": K2},
    "list-first-and-last-no-header.csv": {"Ada Finch": K1, "Hugo Lark": K2},
    "list-gradebook.csv": {"Finch, Ada": None, "Lark, Hugo": None},
}
DXF = "  0\r\nSECTION\r\n  2\r\nENTITIES\r\n  0\r\nLINE\r\n 10\r\n12.5\r\n  0\r\nEOF\r\n"


def planned(plan):
    table = Table(lines=SET_UP[:1])
    load(table, plan)
    return table


@pytest.fixture(scope="module")
def table():
    return planned(SAMPLES / "lists/plan.geojson")


def draft(given, table=None, **answers):
    source = Source.pasted(given) if isinstance(given, str) else Source.of(given)
    game = (table or Table(lines=SET_UP[:1])).game
    return draft_of(source, game, MASTER, None, Answers(rooms=True, **answers))


def homes(given, table):
    drafted = draft(given, table)
    assert drafted.report.problems == []
    return {it.name: it.house and it.house.label for it in camp_list(drafted.moment)}


def said(drafted):
    return "\n".join(map(str, [*drafted.report.problems, *drafted.report.warnings]))


def names(drafted, kind):
    assert drafted.report.problems == []
    return [it.name for it in drafted.camp.of_kind(kind)]


def outline(at=0, name="", side=0.0002, **tags):
    return feature("Polygon", [square(37.62 + at * 0.001, side=side)], name=name, **tags)


def pin(at, name):
    return feature("Point", [37.6201 + at * 0.001, 55.7501], name=name)


def houses(*titles):
    return planned(geojson(*(outline(at, name) for at, name in enumerate(titles))))


def saved_again(path):
    """As it is, with other separators, encodings and line ends, under a title, and as a sheet."""
    rows = list(csv.reader(StringIO(path.read_text("utf-8"))))
    yield path
    for separator, encoding, end in (";", "cp1251", "\r\n"), ("\t", "utf-16", "\n"):
        out = StringIO()
        csv.writer(out, delimiter=separator, lineterminator=end).writerows(rows)
        yield text(out.getvalue(), path.name, encoding)
    yield workbook({"Лист1": [["", *row] for row in rows]})
    yield workbook({"Лист1": [["Список детей, 2 смена"], [], *rows]})


@pytest.mark.parametrize("name", LISTS)
def test_a_sample_list_is_read_however_it_is_saved(table, name):
    assert [homes(it, table) for it in saved_again(MISREAD / name)] == [LISTS[name]] * 5


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (f"ФИО;Корпус и комната\n{E};1-101\n{P};2/204", [f"{K1}, room 101", f"{K2}, room 204"]),
        (
            f"ФИО;Комната\n{E};комн. 7, корпус 1\n{P};Корпус 2 к. 8",
            [f"{K1}, room 7", f"{K2}, room 8"],
        ),
        (f"ФИО;Корпус;Комната\n{E};1;2-14\n{P};2;101", [f"{K1}, room 2-14", f"{K2}, room 101"]),
        (f"ФИО;№ общежития\n{E};1\n{P};2", [K1, K2]),
        (f"Name,Residence Hall\n{E},1\n{P},2", [K1, K2]),
        (f"{E};{K1};шахматы,хор,дзюдо\n{P};{K2};хор,кино,бег", [K1, K2]),
        (f"{E},1,хор;бег;кино\n{P},2,хор;бег;лото", [None, None]),
        (f"# Exported: today\n# Source: office\n{E},{K1}\n{P},{K2}", [K1, K2]),
        (f"Summer report\n\nCamper Name\n{E}\n{P}", [None, None]),
        (f"Ёлкина;Майя;{K1}\nЩукин;Пётр;{K2}", [K1, K2]),
        (f"ФИО;Тест 1\nМаксимальный балл;10\n{E};9\n{P};7\nСредний балл;8", [None, None]),
    ],
)
def test_lists_like_the_samples(table, given, expected):
    assert homes(given, table) == dict(zip([E, P], expected, strict=True))


def test_a_repeated_word_beside_first_names_is_a_house_and_no_surname(table):
    told = said(draft("Ada,Owls\nHugo,Owls\nIvy,Foxes\nLeo,Foxes", table))
    assert "(Ada): The camp plan has no building named “Owls”." in told


def test_numbers_under_an_unknown_title_are_asked_about(table):
    assert "Column “Блок” may hold houses" in said(
        draft(f"ФИО;Блок;Рост\n{E};1;150\n{P};2;148", table)
    )


def test_pins_name_the_outlines_and_nobody_lives_in_the_toilet():
    table = planned(MISREAD / "plan-pins-name-the-outlines.geojson")
    assert [it.name for it in table.state.camp.of_kind("building")] == ["Туалет", K2, K1]
    assert homes(MISREAD / "list-house-by-number.csv", table) == {E: K1, P: K2}


def test_a_pin_replaces_an_editors_name_but_not_a_real_one():
    shapes = outline(0, "Многоугольник 1"), pin(0, K1), outline(1, K2), pin(1, "Вход")
    assert names(draft(geojson(*shapes)), "building")[:2] == [K1, K2]


def test_an_outline_with_several_pins_is_left_for_the_master_to_name():
    drafted = draft(geojson(outline(), pin(0, K1), pin(0, K2)))
    assert f"An unnamed outline holds several pins: {K1}, {K2}." in said(drafted)


@pytest.mark.parametrize("name", ["", "Многоугольник 1", "Polygon 1", "Untitled 1", "Туалет 1"])
def test_a_number_does_not_find_a_made_up_name_or_a_toilet(name):
    table = houses(name, K2)
    table.do("master", "edit_camp", plan=editable(table.state.camp))
    drafted = draft(MISREAD / "list-house-by-number.csv", table)
    assert "no building named “1”" in said(drafted)


def test_a_made_up_name_is_found_in_full_and_a_new_name_by_its_number():
    table = houses("", K2)
    assert homes(f"ФИО;Корпус\n{E};Building 1", table) == {E: "Building 1"}
    plan = editable(table.state.camp)
    plan["features"][0]["properties"]["name"] = K1
    table.do("master", "edit_camp", plan=plan)
    assert homes(MISREAD / "list-house-by-number.csv", table) == {E: K1, P: K2}


@pytest.mark.parametrize(
    "typed", [("А", "Б"), ("а", "б"), ("A", "B"), ("корп. А", "«Б»"), ("А корпус", "литера Б")]
)
def test_a_letter_finds_its_house(typed):
    table = houses("Корпус А", "Корпус Б", "Баня")
    given = f"ФИО;Корпус\n{E};{typed[0]}\n{P};{typed[1]}"
    assert homes(given, table) == {E: "Корпус А", P: "Корпус Б"}


def test_a_latin_b_is_asked_about_if_it_may_be_either_house():
    assert "no building named “B”" in said(
        draft(f"ФИО;Корпус\n{E};B", houses("Корпус Б", "Корпус В"))
    )


@pytest.mark.parametrize("reassign", [list, suggest])
def test_indoor_shapes_are_rooms_of_their_building(reassign):
    drafted = draft(MISREAD / "plan-indoor-rooms.geojson", reassign=reassign)
    assert names(drafted, "building") == [K1, K2]
    rooms = drafted.camp.rooms_of(drafted.camp.building(K1))
    assert [(it.name, it.floor) for it in rooms] == [("101", 1), ("102", 1), ("103", 1)]


def test_untagged_rooms_are_found_and_corridors_are_skipped():
    inside = outline(0, "214", 0.0001), outline(0, "", 0.00005, indoor="corridor")
    drafted = draft(geojson(outline(0, K1), *inside))
    assert (names(drafted, "building"), names(drafted, "room")) == ([K1], ["214"])
    assert "Corridors" in said(drafted)


def test_numbered_cabins_inside_a_fence_are_no_rooms():
    drafted = draft(geojson(outline(0, "Солнышко", 0.004), outline(1, "101"), outline(2, "102")))
    assert names(drafted, "room") == []


@pytest.mark.parametrize("system", ["urn:ogc:def:crs:EPSG::3857", "EPSG:32637"])
def test_degrees_that_are_called_metres_are_named_as_the_cause(system):
    plan = (MISREAD / "plan-degrees-called-mercator.geojson").read_text("utf-8")
    given = json.loads(plan) | {"crs": {"type": "name", "properties": {"name": system}}}
    told = said(draft(text(json.dumps(given), "plan.geojson")))
    assert "coordinates are metres" in told
    assert "look like degrees" in told


@pytest.mark.parametrize(
    "source",
    [
        text(DXF, "plan.dxf"),
        text(f"999\nA comment\n{DXF}", "plan.txt"),
        text("AutoCAD Binary DXF\r\n\x1a\0", "plan"),
        text("AC1032\0\0", "plan.dwg"),
        archive({"plan.dxf": DXF}),
    ],
)
def test_a_cad_drawing_is_called_so_with_what_to_export(source):
    assert "CAD drawing (DXF or DWG), which cannot be read. Export it as" in said(draft(source))
