"""A camp's list: its rooms and namesakes, and loading it again once it is corrected."""

import pytest

from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.master.export import export_sheets
from engine.views.public import camp_list
from geo.readers import Source
from geo.writers import write_workbook
from tests.support.dormitories import DORMITORIES, dormitories, load
from tests.support.paths import SAMPLES
from tests.support.table import SET_UP, Table

LISTS = SAMPLES / "lists"
OLD = """ФИО;Корпус
Семенова Ия;1
Щукин Петр;1
Савина Анна;2
Лисов Тимур;2
Елкина Майя;1
Котов Лев;2"""
NEW = """ФИО;Корпус
Семёнова Ия;1
Щукин Петр;2
Совина Анна;2
Лисов Тимур;
Елкина Майя;1
Рыбкин Ян;1
Дубов Ким;2"""


@pytest.fixture
def table():
    table = Table(lines=SET_UP[:1])
    load(table, LISTS / "plan.geojson")
    return table


def houses(table):
    return {it.name: it.house and it.house.label for it in camp_list(table.moment)}


@pytest.mark.slow
def test_the_dormitories_load_whole_and_only_once():
    table = dormitories()
    (sanya,) = (it for it in camp_list(table.moment) if it.nicknames == ("Саня",))
    assert (sanya.squad, sanya.house.label) == ("4", "Корпус 3, room 101")
    assert (len(table.state.camp.of_kind("room")), len(set(houses(table).values()))) == (36, 41)
    for name in ("plan.geojson", "list.xlsx", "pairs.xlsx"):
        assert load(table, DORMITORIES / name, rooms=True).commands == []


@pytest.mark.slow
def test_unless_rooms_are_asked_for_the_buildings_count():
    table = Table(lines=SET_UP[:1])
    load(table, DORMITORIES / "plan.geojson")
    assert (
        "36 rooms are not on the plan" in load(table, DORMITORIES / "list.xlsx").report.warnings[-1]
    )
    assert len(set(houses(table).values())) == 8


@pytest.mark.slow
def test_an_export_makes_the_same_rooms_and_people():
    table, again = dormitories(), Table(lines=SET_UP[:1])
    load(again, Source("game.xlsx", write_workbook(export_sheets(table.moment))))
    told = [
        [(it.name, it.squad, it.nicknames, it.house.label) for it in camp_list(each.moment)]
        for each in (table, again)
    ]
    assert told[0] == told[1]
    assert again.place() == pytest.approx(table.place(), abs=1e-9)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (
            LISTS / "namesakes-differ-by-patronymic.csv",
            ["Совина Анна Львовна", "Щукин Пётр Ильич", "Щукин Пётр Олегович"],
        ),
        (LISTS / "list-latin-lookalike-twice.csv", ["Совина Анна"]),
        ("№;ФИО\n1;Ли Ян\n2;Ли Ян", ["Ли Ян"]),
        ("ФИО;Отряд\nЛи Ян;1\nЛи Ян;2", ["Ли Ян (squad 1)", "Ли Ян (squad 2)"]),
        ("ФИО;Отряд;Телефон\nЛи Ян;1;555-01\nЛи Ян;1;555-02", ["Ли Ян (1)", "Ли Ян (2)"]),
    ],
)
def test_namesakes_who_differ_in_any_column_are_two_people(table, given, names):
    load(table, given)
    assert list(houses(table)) == names
    assert load(table, given).commands == []


def test_a_corrected_list_is_compared_and_applied(table):
    load(table, OLD)
    changes = load(table, NEW, sync=True).comparison
    assert [(it.kind, it.name, it.old, it.new) for it in changes] == [
        ("respelt", "Семёнова Ия", "Семенова Ия", "Семёнова Ия"),
        ("moved", "Щукин Петр", "Корпус 1", "Корпус 2"),
        ("respelt", "Совина Анна", "Савина Анна", "Совина Анна"),
        ("moved", "Лисов Тимур", "Корпус 2", ""),
        ("added", "Рыбкин Ян", "", "Корпус 1"),
        ("added", "Дубов Ким", "", "Корпус 2"),
        ("gone", "Котов Лев", "", ""),
    ]
    assert (len(houses(table)), houses(table)["Лисов Тимур"]) == (7, None)
    assert load(table, NEW, sync=True).commands == []


def test_what_is_not_ticked_stays(table):
    load(table, OLD)
    before = houses(table)
    changes = draft_of(Source.pasted(NEW), table.game, MASTER, None, Answers(sync=True)).comparison
    load(table, NEW, sync=True, ticks={it.key: False for it in changes})
    assert houses(table) == before


def test_a_file_with_a_few_of_the_people_removes_nobody_unasked(table):
    load(table, OLD)
    load(table, "ФИО;Корпус\nРыбкин Ян;1", sync=None)
    assert len(houses(table)) == 7


def test_a_list_that_comes_after_the_pairs_finds_its_players(table):
    table.do("master", "form_pair", pair="A", team="openers", caster="Ия Семенова", calculator="Ко")
    load(table, OLD)
    assert table.view("Семенова Ия").home.label == "Корпус 1"


def test_pairs_are_the_listed_people_in_any_word_order(table):
    load(table, LISTS / "plain.xlsx")
    load(table, LISTS / "pairs-name-order-swapped.csv")
    assert [table.view(it).home.label for it in ("Совина Анна", "Щукин Пётр")] == [
        "Корпус 2",
        "Корпус 1",
    ]


@pytest.mark.parametrize(
    ("answer", "player"), [("Совина Анна", "Совина Анна"), (SOMEBODY_NEW, "Савина Анна")]
)
def test_a_mistake_in_a_file_of_pairs_is_a_question(table, answer, player):
    load(table, LISTS / "plain.xlsx")
    pairs = Source.pasted("заклинатель;расчётчик\nСавина Анна;Щукин Пётр")
    asked = draft_of(pairs, table.game, MASTER)
    assert (asked.commands, list(asked.questions["Савина Анна"])) == ([], ["Совина Анна"])
    load(table, pairs, people={"Савина Анна": answer})
    assert table.view(player).role == "caster"
