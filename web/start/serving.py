"""Serving one game from a thread, so that several can run side by side."""

import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from engine.viewers import MASTER
from geo.base.errors import InputError
from geo.base.language import _
from web.http.services import GameApp
from web.server.server import Server
from web.server.tls import Certificates

LOOPBACK = "127.0.0.1"


class BusyPort(InputError):
    def __init__(self, port: int, game: Path | None) -> None:
        super().__init__(
            _("Another program is using port {port}. Close it, and try again.", port=port)
        )
        self.port, self.game = port, game


def free_port(first: int) -> int:
    """The first that is free from this one on, or else 0, which lets the system choose."""
    for port in range(first, min(first + 50, 2**16)):
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    return 0


class Serving:
    """An application, and all that must be closed after it."""

    def __init__(self, app: GameApp, held: ExitStack) -> None:
        self.game = app.services.game
        self.port = 0
        self.tls: Certificates | None = None
        self._app, self._held = app, held
        self._running: tuple[Server, Thread] | None = None

    @property
    def masters_link(self) -> str:
        token = self.game.links.of[MASTER.id].token
        return f"{'https' if self.tls else 'http'}://{LOOPBACK}:{self.port}/k/{token}"

    def listen(self, port: int, *, lan: bool = False, tls: Certificates | None = None) -> None:
        """Answer there, and no more where it did before."""
        self._hang_up()
        try:
            # Windows would let it take the network's side of a port that is busy on loopback.
            socket.create_server((LOOPBACK, port)).close()
            server = Server(self._app, "0.0.0.0" if lan else LOOPBACK, port, tls)
        except OSError:
            raise BusyPort(port, self.game.store.path) from None
        self._app.config.update(LAN=lan, TLS=tls)
        self.port, self.tls = server.port, tls
        self._running = server, Thread(target=server.run, name="server", daemon=True)
        self._running[1].start()

    def close(self) -> None:
        with self._held:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._running:
            (server, thread), self._running = self._running, None
            server.stop()
            thread.join()
