"""Paces the server's work so that a command finds the processor free.

Python runs one thread at a time. A dozen pages drawn together end no sooner than one after
another, and a command among them would wait for them all at each call to the disk or the network.
"""

import asyncio
from typing import Any

PATIENCE_S = 0.1
"""Work that takes longer, such as an export, is not waited for."""


class Pacer:
    """A line for all work but commands, which begin at once."""

    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._running: set[asyncio.Future[Any]] = set()

    def began(self, work: asyncio.Future[Any]) -> None:
        self._running.add(work)
        work.add_done_callback(self._running.discard)

    async def wait_in_line(self) -> None:
        """Until those ahead have begun and ended. The caller must then begin with no `await`.

        Commands that come while he is first are not waited for, so a flood of them starves nobody.
        """
        async with self._line:
            if ahead := set(self._running):
                await asyncio.wait(ahead, timeout=PATIENCE_S)
                self._running -= ahead
