"""The daily week: its days, their signs, and the questions that a pair has earned."""

from datetime import date, datetime, time, timedelta

from engine.model.pairs import Pair, Questions
from engine.model.state import State
from engine.viewers import Id

EVENING = time(18)
"""From then on tomorrow's sign is shown, so that it can be given at breakfast."""


def day_of(state: State, at: datetime) -> date:
    return at.astimezone(state.settings.zone).date()


def first_and_last_day(state: State) -> tuple[date, date]:
    """Of the Game. Extending its last night adds no day."""
    settings = state.settings
    end = settings.schedule.end - timedelta(minutes=settings.extra_minutes, microseconds=1)
    return day_of(state, settings.schedule.start), day_of(state, end)


def is_game_day(state: State, day: date) -> bool:
    first, last = first_and_last_day(state)
    return first <= day <= last


def game_days(state: State) -> list[date]:
    first, last = first_and_last_day(state)
    return [first + timedelta(days=number) for number in range((last - first).days + 1)]


def day_number(state: State, day: date) -> int:
    """From 0. What is dealt is kept by number, so that it follows a new start."""
    return (day - day_of(state, state.settings.schedule.start)).days


def last_day_shown(state: State, at: datetime) -> date:
    """The latest day whose sign players have been able to read."""
    is_evening = at.astimezone(state.settings.zone).time() >= EVENING
    return day_of(state, at) + timedelta(days=is_evening)


def sign_of(state: State, day: date) -> str | None:
    """None until the signs are dealt, and on a day outside the Game."""
    if not (state.settings.is_daily and state.signs and is_game_day(state, day)):
        return None
    return state.signs[day_number(state, day) % len(state.signs)]


def first_day(state: State, pair: Pair) -> date:
    """The day on which the pair joined."""
    return day_of(state, min(state.players[it].joined for it in pair.members))


def forfeited_days(pair: Pair) -> set[date]:
    """Each sign that a master did not see costs what the pair's next one would have earned."""
    lost, owed = set(), 0
    for day, given in sorted(pair.signs.items()):
        if owed:
            lost.add(day)
            owed -= 1
        owed += not given.seen
    return lost


def questions_left(state: State, pair: Pair) -> Questions:
    """What was spent before it was forfeited is taken from the days that follow."""
    lost, released = forfeited_days(pair), state.questions_released
    earned = [given.questions for day, given in pair.signs.items() if day not in lost]
    return Questions(
        people=max(0, sum(earned) + released.people - pair.spent.people),
        cache=max(0, len(earned) - pair.spent.cache),
        building_count=max(0, released.building_count - pair.spent.building_count),
    )


def has_asked_weakness(state: State, pair: Pair, day: date) -> bool:
    return any(it.asked.question == "weakness" and day_of(state, it.at) == day for it in pair.facts)


def does_casters_work(state: State, player: Id) -> bool:
    """A caster does. In the daily week, so does a calculator whose pair has no caster in play."""
    if state.players[player].role == "caster":
        return True
    casters = state.casters(state.players[player].pair)
    return state.settings.is_daily and all(state.players[it].death for it in casters)
