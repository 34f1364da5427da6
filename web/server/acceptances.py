"""When browsers accepted a self-made certificate, and so when Chrome will warn of it again."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Lock

import msgspec

from engine.storage.disk import write_whole
from engine.viewers import Id

REMEMBERED = timedelta(days=7)
"""By Chrome, from the tap on “Proceed”."""


class Acceptances:
    """For each link's holder, his first request in the seven days. A second phone is not known."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        self._at: dict[Id, datetime] = {}
        # They serve only a notice, so a lost file or a full disk must not stop the game.
        with suppress(OSError, msgspec.DecodeError):
            self._at = msgspec.json.decode(path.read_bytes(), type=dict[Id, datetime])

    def note(self, holder: Id, now: datetime) -> None:
        """His browser has made a request."""
        with self._lock:
            if holder not in self._at or now >= self._at[holder] + REMEMBERED:
                self._at = self._at | {holder: now}
                with suppress(OSError):
                    write_whole(self._path, msgspec.json.encode(self._at))

    def lapsing(self, since: datetime, until: datetime) -> list[datetime]:
        """The times between these when a browser forgets, in order."""
        times = (it + REMEMBERED for it in self._at.values())
        return sorted(it for it in times if since < it <= until)
