"""Who may act in the Rite."""

from engine.actions.base import Sender
from engine.model.course import seating
from engine.model.rite import Seating
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.time import check_not_over
from geo.base.language import N_, _

AN_ADMITTED_PLAYER = Sender(
    "admitted player",
    N_("Only a player admitted to the Rite can do that."),
    lambda state, meta: meta.player in state.rite.admitted,
)


def seated(state: State) -> Seating:
    """The seating of a Rite that has a round left to play, or else a `Refusal`."""
    check_not_over(state)
    if not state.rite.is_opened:
        raise Refusal("too_early", _("The Rite has not been opened."))
    seats = seating(state)
    if seats is None:
        raise Refusal("too_late", _("The Rite is cancelled."))
    if state.rite.current > state.constants.rounds:
        raise Refusal("too_late", _("All three rounds have been played."))
    return seats
