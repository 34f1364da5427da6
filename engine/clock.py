"""Where a game's time comes from."""

import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from engine.model.settings import in_zone

LONG_JUMP = timedelta(days=1)

Seconds = Callable[[], float]


def _seconds_awake_or_asleep() -> float:
    """Like `time.monotonic`, which on Linux and macOS stands still while the laptop sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows only a whole chain)
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.monotonic()


class Clock:
    """A clock that somebody set on purpose, and that stands still: a script's."""

    def __init__(self, at: datetime) -> None:
        self.set(at)

    def set(self, at: datetime) -> None:
        self._at = at.astimezone(UTC)

    def now(self) -> datetime:
        return self._at

    def join(self, zone: ZoneInfo, last_action: datetime) -> None:
        """Learn the game's zone: when its file is opened, and again when the game is made."""

    def jumped_from(self, last_action: datetime) -> datetime | None:
        """The last time that was trusted, if the clock has since gained more than a day."""
        return None

    def trust(self, reading: datetime) -> None:
        """Take this reading, made just now, as right."""


class RunningClock(Clock):
    """Starts at a given time, or at the game's last action if that is later, and runs on.

    A time with no offset is on the wall clock of the game's zone.
    """

    def __init__(self, at: datetime, seconds: Seconds = _seconds_awake_or_asleep) -> None:
        self._seconds = seconds
        self.set(at)

    def set(self, at: datetime) -> None:
        self._given, self._since = at, self._seconds()
        super().set(at if at.tzinfo else at.replace(tzinfo=UTC))

    def now(self) -> datetime:
        return self._at + timedelta(seconds=self._seconds() - self._since)

    def join(self, zone: ZoneInfo, last_action: datetime) -> None:
        self._at = max(in_zone(self._given, zone).astimezone(UTC), last_action)


class WallClock(Clock):
    """The laptop's own clock, which may be wrong, watched against one that cannot jump."""

    def __init__(self, wall: Seconds = time.time, steady: Seconds = time.monotonic) -> None:
        self._wall, self._steady = wall, steady
        self._trusted: tuple[datetime, float] | None = None

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._wall(), UTC)

    def jumped_from(self, last_action: datetime) -> datetime | None:
        reading, since = self._trusted or (last_action, self._steady())
        expected = max(last_action, reading + timedelta(seconds=self._steady() - since))
        return max(last_action, reading) if self.now() - expected > LONG_JUMP else None

    def trust(self, reading: datetime) -> None:
        self._trusted = (reading, self._steady())
