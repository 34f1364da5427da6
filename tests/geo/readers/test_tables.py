from datetime import timedelta

import pytest

from geo.readers import Source, read_camp, read_homes
from tests.support.files import archive, homes_in, refusal_of, text, warnings_of, workbook
from tests.support.paths import SAMPLES

TWO = [("Ёлкин", 55.7512, 37.6184), ("Щукина", 55.752, 37.62)]
CAMP, _ = read_camp(SAMPLES / "camp.geojson")


def test_russian_excel():
    assert homes_in(SAMPLES / "awkward/russian-excel.csv") == TWO


def test_names_are_kept_as_typed():
    names = [name for name, _lat, _lon in homes_in(SAMPLES / "awkward/names.csv")]
    assert names == ["Д`Артаньян", "корпус 2\\1", "O'Нил", "клан {{Волки}}", "дом ${цена}"]


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1251",
        "cp866",
        "koi8-r",
    ],
)
def test_russian_encodings(encoding):
    table = "Имя;Широта;Долгота\r\nЁлкин;55,7512;37,6184\r\nЩукина;55,752;37,62\r\n"
    assert homes_in(text(table, encoding=encoding)) == TWO


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller", "cp1252"),
        ("Zoë", "cp1252"),
        ("O'Нил", "cp1251"),
        ("Юля", "cp1251"),
    ],
)
def test_one_short_name_is_enough_to_tell_the_encoding(name, encoding):
    assert homes_in(text(f"name,lat,lon\n{name},55.7,37.6", encoding=encoding))[0][0] == name


@pytest.mark.parametrize(
    "table",
    [
        "LON\tName\tLat\n37.6184\tЁлкин\t55.7512\n37.62\tЩукина\t55.752",
        "Список, 2 смена\n\n№;ФИО;Широта, °;Долгота (WGS 84)\n\n1;Ёлкин;55,7512;37,6184\n"
        ";;;\n2;Щукина;55,752;37,62\n;Итого: 2;;",
        "sep=;\nname;lat;lon\nЁлкин;55.7512;37.6184\nname;lat;lon\nЩукина;55.752;37.62",
        'name,coordinates\rЁлкин,"55.7512, 37.6184"\rЩукина,55.752,37.62',
        'name,"Coordinates (lon, lat)"\nЁлкин,37.6184 55.7512\nЩукина,37.62 55.752',
        'WKT,name\n"POINT (37.6184 55.7512)",Ёлкин\n"POINT Z (37.62 55.752 0)",Щукина',
        "```\n| name | y | x |\n|---|---|---|\n| Ёлкин | 55.7512 | 37.6184 |\n"
        "| Щукина | 55.752 | 37.62 |\n```",
        "name   lat     lon\nЁлкин  55.7512 37.6184\nЩукина 55.752  37.62",
        'name,lat,lon,note\nЁлкин,55.7512,37.6184,"one\ntwo, three"\nЩукина,55.752,37.62',
        "Ёлкин;55,7512;37,6184\nЩукина;55,752;37,62",
        "1;Ёлкин;55,7512;37,6184\n2;Щукина;55,752;37,62",
        "1. Ёлкин\t55,7512\t37,6184\n2. Щукина\t55,752\t37,62",
        "Имя;Координаты;\n;широта;долгота\nЁлкин;55,7512;37,6184\nЩукина;55,752;37,62",
        "Имя;lat;lon\n1-й отряд\nЁлкин;55,7512;37,6184\nОтряд 2;;\nЩукина;55,752;37,62",
        "Ёлкин\t55.7512, 37.6184\nЩукина\t55.752, 37.62",
        "Ёлкин: 55.7512, 37.6184\n\nЩукина — 55,752 37,62\n",
        "1. Ёлкин 55.7512 37.6184\n2. Щукина 55.752 37.62",
        '"name,lat,lon"\n"Ёлкин,55.7512,37.6184"\n"Щукина,55.752,37.62"',
        "ФИО ребёнка;Координаты дома;\nЁлкин;55,7512;37,6184\nЩукина;55,752 37,62;",
        "Ваше имя,POINT_X,POINT_Y\nЁлкин,37.6184,55.7512\nЩукина,37.62,55.752",
        "Широта;Долгота;Описание;Подпись\n55.7512;37.6184;Ёлкин;\n55.752;37.62;дом;Щукина",
        "wkt_geom\tname\nPoint (37.6184 55.7512)\tЁлкин\nSRID=4326;POINT(37.62 55.752)\tЩукина",
        'name,lat,lon,note\nЁлкин,55.7512,37.6184,"rooms\n1,2"\nЩукина,55.752,37.62,"a\nb\n"',
    ],
)
def test_forms_of_one_table(table):
    assert homes_in(Source.pasted(table)) == TWO


