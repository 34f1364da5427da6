"""Runs forecasts one at a time, in a process of low priority, so that no request waits for one."""

import logging
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock, Thread

import msgspec

from engine.advice.forecast import Forecast, Scenario
from geo.base.processes import start_module
from web.jobs import forecast_worker

Forecaster = Callable[[Scenario, Callable[[float], None]], Forecast]


def forecast_apart(scenario: Scenario, progress: Callable[[float], None]) -> Forecast:
    """Like `forecast`, but in another process. Raises `OSError` if that gives no answer."""
    with start_module(forecast_worker.__name__, low_priority=True) as worker:
        assert worker.stdin
        assert worker.stdout
        with worker.stdin:
            pickle.dump(scenario, worker.stdin)
        for line in worker.stdout:
            news: float | Forecast = msgspec.json.decode(line, type=float | Forecast)
            if isinstance(news, Forecast):
                return news
            progress(news)
    raise ChildProcessError(f"The forecast's process ended with code {worker.returncode}.")


@dataclass
class ForecastRun:
    scenario: Scenario
    done: float = 0
    """The share of the work."""
    result: Forecast | None = None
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
