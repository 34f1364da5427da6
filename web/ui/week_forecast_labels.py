"""The daily week's forecast in words, for the checklist and for the command line."""

from engine.advice.week_forecast import (
    MAX_IDLE,
    MIN_BOTH_TEAMS,
    MIN_WATCHERS,
    WeekForecast,
    WeekOutlook,
)
from geo.base.language import _, figure, ngettext
from web.ui.forecast_labels import formula

__all__ = ["formula", "goal", "outlooks", "resizing", "sentence", "setting", "table"]


def sentence(outlook: WeekOutlook) -> str:
    keen = outlook.rows[-1]
    shares = {
        "both": _share(min(row.both_teams for row in outlook.rows)),
        "keen": _share(keen.admitted),
        "idle": _share(keen.idle_admitted),
    }
    if outlook.shortfall:
        return _(
            "{formula} comes closest to the goal: both teams come in {both} of weeks, "
            "with {keen} of keen pairs and {idle} of idle ones.",
            formula=formula(outlook.formula),
            **shares,
        )
    return _(
        "{formula} suits this camp: both teams come in {both} of weeks, "
        "with {keen} of keen pairs and {idle} of idle ones.",
        formula=formula(outlook.formula),
        **shares,
    )


def resizing(outlook: WeekOutlook) -> str:
    return _("For a camp of this size, this is better: {setting}.", setting=setting(outlook))


def setting(outlook: WeekOutlook) -> str:
    return ngettext(
        "{formula}; {n} question a day",
        "{formula}; {n} questions a day",
        outlook.daily_questions,
        formula=formula(outlook.formula),
    )


def outlooks(forecast: WeekForecast) -> list[WeekOutlook]:
    return list(dict.fromkeys(filter(None, [forecast.recommended, forecast.resized, forecast.now])))


def table(outlook: WeekOutlook) -> list[tuple[str, list[str]]]:
    """Each line's title, and a cell for each skill."""
    rows = outlook.rows
    return [
        (_("Right about people"), [_share(it.right) for it in rows]),
        (_("Both teams come"), [_share(it.both_teams) for it in rows]),
        (_("Watching pairs admitted"), [_share(it.admitted) for it in rows]),
        (_("Idle pairs admitted"), [_share(it.idle_admitted) for it in rows]),
        (_("Counts to release"), [figure(it.counts, 1) for it in rows]),
    ]


def goal() -> str:
    return _(
        "The goal: both teams come in {both} of weeks, however well pairs watch. Where they are "
        "right about nine people in ten, at least {keen} of them are admitted, and at most {idle} "
        "of idle pairs.",
        both=_share(MIN_BOTH_TEAMS),
        keen=_share(MIN_WATCHERS),
        idle=_share(MAX_IDLE),
    )


def _share(value: float) -> str:
    return f"{figure(100 * value, 0)}%"