@pytest.mark.parametrize(
    "table",
    [
        "name,Latitude (S),Longitude (W)\nA,33.9,70.61",
        "name,Latitude (S),Longitude (W)\nA,-33.9,70°36′36″ W",
        "Имя;Широта, ю. ш.;Долгота, з. д.\nA;33,9;70,61",
        "name,Latitude (N/S),Longitude (E/W)\nA,-33.9,-70.61",
        "name,lat,N/S,lon,E/W\nA,33.9,S,70.61,W",
        "name,lat_deg,lat_min,lat_ref,lon_deg,lon_min,lon_ref\nA,33,54,S,70,36.6,W",
        "Имя;Широта;;;Долгота;;\n;град;мин;сек;град;мин;сек\nA;-33;54;;-70;36;36",
        "name,wkt\nA,SRID=3857;POINT(-7860269.245 -4015382.360)",
    ],
)
def test_a_point_that_its_cells_alone_do_not_give(table):
    assert (homes_in(text(table)), warnings_of(text(table))) == ([("A", -33.9, -70.61)], "")


def test_seconds_with_no_minutes_stay_seconds():
    assert homes_in(text("name,lat,min,sec,lon\nA,55,,36,37.6")) == [("A", 55.01, 37.6)]


def test_an_encoding_that_is_not_known_is_not_passed_in_silence():
    source = text("name,lat,lon\nPaweł,52.2,21.1", encoding="cp1250")
    assert "name its encoding" in warnings_of(source)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Paweł", "cp1250"), ("Щукина", "mac-cyrillic"), ("Zoë", "macintosh"), ("Я", "Windows-1251")],
)
def test_any_encoding_may_be_named(name, encoding):
    table = f"name,lat,lon\n{name},55.7,37.6".encode(encoding)
    for file in Source("a.csv", table), archive({"a.csv": table}):
        source = Source(file.name, file.data, encoding)
        assert (homes_in(source), warnings_of(source)) == ([(name, 55.7, 37.6)], "")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "not valid utf-8"),
        ("klingon", "not known"),
        ("zip", "not known"),
        ("\0", "not known"),
    ],
)
def test_an_encoding_that_will_not_do_is_refused(encoding, cause):
    assert cause in refusal_of(Source("a.csv", "name\nЩукина".encode("cp1251"), encoding))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,lat,lon\nA,55.7,37.6\n\nB,,37.6", "Row 4 (B): The latitude is missing."),
        ("name,lat,lon\nA,55.7,37.6\nB", "Row 3 (B): It has no coordinates."),
        ("name,lat,lon\nA,55,75,37,62", "Row 2 (A): It has more cells than the header."),
        ("name,lat,lon\n#REF!,55.7,37.6", "A cell holds the spreadsheet's error #REF!."),
        ("name,lat,lon\nA,131.9,43.1", "probably swapped"),
        ("name,lat,lon\nA,37.6,55.7\nB,55.7,37.6\nC,55.7,37.6", "Row 2 (A): It is over 100 km"),
        ("name,lat,lon\nA,37.6,55.7\nB,55.7,37.6\nC,55.7,37.6", "probably swapped"),
        ('lat,lon,name\n55.7,37.6,"A\n55.7,37.6,B\n', "Row 2 opens a quote"),
        ('name,lat,lon\n"A,55.7,37.6\n"B",55.7,37.6', "Row 2 opens a quote"),
        ('name\n"A\nB', "Row 2 opens a quote"),
        ("X,Y,name\n413285.1,6179380.2,A", "not metres"),
        ("A 55.7512 37.6184 140.25", "needs columns lat and lon"),
        ("name,lat,lat,lon\nA,55.7,55.8,37.6", "Two columns are both titled “lat”."),
        ("name,lat,lon,chance\nA,55.7,37.6,-", "Row 2 (A): The chance “-”"),
        ("name,age\nA,12", "needs columns lat and lon"),
        ("a,b,c,d\n1,2,3,4", "No column was understood."),
        ("name,home\nA,House 1", "without a camp plan"),
        ("name,lat,lon\n", "no rows"),
    ],
)
def test_a_refusal_names_its_cause(table, cause):
    assert cause in refusal_of(text(table))


