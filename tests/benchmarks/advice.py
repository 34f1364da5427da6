"""How long the daily week's forecast and advice take: `python -m tests.benchmarks.advice`

The notebooks are empty and no question has been asked, which makes the advice search furthest.
"""

from time import process_time

from engine.advice.race import advise
from engine.advice.scenario import scenario_of
from engine.advice.week_forecast import forecast_week
from engine.views.master.race import race_of
from tests.benchmarks.daily_week import CAMPS, Week
from tests.support.week import day
from web.ui.week_forecast_labels import sentence


def timed(work):
    began = process_time()
    return work(), f"{process_time() - began:.1f} s"


def measure(camp, seed):
    week = Week(camp, None, seed)
    for _pair in range(week.size):
        week.form_pair()
    table = week.table
    forecast, took = timed(lambda: forecast_week(scenario_of(table.state)))
    print(f"{camp}: the forecast took {took}. {sentence(forecast.recommended)}")
    divisor = forecast.recommended.formula.divisor
    table.do("master", "set_formula", formula="remainder", divisor=divisor).at(day(6))
    advice, took = timed(lambda: advise(race_of(table.moment)))
    print(f"{camp}: the advice took {took}. {advice}", flush=True)


if __name__ == "__main__":
    for name in CAMPS:
        for number in range(3):
            measure(name, number)
