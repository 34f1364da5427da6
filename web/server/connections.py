"""Connections: how many may be open, when one is dropped, and HTTP or HTTPS on one port."""

import asyncio
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, cast

import uvicorn

# On Windows, `select` takes only 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 1000
SILENCE_S = 120

_A_BROWSERS = 6
"""How many connections a browser opens to load a page."""
_LOADING_S = 3
"""A connection that has been idle for longer is no part of a page's loading."""
_TLS_HANDSHAKE = b"\x16"

Peer = tuple[str, int]
ContextFor = Callable[[str], ssl.SSLContext]
"""The TLS settings for a connection to this address of the machine."""


class Connections:
    """All that are open. Past the limit, the one that will be missed least is dropped."""

    def __init__(self, limit: int, context_for: ContextFor | None) -> None:
        self.limit, self.context_for = limit, context_for
        self.by_peer: dict[Peer, Connection] = {}

    def protocol(self, app: Callable[..., Awaitable[None]]) -> type[asyncio.Protocol]:
        """For uvicorn's `http` setting. It wraps the protocol that `http="h11"` gives."""
        stock = uvicorn.Config(app, interface="asgi3", http="h11", ws="none", log_config=None)
        stock.load()
        return type("Protocol", (Connection,), {"among": self, "inner": stock.http_protocol_class})

    def add(self, connection: "Connection") -> None:
        self.by_peer[connection.peer] = connection
        if len(self.by_peer) > self.limit:
            self._least_needed().drop()

    def _least_needed(self) -> "Connection":
        """One of whoever holds more than a browser does; else a spare one; else the oldest."""
        unserved = [it for it in self.by_peer.values() if not it.is_served]
        held, spare_since = Counter(it.peer[0] for it in unserved), monotonic() - _LOADING_S
        return max(
            unserved,
            key=lambda it: (
                max(held[it.peer[0]], _A_BROWSERS),
                not it.is_asking and (it.active_at < spare_since or held[it.peer[0]] > _A_BROWSERS),
                -it.active_at,
            ),
        )

    def remove(self, connection: "Connection") -> None:
        if self.by_peer.get(connection.peer) is connection:
            del self.by_peer[connection.peer]

    def drop_all(self) -> None:
        for connection in list(self.by_peer.values()):
            connection.drop()


class Connection(asyncio.Protocol):
    """Stands between a socket and uvicorn's HTTP, through asyncio's interface for protocols."""

    among: Connections
    inner: type[asyncio.Protocol]

    def __init__(self, **for_uvicorn: Any) -> None:
        self.is_asking = False
        """A whole request has come, and has no answer yet."""
        self.is_served = False
        """A thread is working on that request."""
        self.active_at = monotonic()
        self._http = self.inner(**for_uvicorn)
        self._speaks_http = False
        self._early = b""
        self._unsent = 0
        self._greeting: asyncio.Task[None] | None = None

    @contextmanager
    def asking(self) -> Iterator[None]:
        self.is_asking = True
        try:
            yield
        finally:
            self.is_asking = self.is_served = False
            self.active_at = monotonic()

    def begin_serving(self) -> None:
        self.is_served = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(SILENCE_S, self._drop_if_silent)
        self.peer: Peer = transport.get_extra_info("peername") or ("", 0)
        if self.among.context_for:
            self._greeting = asyncio.create_task(self._greet(self.among.context_for))
        else:
            self._start_http(self._transport)
        self.among.add(self)

    def data_received(self, data: bytes) -> None:
        self.active_at = monotonic()
        if self._speaks_http:
            self._http.data_received(data)
        else:
            self._early += data

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        if self._speaks_http:
            self._http.connection_lost(exc)

    def drop(self) -> None:
        self._forget()
        self._transport.abort()

    def _forget(self) -> None:
        self.among.remove(self)
        self._timer.cancel()
        if self._greeting:
            self._greeting.cancel()

    def _start_http(self, transport: asyncio.Transport) -> None:
        self._transport, self._speaks_http = transport, True
        self._http.connection_made(transport)
        if early := self._early:
            self._early = b""
            self._http.data_received(early)

    async def _greet(self, context_for: ContextFor) -> None:
        """Do the TLS handshake. Plain HTTP is let through, to be redirected to HTTPS."""
        plain = self._transport
        plain.pause_reading()
        try:
            if await self._first_byte() != _TLS_HANDSHAKE:
                self._start_http(plain)
                plain.resume_reading()
                return
            context = context_for(plain.get_extra_info("sockname")[0])
            secure = await self._loop.start_tls(plain, self, context, server_side=True)
        except OSError:
            # Every browser hangs up on a self-made certificate, until its owner accepts it.
            secure = None
        if secure:
            self._start_http(secure)
        else:
            self.drop()

    async def _first_byte(self) -> bytes:
        """Wait for it, and leave it unread."""
        with self._transport.get_extra_info("socket").dup() as twin:
            readable = asyncio.Event()
            self._loop.add_reader(twin, readable.set)
            try:
                await readable.wait()
            finally:
                self._loop.remove_reader(twin)
            return bytes(twin.recv(1, socket.MSG_PEEK))

    def _drop_if_silent(self) -> None:
        """A phone that has left the Wi-Fi never hangs up. A slow download is not silence."""
        unsent, self._unsent = self._unsent, self._transport.get_write_buffer_size()
        if self.is_asking or unsent != self._unsent or monotonic() < self.active_at + SILENCE_S:
            self._timer = self._loop.call_later(SILENCE_S, self._drop_if_silent)
        else:
            self.drop()


def descriptors() -> int:
    """How many files may be open, after asking for enough: macOS starts a program with 256."""
    wanted = 4 * CONNECTIONS
    if sys.platform == "win32":
        return wanted
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted
