import pytest
from msgspec.structs import replace

from engine.advice import week_forecast
from engine.advice.games import Simulator
from engine.advice.scenario import scenario_of
from engine.advice.week_forecast import best_formula, forecast_week
from engine.advice.weeks import WeekRow, play_weeks
from geo.formulas import Formula
from tests.support.dormitories import dormitories
from tests.support.table import Table
from tests.support.week import day


def week(**settings):
    return Table(daily_questions=3, **settings)


def formula(table):
    return table.state.settings.formula, table.state.settings.divisor


def dealt(table):
    return table.do("master", "deal_story", language="en")


@pytest.fixture
def shares(monkeypatch):
    """Sets the watchers' and idle pairs' shares, as a function of the divisor and the questions."""

    def given(rule):
        def play(_simulator, formula, questions, right, *_size):
            return WeekRow(right, *rule(formula.divisor, questions), 1, 0, 1)

        monkeypatch.setattr(week_forecast, "play_weeks", play)
        return scenario_of(week().state)

    return given


@pytest.mark.slow
@pytest.mark.parametrize(
    ("by_divisor", "expected"),
    [
        ({3: (0.9, 0), 4: (0.49, 0.12)}, 4),
        ({3: (0.5, 0.1), 4: (0.6, 0.2)}, 3),
        ({4: (0.2, 0), 5: (0.3, 0), 6: (0.5, 0.1)}, 6),
        ({4: (0.3, 0), 5: (0.45, 0.1), 6: (0.6, 0.3)}, 5),
    ],
)
def test_the_divisor_is_four_unless_that_misses_and_then_the_closest(shares, by_divisor, expected):
    scenario = shares(lambda divisor, _questions: by_divisor[divisor])
    found = forecast_week(scenario).recommended.formula
    assert found == best_formula(scenario) == Formula("remainder", divisor=expected)


def test_only_a_very_small_or_large_camp_is_offered_other_questions(shares):
    small = shares(lambda _divisor, questions: (0.5, 0.9 if questions > 7 else 0.1))
    found = forecast_week(small)
    assert (found.recommended.daily_questions, found.resized.daily_questions) == (3, 1)
    assert forecast_week(replace(small, others=small.others * 6)).resized is None


@pytest.mark.slow
def test_simulated_watching_pays_and_questions_about_everybody_find_the_place():
    simulator = Simulator(scenario_of(dormitories(daily_questions=3).state))
    usual = play_weeks(simulator, Formula("remainder"), 21, 0.9, 12, 10)
    assert usual.admitted > usual.idle_admitted
    everybody = play_weeks(simulator, Formula("remainder"), 120, 0.7, 2, 10)
    assert (everybody.idle_admitted, everybody.both_teams, everybody.counts) == (1, 1, 0)


def test_the_deal_applies_the_forecasts_formula_and_a_void_takes_it_back(monkeypatch):
    monkeypatch.setattr("engine.rules.dealing.recommended_divisor", lambda state: 6.0)
    table = dealt(week())
    assert formula(table) == ("remainder", 6)
    assert "divisor 6" in table.sentence
    assert formula(table.void(table.last)) == ("spiral", 4)


@pytest.mark.parametrize(
    "make",
    [
        Table,
        lambda: week(formula="spiral"),
        lambda: week().do("master", "set_formula", formula="spiral"),
        lambda: week().at(day(6)),
    ],
)
def test_the_deal_leaves_other_games_a_named_formula_and_a_frozen_one(make):
    assert formula(dealt(make())) == ("spiral", 4)


def test_keeping_the_place_outdoors_names_no_formula():
    table = dealt(week().do("master", "set_formula", outdoors=True))
    assert table.state.settings.chosen_formula == Formula("remainder", outdoors=True)


def test_a_second_deal_does_not_move_the_place(monkeypatch):
    table = dealt(week())
    monkeypatch.setattr("engine.rules.dealing.recommended_divisor", lambda state: 6.0)
    assert formula(dealt(table)) == ("remainder", 4)
