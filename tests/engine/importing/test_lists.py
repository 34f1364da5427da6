"""Lists as camps really keep them: each kind of fault, in the sample's form and in others."""

from datetime import date

import pytest

from engine.importing.answers import Answers
from engine.importing.columns import GAME_TITLES
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.public import camp_list
from geo.base.language import speaking
from geo.readers import Source, read_homes
from tests.support.dormitories import load
from tests.support.paths import SAMPLES
from tests.support.spreadsheets import Styled, spreadsheet
from tests.support.table import SET_UP, Table
from web.ui.languages import catalogue

LISTS = SAMPLES / "lists"
E, P, A, T = "Ёлкина Майя", "Щукин Пётр", "Совина Анна", "Лисов Тимур"
K1, K2 = "Корпус 1", "Корпус 2"
TWO = {E: K1, P: K2}
FOUR = {E: K1, P: K1, A: K2, T: "Сосна"}
FOUR_ROWS = f"{E};1\n{P};1\n{A};2\n{T};Сосна"


@pytest.fixture(scope="module")
def table():
    table = Table(lines=SET_UP[:1])
    load(table, LISTS / "plan.geojson")
    return table


def draft(table, given, subject=None, **answers):
    source = Source.pasted(given) if isinstance(given, str) else Source.of(given)
    return draft_of(source, table.game, MASTER, subject, Answers(**answers))


def read(table, given, subject=None, **answers):
    """Each person's house and squad, and the warnings."""
    drafted = draft(table, given, subject, **answers)
    assert drafted.report.problems == []
    people = camp_list(drafted.moment)
    houses = {it.name: it.house and it.house.label for it in people}
    return houses, {it.name: it.squad for it in people}, "\n".join(drafted.report.warnings)


def sheet(*rows, **marks):
    return spreadsheet("xlsx", {"Лист1": rows}, **marks)


@pytest.mark.parametrize(
    ("name", "houses"),
    [
        ("plain.xlsx", FOUR),
        ("two-row-header-child-and-parent.xlsx", dict.fromkeys([E, P])),
        ("heading-row-per-named-squad.xlsx", FOUR | {T: K2, "Громов Илья": "Сосна"}),
        ("footer-signature.xlsx", FOUR),
        ("title-camper-name-only.csv", dict.fromkeys(["Ada Finch", "Hugo Lark"])),
        ("title-fio-dotted.csv", TWO),
        ("room-mates-in-one-cell.csv", FOUR | {T: K2}),
        ("sheet-per-squad-no-header.xlsx", dict.fromkeys(FOUR)),
        ("house-written-with-sign.csv", TWO | {A: K2, T: "Корпус 3А", "Громов Илья": K1}),
        ("house-latin-lookalike.csv", {A: "Корпус 3А", P: "Сосна"}),
        ("house-7.10-shown-by-number-format.xlsx", {E: "7.10", P: K2}),
        ("house-4-5-turned-into-date.xlsx", {E: "4-5", P: K2}),
        ("strict-ooxml.xlsx", FOUR),
    ],
)
def test_the_samples(table, name, houses):
    assert read(table, LISTS / name)[0] == houses


def test_the_samples_that_ask_for_more(table):
    names = read(table, LISTS / "title-given-name-family-name.csv", "names")[0]
    assert list(names) == ["Ada Finch", "Hugo Lark"]
    squads = read(table, LISTS / "heading-row-per-named-squad.xlsx")[1]
    assert [squads[it] for it in (E, T, "Громов Илья")] == ["1 «Орлята»", "Второй", "Вожатые"]
    assert read(table, LISTS / "sheet-per-squad-no-header.xlsx")[1] == {
        E: "1",
        P: "1",
        A: "2",
        T: "2",
    }
    warnings = read(table, LISTS / "house-once-per-group-from-merged.csv")[2]
    assert f"2 people have no house: {P}, {T}." in warnings
    assert "fill it down" in warnings


def test_the_samples_of_homes():
    links = read_homes(LISTS / "map-links.csv").homes
    assert len(links) == 9
    for home in links:  # the last is in tenths of a second
        assert (home.point.lat, home.point.lon) == pytest.approx((56.641594, 38.215123), abs=2e-5)
    homes = read_homes(LISTS / "latitude-with-projected-x.csv", vocabulary=GAME_TITLES).homes
    assert [it.point.lon for it in homes] == [38.215123, 38.215676]


