"""Who may use the start page: this machine's browser, by the secret link.

The secret stays in the path. A cookie would also be sent to every other program on the machine.
"""

from collections.abc import Iterable
from hmac import compare_digest
from secrets import token_urlsafe
from typing import TYPE_CHECKING

from werkzeug import Request, Response
from werkzeug.utils import redirect

from geo.base.language import _
from web.http.headers import security_headers
from web.start.serving import LOOPBACK

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment


class SecretGate:
    """Serves an application under `/SECRET/`."""

    def __init__(self, app: "WSGIApplication", port: int) -> None:
        self._app = app
        self._host, self._secret = f"{LOOPBACK}:{port}", token_urlsafe(18)
        self._tickets: dict[str, bool] = {}
        self.link = f"http://{self._host}/{self._secret}/"

    def ticket(self) -> str:
        """A link that works once. Other users can read the arguments that start a browser."""
        ticket = token_urlsafe(18)
        self._tickets[ticket] = True
        return f"http://{self._host}/{ticket}"

    def __call__(self, environ: "WSGIEnvironment", start: "StartResponse") -> Iterable[bytes]:
        asking = Request(environ, populate_request=False)
        first, _slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not self._is_from_here(asking):
            reply = Response(status=404)
        elif self._tickets.pop(first, False):
            reply = redirect(self.link, 303)
        elif not compare_digest(first.encode(), self._secret.encode()):
            reply = Response(_("This link has ended. Start the Great Game again."), 404)
        elif (asking.method, rest) == ("POST", "ticket"):
            reply = Response(self.ticket())
        else:
            return self._app(environ | {"SCRIPT_NAME": f"/{first}", "PATH_INFO": f"/{rest}"}, start)
        reply.headers.update(security_headers())
        return reply(environ, start)

    def _is_from_here(self, asking: Request) -> bool:
        """Not from a phone, through a proxy, by a name that leads here, or from another site."""
        headers = asking.headers
        return (
            asking.remote_addr == LOOPBACK
            and not ("X-Forwarded-For" in headers or "Forwarded" in headers)
            and headers.get("Host") == self._host
            and headers.get("Origin") in (None, f"http://{self._host}")
        )
