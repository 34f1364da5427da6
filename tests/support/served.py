"""A real server on loopback."""

import json
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPSConnection
from tempfile import TemporaryFile
from typing import NamedTuple

import pytest

from tests.support.paths import ROOT
from web.server.server import Server

GREATGAME = [sys.executable, "-m", "web"]


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Caller:
    """One connection, kept open, that sends somebody's token."""

    def __init__(self, port, token=None, trusting=None):
        """`trusting` is a certificate's file, for HTTPS."""
        if trusting:
            context = ssl.create_default_context(cafile=trusting)
            self.connection = HTTPSConnection("127.0.0.1", port, timeout=60, context=context)
        else:
            self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.connection.request(method, path, body, self.headers | headers)

    def reply(self):
        reply = self.connection.getresponse()
        return Reply(reply.status, reply.headers, reply.read())

    def ask(self, method, path, body=None, **headers):
        self.send(method, path, body, **headers)
        return self.reply()

    def get(self, path="/api/v1/view", **headers):
        return self.ask("GET", path, **headers)

    def do(self, do, **fields):
        body = json.dumps({"do": do, **fields}, ensure_ascii=False).encode()
        return self.ask("POST", "/api/v1/commands", body, Content_Type="application/json")


def hold(caller, seconds=30, path="/api/v1/view"):
    """Ask for his view to be held. `caller.reply()` then waits for the answer."""
    etag = caller.get(path).headers["ETag"]
    caller.send("GET", path, If_None_Match=etag, Prefer=f"wait={seconds}")
    return caller


class ServerThread(Server):
    def caller(self, token=None, trusting=None):
        return Caller(self.port, token, trusting)


@contextmanager
def running(app, tls=None):
    """The real server on a thread of this process, which is far quicker to start."""
    server = ServerThread(app, "127.0.0.1", 0, tls)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


class ServerProcess:
    """Runs a program that takes `--port`, from when it listens until the `with` ends."""

    def __init__(self, *program, before=None):
        if before and sys.platform == "win32":
            pytest.skip("only POSIX can set a child's limits")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._output = TemporaryFile()  # noqa: SIM115 (read after the server has gone)
        self.process = subprocess.Popen(
            [*map(str, program), "--port", str(self.port)],
            stdout=self._output,
            stderr=self._output,
            cwd=ROOT,
            preexec_fn=before,
        )

    def __enter__(self):
        for _try in range(6000):
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            if self.process.poll() is not None:
                break
            time.sleep(0.01)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def __exit__(self, *_error):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ask it to stop, as a shutting-down system does. Gives its exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def caller(self, token=None, trusting=None):
        return Caller(self.port, token, trusting)

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read().decode()


def serve(path, now=None, *flags, before=None):
    return ServerProcess(
        *GREATGAME, "serve", path, *(["--now", now] if now else []), *flags, before=before
    )
