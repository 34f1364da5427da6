"""The record itself (clauses 0.4 and 1): voiding, and making it public when all is over."""

from typing import Annotated, Literal

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import ANY_TIME, NOT_REVEALED
from engine.actions.field_types import AnAction
from engine.actions.fields import Titles, label
from engine.model.course import is_finished
from engine.model.state import State
from geo.base.language import N_

VoidGround = Literal["mistake", "secret_rules", "too_late", "endangers", "returned"]

GROUND_TITLES: dict[VoidGround, str] = {
    "mistake": N_("a master's own mistake"),
    "secret_rules": N_("it goes against the secret rules"),
    "too_late": N_("masters learnt of it too late"),
    "endangers": N_("it endangers the Game"),
    "returned": N_("the player has come back"),
}


_FINISHED = Condition(
    "too_early",
    N_("The Game is not over, and neither is the Rite."),
    lambda state, _m: is_finished(state),
)


class Void(Action, frozen=True, tag="void"):
    """Make the game stand as if an action had not happened. The journal keeps both."""

    title = N_("Void")
    sentence = N_("An action is voided: {ground}.")
    allowed_when = ANY_TIME
    grounds = topics.CHECKED_BY_ITS_PAGE

    action: Annotated[AnAction, label("Action")]
    ground: Annotated[VoidGround, Titles(GROUND_TITLES), label("Ground")]


class RevealGame(Action, frozen=True, tag="reveal_game"):
    """Give every player the whole story, once the Rite or the Game is over."""

    title = N_("Reveal the Game to all players")
    sentence = N_("The Game is revealed: every player may read its story.")
    allowed_when = (_FINISHED, NOT_REVEALED._replace(code="already_done"))
    grounds = topics.REFUSED_BY_RULE
    grave = True

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(revealed=True)
