"""The lot for the first move (clause 5.2), where it was drawn by hand."""

from typing import Annotated

from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import BEFORE_FIRST_ROUND
from engine.actions.field_types import ATeam
from engine.actions.fields import label
from engine.model.course import with_rite
from engine.model.state import State
from engine.rules.rite.seats import ROUND_TO_PLAY
from geo.base.language import N_

FirstByLot = Annotated[ATeam, label("First move by lot")]


class RecordLot(Action, frozen=True, tag="record_lot"):
    """Record how the lot really fell, in a Rite that is open already. A Grail outranks it."""

    title = N_("Record the lot")
    sentence = N_("The lot gives the first move: {first}.")
    allowed_when = (*ROUND_TO_PLAY, BEFORE_FIRST_ROUND)
    grounds = (topics.LOT,)
    may_be_late = True

    first: FirstByLot

    def apply(self, state: State, meta: ActionMeta) -> State:
        opening = state.rite.opening
        return with_rite(state, opening=opening and replace(opening, lot=self.first))
