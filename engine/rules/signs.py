"""The day's sign (clause 2.2): giving it earns a pair its questions, and lets others see it."""

from datetime import date
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import DAILY, IN_PLAY, NOT_QUIET, STARTED
from engine.actions.field_types import ADay, APair, Text
from engine.actions.fields import label
from engine.model.labels import day_label
from engine.model.pairs import GivenSign
from engine.model.players import Notice
from engine.model.state import State
from engine.model.week import day_number, day_of, first_day, game_days, last_day_shown
from engine.refusals import Refusal
from geo.base.language import N_, _


def _check_game_day(state: State, day: date) -> None:
    days = game_days(state)
    if day not in days:
        cause = _("{day} is not a day of the Game.", day=day_label(day))
        raise Refusal("too_early" if day < days[0] else "too_late", cause, "day")


class GiveSign(Action, frozen=True, tag="give_sign"):
    """Say, on the pair's honour, that it gave a day's sign. With no `day`, today's."""

    title = N_("We gave the sign")
    sentence = N_("{player}: the pair gave the sign of {day}.")
    sender = A_PLAYER
    allowed_when = (DAILY, STARTED, *IN_PLAY, NOT_QUIET)
    may_be_late = True

    day: ADay | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        pair, today = state.pair_of(meta.player), day_of(state, meta.time)
        day = self.day or today
        if day > today:
            raise Refusal("too_early", _("That day has not come yet."), "day")
        _check_game_day(state, day)
        if day < first_day(state, pair):
            raise Refusal("too_late", _("The pair had not joined by that day."), "day")
        if day in pair.signs:
            raise Refusal("already_done", _("Your pair's sign for that day is counted already."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(day=self.day or day_of(state, meta.time))

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.day
        pair, given = state.pair_of(meta.player), GivenSign(state.settings.daily_questions)
        return state.with_pair(pair.id, signs=pair.signs | {self.day: given})


class MarkSignUnseen(Action, frozen=True, tag="mark_sign_unseen"):
    """Say that a pair did not really give a sign. Its answers stay; its next sign earns nothing."""

    title = N_("The sign was not seen")
    sentence = N_("Pair {pair} was not seen to give the sign of {day}.")
    allowed_when = (DAILY, *IN_PLAY)
    grounds = topics.REFUSED_BY_RULE
    grave = True

    pair: APair
    day: ADay

    def check(self, state: State, meta: ActionMeta) -> None:
        given = state.pairs[self.pair].signs.get(self.day)
        if given is None:
            raise Refusal("too_early", _("That pair has not said that it gave that day's sign."))
        if not given.seen:
            raise Refusal("already_done", _("That sign is marked as not seen already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        pair = state.pairs[self.pair]
        signs = pair.signs | {self.day: pair.signs[self.day].but(seen=False)}
        notice = Notice(meta.time, "sign_unseen", day_label(self.day))
        return state.with_notice(pair.members, notice).with_pair(pair.id, signs=signs)


class SetSign(Action, frozen=True, tag="set_sign"):
    """Replace the sign that was dealt for one day, as when it rains."""

    title = N_("Change the sign")
    sentence = N_("The sign of {day} is changed: {text}")
    allowed_when = (DAILY, *IN_PLAY)
    grounds = (topics.SIGNS,)

    day: ADay
    text: Annotated[Text, label("The sign")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if not state.signs:
            raise Refusal("too_early", _("Deal the story first."))
        _check_game_day(state, self.day)
        if self.day < day_of(state, meta.time):
            raise Refusal("too_late", _("That day is over."), "day")

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        if self.day > last_day_shown(state, meta.time):
            return None
        return _("Players have read this sign already. They will be told that it has changed.")

    def apply(self, state: State, meta: ActionMeta) -> State:
        days = max(len(state.signs), len(game_days(state)))
        signs = [state.signs[number % len(state.signs)] for number in range(days)]
        signs[day_number(state, self.day)] = self.text
        if self.day <= last_day_shown(state, meta.time):
            notice = Notice(meta.time, "sign_changed", day_label(self.day))
            state = state.with_notice(state.players, notice)
        return state.but(signs=tuple(signs))
