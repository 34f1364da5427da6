"""Rate limits for each sender: far above real use, and far below what would harm the rest."""

from collections.abc import Callable
from functools import partial
from math import ceil
from threading import Lock
from time import monotonic

from werkzeug.exceptions import TooManyRequests

ALL_MASTERS = "masters"
_REMEMBERED = 10_000


class Allowance:
    """A token bucket for each sender: he may spend `burst` at once, and regains it steadily."""

    def __init__(
        self, burst: float, per_second: float, seconds: Callable[[], float] = monotonic
    ) -> None:
        self.burst, self.per_second = burst, per_second
        self._seconds = seconds
        self._full_at: dict[str, float] = {}
        self._lock = Lock()

    def wait_s(self, sender: str) -> float:
        """Until he has one unit to spend."""
        refilling_s = self._full_at.get(sender, 0) - self._seconds()
        return max(0, refilling_s - (self.burst - 1) / self.per_second)

    def check(self, sender: str) -> None:
        """Answer 429 unless he has one unit to spend, saying when he will."""
        if wait_s := self.wait_s(sender):
            raise TooManyRequests(retry_after=ceil(wait_s))

    def take(self, sender: str) -> None:
        self.check(sender)
        self.spend(sender)

    def spend(self, sender: str, units: float = 1) -> None:
        """He may go into debt, since the cost of a request is known only after it."""
        with self._lock:
            now = self._seconds()
            full_at = max(self._full_at.pop(sender, now), now) + units / self.per_second
            self._full_at[sender] = full_at
            if len(self._full_at) > _REMEMBERED:
                del self._full_at[next(iter(self._full_at))]


class Limits:
    """One application's allowances. A master's are only against a program gone wrong."""

    def __init__(self, seconds: Callable[[], float] = monotonic) -> None:
        allowance = partial(Allowance, seconds=seconds)
        self.masters_posts = allowance(20_000, per_second=100)
        self.posts = allowance(1_000, per_second=5)
        self.rows = allowance(600, per_second=1 / 30)
        """Rows, a long one counting once for each `ROW_BYTES`."""
        self.work = allowance(60, per_second=1 / 4)
        """Seconds of the processor."""
        self.masters_pages = allowance(2, per_second=1 / 10)
        """Seconds of the processor, for `ALL_MASTERS`. Past it, their news comes less often."""
        self.wrong_keys = allowance(30, per_second=1 / 2)
        """Wrong links and codes, by address."""
