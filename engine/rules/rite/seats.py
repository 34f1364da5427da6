"""Who may act in the Rite, and when a round can be played."""

from typing import Annotated

from engine.actions.base import Condition, Sender
from engine.actions.conditions import IN_PLAY
from engine.actions.fields import label, limited
from engine.actions.gate import refusal_for
from engine.model.constants import ROUNDS
from engine.model.course import seating
from engine.model.rite.state import Seating
from engine.model.state import State
from engine.refusals import Refusal
from geo.base.language import N_, _

AN_ADMITTED_PLAYER = Sender(
    "admitted player",
    N_("Only a player admitted to the Rite can do that."),
    lambda state, meta: meta.player in state.rite.admitted,
)


_OPENED = Condition(
    "too_early", N_("The Rite has not been opened."), lambda state, _m: state.rite.is_opened
)
_NOT_CANCELLED = Condition(
    "too_late", N_("The Rite is cancelled."), lambda state, _m: seating(state) is not None
)
_ROUND_LEFT = Condition(
    "too_late",
    N_("All three rounds have been played."),
    lambda state, _m: state.rite.current <= state.constants.rounds,
)
NOT_ENDED = Condition("too_late", N_("The Rite is over."), lambda state, _m: not state.rite.ended)

ROUND_TO_PLAY = (*IN_PLAY, _OPENED, _NOT_CANCELLED, _ROUND_LEFT, NOT_ENDED)

ARound = Annotated[int, limited(int, ge=1, le=ROUNDS), label("Round")]


def check_round(meant: int | None, in_hand: int) -> None:
    """Refuse a command that names another round than the one it would fall on."""
    if meant is not None and meant < in_hand:
        raise Refusal("too_late", _("It is too late for round {number}.", number=meant))
    if meant is not None and meant > in_hand:
        raise Refusal("too_early", _("It is too early for round {number}.", number=meant))


def seated(state: State) -> Seating:
    """The seating, for a `check` that cannot go on without one."""
    if seats := seating(state):
        return seats
    raise refusal_for(_NOT_CANCELLED, state)
