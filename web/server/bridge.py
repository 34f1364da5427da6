"""The bridge from ASGI to WSGI. A request and its reply each pass whole, in memory.

So a slow phone holds no thread, and a full disk does not matter.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.http import http_date
from werkzeug.wsgi import ClosingIterator

Scope = dict[str, Any]
AsgiMessage = dict[str, Any]
Receive = Callable[[], Awaitable[AsgiMessage]]
Send = Callable[[AsgiMessage], Awaitable[None]]


class Body(NamedTuple):
    content: bytes
    """Empty if it was too long to keep."""
    length: int


@dataclass
class Reply:
    status: int
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""

    @classmethod
    def of(cls, status: int, headers: dict[str, str], body: bytes = b"") -> "Reply":
        sized = headers if status in (204, 304) else headers | {"Content-Length": str(len(body))}
        encoded = [(name.lower().encode(), value.encode()) for name, value in sized.items()]
        return cls(status, encoded, body)

    async def send_by(self, send: Send) -> None:
        headers = self.headers
        if all(name != b"date" for name, _value in headers):
            headers = [*headers, (b"date", http_date().encode())]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


def as_asgi(app: WSGIApplication, body_bytes: int) -> Callable[..., Awaitable[None]]:
    """An ASGI application that gives each request to a thread as it comes."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if body := await read_body(receive, body_bytes, body_bytes):
            reply = await asyncio.to_thread(call_wsgi, app, environ_of(scope), body)
            await reply.send_by(send)

    return handle


def environ_of(scope: Scope) -> WSGIEnvironment:
    """The request's head, which can be read before its body has come."""
    environ: WSGIEnvironment = {
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.errors": sys.stderr,
        "wsgi.multiprocess": False,
        "wsgi.multithread": True,
        "wsgi.run_once": False,
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.version": (1, 0),
    }
    for name, value in scope["headers"]:
        # In WSGI, `X_A` would pass for the `X-A` that a proxy vouches for.
        if b"_" not in name and name not in (b"content-length", b"transfer-encoding"):
            key, text = f"HTTP_{name.decode().upper().replace('-', '_')}", value.decode("latin-1")
            between = "; " if name == b"cookie" else ","
            environ[key] = f"{environ[key]}{between}{text}" if key in environ else text
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    return environ


def call_wsgi(app: WSGIApplication, head: WSGIEnvironment, body: Body) -> Reply:
    """Run the application to the end of its reply, on the calling thread."""
    reply, written = Reply(500), BytesIO()

    def start_response(
        status: str, headers: list[tuple[str, str]], _error: object = None
    ) -> Callable[[bytes], object]:
        reply.status = int(status[:3])
        reply.headers = [(name.lower().encode(), text.encode("latin-1")) for name, text in headers]
        return written.write

    # By its length the application refuses a body that was too long to keep.
    environ = head | {"CONTENT_LENGTH": str(body.length), "wsgi.input": BytesIO(body.content)}
    with closing(ClosingIterator(app(environ, start_response))) as parts:
        written.writelines(parts)
    reply.body = written.getvalue()
    return reply


async def read_body(receive: Receive, keep: int, most: int) -> Body | None:
    """None if the sender has gone.

    One longer than `keep` is read and thrown away, since a sender who is cut off would not see
    the refusal. Past `most` he is cut off all the same.
    """
    parts, length = [], 0
    while length <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        length += len(message["body"])
        if length <= keep:
            parts.append(message["body"])
        if not message["more_body"]:
            break
    return Body(b"".join(parts) if length <= keep else b"", length)
