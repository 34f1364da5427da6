"""A fair queue of requests: no one sender can take all of the application's threads."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from weakref import WeakValueDictionary
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from web.server.bridge import Body, Reply, call_wsgi
from web.server.pacing import Pacer

THREADS = 12
THREADS_A_SENDER = 2

_NEVER_READ = (
    "HTTP_USER_AGENT",
    "HTTP_SEC_CH_",
    "HTTP_REFERER",
    "HTTP_CONNECTION",
    "HTTP_PRIORITY",
)


def _question(head: WSGIEnvironment) -> Hashable:
    """All of a GET that a reply can depend on, its sender's link included."""
    headers = (key for key in head if key.startswith("HTTP_") and not key.startswith(_NEVER_READ))
    keys = ("wsgi.url_scheme", "PATH_INFO", "QUERY_STRING", *headers)
    return frozenset((key, head[key]) for key in keys)


class Asker(NamedTuple):
    name: str
    """The id of a link's holder, or a stranger's address."""
    is_signed_in: bool


class FairQueue:
    """Each sender's requests queue behind his own."""

    def __init__(self, app: WSGIApplication, pacer: Pacer) -> None:
        self._app, self._pacer = app, pacer
        self._behind_a_proxy = ProxyFix(app, x_for=1, x_proto=1, x_host=1)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._queues = WeakValueDictionary[Asker, asyncio.Semaphore]()
        self._waiting: dict[Hashable, tuple[asyncio.Task[Reply], list[Callable[[], None]]]] = {}
        self._is_over = False

    async def answer(
        self, sender: Asker, head: WSGIEnvironment, body: Body, begun: Callable[[], None]
    ) -> Reply:
        """The application's reply, in the sender's turn.

        Equal GETs that wait together share one reply: all who watch the Rite hold one link.
        """
        question = (sender, _question(head)) if head["REQUEST_METHOD"] == "GET" else object()
        if question not in self._waiting:
            task = asyncio.create_task(self._in_turn(sender, head, body, question))
            self._waiting[question] = (task, [])
        task, told = self._waiting[question]
        told.append(begun)
        return await task

    async def _in_turn(
        self, sender: Asker, head: WSGIEnvironment, body: Body, question: Hashable
    ) -> Reply:
        async with self._queues.setdefault(sender, asyncio.Semaphore(THREADS_A_SENDER)):
            if not (sender.is_signed_in and head["REQUEST_METHOD"] == "POST"):
                await self._pacer.wait_in_line()
            # Who asks from now on may know of a change that this reply will miss.
            for begun in self._waiting.pop(question)[1]:
                begun()
            if self._is_over:
                return Reply.of(503, {})
            work = asyncio.get_running_loop().run_in_executor(self._threads, self._call, head, body)
            self._pacer.began(work)
            return await work

    async def finish(self) -> None:
        """Wait for the requests that have begun, so that the game is closed after them."""
        self._is_over = True
        await asyncio.to_thread(self._threads.shutdown)

    def _call(self, head: WSGIEnvironment, body: Body) -> Reply:
        # Only a proxy on this machine is believed.
        app = self._behind_a_proxy if head["REMOTE_ADDR"] == "127.0.0.1" else self._app
        return call_wsgi(app, head, body)
