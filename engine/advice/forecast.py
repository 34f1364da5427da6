"""How a game is likely to go on one camp, and the formula and charges that would serve it best."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.advice.games import Series, Simulator
from engine.advice.outlook import FAIR, IDLE, KEEN, MIN_BOTH_TEAMS, ForecastRow, Outlook
from engine.advice.scenario import Lodger, Scenario
from geo.formulas import Formula

__all__ = ["Forecast", "ForecastRow", "Lodger", "Outlook", "Scenario", "forecast"]

GAMES, FEWEST_GAMES = 300, 16
MAX_PAIRS = 24
MAX_CHARGES = 10

_FULL_COST = 2000
"""The cost of a game, in pairs times people and homes, up to which all `GAMES` are played."""
_SLOW_FORMULA = 25
"""How much more a home costs under a formula that needs more than sums."""

_DIVISORS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64, 96)
_DIVISORS_TRIED = 10
_HOMES_OFF_M = 5

_SCREENING_SEED, _FINAL_SEED = 2003, 2004
_AMPLE_BOTH_TEAMS, _AMPLE_IDLE = 0.97, 0.4
_FINALISTS = {0.0: 3, 0.04: 2}
"""How many, by the margin on the goal: first the best, then safer ones in case those were lucky."""
_SCREENING_SHARE = 0.5  # Of the progress.


class Forecast(Struct, frozen=True):
    now: Outlook
    recommended: Outlook
    """The setting that meets the goal with the fewest idle pairs admitted, or else the closest."""
    pairs: int
    """That claim in each game. If the players make more, `both_teams` is understated."""

    @property
    def meets_goal(self) -> bool:
        return self.recommended.meets_goal


def forecast(
    scenario: Scenario, progress: Callable[[float], None] = lambda share: None
) -> Forecast:
    """The same scenario always gives the same forecast. `progress` may raise to stop the work.

    Settings are screened on a few games. The best are played again on more and fresh ones, and
    only those figures are shown.
    """
    trials = _Trials(scenario, progress)
    screened = list(trials.screen())
    now = trials.confirm(scenario.formula, scenario.charges)
    retried = []
    for finalist in _finalists(screened):
        retried.append(trials.retry(finalist))
        if retried[-1].meets_goal:
            break
    best = min(retried, key=Outlook.rank)
    # The present setting competes too, so that a recommendation is never a step back.
    recommended = min(now, trials.confirm(best.formula, best.charges), key=Outlook.rank)
    progress(1)
    return Forecast(now, recommended, trials.pairs)


def _finalists(screened: list[Outlook]) -> list[Outlook]:
    finalists: list[Outlook] = []
    for margin, number in _FINALISTS.items():
        rest = [outlook for outlook in screened if outlook not in finalists]
        finalists += sorted(rest, key=lambda outlook: outlook.rank(margin))[:number]
    return finalists


def _needs_more_charges(outlook: Outlook) -> bool:
    """Once either share is ample, a further charge only leads away from the goal."""
    idle, keen = outlook.rows
    return keen.both_teams < _AMPLE_BOTH_TEAMS and idle.admitted < _AMPLE_IDLE


def _formulas(scenario: Scenario) -> list[Formula]:
    """The spiral, and the remainder with divisors that forgive a calculator's rough homes."""
    formulas = [replace(scenario.formula, name="spiral")]
    if scenario.camp.has_boundary:
        # With this divisor, a right list with every home a little off is admitted in 63% of games.
        least = _HOMES_OFF_M * math.sqrt(scenario.players) / scenario.tolerance_m
        divisors = [it for it in _DIVISORS if it >= least][:_DIVISORS_TRIED] or _DIVISORS[-1:]
        formulas += [
            replace(scenario.formula, name="remainder", divisor=float(it)) for it in divisors
        ]
    return formulas


class _Trials:
    """Plays settings within a bounded cost, and reports the share of the work that is done."""

    def __init__(self, scenario: Scenario, progress: Callable[[float], None]) -> None:
        self.pairs = min(scenario.players // 2, MAX_PAIRS)
        self._scenario = scenario
        self._simulator = Simulator(scenario)
        self._progress = progress
        self._done = 0.0
        self._confirmed_row = cache(self._fresh_row)

    def screen(self) -> Iterator[Outlook]:
        """Every formula worth trying, with ever more charges. All share each pair's lists."""
        formulas = _formulas(self._scenario)
        games = self._games(formulas[0]) // 3
        keen = Series(KEEN, games, self.pairs, _SCREENING_SEED)
        # Idle pairs in one game claim much alike, so more games tell more than more pairs do.
        idle = Series(IDLE, 3 * games, 1, _SCREENING_SEED)
        steps = min(self._simulator.useful_charges, MAX_CHARGES) + 1
        for charges in range(steps):
            share = _SCREENING_SHARE / steps / 2
            rows = zip(
                *(self._rows(formulas, charges, it, share) for it in (idle, keen)), strict=True
            )
            outlooks = [
                Outlook(formula, self._scenario.tolerance_m, charges, games, both)
                for formula, both in zip(formulas, rows, strict=True)
            ]
            yield from outlooks
            if not (formulas := [it.formula for it in outlooks if _needs_more_charges(it)]):
                break

    def retry(self, screened: Outlook) -> Outlook:
        """On fresh games. If the keen pairs already fail, the idle ones are not played again."""
        keen = self._confirmed_row(screened.formula, screened.charges, KEEN)
        idle = screened.rows[0]
        if keen.both_teams >= MIN_BOTH_TEAMS:
            idle = self._confirmed_row(screened.formula, screened.charges, IDLE)
        return replace(screened, rows=(idle, keen))

    def confirm(self, formula: Formula, charges: int) -> Outlook:
        rows = tuple(self._confirmed_row(formula, charges, right) for right in (IDLE, FAIR, KEEN))
        return Outlook(formula, self._scenario.tolerance_m, charges, self._games(formula), rows)

    def _fresh_row(self, formula: Formula, charges: int, right: float) -> ForecastRow:
        most_rows = 3 + 2 * sum(_FINALISTS.values()) + 1
        series = Series(right, self._games(formula), self.pairs, _FINAL_SEED)
        [row] = self._rows([formula], charges, series, (1 - _SCREENING_SHARE) / most_rows)
        return row

    def _rows(
        self, formulas: Sequence[Formula], charges: int, series: Series, share: float
    ) -> list[ForecastRow]:
        def advance(part: float) -> None:
            self._done = min(self._done + share * part, 1)
            self._progress(self._done)

        admitted = self._simulator.play(formulas, charges, series, advance)
        return [ForecastRow.of(series.right, it) for it in admitted]

    def _games(self, formula: Formula) -> int:
        homes = len(self._simulator.spots) * (1 if formula.needs_only_sums else _SLOW_FORMULA)
        cost = self.pairs * (len(self._scenario.people) + homes)
        return max(GAMES * _FULL_COST // max(cost, _FULL_COST), FEWEST_GAMES)
