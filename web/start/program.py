"""The start page as a program: one to a user, until it is stopped or its window is closed."""

import asyncio
import logging
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread
from time import monotonic, sleep
from urllib.parse import urlsplit

import click
import uvicorn

from engine.storage.disk import StoreError, explained, sole_writer, writing_whole
from geo.base.errors import InputError
from geo.base.language import _
from web.http.auth import hide_tokens
from web.server.bridge import as_asgi
from web.server.gc_tuning import tune_gc
from web.start.disks import OwnFolders
from web.start.gate import SecretGate
from web.start.host import Host
from web.start.pages import FORM_BYTES, start_app
from web.start.serving import LOOPBACK
from web.ui.preferences import in_the_visitors_language

_PATIENCE_S = 20
"""How long a second start waits for a first that is still starting, or stopping."""
_CTRL_CLOSE_EVENT = 2
"""Windows's number for a closing console. Logging off and shutting down have higher ones."""


def run(*, browse: bool) -> None:
    """Serve the start page or, if this user's is running, lead to that one."""
    folders = OwnFolders.find()
    with explained(folders.private):
        folders.private.mkdir(mode=0o700, parents=True, exist_ok=True)
    note = folders.private / "link"
    with ExitStack() as held:
        if first := _be_first(note, held):
            _announce(*first, browse=browse)
            click.echo(_("The Great Game is running already, in another window."))
            return
        host = Host(folders, after_loading=tune_gc)
        gate = held.enter_context(start_page(host))
        with explained(note), writing_whole(note, gate.link.encode()):
            held.callback(note.unlink, missing_ok=True)
        with suppress(KeyboardInterrupt), _stopping_with_the_window(host.stop):
            _announce(gate.link, gate.ticket(), browse=browse)
            click.echo(_("Leave this window open while you play. Closing it loses nothing."))
            # On Windows, Ctrl+C cannot break a wait that has no end.
            while not host.stopped.wait(0.5):
                pass


@contextmanager
def start_page(host: Host) -> Iterator[SecretGate]:
    """Serve it from a thread. On leaving, every game is closed."""
    logging.getLogger("uvicorn.error").addFilter(hide_tokens)
    listener = socket.create_server((LOOPBACK, 0))
    gate = SecretGate(start_app(host), listener.getsockname()[1])
    config = uvicorn.Config(
        as_asgi(in_the_visitors_language(gate), FORM_BYTES),
        interface="asgi3",
        http="h11",
        ws="none",
        lifespan="off",
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        date_header=False,
        access_log=False,
        log_config=None,
        log_level=logging.ERROR,
    )
    server = uvicorn.Server(config)
    thread = Thread(target=_run_server, args=[server, listener], name="start page", daemon=True)
    thread.start()
    try:
        yield gate
    finally:
        host.stop()
        server.should_exit = True
        thread.join()


def _run_server(server: uvicorn.Server, listener: socket.socket) -> None:
    # On Windows the default loop stops accepting for good when a browser leaves too early.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def _be_first(note: Path, held: ExitStack) -> tuple[str, str] | None:
    """Take the user's lock, or else give the link of whoever has it, and a ticket."""
    give_up = monotonic() + _PATIENCE_S
    while True:
        try:
            held.enter_context(sole_writer(note))
        except StoreError:
            with suppress(OSError, HTTPException):
                link = note.read_text(encoding="ascii")
                return link, _ask_for_ticket(link)
            if monotonic() > give_up:
                silent = _("The Great Game is running, but does not answer. Close its window.")
                raise InputError(silent) from None
            sleep(0.2)
        else:
            # One that was killed has left its dead link.
            note.unlink(missing_ok=True)
            return None


def _ask_for_ticket(link: str) -> str:
    parts = urlsplit(link)
    with closing(HTTPConnection(LOOPBACK, parts.port, timeout=5)) as connection:
        connection.request("POST", f"{parts.path}ticket")
        reply = connection.getresponse()
        if reply.status != 200:
            raise ConnectionError(reply.status)
        return reply.read().decode()


def _announce(link: str, ticket: str, *, browse: bool) -> None:
    click.echo(_("The start page: {link}", link=link))
    if browse:
        # Some browsers return only when they are closed.
        opening = Thread(target=webbrowser.open, args=[ticket], daemon=True)
        opening.start()
        opening.join(5)


@contextmanager
def _stopping_with_the_window(stop: Callable[[], None]) -> Iterator[None]:
    """Every action is on disk already. This also takes the last backup, and frees the file."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with ExitStack() as held:
        if sys.platform == "win32":
            import ctypes

            @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
            def on_event(event: int) -> bool:
                # The process is ended as soon as this returns.
                if event >= _CTRL_CLOSE_EVENT:
                    stop()
                return event >= _CTRL_CLOSE_EVENT

            ctypes.windll.kernel32.SetConsoleCtrlHandler(on_event, True)
            held.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, on_event, False)
        held.callback(stop)
        yield
