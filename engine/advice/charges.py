"""The charges that the deal gives an artifact, in a game without the daily week."""

from threading import Lock

from engine.advice.forecast import forecast
from engine.advice.scenario import Scenario, scenario_of
from engine.model.state import State
from geo.base.errors import InputError

_FORECASTING = Lock()
_latest: list[tuple[Scenario, int]] = []
"""The last scenario that charges were recommended for, if any, with those charges."""


def recommended_charges(state: State) -> int | None:
    """None if there is nothing to forecast. It takes many seconds, unless it was just asked."""
    try:
        scenario = scenario_of(state)
    except InputError:
        return None
    with _FORECASTING:
        if not _latest or _latest[0][0] != scenario:
            _latest[:] = [(scenario, forecast(scenario).recommended.charges)]
        return _latest[0][1]
