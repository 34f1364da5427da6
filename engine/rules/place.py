"""The Place (clauses 3.3 and 5.1): sealed claims, and freezing again after a mistake."""

from random import Random
from typing import Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import BEFORE_GATHERING, BEFORE_RITE, FROZEN, IN_PLAY
from engine.actions.field_types import APoint
from engine.actions.fields import Outcome
from engine.model.freeze import Counted, Frozen
from engine.model.labels import SentenceParts, point_label, time_label
from engine.model.marks import draw_marks, with_marks
from engine.model.odd_spots import odd_spot
from engine.model.pairs import Claim
from engine.model.place import freeze_from, place
from engine.model.rite.state import Marks
from engine.model.state import State
from engine.model.tidings import counted_in, with_tidings
from engine.rules.time import frozen_where
from geo.base.language import N_, _
from geo.plane import Point


class ClaimPlace(Action, frozen=True, tag="claim_place"):
    """Say where the pair believes the Place is. Nothing tells how close; the latest counts."""

    title = N_("Claim the Place")
    sentence = N_("{player} claims the Place: {where}.")
    sender = A_PLAYER
    allowed_when = (BEFORE_RITE, *IN_PLAY, BEFORE_GATHERING)
    grounds = (topics.CLAIM,)
    may_be_late = correctable = True

    where: APoint
    place: Outcome[Point | None] = None
    """Where the Place was then, so that masters can be told how far it has gone since."""

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        home, old = state.home_of(meta.player), state.pair_of(meta.player).claim
        asked = [odd_spot(state, self.where, home.point if home else None)]
        if old:
            time, where = time_label(state, old.at), point_label(state.camp, old.where)
            asked.append(
                _("This replaces the pair's claim of {time}: {where}.", time=time, where=where)
            )
        return " ".join(filter(None, asked))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(place=place(state))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.with_pair(
            state.pair_of(meta.player).id,
            claim=Claim(meta.time, self.where),
            place_at_claim=self.place,
        )


class Refreeze(Action, frozen=True, tag="refreeze"):
    """Freeze again, from the corrected record of what was true at the freeze."""

    title = N_("Freeze again")
    sentence = N_("The Place is frozen again from the corrected record.")
    allowed_when = (
        FROZEN._replace(refusal=N_("The Place is not frozen yet.")),
        BEFORE_RITE,
        *IN_PLAY,
    )
    grounds = topics.CHECKED_BY_ITS_PAGE
    grave = True

    frozen: Outcome[Frozen | None] = None
    counted: Outcome[tuple[Counted, ...] | None] = None
    marks: Outcome[Marks | None] = None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        assert state.census_at_freeze
        assert state.at_freeze
        frozen = freeze_from(state.census_at_freeze, state, meta.time)
        return self.but(
            frozen=frozen,
            marks=draw_marks(state, frozen.place, frozen.plane, lots),
            counted=counted_in(state.at_freeze, state),
        )

    def describe(self, parts: SentenceParts) -> str:
        assert self.frozen
        return f"{super().describe(parts)} {frozen_where(self.frozen, parts.state)}"

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.frozen
        state = state.but(frozen=(*state.frozen, self.frozen), plane=self.frozen.plane)
        return with_marks(with_tidings(state, self.counted, meta.time), self.marks, meta.time)
