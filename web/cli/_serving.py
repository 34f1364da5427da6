"""Runs a game's server in the foreground, for the subcommands that serve."""

import errno
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

from geo.base.language import _
from web.http.auth import hide_tokens
from web.http.services import GameApp
from web.server.gc_tuning import tune_gc
from web.server.server import Server
from web.server.tls import Certificates


def serve(
    app: GameApp,
    port: int,
    *,
    lan: bool,
    ready: Callable[[int], None],
    tls: Certificates | None = None,
) -> None:
    """Serve until interrupted or terminated. `ready` is told the port once it is listening."""
    logging.getLogger("uvicorn.error").addFilter(hide_tokens)
    app.config.update(LAN=lan, TLS=tls)
    try:
        server = Server(app, "0.0.0.0" if lan else "127.0.0.1", port, tls)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise OSError(_("Port {port} is in use. Choose another with --port.", port=port)) from None
    tune_gc()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready(server.port)
        server.run()