@pytest.mark.parametrize(
    "titles",
    [
        "ФИО воспитанника;Корпус",
        "Фамилия И.О.;№ корп.",
        "Ф. И. О. (полностью);Место проживания",
        "Фамилия, имя обучающегося;Домик №",
        "Фамилия и имя\u00a0ребенка:;Корпус/домик",
        "Ф.И. отдыхающих;Размещение",
        "Student's full name;Cabin name",
        "Name of camper;Cabin #",
        "Список детей 2 смены\nУтверждаю;Директор\n\nДети;Корпус",
        "Наши герои;Куда поселили",
        "Nom de l'enfant;Bâtiment",
        "Прізвище та ім'я;Будинок",
    ],
)
def test_titles(table, titles):
    assert read(table, f"{titles}\n{FOUR_ROWS}")[0] == FOUR


@pytest.mark.parametrize(
    "given",
    [
        "ФИО родителя;ФИО ребёнка;Корпус\n{mother};{E};1\n{father};{P};2",
        "ФИО (мать);Воспитанник;Корпус\n{mother};{E};1\n{father};{P};2",
        "Parent name;Camper;Cabin\n{mother};{E};1\n{father};{P};2",
        "Name;Emergency contact name;House\n{E};{mother};1\n{P};{father};2",
        "Родитель;;Ребёнок;\nФИО;Телефон;ФИО;Корпус\n{mother};5;{E};1\n{father};6;{P};2",
        "Сведения о ребёнке;;Сведения о родителях;;Корпус\nФамилия;Имя;Фамилия;Имя;\n"
        "Ёлкина;Майя;Ёлкина;Вера;1\nЩукин;Пётр;Громов;Олег;2",
        "Guardian;;Child;;\nLast name;First name;Last name;First name;Cabin\n"
        "Ёлкина;Вера;Ёлкина;Майя;1\nГромов;Олег;Щукин;Пётр;2",
        "№;Ребёнок;Законный представитель;;Корпус\n;;ФИО;Телефон;\n"
        "1;{E};{mother};;1\n2;{P};{father};;2",
        "Фамилия;Имя;Корпус;ФИО\nЁлкина;Майя;1;{mother}\nЩукин;Пётр;2;{father}",
        "Вожатый;Отдыхающий;Корпус;Подпись\n{mother};{E};1;\n{mother};{P};2;",
        "ФИО;Проживание;\n;Корпус;Этаж\n{E};1;1\n{P};2;1",
        "Фамилия;Как зовут;Корпус\nЁлкина;Майя;1\nЩукин;Пётр;2",
        "1;Ёлкина;Майя;Корпус 1\n2;Щукин;Пётр;Корпус 2",
        "{E};01.02.2014;школьник;Корпус 1\n{P};03.04.2014;школьник;Корпус 2",
        "Корпус 1;{E}\nКорпус 2;{P}",
        "Корпус 1;Корпус 2\n{E};{P}",
        "Корпус 1: {E}\nКорпус 2: {P}",
        "Корпус;Место 1;Место 2\n1;{E};\n2;;{P}",
        "Ваше имя;Имя ребёнка;Корпус\n{mother};{E};1\n{father};{P};2",
        "ФИО;ФИО отдыхающего ребёнка;Корпус\n{mother};{E};1\n{father};{P};2",
        "ФИО;Улица;Дом;Кв;Домик\n{E};Мира;2;5;1\n{P};Мира;1;7;2",
        "1. {E} — корпус 1\n2. {P} — корпус 2",
        "Корпус 1\n{E}\n\nКорпус №2:\n{P}",
        "Корпус 1\n№;ФИО\n1;{E}\n2 корпус\n№;ФИО\n1;{P}\n2;\n3;",
        "Корпус;ФИО\n1;\n;{E}\n2;\n;{P}",
        "ФИО;Корпус\n{E};1.0\n{P};корп. 2\n;2\n0;2\n—;1",
        "ФИО;Корпус\n{E};1-й корпус\n{P};К2\nРодители\nФИО;Телефон;Дом\n{mother};5;1",
    ],
)
def test_layouts(table, given):
    assert read(table, given.format(E=E, P=P, mother="Ёлкина Вера", father="Громов Олег"))[0] == TWO


