"""What a player is shown of the daily week: its signs, his pair's questions, and its clues."""

from datetime import date, timedelta

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.hunt import clues_of, is_open
from engine.model.labels import home_label
from engine.model.pairs import CacheCircle, Pair
from engine.model.state import State
from engine.model.tidings import unlisted_homes
from engine.model.week import (
    day_of,
    does_casters_work,
    first_day,
    has_asked_weakness,
    is_game_day,
    last_day_shown,
    sign_of,
)
from engine.viewers import Id


class SignView(Struct, frozen=True):
    text: str
    """Empty until the story is dealt."""
    given: bool


class ClueView(Struct, frozen=True):
    number: int
    """What `report_tag_missing` calls it."""
    near: str


class WeekView(Struct, frozen=True):
    today: date
    yesterday: date
    tomorrow: str | None
    """Its sign, from the evening on."""
    forgotten: str | None
    """Yesterday's sign, if the pair has not said that it gave it."""
    asks: bool
    """He is the one who asks for his pair."""
    may_ask_weakness: bool
    clues: list[ClueView]
    """Those that are still to be followed."""
    unlisted_homes: list[str]
    """From the freeze: the counted homes that differ from the public list."""


def sign_view(moment: Moment, who: Id) -> SignView | None:
    """None outside the daily week, and on a date that is none of its days."""
    state, today = moment.state, day_of(moment.state, moment.now)
    if not (state.settings.is_daily and is_game_day(state, today)):
        return None
    return SignView(sign_of(state, today) or "", today in state.pair_of(who).signs)


def week_view(moment: Moment, who: Id) -> WeekView | None:
    state, pair = moment.state, moment.state.pair_of(who)
    if not state.settings.is_daily:
        return None
    today, latest = day_of(state, moment.now), last_day_shown(state, moment.now)
    yesterday = today - timedelta(days=1)
    asks = does_casters_work(state, who)
    return WeekView(
        today=today,
        yesterday=yesterday,
        tomorrow=sign_of(state, latest) if latest > today else None,
        forgotten=_ungiven(state, pair, yesterday),
        asks=asks,
        may_ask_weakness=asks and bool(state.frozen) and not has_asked_weakness(state, pair, today),
        clues=[
            ClueView(number, clue.finding.answer.near)
            for number, clue in enumerate(clues_of(pair) if asks else (), 1)
            if isinstance(clue.finding.answer, CacheCircle) and is_open(clue, pair, state)
        ],
        unlisted_homes=[home_label(state.camp, it) for it in unlisted_homes(state.counted)],
    )


def _ungiven(state: State, pair: Pair, day: date) -> str | None:
    return None if day in pair.signs or day < first_day(state, pair) else sign_of(state, day)
