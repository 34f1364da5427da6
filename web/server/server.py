"""Serving the application with uvicorn, in one process."""

import asyncio
import logging
import socket
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote

import uvicorn
from werkzeug import Request

from web.http.auth import identify
from web.http.cookies import keys_in, sets_key
from web.http.headers import security_headers
from web.http.limits import UPLOAD_BYTES, most_bytes
from web.http.services import GameApp
from web.server.address import read_origin
from web.server.bridge import Receive, Reply, Scope, Send, environ_of, read_body
from web.server.connections import CONNECTIONS, Connection, Connections, descriptors
from web.server.fair_queue import Asker, FairQueue
from web.server.pacing import Pacer
from web.server.polls import Polls, is_poll
from web.server.tls import Certificates

_HEAD_BYTES = 32 * 2**10
# Above the application's limit, since its refusal is clearer than a cut connection.
_CUT_OFF_BYTES = 2 * UPLOAD_BYTES
_BACKLOG = 1024


class Server:
    """It listens from when it is made, and answers while `run` runs."""

    def __init__(self, app: GameApp, host: str, port: int, tls: Certificates | None = None) -> None:
        self._game = app.services.game
        pacer = Pacer()
        self._queue, self._polls = FairQueue(app, pacer), Polls(app.services, pacer)
        self._answering: set[asyncio.Task[Any]] = set()
        files = descriptors()
        # A connection takes two descriptors until its first byte says whether it is TLS.
        self._connections = Connections(
            min(CONNECTIONS, files // 3), tls.context_for if tls else None
        )
        self._listener = socket.create_server((host, port), backlog=_BACKLOG)
        self.port: int = self._listener.getsockname()[1]
        # On Windows the default loop stops accepting for good when one phone leaves too early.
        self._loop = asyncio.SelectorEventLoop()
        self._stopped = asyncio.Event()
        config = uvicorn.Config(
            self._handle,
            interface="asgi3",
            http=self._connections.protocol(self._handle),
            ws="none",
            lifespan="off",
            # Asyncio accepts this many at once, before any can be dropped to make room.
            backlog=files // 32,
            h11_max_incomplete_event_size=_HEAD_BYTES,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=5,
            proxy_headers=False,
            date_header=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level=logging.ERROR,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop`, or on the main thread a signal, which lets begun requests finish."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    def stop(self) -> None:
        """Hang up on everybody at once. Any thread may call it."""
        self._loop.call_soon_threadsafe(self._stopped.set)

    async def _serve(self) -> None:
        serving = asyncio.create_task(self._uvicorn.serve([self._listener]))
        watching = asyncio.create_task(self._polls.watch())
        try:
            while not (self._uvicorn.started or serving.done()):
                await asyncio.sleep(0)
            # The system's queue costs no descriptors, and a whole camp may connect at once.
            self._listener.listen(_BACKLOG)
            while not (self._stopped.is_set() or serving.done()):
                if self._uvicorn.should_exit:
                    self._polls.release()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopped.wait(), 0.2)
            if serving.done():
                serving.result()
        finally:
            for listening in self._uvicorn.servers:
                listening.close()
            serving.cancel()
            watching.cancel()
            self._connections.drop_all()
            await self._queue.finish()
            self._connections.drop_all()
            # Uvicorn would print a traceback for each held request that the loop's end cancelled.
            self._polls.release()
            if self._answering:
                await asyncio.wait(self._answering, timeout=1)

    async def _handle(self, scope: Any, receive: Any, send: Any) -> None:
        task = asyncio.current_task()
        assert task
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)
        connection = self._connections.by_peer.get(scope["client"])
        head = Request(environ_of(scope), populate_request=False)
        if connection is None:
            await Reply.of(503, {}).send_by(send)
        elif self._connections.context_for and head.scheme == "http":
            await _to_https(scope, head).send_by(send)
        else:
            await self._exchange(connection, head, receive, send)

    async def _exchange(
        self, connection: Connection, head: Request, receive: Receive, send: Send
    ) -> None:
        here = identify(self._game, head)
        body = await read_body(receive, most_bytes(here, is_upload=True), _CUT_OFF_BYTES)
        if body is None:
            return
        with connection.asking():
            reply = await self._polls.answer(head, receive) if is_poll(head) else None
            if reply is None:
                sender = Asker(here.sender.id if here else connection.peer[0], here is not None)
                reply = await self._queue.answer(
                    sender, head.environ, body, connection.begin_serving
                )
                if head.method == "POST":
                    self._polls.stir()
        if body.length > _CUT_OFF_BYTES:
            reply = replace(reply, headers=[*reply.headers, (b"connection", b"close")])
        await reply.send_by(send)
        if head.path == "/sign-out" or _changes_cookie(reply):
            self._polls.release(lambda other: self._browser(other) == self._browser(head))

    def _browser(self, head: Request) -> tuple[object, ...]:
        """As near as can be told: all who hold one link have the same cookie."""
        held = set(keys_in(head, self._game.links).values())
        return head.remote_addr, held, head.headers.get("Authorization")


def _changes_cookie(reply: Reply) -> bool:
    """Whether it signs a browser out, or in as somebody else."""
    return any(name == b"set-cookie" and sets_key(value.decode()) for name, value in reply.headers)


def _to_https(scope: Scope, head: Request) -> Reply:
    """The answer to plain HTTP on the port for HTTPS, as from an address typed with no scheme."""
    origin = read_origin(head.headers.get("Host", ""), "https")
    if origin is None or scope["method"] not in ("GET", "HEAD"):
        return Reply.of(400, {"Content-Type": "text/plain"}, b"This port takes only https://\n")
    query = f"?{quote(head.query_string, safe='=&%+')}" if head.query_string else ""
    path = quote(scope["path"].removeprefix("/"))
    # Not for good: the next camp may be served at this address without TLS.
    return Reply.of(307, security_headers() | {"Location": f"{origin}/{path}{query}"})
