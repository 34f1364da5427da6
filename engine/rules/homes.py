"""Homes (clause 3)."""

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import IN_PLAY
from engine.actions.field_types import AHome
from engine.model.odd_spots import odd_spot
from engine.model.players import Home, Move
from engine.model.state import PendingItem, State
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _
from geo.camp import Camp
from geo.plane import with_swap_hint
from geo.shapes import EDGE_M, is_area, width_m

MAX_DRAWN_M = 50
"""How wide a shape a player may draw: a home is a shelter, and the whole camp must not be one."""


def check_in_camp(camp: Camp, home: Home) -> None:
    if not camp.holds(home.shape):
        cause = _("That home is outside the camp.")
        raise Refusal("outside_camp", with_swap_hint(cause, camp.looks_swapped(home.point)))


def moved(state: State, player: Id, home: Home, meta: ActionMeta) -> State:
    state = state.with_player(player, home=home)
    return state.but(moves=state.moves.append(Move(meta.id, meta.time, player, home)))


class ReportHome(Action, frozen=True, tag="report_home"):
    """Say where one's home is. With `approve_moves`, a move after the start waits for a master."""

    title = N_("Report the home")
    sentence = N_("{player} reports a home: {home}.")
    sender = A_PLAYER
    allowed_when = IN_PLAY
    grounds = (topics.HOME,)
    may_be_late = correctable = moves_place = True

    home: AHome

    def check(self, state: State, meta: ActionMeta) -> None:
        drawn = meta.by == meta.player and not self.home.building and is_area(self.home.shape)
        if drawn and width_m(self.home.shape) > MAX_DRAWN_M + EDGE_M:
            raise Refusal(
                "malformed", _("A drawn home may be at most {limit} m across.", limit=MAX_DRAWN_M)
            )
        check_in_camp(state.camp, self.home)

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        old = state.home_of(meta.player)
        return (
            None
            if self.home.building
            else odd_spot(state, self.home.point, old.point if old else None)
        )

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = state.without_pending(*state.waiting("move", meta.player))
        is_his_own = meta.by == meta.player or meta.answered
        if state.settings.approve_moves and state.phase != "before" and is_his_own:
            return state.with_pending(
                PendingItem(meta.id, meta.time, meta.player, "move", home=self.home)
            )
        return moved(state, meta.player, self.home, meta)
