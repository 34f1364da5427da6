"""The winners' wrong guesses at the True Numbers."""

from datetime import datetime

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import winning_team
from engine.model.rite.guesses import GUESSES


class WrongGuess(Struct, frozen=True):
    at: datetime
    player: str
    east: int
    north: int


class WrongGuesses(Struct, frozen=True):
    count: int
    latest: list[WrongGuess]
    """Newest first."""


def wrong_guesses(moment: Moment) -> WrongGuesses:
    """The winners'. For masters."""
    state = moment.state
    guesses = moment.documents.get(GUESSES, winning_team(state) or "")
    latest = [
        WrongGuess(it.at, state.names.get(it.player, "?"), it.east, it.north)
        for it in reversed(guesses.latest)
    ]
    return WrongGuesses(guesses.count, latest)
