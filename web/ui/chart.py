"""The decks over the week, laid out for an SVG. Both axes are in per cent, from the top left."""

from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo
from math import ceil
from typing import NamedTuple

from babel.dates import format_date

from engine.model.constants import RuleConstants
from engine.model.settings import Schedule
from engine.model.teams import TEAMS, Team
from engine.views.master.week import DeckChange

_WEEK = 7


class Day(NamedTuple):
    x: float
    title: str


class Chart(NamedTuple):
    lines: dict[Team, str]
    """SVG paths."""
    ends: dict[Team, tuple[float, float]]
    levels: dict[int, float]
    """Round numbers of cards, and their heights."""
    days: list[Day]
    freeze: float
    overflow: float | None
    """The height above which a deck overflows, if one came near it."""


def deck_chart(
    history: Sequence[DeckChange],
    constants: RuleConstants,
    schedule: Schedule,
    until: datetime,
    zone: tzinfo,
    language: str,
) -> Chart:
    sizes = [constants.full_deck, *(change.cards for change in history)]
    low, high = min(sizes) - 2, max(sizes) + 2

    def x(time: datetime) -> float:
        share = (time - schedule.start) / (schedule.end - schedule.start)
        return round(100 * min(max(share, 0), 1), 2)

    def y(cards: float) -> float:
        return round(100 * (high - cards) / (high - low), 2)

    lines, ends = {}, {}
    for team in TEAMS:
        steps = {x(change.at): y(change.cards) for change in history if change.team == team}
        path = "".join(f"H{across}V{down}" for across, down in steps.items())
        ends[team] = (x(until), [y(constants.full_deck), *steps.values()][-1])
        lines[team] = f"M0 {y(constants.full_deck)}{path}H{x(until)}"
    stride = next(step for step in (2, 5, 10, 50, high) if (high - low) / step <= 5)
    return Chart(
        lines=lines,
        ends=ends,
        levels={cards: y(cards) for cards in range(max(low + 1, 0), high) if cards % stride == 0},
        days=[Day(x(day), format_date(day, form, language)) for day, form in _days(schedule, zone)],
        freeze=x(schedule.freeze),
        overflow=y(constants.max_deck + 0.5) if high > constants.max_deck else None,
    )


def _days(schedule: Schedule, zone: tzinfo) -> list[tuple[datetime, str]]:
    """Each day of the Game or, of a long one, as many as there is room for; and how to name it."""
    count = round((schedule.end - schedule.start) / timedelta(days=1))
    first = schedule.start.astimezone(zone)
    form = "EEE" if count <= _WEEK else "dd.MM"
    return [(first + timedelta(days=n), form) for n in range(0, count, ceil(count / _WEEK))]
