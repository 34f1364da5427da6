"""Serving an application with waitress, so that no one sender can take it all for himself."""

import errno
import gc
import logging
import signal
import sys
from collections import Counter, deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Lock
from time import monotonic
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

from geo.base.language import _
from web.http.auth import hide_tokens, holder_of
from web.http.limits import UPLOAD_BYTES

# Waitress stalls at 100 connections unless told otherwise, and Windows has only 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 1000
THREADS = 12
THREADS_A_SENDER = 2

POLL = "/api/v1/view"
POLL_GAP_S = 0.25
"""A sender's polls are answered out of turn no oftener than this."""

SenderOf = Callable[[Mapping[str, str]], str | None]
"""Who sent these headers, which are named as in `AUTHORIZATION`. None for a stranger."""


class _Turn:
    """One request, as a task for waitress's threads."""

    def __init__(self, channel: HTTPChannel, when_over: Callable[[], None]) -> None:
        self.cancel = channel.cancel
        self._channel, self._when_over = channel, when_over

    def service(self) -> None:
        try:
            self._channel.service()
        finally:
            self._when_over()


class _Channel(HTTPChannel):
    """A connection that hands its requests over only after reading, when it holds no lock."""

    reading = False
    server: "Server"

    def handle_read(self) -> None:
        self.reading = True
        super().handle_read()
        self.reading = False
        if self.requests:
            self.server.take(self)


class Server(TcpWSGIServer):
    """Waitress serves in order of arrival. Here each sender's requests queue behind his own."""

    channel_class = _Channel
    # Missing from the stubs, or wrong there.
    active_channels: dict[int, Any]  # type: ignore[assignment]
    effective_port: str

    def __init__(self, app: Flask, host: str, port: int, sender_of: SenderOf) -> None:
        self._sender_of = sender_of
        self._queues: dict[str, deque[_Turn]] = {}
        self._running: Counter[str] = Counter()
        self._next_poll: dict[str, float] = {}
        self._lock = Lock()
        super().__init__(
            app,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=_most_connections(),
            asyncore_use_poll=True,
            max_request_header_size=32 * 1024,
            # Above the application's limit, since its refusal is clearer than a cut connection.
            max_request_body_size=2 * UPLOAD_BYTES,
            # A TLS proxy on this machine.
            trusted_proxy="127.0.0.1",
            trusted_proxy_headers="x-forwarded-for x-forwarded-host x-forwarded-proto",
            # Phones leave the Wi-Fi in mid-request all day.
            log_socket_errors=False,
            ident="",
        )

    def take(self, channel: Any) -> None:
        """Answer a poll here in the loop: handing it to a thread costs more than the answer."""
        request, *more = channel.requests
        is_poll = not (more or request.error) and (request.command, request.path) == ("GET", POLL)
        sender = self._sender_of(request.headers) if is_poll else None
        if sender and monotonic() >= self._next_poll.get(sender, 0):
            channel.service()
            self._next_poll[sender] = monotonic() + POLL_GAP_S
        else:
            self.add_task(channel)

    def add_task(self, channel: Any) -> None:
        if channel.reading:
            return
        sender = self._sender_of(channel.requests[0].headers) or channel.addr[0]
        with self._lock:
            turn = _Turn(channel, lambda: self._end_turn(sender))
            self._queues.setdefault(sender, deque()).append(turn)
            self._start_turn(sender)

    def handle_accept(self) -> None:
        """Take all who wait. Waitress takes one a loop, though it hangs up after every 304."""
        limit = self.adj.connection_limit
        while (before := len(self.active_channels)) < limit:
            super().handle_accept()
            if len(self.active_channels) == before:
                break
            # At its limit waitress accepts nobody, so whoever holds the most connections loses one.
            if before >= 0.9 * limit:
                self._drop_an_idle_connection()

    def _drop_an_idle_connection(self) -> None:
        idle = [it for it in self.active_channels.values() if not (it.requests or it.will_close)]
        held = Counter(channel.addr[0] for channel in idle)
        if idle:
            max(idle, key=lambda it: (held[it.addr[0]], -it.last_activity)).will_close = True

    def _start_turn(self, sender: str) -> None:
        if sender in self._queues and self._running[sender] < THREADS_A_SENDER:
            self._running[sender] += 1
            self.task_dispatcher.add_task(self._queues[sender].popleft())  # type: ignore[arg-type]
            if not self._queues[sender]:
                del self._queues[sender]

    def _end_turn(self, sender: str) -> None:
        with self._lock:
            self._running[sender] -= 1
            self._start_turn(sender)


def serve(app: Flask, port: int, *, lan: bool, ready: Callable[[int], None]) -> None:
    """Serve until interrupted or terminated. `ready` is told the port once it is listening."""
    logging.getLogger("waitress").addFilter(hide_tokens)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app.config["LAN"] = lan
    game = app.extensions["game"]
    host = "0.0.0.0" if lan else "127.0.0.1"
    try:
        server = Server(app, host, port, lambda headers: holder_of(game, headers))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(_("Port {port} is in use. Choose another with --port.", port=port)) from None
    # The journal stays for good. Searching it for garbage would pause every phone at once.
    gc.freeze()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready(int(server.effective_port))
        server.run()


def _most_connections() -> int:
    """Each may need three descriptors, and macOS starts a program with 256."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * CONNECTIONS
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return min(CONNECTIONS, wanted * 3 // 4)