def test_every_bad_row_is_told_at_once():
    lines = refusal_of(text("name,lat,lon\n" + "A,x,37.6\n" * 13)).splitlines()
    assert (len(lines), lines[-1]) == (11, "And 3 more problems.")


@pytest.mark.parametrize(
    ("table", "note"),
    [
        ("name,lat,lon,chanse\nA,55.7,37.6,0.5", "Columns not used: chanse."),
        ("name,lat,lon\nA,55.7,37.6\na,55.7,37.6", "Row 3 (a): The name is repeated."),
        ("name,lat,lon\nA,55,37", "decimals cut off"),
        ("name,lat,lon,chance\nA,55.7,37.6,50\nB,55.7,37.6,1", "Row 3 (B): The chance 1"),
    ],
)
def test_doubts_are_told(table, note):
    assert note in warnings_of(text(table))


def test_homes_across_the_date_line_are_together():
    assert len(homes_in(text("name,lat,lon\nA,-16.8,179.999\nB,-16.8,-179.999"))) == 2


def test_a_kind_of_ones_own_hides_no_home():
    assert len(homes_in(text("name,kind,lat,lon\nA,home,55.7,37.6\nB,tent,55.7,37.6"))) == 2


def test_surname_and_first_name_are_joined():
    assert homes_in(text("Фамилия,Имя,lat,lon\nЁлкин,Пётр,55.7,37.6"))[0][0] == "Ёлкин Пётр"


@pytest.mark.parametrize("typed", ["House 3", "house3", "3"])
def test_a_building_by_name_or_number(typed):
    (home,) = read_homes(text(f"name,дом\nA,{typed}"), CAMP).homes
    assert home.shape == CAMP.building("House 3").shape


def test_the_camp_shows_that_a_whole_file_is_swapped():
    assert "probably swapped" in refusal_of(text("name,lat,lon\nA,48.9,55.9"), CAMP)


@pytest.mark.parametrize("name", ["House 3", "101"])
def test_with_no_header_anything_before_a_point_is_its_name(name):
    assert homes_in(text(f"{name},55.9,48.9"), CAMP) == [(name, 55.9, 48.9)]


def test_the_printed_grid():
    (home,) = read_homes(text("name,east_m,north_m\nA,120,80"), CAMP).homes
    assert CAMP.to_grid(home.point) == pytest.approx((120, 80))


def test_a_workbook_with_a_cover_sheet_a_title_and_a_hidden_draft():
    def hide(book):
        book["Draft"].sheet_state = "hidden"

    header = [None, "Имя", "Широта", "Долгота"]
    sheets = {
        "Cover": [["Summer school"]],
        "Draft": [header, [None, "Old", 55.7, 37.6]],
        "First": [["Отряд 1"], [], header, [None, *TWO[0]]],
        "Second": [header, [None, "Щукина", "55,752", "37,62"]],
    }
    source = workbook(sheets, hide)
    assert homes_in(source) == TWO
    assert "“Draft” is hidden" in warnings_of(source)


def test_a_merged_cell_belongs_to_each_of_its_rows():
    rows = [["home", "name"], ["House 2", "A"], [None, "B"]]
    source = workbook({"List": rows}, lambda book: book["List"].merge_cells("A2:A3"))
    first, second = read_homes(source, CAMP).homes
    assert first.shape == second.shape == CAMP.building("House 2").shape


def test_degrees_that_excel_took_for_a_time():
    lat, lon = timedelta(hours=55, minutes=45, seconds=4.5), -timedelta(hours=70, minutes=6)
    source = workbook({"List": [["name", "lat", "lon"], ["A", lat, lon]]})
    assert homes_in(source) == [("A", 55.75125, -70.1)]


def test_a_csv_that_excel_opened_as_one_column():
    rows = [["name,lat,lon"], ["Ёлкин,55.7512,37.6184"], ["Щукина,55.752,37.62"]]
    assert homes_in(workbook({"List": rows})) == TWO


def test_a_cell_shown_as_a_percentage():
    def style(book):
        book["List"]["D2"].number_format = "0%"

    rows = [["name", "lat", "lon", "Chance, %"], ["A", 55.7, 37.6, 0.4], ["B", 55.7, 37.6, 1]]
    assert [home.chance for home in read_homes(workbook({"List": rows}, style)).homes] == [
        0.4,
        0.01,
    ]


def test_a_formula_that_was_never_worked_out_is_named():
    rows = [["name", "lat", "lon", "chance"], ["A", 55.7, 37.6, "=1/2"]]
    assert "Cell D2 has a formula" in warnings_of(workbook({"List": rows}))
