"""Wrong guesses at the True Numbers. A refusal leaves no row, so they are kept as a document."""

from datetime import datetime, timedelta

from msgspec import Struct

from engine.model.documents import DocumentCollection
from engine.viewers import Id

FREE_GUESSES = 5
"""For typos. Each one after them waits for `PAUSE`."""
PAUSE = timedelta(minutes=1)

_KEPT = 10


class Guess(Struct, frozen=True):
    at: datetime
    player: Id
    east: int
    north: int


class Guesses(Struct, frozen=True):
    count: int = 0
    latest: tuple[Guess, ...] = ()
    """Oldest first."""

    def including(self, guess: Guess) -> "Guesses":
        return Guesses(self.count + 1, (*self.latest, guess)[-_KEPT:])

    def wait(self, now: datetime) -> timedelta:
        """How long until the next one is heard. A clock that was set back does not lengthen it."""
        if self.count < FREE_GUESSES or now < self.latest[-1].at:
            return timedelta()
        return max(self.latest[-1].at + PAUSE - now, timedelta())


GUESSES = DocumentCollection("guesses", Guesses, Guesses())
"""By team, so that team-mates cannot take turns."""
