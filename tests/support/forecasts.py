"""A made-up forecast, since a real one takes many seconds."""

from msgspec.structs import replace

from engine.advice.forecast import Forecast, ForecastRow, Outlook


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
