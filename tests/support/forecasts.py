"""A made-up forecast, since a real one takes many seconds."""

from msgspec.structs import replace

from engine.advice.forecast import Forecast, ForecastRow, Outlook
from engine.advice.week_forecast import WeekForecast, WeekOutlook
from engine.advice.weeks import SKILLS, WeekRow
from web.jobs.worker import work_apart


def usual_formula(scenario):
    return replace(scenario.formula, name="remainder", divisor=4.0)


def made_up_week(scenario, progress=None, *, resized=None):
    """The usual formula suits the camp, unless it wants `resized` questions a day."""

    def outlook(formula, questions, idle):
        rows = tuple(WeekRow(right, 0.5, idle, 1, 0, 2) for right in SKILLS)
        return WeekOutlook(formula, questions, rows)

    usual, questions = usual_formula(scenario), scenario.daily_questions
    best = outlook(usual, questions, 0.9 if resized else 0.05)
    return WeekForecast(
        best if scenario.formula == usual else outlook(scenario.formula, questions, 0.7),
        best,
        outlook(replace(usual, divisor=3.0), resized, 0.1) if resized else None,
    )


def unless_for_a_week(work, scenario, progress):
    """A daily week's checklist starts a forecast by itself, in any test that opens it."""
    if scenario.daily_questions:
        return made_up_week(scenario)
    return work_apart(work, scenario, progress)


def made_up(scenario, progress=None, *, both_teams=0.95, idle=0.12):
    """The present setting is too hard. The remainder by 6 with 3 charges gives these shares."""

    def outlook(formula, charges, *shares):
        rows = tuple(ForecastRow(p, *it) for p, it in zip((0.5, 0.8, 0.9), shares, strict=True))
        return Outlook(formula, scenario.tolerance_m, charges, 300, rows)

    now = [(0.01, 0, 0.94), (0.1, 0.07, 0.53), (0.25, 0.33, 0.18)]
    best = [(idle, 0.1, 0.46), (0.4, 0.61, 0.05), (0.7, both_teams, 0.01)]
    return Forecast(
        outlook(scenario.formula, scenario.charges, *now),
        outlook(replace(scenario.formula, name="remainder", divisor=6.0), 3, *best),
        scenario.players // 2,
    )
