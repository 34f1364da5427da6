"""Long polling in the event loop: a GET is held until the caller's view changes.

A held request is woken only by comparing its own viewer's view, so that when it ends says nothing
of what others do. A request for a page then goes on to the application. One for the view gets its
JSON; or, if a page has sent it, the board of the duel if that is all that has changed, and else an
empty reply, upon which the page fetches itself again.
"""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from gettext import NullTranslations
from time import monotonic, perf_counter, thread_time
from typing import NamedTuple

import msgspec
from werkzeug import Request
from werkzeug.http import http_date

from engine.journal.moment import Moment
from engine.viewers import Viewer
from engine.views.view import differ_only_in_time
from geo.base.language import speaking
from web.http.allowances import ALL_MASTERS, Allowance
from web.http.auth import identify, link_in
from web.http.compression import packed_for, takes_gzip
from web.http.headers import security_headers
from web.http.replies import digest_of
from web.http.services import Board, Services
from web.http.visit import COMPARED, Visit
from web.server.bridge import Receive, Reply
from web.server.pacing import Pacer

POLL = "/api/v1/view"
LONGEST_WAIT_S = 30

_LOOK_S = 0.1
"""How often to look whether the game has changed other than by a request, as by a tick."""
_MASTERS_S = 2.0
"""The longest that masters' views go uncompared: they depend on the hour too."""
_REST = 4
"""How many times as long as a round took, until the next."""
_SLICE_S = 0.002
"""How long a round of comparing keeps the event loop before it waits in line again."""

_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?0*([0-9]{1,9})[0-9]*"?\s*(?:[,;]|$)', re.IGNORECASE)
_MINIMAL = re.compile(r'(?:^|,)\s*return\s*=\s*"?minimal"?\s*(?:[,;]|$)', re.IGNORECASE)

_Sameness = tuple[Viewer, Viewer, NullTranslations]
"""A sender, a viewer and a language: requests that agree in these get the same view."""


class _Seen(NamedTuple):
    """A view, ready to send."""

    visit: Visit
    json: bytes
    etag: str


@dataclass(eq=False)
class _Held:
    head: Request
    words: NullTranslations
    seen: _Seen | None
    """The newest. None leaves the answer to the application, as when the link has ended."""
    over: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def has_news(self) -> bool:
        return not (self.seen and self.head.if_none_match.contains_weak(self.seen.etag))

    @property
    def is_a_masters(self) -> bool:
        return self.seen is not None and self.seen.visit.viewer.kind == "master"

    def is_behind(self, moment: Moment) -> bool:
        return self.seen is not None and not differ_only_in_time(moment, self.seen.visit.moment)


def wait_s(prefer: str) -> int:
    """How long a `Prefer` header asks to be held. As RFC 7240 says, nonsense is ignored."""
    found = _WAIT.search(prefer)
    return min(int(found[1]), LONGEST_WAIT_S) if found else 0


def is_poll(head: Request) -> bool:
    is_conditional = "If-None-Match" in head.headers and wait_s(head.headers.get("Prefer", "")) > 0
    return head.method == "GET" and (head.path == POLL or is_conditional)


