"""Long polling of `GET /api/v1/view` in the event loop: held until the caller's view changes.

A held request is woken only by comparing its own viewer's view, so that when it ends says nothing
of what others do. A page asks for no JSON: it gets the board of the duel if that is all that has
changed, and else an empty reply, upon which it fetches itself again.
"""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from gettext import NullTranslations
from time import monotonic, thread_time
from typing import NamedTuple

import msgspec
from werkzeug import Request
from werkzeug.exceptions import TooManyRequests
from werkzeug.http import http_date

from engine.journal.moment import Moment
from engine.storage.links import Links
from engine.viewers import Viewer
from engine.views.view import differ_only_in_time
from geo.base.language import speaking
from web.http.allowances import Allowance
from web.http.auth import identify, link_in
from web.http.compression import packed_for, takes_gzip
from web.http.headers import security_headers
from web.http.replies import digest_of
from web.http.services import Board, Services
from web.http.visit import Visit
from web.server.bridge import Receive, Reply

POLL = "/api/v1/view"
LONGEST_WAIT_S = 30

_LOOK_S = 0.1
"""How often to look whether the game has changed other than by a request, as by a tick."""
_MASTERS_S = 2.0
"""How often to compare masters' views while the game is unchanged: they depend on the hour too."""
_CROWD = 100
"""When more phones than this are to fetch their pages, masters wait for their next comparison."""
_BREATH_S = 0.01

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


def wait_s(prefer: str) -> int:
    """How long a `Prefer` header asks to be held. As RFC 7240 says, nonsense is ignored."""
    found = _WAIT.search(prefer)
    return min(int(found[1]), LONGEST_WAIT_S) if found else 0


class Polls:
    def __init__(self, services: Services) -> None:
        self._services, self._game = services, services.game
        self._held: dict[_Held, None] = {}
        self._swept: dict[_Sameness, _Seen] = {}
        """What the latest sweep of all who wait has seen."""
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
        if wait and held.seen and held.head.if_none_match.contains_weak(held.seen.etag):
            await self._hold(held, wait, receive)
        if held.seen is None:
            return None
        headers = security_headers() | {
            "ETag": f'"{held.seen.etag}"',
            # Countdowns run on the game's clock, which may not be the phone's.
            "Date": http_date(self._game.look().now),
        }
        if wait:
            headers["Preference-Applied"] = f"wait={wait}"
        if held.head.if_none_match.contains_weak(held.seen.etag):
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
        swept: tuple[Moment, Links] | None = None
        swept_at = monotonic()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_S):
                    await self._stirred.wait()
            self._stirred.clear()
            # Whoever had news last is the likeliest to have more, as the watchers of a duel are.
            chosen = list(reversed(self._held))
            # Masters come last, since one of their pages costs as much as dozens of the players'.
            chosen.sort(key=_is_a_masters)
            if not chosen:
                swept = None
                continue
            moment, links = self._game.look(), self._game.links
            if swept and differ_only_in_time(moment, swept[0]) and links is swept[1]:
                if monotonic() < swept_at + _MASTERS_S:
                    continue
                chosen = list(filter(_is_a_masters, chosen))
                seen = {}
            else:
                seen = self._swept = {}
            swept, swept_at = (moment, links), monotonic()
            # A stream of commands must leave most of the processor to the pages.
            await asyncio.sleep(2 * await self._sweep(chosen, seen))

    def _still_seen(self, here: Visit, words: NullTranslations, head: Request) -> _Seen | None:
        """The view as it was swept, for a request that will be held and so shows no timing."""
        seen = self._swept.get((here.sender, here.viewer, words))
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
        elif _MINIMAL.search(head.headers.get("Prefer", "")):
            return Reply.of(204, headers)
        else:
            headers["Content-Type"] = "application/json"
            body, packed = seen.json, packed_for(seen.visit, head, seen.json)
        if packed:
            headers["Content-Encoding"] = "gzip"
        return Reply.of(200, headers, packed or body)

    def _is_within_limits(self, here: Visit) -> bool:
        try:
            self._loop_time.check(here.sender.id)
            if here.sender.kind != "master":
                self._services.limits.work.check(here.sender.id)
        except TooManyRequests:
            return False
        return True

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

    async def _sweep(self, chosen: list[_Held], seen: dict[_Sameness, _Seen]) -> float:
        """Gives the seconds that it took of the processor."""
        moment, spent_s, breathe_at = self._game.look(), 0.0, _BREATH_S
        fetching = 0
        for held in chosen:
            if fetching > _CROWD and _is_a_masters(held):
                break
            started = thread_time()
            try:
                self._compare(held, moment, seen)
            except Exception:
                logging.getLogger(__name__).exception("A view could not be built")
                held.seen = None
                held.over.set()
            fetching += held.over.is_set() and "X-Around-Board" not in held.head.headers
            spent_s += thread_time() - started
            if spent_s > breathe_at:
                await asyncio.sleep(0)
                breathe_at = spent_s + _BREATH_S
        return spent_s

    def _compare(self, held: _Held, moment: Moment, seen: dict[_Sameness, _Seen]) -> None:
        before, here = held.seen, identify(self._game, held.head, moment)
        if here is None:
            held.seen = None
        else:
            key = (here.sender, here.viewer, held.words)
            held.seen = seen[key] = seen.get(key) or _see(here, held.words)
        if not (before and held.seen and held.seen.etag == before.etag):
            held.over.set()


def _is_a_masters(held: _Held) -> bool:
    return held.seen is not None and held.seen.visit.viewer.kind == "master"


def _see(here: Visit, words: NullTranslations) -> _Seen:
    with speaking(words):
        json = msgspec.json.encode(here.view)
    return _Seen(here, json, digest_of(json))
