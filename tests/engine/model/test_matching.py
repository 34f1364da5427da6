"""Who is meant by a name."""

import pytest

from engine.model.matching import Known, Match, Roll

EVA, SANYA, SHURIK = "Юдина Ева Марковна", "Иванов Александр Сергеевич", "Иванов Александр Петрович"
ROLL = Roll(
    [
        Known(EVA),
        Known(SANYA, ("Саня", "Максим")),
        Known(SHURIK),
        Known("Орлов Максим"),
        Known("Иван Петрович Рабинович"),
        Known("Sean O'Neil"),
        Known("Сова"),
        Known("Player 12"),
        Known("Anna Lee (squad 1)"),
        Known("Anna Lee (squad 2)"),
    ]
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("юдина  ева марковна", EVA),
        ("Ева Марковна Юдина", EVA),
        ("Юдина Ева", EVA),
        ("Ева Юдина", EVA),
        ("Юдинa Eвa", EVA),
        ("Саня", SANYA),
        ("Саня Иванов", SANYA),
        ("Орлов Максим Игоревич", "Орлов Максим"),
        ("Рабинович Иван", "Иван Петрович Рабинович"),
        ("O’Neil, Sean", "Sean O'Neil"),
        ("Cова", "Сова"),
    ],
)
def test_a_name_that_fits_one_person_finds_him(typed, found):
    assert ROLL.match(typed) == Match(found)


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Иванов Александр", {SANYA, SHURIK}),
        ("Anna Lee", {"Anna Lee (squad 1)", "Anna Lee (squad 2)"}),
        ("Максим", {SANYA, "Орлов Максим"}),
        ("Ева", {EVA}),
        ("Юдина Е.", {EVA}),
        ("Юдина Ефа", {EVA}),
        ("Удина Ева", {EVA}),
        ("ЮдинаЕва", {EVA}),
        ("Юдина Ева Петровна", {EVA}),
        ("Player 1", set()),
        ("The cook", set()),
        ("...", set()),
    ],
)
def test_anything_less_is_a_question(typed, suggested):
    match = ROLL.match(typed)
    assert (match.found, set(match.suggestions)) == (None, suggested)


def test_an_exact_name_wins_over_any_fit():
    roll = Roll([Known(EVA), Known("Юдина Ева"), Known("Сова"), Known("Cова")])
    assert [roll.find(name) for name in ("Юдина Ева", "Cова", "Coва")] == [
        "Юдина Ева",
        "Cова",
        None,
    ]


def test_a_short_name_is_the_shortest_that_finds_him():
    short = ROLL.short_names
    assert [short[name] for name in (EVA, SANYA, SHURIK)] == ["Юдина Ева", "Саня", SHURIK]
    assert all(ROLL.find(short[name]) == name for name in short)


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Михайлова Александра Олеговна", "Саша Михайлова"),
        ("Михайлова Александра Олеговна", "Сашенька"),
        ("Кузнецов Дмитрий Ильич", "Дима Кузнецов"),
        ("Кузнецов Дмитрий Ильич", "Кузнецов Димка"),
        ("Сафина Мария Игоревна", "Маша Сафина"),
        ("Сафина Маша", "Сафина Мария Игоревна"),
        ("Robert Finch", "Bob Finch"),
        ("Liz Lark", "Lark, Elizabeth"),
        ("Гарипова Әлфия", "Гарипова Альфия"),
        ("José Núñez", "Jose Nunez"),
    ],
)
def test_a_pet_name_or_one_spelt_by_ear_brings_up_the_child_and_not_her_kin(listed, typed):
    kin = ["Михайлова Анна", "Кузнецов Олег", "Сафин Пётр", "Ada Finch", "Hugo Lark"]
    assert Roll(map(Known, [*kin, listed])).match(typed) == Match(near=(listed,))


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Алиев Тимур Рашид оглы", "Тимур Алиев"),
        ("Алиев Тимур", "Алиев Тимур Рашид Оглы"),
        ("Алиева Лейла Рашид-кызы", "Лейла Алиева"),
        ("Серікова Айсулы Нұрланқызы", "Айсулы Серикова"),
        ("Ахметов Ерлан Серікұлы", "Ерлан Ахметов"),
        ("Karimov Aziz Rustam o'g'li", "Aziz Karimov"),
        ("Шевченко Оксана Іванівна", "Оксана Шевченко"),
        ("Котова Анна Ильинична", "Анна Котова"),
        ("Нуриева Гөлназ", "Нуриева Голназ"),
        ("Қасымов Ғани", "Касымов Гани"),
        *((f"Ivan{mark} Petrov{mark}", "Ivan Petrov") for mark in "\u200e\u200f\u2060\u200d\ufe0f"),
        *(("Ivan Petrov", f"{mark}Iv{mark}an Petrov") for mark in "\u200e\u200f\u2060\u200d\ufe0f"),
    ],
)
def test_patronymics_letters_and_invisible_marks_do_not_hide_him(listed, typed):
    assert Roll([Known(listed), Known(EVA)]).match(typed) == Match(listed)


@pytest.mark.parametrize(
    ("typed", "kin"),
    [
        ("Юдин Олег", (EVA,)),
        ("Зульфия Юдина", (EVA,)),
        ("Kate O'Neil", ("Sean O'Neil",)),
        ("Котова Ева", ()),
    ],
)
def test_a_shared_surname_is_a_question_and_a_shared_first_name_is_not(typed, kin):
    assert ROLL.match(typed) == Match(kin=kin)
