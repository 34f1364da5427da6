"""The Place (clauses 3.3 and 5.1): sealed claims, and freezing again after a slip."""

from random import Random
from typing import Self

from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.field_types import APoint
from engine.actions.fields import Outcome
from engine.model.place import freeze_from
from engine.model.state import Claim, Frozen, State
from engine.refusals import Refusal
from engine.rules.time import check_before_rite
from geo.base.language import N_, _


class ClaimPlace(Action, frozen=True, tag="claim_place"):
    """Say where the pair believes the Place is. Nothing tells how close; the latest counts."""

    title = N_("Claim the Place")
    sentence = N_("{player} claims the Place: {where}.")
    sender = A_PLAYER
    may_be_late = correctable = True

    where: APoint

    def check(self, state: State, meta: ActionMeta) -> None:
        check_before_rite(state)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.with_pair(state.pair_of(meta.player).id, claim=Claim(meta.time, self.where))


class Refreeze(Action, frozen=True, tag="refreeze"):
    """Freeze again, from the corrected record of what was true at the freeze."""

    title = N_("Freeze again")
    sentence = N_("The Place is frozen again from the corrected record.")
    grave = True

    frozen: Outcome[Frozen | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if not state.frozen:
            raise Refusal("too_early", _("The Place is not frozen yet."))
        check_before_rite(state)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        assert state.census_at_freeze
        return self.but(frozen=freeze_from(state.census_at_freeze, state, meta.time))

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.frozen
        return state.but(frozen=(*state.frozen, self.frozen), plane=self.frozen.plane)
