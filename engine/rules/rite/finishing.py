"""Finishing the Rite in time: ending it at two rounds to none, or extending the Game for it."""

from datetime import timedelta
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import NOT_REVEALED
from engine.actions.fields import label, limited
from engine.model.course import is_unrecorded, seating, unbeatable_seat, with_rite
from engine.model.state import State
from engine.rules.rite.seats import ROUND_TO_PLAY
from geo.base.language import N_

_MINUTE = timedelta(minutes=1)

_TWO_ROUNDS_WON = Condition(
    "too_early",
    N_("Neither side has won two rounds."),
    lambda state, _m: unbeatable_seat(state) is not None,
)
_SOMETHING_TO_PLAY = Condition(
    "too_late",
    N_("The Game is over, and so is the Rite."),
    lambda state, _m: state.phase != "over" or is_unrecorded(state),
)


class EndRite(Action, frozen=True, tag="end_rite"):
    """End the Rite once a side has two rounds. The third is not played, or is broken off."""

    title = N_("End the Rite")
    sentence = N_("The Rite is ended: a side has won two rounds.")
    allowed_when = (*ROUND_TO_PLAY, _TWO_ROUNDS_WON)
    grounds = topics.REFUSED_BY_RULE
    may_be_late = grave = True

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, seating=seating(state), duel=None, ended=True)


class ExtendGame(Action, frozen=True, tag="extend_game"):
    """Move the Game's end on, even after it if the Rite is unfinished. No other deadline moves."""

    title = N_("Extend the Game")
    sentence = N_("The Game is extended by {minutes} min.")
    allowed_when = (NOT_REVEALED, _SOMETHING_TO_PLAY)
    grounds = (topics.DEADLINES,)
    # A void could put the end in the past.
    voidable = False
    grave = True

    minutes: Annotated[int, limited(int, ge=1, le=24 * 60), label("Minutes")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        settings, duel = state.settings, state.rite.duel
        overdue = (meta.time - settings.schedule.end) / _MINUTE
        # Minutes that would all be in the past are counted from now instead.
        added = self.minutes + (ceil(overdue) if overdue >= self.minutes else 0)
        state = state.but(made_with=replace(settings, extra_minutes=settings.extra_minutes + added))
        if state.phase != "over":
            return state
        whole_turn = duel and replace(duel, turn_since=duel.turn_since and meta.time)
        return with_rite(state.but(phase="final"), duel=whole_turn)
