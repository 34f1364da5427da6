"""Phones that make the requests of real pages, as `live.js` does, at a browser's least cost."""

import asyncio
import gzip
import json
import re
import ssl
import time
from collections import Counter
from html import unescape

HOLD_S = 25
PATIENCE_S = 30

_HEADERS = {
    "Host": "127.0.0.1",
    "Connection": "keep-alive",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130 Mobile",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "ru-RU,ru;q=0.9,en-US;q=0.8,en;q=0.7",
}


class Network:
    """A server's port, and what became of every request sent to it."""

    def __init__(self, port, certificate=None):
        self.port = port
        self.tls = ssl.create_default_context(cafile=certificate) if certificate else None
        self.statuses, self.bytes = Counter(), 0

    @property
    def errors(self):
        return sum(n for status, n in self.statuses.items() if status not in (200, 204, 303, 304))


class Connection:
    def __init__(self, network, link):
        self.network, self.link, self._streams = network, link, None

    async def ask(self, path, body=None, **headers):
        """The status, headers and body. A failure counts as a status, and has neither."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                reply = await self._ask(path, body, headers)
        except (OSError, EOFError) as error:
            reply = type(error).__name__, {}, b""
            self.hang_up()
        self.network.statuses[reply[0]] += 1
        return reply

    async def do(self, command):
        bearer = f"Bearer {self.link.token}"
        return await self.ask("/api/v1/commands", json.dumps(command), Authorization=bearer)

    def hang_up(self):
        if self._streams:
            self._streams[1].transport.abort()
        self._streams = None

    async def _ask(self, path, body, headers):
        net = self.network
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", net.port, ssl=net.tls)
        reader, writer = self._streams
        headers = _HEADERS | {"Cookie": f"key={self.link.key}"} | headers
        if body:
            headers["Content-Length"] = len(body)
        lines = "".join(f"{name.replace('_', '-')}: {it}\r\n" for name, it in headers.items())
        method = "POST" if body else "GET"
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body or ''}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        status, *lines = head.decode().strip().split("\r\n")
        told = dict(line.split(": ", 1) for line in lines)
        content = await reader.readexactly(int(told.get("content-length", 0)))
        net.bytes += len(head) + len(content)
        is_packed = "content-encoding" in told
        return int(status.split()[1]), told, gzip.decompress(content) if is_packed else content


class Phone(Connection):
    """It shows a page, holds a request for its view, and fetches the page again upon news."""

    def __init__(self, network, link, path):
        super().__init__(network, link)
        self.path, self.etag, self.pieces = path, "", []
        self._odds_status = self._around_board = None
        self.redrawn = asyncio.Event()
        self.redrawn_at = 0

    async def draw(self, **waiting):
        have = {"X-Have": " ".join(self.pieces)} if self.pieces else {}
        status, _headers, page = await self.ask(self.path, **have, **waiting)
        if status == 200:
            self.etag = re.search(rb'data-etag="(\w+)"', page)[1].decode()
            pieces = [it.decode() for it in re.findall(rb'data-version="([^"]+)"', page)]
            is_part = b"data-same" in page
            self.pieces = sorted({*pieces, *self.pieces}) if is_part else pieces
            self._odds_status = re.search(rb'data-pending="([^"]+)"', page)
            self._around_board = re.search(rb'data-around="(\w+)"', page)
            self._show()
        return status

    def _show(self):
        self.redrawn_at = time.perf_counter()
        self.redrawn.set()

    async def wait_for_odds(self):
        while self._odds_status:
            await asyncio.sleep(0.1)
            await self._ask_after_odds()

    async def _ask_after_odds(self):
        status, _headers, told = await self.ask(self._odds_status[1].decode())
        if status == 200 and not json.loads(told)["pending"]:
            await self.draw()

    async def follow(self, first_hold_s=HOLD_S):
        wait_s, is_idle = first_hold_s, False
        try:
            while True:
                # A page asks after its odds each second, beside the request that it holds.
                if self._odds_status:
                    await self._ask_after_odds()
                    wait_s = 1
                asking = {"If-None-Match": f'"{self.etag}"', "Prefer": f"wait={wait_s}"}
                wait_s = HOLD_S
                if is_idle and self.pieces:
                    is_idle = await self.draw(**asking) in (200, 304)
                    continue
                asking["Prefer"] += ", return=minimal"
                if self._around_board:
                    asking["X-Around-Board"] = self._around_board[1].decode()
                status, headers, body = await self.ask("/api/v1/view", **asking)
                if body.startswith(b'<div id="board">'):
                    self.etag = headers["etag"].strip('"')
                    self._show()
                elif status in (200, 204):
                    await self.draw()
                elif status == 304:
                    is_idle = True
                else:
                    await asyncio.sleep(1)
        finally:
            self.hang_up()


async def visit_every_page(connection, routes):
    """One address of each route that the links lead to, with all that it loads. Gives how many."""
    seen, queue = set(), ["/"]
    while queue:
        path = queue.pop(0)
        endpoint = routes.match(path.partition("?")[0])[0]
        # Each format of a download is a page of its own.
        kind = path if "/export/" in path else endpoint
        if kind not in seen and "as=" not in path:
            seen.add(kind)
            _status, headers, page = await connection.ask(path)
            if headers.get("content-type", "").startswith("text/html"):
                queue += map(unescape, re.findall(r'(?:href|src)="(/[^"#]*)', page.decode()))
    connection.hang_up()
    return len(seen)