@pytest.mark.parametrize(
    "footer",
    [
        "Директор;Громов И. И.",
        "Старший вожатый: Громов Илья",
        "Начальник Лагеря Громов",
        "________ /Громов И. И./",
        "Итого по лагерю;4",
        "ИТОГО ДЕТЕЙ",
        ";Всего 4 чел.",
        "Количество человек: 4",
        "Total campers;4",
        "М.П.",
        "23.06.2027",
        "«23» июня 2027 г.",
        "* отмечены те, кто приедет позже",
        "Стр. 1 из 2",
        "Printed on 23 June",
    ],
)
def test_a_footer_is_no_person_and_is_named(table, footer):
    houses, _squads, warnings = read(table, f"ФИО;Корпус\n{FOUR_ROWS}\n{footer}")
    assert (houses, "Row 6 (" in warnings) == (FOUR, True)


@pytest.mark.parametrize(
    ("first", "second", "squads"),
    [
        ("Отряд №1", "ОТРЯД № 2:", "1 2"),
        ("1-й отряд (вожатая Громова Нина)", "2 отряд;вожатый Громов", "1 2"),
        ("Отряд «Орлята»", "Staff", "Орлята Staff"),
        ("Орлята", "Соколы", "Орлята Соколы"),
        ("Squad A\nДевочки", "Group B\nМальчики", "A B"),
        ("1 отряд;1 отряд", "2 отряд;2 отряд", "1 2"),
    ],
)
def test_a_heading_gives_its_squad(table, first, second, squads):
    found = read(table, f"ФИО;Корпус\n{first}\n{E};1\n{P};1\n{second}\n{A};2\n{T};Сосна")
    assert (found[0], f"{found[1][P]} {found[1][T]}") == (FOUR, squads)


def test_a_merged_heading_may_look_like_a_name(table):
    rows = ["ФИО", "Корпус"], ["Весёлые Ребята"], [E, 1], [P, 2]
    assert read(table, sheet(*rows, merges=[(2, 2, 0, 1)]))[:2] == (
        TWO,
        dict.fromkeys(TWO, "Весёлые Ребята"),
    )


def test_headings_nest_and_end(table):
    given = f"1 отряд, корпус 1\nКомната 5\n{E}\nКомната 6\n{P}\n2 отряд (Сосна)\n{A}\nВожатые\n{T}"
    houses, squads, _warnings = read(table, given, rooms=True)
    assert houses == {E: f"{K1}, room 5", P: f"{K1}, room 6", A: "Сосна", T: None}
    assert squads == {E: "1", P: "1", A: "2", T: "Вожатые"}


@pytest.mark.parametrize(
    "name", ["Мадонна", "громов илья", "Громов Илья (новенький)", "Ли Ян Цой Лев"]
)
def test_an_odd_name_is_kept_and_questioned(table, name):
    houses, _squads, warnings = read(table, f"ФИО;Корпус\n{FOUR_ROWS}\n{name};\nКим Ян;2")
    assert houses == FOUR | {name: None, "Ким Ян": K2}
    assert f"Row 6 ({name}): Read as a person, though it is unlike" in warnings


@pytest.mark.parametrize("error", ["#N/A", "#Н/Д", "#ССЫЛКА!", "#NAME?", "Err:502"])
def test_a_formulas_error_is_a_problem(table, error):
    (problem,) = draft(table, f"ФИО;Корпус\n{FOUR_ROWS}\n{error};").report.problems
    assert f"the spreadsheet's error {error}" in problem


@pytest.mark.parametrize("cell", ["{}, {}", "{} и {}", "1. {}\n2. {}", "{};\n{}", "{} / {}"])
def test_room_mates(table, cell):
    rows = ["Корпус", "Кто живёт"], [1, cell.format(E, P)], [2, "Совина\nАнна"], ["Сосна", T]
    assert read(table, sheet(*rows))[0] == FOUR


