"""Whether the Rite's duel is likely to be over before the Game ends."""

from datetime import timedelta

from engine.journal.moment import Moment
from engine.model.course import seating, status, unbeatable_seat
from engine.model.rite.duel_length import likely_minutes
from engine.model.state import State
from engine.rules.rite.gathering import called_for

SPARE = timedelta(minutes=15)
"""For the walk to the Place, slow turns and pauses."""


def is_short_of_time(moment: Moment) -> bool:
    """Counted from now or, if that is later, from when the Rite is called for or may open."""
    state = moment.state
    if state.phase != "final" or state.revealed or unbeatable_seat(state):
        return False
    if status(state) not in ("waiting", "running"):
        return False
    schedule, begins = state.settings.schedule, moment.now
    if not state.rite.is_opened:
        begins = max(begins, called_for(state) or schedule.rite)
    return begins + _still_to_play(state) + SPARE > schedule.end


def _still_to_play(state: State) -> timedelta:
    rite, seats, run = state.rite, seating(state), state.settings.longest_run
    decks = seats.decks.values() if seats else [deck.cards for deck in state.decks.values()]
    to_come = state.constants.rounds + 1 - rite.coming
    minutes = likely_minutes(min(decks), run, to_come) if to_come else 0
    if rite.duel:
        minutes += likely_minutes(min(rite.duel.round.left.values()), run, 1)
    return timedelta(minutes=minutes)
