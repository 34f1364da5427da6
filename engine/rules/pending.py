"""What masters do with the things that wait for them."""

from typing import Annotated, ClassVar, get_args

from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import AnAction
from engine.actions.fields import label
from engine.actions.people_fields import Someone
from engine.model.state import PendingItem, PendingKind, State
from engine.refusals import Refusal
from engine.rules.decks import weighed
from engine.rules.homes import moved
from geo.base.language import N_, _


class _Answer(Action, frozen=True):
    allowed_when = ANY_TIME
    answers: ClassVar[tuple[PendingKind, ...]]

    action: Annotated[AnAction, label("What is waiting")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if self._item(state) is None:
            raise Refusal("already_done", _("That is not waiting for this answer any more."))

    def _item(self, state: State) -> PendingItem | None:
        item = state.pending.get(self.action)
        return item if item and item.kind in self.answers else None


class MatchAccusation(_Answer, frozen=True, tag="match_accusation"):
    """Say who was meant by an accusation that matched nobody."""

    title = N_("This is who was meant")
    sentence = N_("An accusation is taken to mean: {name}.")
    correctable = True
    answers = ("unmatched",)

    name: Annotated[Someone, label("Who was meant")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        item = self._item(state)
        return weighed(state, item.but(accused=self.name)) if item else state


class Approve(_Answer, frozen=True, tag="approve"):
    """Let a waiting move take effect from now, or an accusation overflow its deck."""

    title = N_("Approve")
    sentence = N_("What was waiting is approved.")
    moves_place = True
    answers = ("move", "overflow")

    def apply(self, state: State, meta: ActionMeta) -> State:
        item = self._item(state)
        if item is None:
            return state
        if item.home:
            return moved(state.without_pending(item.id), item.player, item.home, meta)
        return weighed(state, item, approved=True)


class Dismiss(_Answer, frozen=True, tag="dismiss"):
    """Drop a waiting move, accusation, ritual or message, with no effect."""

    title = N_("Dismiss")
    sentence = N_("What was waiting is dismissed.")
    answers = get_args(PendingKind)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.without_pending(self.action)
