"""What the deal takes from the forecast: the daily week's formula, or another game's charges.

Each takes seconds, unless it was just asked for. With nothing to forecast, each is None.
"""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from engine.advice.forecast import forecast
from engine.advice.scenario import Scenario, scenario_of
from engine.advice.week_forecast import best_formula
from engine.model.state import State
from geo.base.errors import InputError

_T = TypeVar("_T")


class _Latest(Generic[_T]):
    """Remembers the answer for the last scenario, so that `settle` finds what `warm_up` made."""

    def __init__(self, work_out: Callable[[Scenario], _T]) -> None:
        self._work_out = work_out
        self._lock = Lock()
        self._known: tuple[Scenario, _T] | None = None

    def __call__(self, state: State) -> _T | None:
        try:
            scenario = scenario_of(state)
        except InputError:
            return None
        with self._lock:
            if not self._known or self._known[0] != scenario:
                self._known = scenario, self._work_out(scenario)
            return self._known[1]


recommended_charges = _Latest(lambda scenario: forecast(scenario).recommended.charges)
recommended_divisor = _Latest(lambda scenario: best_formula(scenario).divisor)