@pytest.mark.parametrize(
    ("typed", "house"),
    [
        ("№ 1", K1),
        ("N1", K1),
        ("1,0", K1),
        ("1E+00", K1),
        ("корпус-2", K2),
        ("2-ой корп.", K2),
        ("3 а", "Корпус 3А"),
        ("корпус 3-A", "Корпус 3А"),
        ("домик «Сосна»", "Сосна"),
        ("7,10", "7.10"),
        ("Корпус 7.1", "7.1"),
        ("04.май", "4-5"),
        ("04.05.2027", "4-5"),
        ("Корпус 1, комн. 12", f"{K1}, room 12"),
        ("2-214", f"{K2}, room 214"),
    ],
)
def test_a_house_as_it_is_written(table, typed, house):
    assert read(table, f"ФИО;Корпус\n{E};{typed}", rooms=True)[0] == {E: house}


@pytest.mark.parametrize("typed", ["3", "3Б", "7", "12", "1-2", "Палатка 1", "Сосна 2", "Корпус"])
def test_a_house_that_is_only_like_one_is_asked_about_once(table, typed):
    drafted = draft(table, f"ФИО;Корпус\n{E};{typed}\n{P};{typed}\n{A};2")
    assert list(drafted.houses.values()) == [(typed, "", [E, P])]
    assert len(drafted.report.problems) == 1


@pytest.mark.parametrize(
    ("cell", "room"),
    [
        (Styled(date(2014, 2, 1), "mmm-yy", ""), "2-14"),
        (Styled(date(2027, 2, 14), "d-mmm", ""), "2-14"),
        (Styled(date(2027, 3, 2), "d-mmm", ""), "2-3"),
    ],
)
def test_a_room_that_became_a_date(table, cell, room):
    houses, _squads, warnings = read(
        table, sheet(["ФИО", "Дом", "Комната"], [E, 1, cell]), rooms=True
    )
    assert (houses, "Excel made the date" in warnings) == ({E: f"{K1}, room {room}"}, True)


def test_a_ditto_mark_is_the_house_above(table):
    assert read(table, f"ФИО;Дом\n{E};1\n{P};-//-\n{A};2\n{T};Сосна")[0] == FOUR


def test_first_names_have_headings_and_footers_too(table):
    given = "Имя\nОрлята:\nАня\nБоря\nВсего детей: 2\nНачальник лагеря Громов"
    assert read(table, given)[1] == {"Аня": "Орлята", "Боря": "Орлята"}


def test_a_surname_that_starts_like_a_signature_is_a_person(table):
    names = ["Staffan Berg", "Директоренко Анна", "Итогов Лев", "Подписнов Лев"]
    assert list(read(table, "\n".join(names))[0]) == names


def test_a_second_column_of_names_is_pointed_out(table):
    rows = f"{E};Ёлкина Вера\n{P};Громов Олег"
    assert "Column “Платит” holds names too." in read(table, f"ФИО;Платит\n{rows}")[2]
    assert draft(table, rows).report.problems == [
        "Several columns hold names: A, B. Say which to read."
    ]


def test_a_building_beside_a_weakness_is_not_guessed_to_be_a_home(table):
    (found,) = draft(table, f"ФИО;Слабость;Тайник\n{E};соль;Сосна").tables
    assert [it.meaning for it in found.columns] == ["name", "weakness", None]


def test_players_under_no_titles_are_not_published(table):
    (problem,) = draft(table, f"{E};Совы;заклинательница\n{P};Совы;расчётчик").report.problems
    assert "public list by mistake" in problem


def test_a_date_that_fits_no_house_is_named_as_one(table):
    assert "Excel made the date “6-Jun”" in draft(table, f"ФИО;Дом\n{E};6-Jun").report.problems[0]


def test_hidden_and_struck_out_rows_are_named(table):
    warnings = read(table, sheet(["ФИО", "Дом"], [E, 1], [P, 2], hidden=[2], struck=[3]))[2]
    assert warnings.splitlines() == [
        f"Row 2 ({E}): Read, though it is hidden.",
        f"Row 3 ({P}): Read, though it is struck out.",
    ]


def test_sheets_give_their_houses_and_parents_stay_out(table):
    sheets = {"Корпус 1": [[E]], "Сосна": [[T]], "Родители": [["Ёлкина Вера"], ["Громов Олег"]]}
    houses, _squads, warnings = read(table, spreadsheet("xlsx", sheets))
    assert (houses, "“Родители” seems to be of parents" in warnings) == ({E: K1, T: "Сосна"}, True)
    assert "Taken from the sheet's title: Home — Сосна." in warnings
    own_column = spreadsheet("xlsx", {"Сосна": [["ФИО", "Дом"], [E, 1], [P]]})
    assert read(table, own_column)[0] == {E: K1, P: None}


