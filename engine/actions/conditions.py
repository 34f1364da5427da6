"""The conditions that actions name in `allowed_when`."""

from engine.actions.base import Condition
from engine.model.quiet_hours import is_quiet
from geo.base.language import N_

ANY_TIME: tuple[Condition, ...] = ()

NOT_OVER = Condition("too_late", N_("The Game is over."), lambda state, _m: state.phase != "over")
NOT_REVEALED = Condition(
    "too_late", N_("The Game is revealed already."), lambda state, _m: not state.revealed
)
BEFORE_START = Condition(
    "too_late", N_("The Game has started."), lambda state, _m: state.phase == "before"
)
STARTED = Condition(
    "too_early", N_("The Game has not started."), lambda state, _m: state.phase != "before"
)
DAILY = Condition(
    "not_allowed", N_("This game has no daily week."), lambda state, _m: state.settings.is_daily
)
FROZEN = Condition(
    "too_early", N_("The Final Game has not started."), lambda state, _m: bool(state.frozen)
)
BEFORE_RITE = Condition(
    "too_late", N_("The Rite has been opened."), lambda state, _m: not state.rite.is_opened
)
BEFORE_GATHERING = Condition(
    "too_late",
    N_("Players are gathering, so claims, accusations and killings are closed."),
    lambda state, _m: not state.rite.closed,
)
BEFORE_FIRST_ROUND = Condition(
    "too_late", N_("The first round has begun."), lambda state, _m: not state.rite.has_begun
)
NOT_QUIET = Condition(
    "quiet_hours",
    N_("The Game sleeps too, so you are missing nothing. It wakes at {rising}. Good night!"),
    # What a master records for a player is taken at any hour.
    lambda state, meta: meta.by != meta.player or not is_quiet(state.settings, meta.time),
)

IN_PLAY = (NOT_OVER, NOT_REVEALED)
"""The reveal may come before the end, and ends play too: the story is public from then on."""
IN_FINAL_GAME = (FROZEN, *IN_PLAY)


def before_freeze(refusal: str) -> Condition:
    return Condition("frozen", refusal, lambda state, _m: not state.frozen)