class Polls:
    def __init__(self, services: Services, pacer: Pacer) -> None:
        self._services, self._game, self._pacer = services, services.game, pacer
        self._held: dict[_Held, None] = {}
        self._compared: dict[_Sameness, _Seen] = {}
        """What the latest round has seen."""
        self._stirred = asyncio.Event()
        self._loop_time = Allowance(3, per_second=1 / 4)
        """Seconds that a sender's polls may take here, ahead of everybody's other requests."""

    async def answer(self, head: Request, receive: Receive) -> Reply | None:
        """None leaves the request to the application, which refuses it or answers it in turn."""
        here, started = identify(self._game, head), thread_time()
        if here is None or not self._is_within_limits(here):
            return None
        words = self._services.words_for(head)
        wait = wait_s(head.headers.get("Prefer", ""))
        known = self._still_seen(here, words, head) if wait else None
        held = _Held(head, words, known or _see(here, words))
        self._loop_time.spend(here.sender.id, thread_time() - started)
        self._services.limits.work.spend(here.sender.id, thread_time() - started)
        if wait and (not held.has_news or self._is_put_off(held)):
            await self._hold(held, wait, receive)
        if held.seen is None:
            return None
        if held.has_news and head.path != POLL:
            head.environ[COMPARED] = held.seen.visit
            return None
        headers = security_headers() | {
            "ETag": f'"{held.seen.etag}"',
            # Countdowns run on the game's clock, which may not be the phone's.
            "Date": http_date(self._game.look().now),
        }
        if wait:
            headers["Preference-Applied"] = f"wait={wait}"
        if not held.has_news:
            return Reply.of(304, headers)
        return self._news(head, words, held.seen, headers)

    def stir(self) -> None:
        """The game may have changed."""
        self._stirred.set()

    def release(self, chosen: Callable[[Request], bool] = lambda _head: True) -> None:
        """End held requests as if their time had run out."""
        for held in self._held:
            if chosen(held.head):
                held.over.set()

    async def watch(self) -> None:
        """Wake those whose view has changed, for as long as the server runs."""
        masters_at = monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_S):
                    await self._stirred.wait()
            self._stirred.clear()
            moment, are_masters_due = self._game.look(), monotonic() > masters_at + _MASTERS_S
            # Whoever had news last is the likeliest to have more, as the watchers of a duel are.
            chosen = [
                it
                for it in reversed(self._held)
                if (it.is_a_masters and are_masters_due)
                or (it.is_behind(moment) and not self._is_put_off(it))
            ]
            # Masters come last, since one of their pages costs as much as dozens of the players'.
            chosen.sort(key=lambda it: it.is_a_masters)
            spent_s = await self._compare_all(chosen)
            if are_masters_due:
                masters_at = monotonic()
            # All the commands that come during this rest share the next round.
            await asyncio.sleep(_REST * spent_s)

    def _is_put_off(self, held: _Held) -> bool:
        """Every command is news to a master, so in a busy game his page would never rest."""
        return (
            held.is_a_masters
            and _is_a_pages(held.head)
            and self._services.limits.masters_pages.wait_s(ALL_MASTERS) > 0
        )

    def _still_seen(self, here: Visit, words: NullTranslations, head: Request) -> _Seen | None:
        """The view as it was compared, for a request that will be held and so shows no timing."""
        seen = self._compared.get((here.sender, here.viewer, words))
        if seen is None or here.viewer.kind == "master":
            return None
        stands = differ_only_in_time(here.moment, seen.visit.moment)
        return seen if stands and head.if_none_match.contains_weak(seen.etag) else None

    def _news(
        self, head: Request, words: NullTranslations, seen: _Seen, headers: dict[str, str]
    ) -> Reply:
        board: Board | None = None
        if around := head.headers.get("X-Around-Board"):
            with speaking(words):
                board = self._services.board_for(seen.visit, around)
        if board:
            headers["Content-Type"] = "text/html; charset=utf-8"
            body, packed = board.html, board.gzip if takes_gzip(head) else None
        elif _is_a_pages(head):
            return Reply.of(204, headers)
        else:
            headers["Content-Type"] = "application/json"
            body, packed = seen.json, packed_for(seen.visit, head, seen.json)
        if packed:
            headers["Content-Encoding"] = "gzip"
        return Reply.of(200, headers, packed or body)

    def _is_within_limits(self, here: Visit) -> bool:
        sender, work = here.sender, self._services.limits.work
        is_overworked = sender.kind != "master" and work.wait_s(sender.id)
        return not (is_overworked or self._loop_time.wait_s(sender.id))

    async def _hold(self, held: _Held, wait: int, receive: Receive) -> None:
        timer = asyncio.get_running_loop().call_later(wait, held.over.set)
        hung_up = asyncio.ensure_future(receive())
        hung_up.add_done_callback(lambda _done: held.over.set())
        self._held[held] = None
        try:
            await held.over.wait()
        finally:
            del self._held[held]
            timer.cancel()
            hung_up.cancel()
        if link_in(self._game, held.head) is None:
            held.seen = None

    async def _compare_all(self, chosen: list[_Held]) -> float:
        """One round, in slices. Gives the seconds that it took of the processor."""
        left, spent_s = deque(chosen), 0.0
        seen: dict[_Sameness, _Seen] = {}
        if chosen and not chosen[0].is_a_masters:
            self._compared = seen
        while left:
            await asyncio.sleep(0)
            await self._pacer.wait_in_line()
            # Each slice takes the newest moment, so the next round can pass over those that it saw.
            moment, started = self._game.look(), thread_time()
            ends_at = perf_counter() + _SLICE_S
            while left:
                self._compare(left.popleft(), moment, seen)
                if perf_counter() >= ends_at:
                    break
            spent_s += thread_time() - started
        return spent_s

    def _compare(self, held: _Held, moment: Moment, seen: dict[_Sameness, _Seen]) -> None:
        if held.over.is_set():
            return
        held.seen = None
        try:
            if here := identify(self._game, held.head, moment):
                key = (here.sender, here.viewer, held.words)
                if key not in seen or not differ_only_in_time(moment, seen[key].visit.moment):
                    seen[key] = _see(here, held.words)
                held.seen = seen[key]
        except Exception:
            logging.getLogger(__name__).exception("A view could not be built")
        if held.has_news:
            held.over.set()


def _is_a_pages(head: Request) -> bool:
    return bool(_MINIMAL.search(head.headers.get("Prefer", "")))


def _see(here: Visit, words: NullTranslations) -> _Seen:
    with speaking(words):
        json = msgspec.json.encode(here.view)
    return _Seen(here, json, digest_of(json))
