"""A child's call for a master, and the master's walk to the Place."""

from random import Random
from typing import Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import ANY_TIME, FROZEN
from engine.actions.fields import Outcome
from engine.model.place import place
from engine.model.state import PendingItem, State
from geo.base.language import N_
from geo.plane import Point

_PLACE = topics.Topic("place", N_("The Place has moved since you opened the page."), place)


class NeedMaster(Action, frozen=True, tag="need_master"):
    """Ask a master to come. It heads Needs attention until a master dismisses it."""

    title = N_("I need a master")
    sentence = N_("{player} needs a master.")
    sender = A_PLAYER
    allowed_when = ANY_TIME
    open_to_dead_or_out = True

    def apply(self, state: State, meta: ActionMeta) -> State:
        # A second call is never refused. The first stays, and shows how long he has waited.
        if state.waiting("help", meta.player):
            return state
        return state.with_pending(PendingItem(meta.id, meta.time, meta.player, "help"))


class ConfirmWalk(Action, frozen=True, tag="confirm_walk"):
    """Say that a master has walked to the frozen Place by daylight, and found it safe."""

    title = N_("I have been there, and it is safe")
    sentence = N_("A master has walked to the Place, and found it safe.")
    allowed_when = (FROZEN,)
    grounds = (_PLACE,)

    to: Outcome[Point | None] = None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(to=place(state))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(walked_to=self.to)
