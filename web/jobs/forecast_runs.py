"""Runs forecasts one at a time, in a process of low priority, so that no request waits for one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock, Thread

from engine.advice.forecast import Forecast, Scenario, forecast
from engine.advice.week_forecast import WeekForecast, forecast_week
from web.jobs.worker import Progress, work_apart

Forecaster = Callable[[Scenario, Progress], Forecast | WeekForecast]


def forecast_apart(scenario: Scenario, progress: Progress) -> Forecast | WeekForecast:
    if scenario.daily_questions:
        return work_apart(forecast_week, scenario, progress)
    return work_apart(forecast, scenario, progress)


@dataclass
class ForecastRun:
    scenario: Scenario
    done: float = 0
    """The share of the work."""
    result: Forecast | WeekForecast | None = None
    failed: bool = False

    @property
    def is_running(self) -> bool:
        return self.result is None and not self.failed


class ForecastRuns:
    """Keeps the latest run, which all masters share."""

    def __init__(self, forecaster: Forecaster = forecast_apart) -> None:
        self.latest: ForecastRun | None = None
        self._forecaster = forecaster
        self._lock = Lock()

    def start(self, scenario: Scenario) -> None:
        """Does nothing while one runs, or if the latest already answers this."""
        with self._lock:
            last = self.latest
            if last and (last.is_running or (last.result and last.scenario == scenario)):
                return
            self.latest = ForecastRun(scenario)
            Thread(target=self._follow, args=[self.latest], name="forecast", daemon=True).start()

    def _follow(self, run: ForecastRun) -> None:
        def note(done: float) -> None:
            run.done = done

        try:
            run.result = self._forecaster(run.scenario, note)
        except Exception:  # Whatever went wrong, the page must stop waiting.
            logging.getLogger(__name__).exception("The forecast failed.")
            run.failed = True
