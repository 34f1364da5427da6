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
