"""One person has one record and one notebook row, however his name is typed."""

import pytest

from engine.importing.subjects import draft_of
from engine.refusals import Refusal
from engine.viewers import MASTER
from engine.views.player.notebook import notebook_view
from geo.base.names import tidy
from geo.readers import Source
from tests.support.dormitories import load
from tests.support.paths import SAMPLES
from tests.support.table import MIDWEEK, SET_UP, Table
from tests.support.week import asks, daily, signed

MISREAD = SAMPLES / "misread"
SASHA, DIMA = "Михайлова Александра Олеговна", "Кузнецов Дмитрий Ильич"
COOK, REVERSED = "Анна Петрова", "Петрова Анна"


@pytest.fixture
def listed():
    table = Table(lines=SET_UP[:1])
    load(table, SAMPLES / "lists" / "plan.geojson")
    load(table, MISREAD / "list-full-names.csv")
    return table


def saved_again(name):
    text = (MISREAD / name).read_text(encoding="utf-8")
    swapped = "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines())
    return [
        Source(name, text.encode()),
        Source(name, text.replace(",", ";").encode("cp1251")),
        Source(name, swapped.replace(",", "\t").encode("utf-16")),
    ]


def choices(table, by, do, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(by, do, new_people=[], **fields)
    return list(caught.value.question.choices)


def added(table):
    people = notebook_view(table.moment, table.viewer("Fox").id).people
    return [(it.name, it.note) for it in people if it.added]


@pytest.mark.parametrize("source", saved_again("pairs-pet-names.csv"))
def test_pet_names_in_a_file_of_pairs_are_both_asked_about(listed, source):
    asked = draft_of(source, listed.game, MASTER)
    assert f"Did you mean: {SASHA}?" in asked.report.problems[0]
    assert {typed: list(it) for typed, it in asked.questions.items()} == {
        "Саша Михайлова": [SASHA],
        "Дима Кузнецов": [DIMA],
    }
    load(listed, source, people={"Саша Михайлова": SASHA, "Дима Кузнецов": DIMA})
    assert [listed.view(it).home.label for it in (SASHA, DIMA)] == ["Корпус 1", "Корпус 2"]


@pytest.mark.parametrize("source", saved_again("pairs-no-ogly.csv"))
def test_a_boy_is_found_without_his_turkic_patronymic(listed, source):
    load(listed, source)
    assert listed.view("Алиев Тимур Рашид оглы").role == "caster"


def test_a_listed_surname_in_a_file_is_never_somebody_new_unasked(listed):
    source = Source.pasted("Заклинатель;Расчётчик\nМихайлов Олег;Евгения Ким")
    asked = draft_of(source, listed.game, MASTER)
    assert (asked.commands, list(asked.questions["Михайлов Олег"])) == ([], [SASHA])


def test_forms_and_accusations_offer_the_child_and_a_program_is_not_asked():
    table = Table().do("master", "add_people", people=[{"name": SASHA}]).at(MIDWEEK)
    joining = {"pair": "B", "name": "Саша Михайлова", "role": "caster"}
    assert choices(table, "master", "add_double", **joining) == [SASHA]
    assert choices(table, "Owl", "accuse", name="Саша Михайлова") == [SASHA]
    assert choices(table, "master", "add_people", people=[{"name": "Михайлов Олег"}]) == [SASHA]
    table.do("Owl", "accuse", name="Шура Михайлова")
    assert table.view("master").waiting[0].suggestions == (SASHA,)
    assert table.do("master", "add_double", **joining).view("Саша Михайлова").role == "caster"


@pytest.mark.parametrize("mark", "\u200e\u200f\u2060\u200d\ufe0f")
def test_invisible_marks_make_no_second_person(listed, mark):
    for name in (f"Ivan Petrov{mark}", "Ivan Petrov", f"{mark}Ivan Petrov"):
        listed.do("master", "add_people", people=[{"name": name}])
    listed.do("master", "rename", name=f"Ivan{mark} Petrov", to=f"Ivan Petrow{mark}")
    assert [it for it in listed.state.names.values() if "Ivan" in it] == ["Ivan Petrow"]


def test_a_name_that_was_stored_with_a_mark_is_found_without_it(listed, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("engine.actions.people_fields.without_marks", tidy)
        listed.do("master", "add_people", people=[{"name": "Ivan Petrov\u200e"}])
    listed.do("master", "add_people", people=[{"name": "Ivan Petrov", "squad": "2"}])
    (ivan,) = (who for who, name in listed.state.names.items() if "Ivan" in name)
    assert listed.state.profile(ivan).squad == "2"


@pytest.fixture
def told():
    """The cook plays, is off the list, and has been asked about."""
    table = signed(daily().do("master", "add_double", pair="B", name=COOK, role="caster"), 1)
    asks(table, "plays", COOK, new_people=[COOK])
    return table


def test_the_row_that_a_ritual_made_can_be_saved_and_erased(told):
    told.do("Fox", "note_person", name=COOK, note="Has a ladle", new_people=[])
    assert added(told) == [(COOK, "Has a ladle")]
    for _twice in range(2):
        assert added(told.do("Fox", "erase_person", name=COOK, new_people=[])) == [(COOK, "")]


@pytest.mark.parametrize("new_people", [[], [REVERSED]])
def test_another_word_order_is_the_same_row(told, new_people):
    assert asks(told, "plays", REVERSED, new_people=new_people).about == COOK
    told.do("Fox", "note_person", name=REVERSED, note="Has a ladle", new_people=new_people)
    assert added(told) == [(COOK, "Has a ladle")]


def test_two_rituals_that_wait_are_about_one_person():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell", answers=["plays"])
    table.do("master", "grant_artifact", pair="A", artifact="Bell", answers=["plays"]).at(MIDWEEK)
    for name in (COOK, REVERSED):
        ritual = {"artifact": "Bell", "account": "Rang", "question": "plays", "about": name}
        table.do("Owl", "perform_ritual", **ritual)
    assert [it.asked.about for it in table.state.pending.values()] == [COOK, COOK]


def test_adding_somebody_off_the_list_asks_only_if_the_name_is_like_another():
    table = Table().do("Fox", "note_person", name=COOK, only_new=True, new_people=[])
    assert added(table) == [(COOK, "")]
    assert table.refusal("Fox", "note_person", name=REVERSED, only_new=True) == "name_taken"
    assert choices(table, "Fox", "note_person", name="Аня Петрова", only_new=True) == [COOK]
