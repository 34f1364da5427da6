"""The week's signs, and which pairs have given each. For masters."""

from datetime import date

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.state import State
from engine.model.week import day_of, first_day, game_days, sign_of
from geo.base.names import natural_order


class SignDay(Struct, frozen=True):
    day: date
    text: str
    is_over: bool
    has_come: bool
    given: list[str]
    """The names of pairs, as are the two below."""
    unseen: list[str]
    silent: list[str]


def sign_days(moment: Moment) -> list[SignDay]:
    """Empty until the signs are dealt."""
    state, today = moment.state, day_of(moment.state, moment.now)
    if not (state.settings.is_daily and state.signs):
        return []
    return [_sign_day(state, day, today) for day in game_days(state)]


def signs_of_today(moment: Moment) -> SignDay | None:
    return next((it for it in sign_days(moment) if it.has_come and not it.is_over), None)


def _sign_day(state: State, day: date, today: date) -> SignDay:
    found = SignDay(day, sign_of(state, day) or "", day < today, day <= today, [], [], [])
    for pair in sorted(state.pairs.values(), key=lambda it: natural_order(it.name)):
        if sign := pair.signs.get(day):
            (found.given if sign.seen else found.unseen).append(pair.name)
        elif first_day(state, pair) <= day <= today and any(map(state.is_standing, pair.members)):
            found.silent.append(pair.name)
    return found