@pytest.mark.slow
def test_parents_alone_are_not_taken_for_the_list_and_the_refusal_is_in_russian(table):
    with speaking(catalogue("ru")):
        (problem,) = draft(table, "ФИО родителя;Корпус\nЁлкина Вера;1").report.problems
    assert problem == "В таблице нужны столбцы, например: Имя, Дом."


def test_remarks_are_pointed_out_even_if_every_name_has_one(table):
    given = f"ФИО;Дом\n{E} (вожатая);1\n{P} (8 900 111-22-33);1\n{A} (12 лет);2\n{T} (8 лет);2"
    assert all(f"({name} (" in read(table, given)[2] for name in FOUR)
    assert "Read with a remark in the name" in read(table, given)[2]
    assert "remark" not in read(table, f"ФИО;Дом\n{FOUR_ROWS}")[2]


@pytest.mark.parametrize("status", ["отказ", "Выбыл 25.06", "не заехал", "Cancelled"])
def test_somebody_who_has_left_is_pointed_out(table, status):
    houses, _squads, warnings = read(table, f"ФИО;Дом;Статус\n{E};1;заехал\n{P};2;{status}")
    assert houses == TWO
    assert f"Row 3 ({P}): Read, though it seems to be of somebody who has left." in warnings


def test_other_shifts_are_pointed_out_and_those_who_left_stay_out(table):
    people = {"1 смена": [E, 1], "2 смена": [P, 2], "Выбывшие": [A, 2]}
    book = spreadsheet("xlsx", {title: [["ФИО", "Дом"], row] for title, row in people.items()})
    houses, _squads, warnings = read(table, book)
    assert houses == TWO
    assert "read as one table: 1 смена, 2 смена." in warnings
    assert "“Выбывшие” seems to be of those who have left" in warnings


def test_a_free_bed_is_no_person_and_no_patronymic_is_no_word(table):
    rows = "Ёлкина;Майя;нет;1\nсвободно;;;1\nЩукин;Пётр;-;2\nБронь;;;2"
    assert read(table, f"Фамилия;Имя;Отчество;Дом\n{rows}")[0] == TWO


def test_a_title_of_names_makes_a_header_whatever_is_beside_it(table):
    assert list(read(table, f"ФИО;{K1};{K2};Сосна\n{E};+;;\n{P};;+;")[0]) == [E, P]


def test_a_table_of_houses_is_not_published_as_people(table):
    given = f"@lat\t@lon\tname\n56.641\t38.216\t{K1}\n56.641\t38.217\t{K2}"
    assert "like those of houses" in draft(table, given).report.problems[0]


def test_an_average_is_no_home():
    given = "Имя;Широта;Долгота\nСова;56,640;38,215\nЛис;56,642;38,217\nСреднее;56,641;38,216"
    assert [it.name for it in read_homes(Source.pasted(given)).homes] == ["Сова", "Лис"]


def test_a_sheet_of_pairs_gives_its_team(table):
    titles = ["Заклинатель", "Расчётчик"]
    book = spreadsheet("xlsx", {"Закрывающие": [titles, [E, P]], "Открывающие": [titles, [A, T]]})
    pairs = draft(table, book).state.pairs.values()
    assert [it.team for it in pairs] == ["closers", "openers"]


def test_a_sheet_titled_as_a_house_that_the_plan_lacks_is_still_read(table):
    book = spreadsheet("xlsx", {"Корпус 9": [["ФИО"], [E], [P]]})
    for game in table, Table(lines=SET_UP[:1]):
        assert read(game, book)[0] == {E: None, P: None}


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_workbooks_as_libreoffice_saves_them(table, kind):
    """Its houses are merged downwards, and are numbers formatted as “Корпус 1” and “7.10”."""
    houses = read(table, LISTS / f"saved-by-libreoffice.{kind}")[0]
    assert houses == {E: K1, P: K1, A: "7.10", T: "7.10"}
