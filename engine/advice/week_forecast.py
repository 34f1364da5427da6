"""The forecast for a daily week, which has only to choose the formula."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.advice.forecast import MAX_PAIRS
from engine.advice.games import Simulator
from engine.advice.scenario import Scenario
from engine.advice.weeks import SKILLS, WeekRow, play_weeks
from geo.formulas import Formula

MIN_BOTH_TEAMS = 0.95
"""At every skill. The next two are for the keenest."""
MIN_WATCHERS = 0.4
MAX_IDLE = 0.12
_SPARE_WATCHERS = 0.08
"""Aimed for on top, since the forecast's sample is small and its pairs make no slips."""

USUAL_DIVISOR = 4.0
USUAL_QUESTIONS = 3
_SMALLER, _LARGER = (3.0,), (5.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0)
"""Below 3, the rooms of a long building matter so much that its count may not be enough."""
_USUAL_PEOPLE = range(60, 161)
_PEOPLE_TO_A_QUESTION = 4.5
"""Over the whole week, as three a day are for 96 people."""
_MOST_QUESTIONS = 20

_WEEKS = dict(zip(SKILLS, (24, 24, 80), strict=True))
"""Lesser skills cost more to play, and only `both_teams` is judged there."""
_FEWEST_WEEKS = 8
_FULL_COST = 1600
"""The cost of a week, in pairs times people and homes, up to which all `_WEEKS` are played."""
_SLOW_FORMULA = 25
"""How much more a home costs under a formula that needs more than sums."""


class WeekOutlook(Struct, frozen=True):
    """How daily weeks go under one setting."""

    formula: Formula
    daily_questions: int
    rows: tuple[WeekRow, ...]
    """The keenest watchers last."""

    @property
    def too_hard(self) -> float:
        """By how much too few teams and watchers come, in all."""
        teams = MIN_BOTH_TEAMS - min(row.both_teams for row in self.rows)
        return max(teams, 0) + max(MIN_WATCHERS + _SPARE_WATCHERS - self.rows[-1].admitted, 0)

    @property
    def too_easy(self) -> float:
        return max(self.rows[-1].idle_admitted - MAX_IDLE, 0)

    @property
    def shortfall(self) -> float:
        return self.too_hard + self.too_easy


class WeekForecast(Struct, frozen=True):
    now: WeekOutlook
    recommended: WeekOutlook
    """With the questions in force."""
    resized: WeekOutlook | None
    """With another number of questions, if a very small or large camp is better for it."""


def forecast_week(
    scenario: Scenario, progress: Callable[[float], None] = lambda share: None
) -> WeekForecast:
    """The same scenario always gives the same forecast. `progress` may raise to stop the work."""
    trials = _Trials(scenario)
    recommended = trials.best(scenario.daily_questions)
    progress(0.6)
    now = trials.outlook(scenario.formula, scenario.daily_questions)
    progress(0.8)
    resized = None
    if recommended.shortfall and len(scenario.people) not in _USUAL_PEOPLE:
        wanted = round(len(scenario.people) / _PEOPLE_TO_A_QUESTION / scenario.days)
        other = trials.best(min(max(wanted, 1), _MOST_QUESTIONS))
        resized = other if other.shortfall < recommended.shortfall else None
    progress(1)
    return WeekForecast(now, recommended, resized)


def best_formula(scenario: Scenario) -> Formula:
    """The one that `forecast_week` recommends, at less cost."""
    return _Trials(scenario).closest(scenario.daily_questions)


class _Trials:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._simulator = Simulator(scenario)
        self._row = cache(self._fresh_row)

    def best(self, questions: int) -> WeekOutlook:
        return self.outlook(self.closest(questions), questions)

    def closest(self, questions: int) -> Formula:
        """With no boundary there is no remainder, and the formula in force stays."""
        if not self._scenario.camp.has_boundary:
            return self._scenario.formula
        return min(self._tried(questions), key=lambda it: it.shortfall).formula

    def outlook(
        self, formula: Formula, questions: int, skills: tuple[float, ...] = SKILLS
    ) -> WeekOutlook:
        rows = tuple(self._row(formula, questions, right) for right in skills)
        return WeekOutlook(formula, questions, rows)

    def _tried(self, questions: int) -> Iterator[WeekOutlook]:
        """From the usual divisor, until the goals are met or passed. A larger one is easier."""
        yield (last := self._screened(USUAL_DIVISOR, questions))
        is_too_easy = last.too_easy > last.too_hard
        for divisor in _SMALLER if is_too_easy else _LARGER:
            if not last.shortfall or (last.too_easy > last.too_hard) != is_too_easy:
                return
            yield (last := self._screened(divisor, questions))

    def _screened(self, divisor: float, questions: int) -> WeekOutlook:
        """Where the keenest miss the goals, only a harder divisor needs the others played."""
        formula = replace(self._scenario.formula, name="remainder", divisor=divisor)
        keen = self.outlook(formula, questions, SKILLS[-1:])
        if keen.shortfall and divisor >= USUAL_DIVISOR:
            return keen
        return self.outlook(formula, questions)

    def _fresh_row(self, formula: Formula, questions: int, right: float) -> WeekRow:
        scenario, pairs = self._scenario, min(self._scenario.players // 2, MAX_PAIRS)
        homes = len(self._simulator.spots) * (1 if formula.needs_only_sums else _SLOW_FORMULA)
        cost = max(pairs * (len(scenario.people) + homes), _FULL_COST)
        weeks = max(_WEEKS[right] * _FULL_COST // cost, _FEWEST_WEEKS)
        return play_weeks(self._simulator, formula, questions * scenario.days, right, weeks, pairs)
