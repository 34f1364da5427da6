"""However the dormitories' list is laid out, everybody comes out in his own room and squad."""

import csv
from io import StringIO
from random import Random

import pytest

from engine.importing.answers import Answers
from engine.importing.columns import GAME_TITLES
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.public import camp_list
from geo.readers import Source
from geo.readers.tables.layout import ROW_TITLES
from tests.support.dormitories import DORMITORIES, load
from tests.support.table import SET_UP, Table
from tests.support.varied_lists import varied_list

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def game():
    table = Table(lines=SET_UP[:1])
    load(table, DORMITORIES / "plan.geojson")
    return table.game


@pytest.mark.parametrize("seed", range(40))
def test_a_varied_list_is_read_exactly(game, seed):
    source, people = varied_list(seed)
    draft = draft_of(source, game, MASTER, None, Answers(rooms=True))
    assert draft.report.problems == []
    assert {(it.name, it.squad, it.house and it.house.label) for it in camp_list(draft.moment)} == {
        (it.name, it.squad, f"{it.house}, room {it.room}" if it.room else it.house) for it in people
    }


CELLS = ["", "", "", "ФИО", "Имя", "Фамилия", "Корпус", "Комната", "Отряд", "№", "lat", "lon"]
CELLS += ["мин", "координаты", "пара", "роль", "Родители", "Ким Ян", "Ли Ева\nЦой Лев", "Аня", "²"]
CELLS += ["1", "2", "Корпус 1", "2 отряд", "56.6415", "38.215", "04.май", "-//-", "Итого:", "___"]
CELLS += ["#REF!", "-"]


def test_any_table_with_any_choices_is_read_or_refused(game):
    chance, loaded = Random(17), 0
    for _try in range(150):
        out, width = StringIO(), chance.randint(1, 5)
        rows = [
            chance.choices(CELLS, k=chance.randint(1, width)) for _ in range(chance.randint(1, 7))
        ]
        csv.writer(out, delimiter=";").writerows(rows)
        source, choices = Source.pasted(out.getvalue()), {}
        for table in draft_of(source, game, MASTER).tables:
            choices[table.fill_key] = chance.choice(["true", "false"])
            choices[chance.choice(table.rows).key] = chance.choice(list(ROW_TITLES))
            for column in chance.choices(table.columns, k=2):
                choices[column.key] = chance.choice([*GAME_TITLES.columns, *["name"] * 20])
        draft = draft_of(source, game, MASTER, None, Answers(rooms=True, choices=choices))
        assert draft.commands or draft.report.problems or draft.report.warnings
        loaded += not draft.report.problems
    assert 0 < loaded < 150
