"""The real server, on a thread or in a process of its own."""

import asyncio
import re
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

from engine.game import Game
from engine.storage.store import folder_of
from tests.benchmarks import kills, load
from tests.support.crowd import AFTERWARDS
from tests.support.disks import files_in
from tests.support.paths import ROOT
from tests.support.phones import Network
from tests.support.served import GREATGAME, running, serve
from tests.support.site import Site
from tests.support.table import EVE, FINAL, FREEZE, MIDWEEK, START, Table, moscow
from web.app import create_app
from web.server.fair_queue import THREADS, THREADS_A_SENDER

pytestmark = pytest.mark.slow


@pytest.fixture
def path(tmp_path):
    return tmp_path / "camp.game"


@pytest.fixture
def table(path):
    """The game in the file, closed."""
    table = Table(path)
    table.game.close()
    return table


def test_nothing_answered_is_lost_to_a_kill(tmp_path):
    assert kills.run(tmp_path, kills=2)["commands answered, none lost or doubled"] > 0


def test_a_crowd_of_phones_meets_no_error(path):
    links = load.stored_crowd(path, players=6, actions=100)
    with serve(path, AFTERWARDS) as server:
        network = Network(server.port)
        week = load.week(server, network, links, seconds=1, announcements=1)
        # After a browser test, Playwright's loop is running on this thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, week).result()
    # Each has drawn its page, heard the announcement and drawn it again.
    assert (network.errors, network.statuses[200] > 3 * 6) == (0, True)


def test_three_hundred_held_requests_are_all_answered():
    table = Table().at(MIDWEEK)
    with running(create_app(table.game)) as server:
        phones = [server.caller(table.token("Owl")) for _each in range(300)]
        etag = phones[0].get().headers["ETag"]
        for phone in phones:
            phone.send("GET", "/api/v1/view", If_None_Match=etag, Prefer="wait=30")
        assert server.caller(table.token("master")).do("announce", text="Run").status == 200
        assert {phone.reply().json["unread"] for phone in phones} == {1}


def test_a_server_stopped_before_the_freeze_and_started_after_it(path, table):
    with serve(path, MIDWEEK) as server:
        assert server.caller(table.token("Owl")).do("report_home", home="House 8").status == 200
        before = server.caller(table.token("master")).get().json
        assert server.stop() == 0
    assert sorted(files_in(path.parent)) == ["camp.game", "camp.game.backups"]
    with serve(path, FINAL) as server:
        assert server.caller(table.token("Owl")).do("report_home", home="House 1").status == 200
        after = server.caller(table.token("master")).get().json
        server.stop()
    assert (before["frozen"], after["frozen"]) == (False, True)
    assert after["place"] == before["place"]
    assert Game.read(path).look().state.frozen[0].at == moscow(FREEZE)
    assert len(list(folder_of(path).glob("freeze_*"))) == 1


def test_a_game_left_for_years_waits_for_a_master_to_confirm_the_time(path, table):
    with serve(path) as server:
        master = server.caller(table.token("master"))
        assert master.do("wait").json["code"] == "clock_jumped"
        assert [master.do(verb).status for verb in ("confirm_time", "wait")] == [200, 200]


def test_a_new_file_takes_its_given_time_in_the_zone_that_it_is_made_in(path):
    with serve(path, EVE) as server:
        master = server.caller(Game.read(path).links.of["master"].token)
        assert master.do("create_game", starts=START, timezone="Europe/Moscow").status == 200
    assert 0 < (Game.read(path).last_action - moscow(EVE)).total_seconds() < 600


def test_a_second_server_is_refused_the_file_or_the_port(path, table):
    def refusal(*arguments):
        command = [*GREATGAME, "serve", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60)
        assert done.returncode == 2
        return done.stderr

    with serve(path, MIDWEEK) as server:
        assert "Another program is running" in refusal(path, "--port", 0)
        assert "is in use" in refusal(path.with_name("other.game"), "--port", server.port)
        assert server.caller(table.token("master")).do("wait").status == 200


def test_behind_a_tls_proxy_the_cookie_is_secure():
    table = Table()
    link = f"/k/{table.token('Owl')}"
    with running(create_app(table.game)) as server:
        plain = server.caller().get(link).headers["Set-Cookie"]
        proxied = server.caller().get(link, X_Forwarded_Proto="https").headers["Set-Cookie"]
    assert ("Secure" in plain, "Secure" in proxied) == (False, True)


def test_a_hundred_commands_at_once_from_one_player_all_pass():
    def send(number):
        return server.caller(table.token("Owl")).do("write_to_masters", text=str(number)).status

    table = Table().at(MIDWEEK)
    with running(create_app(table.game)) as server, ThreadPoolExecutor(100) as threads:
        assert set(threads.map(send, range(100))) == {200}


def test_idle_connections_past_the_limit_shut_nobody_out(path, table):
    def few_descriptors():
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    with serve(path, MIDWEEK, before=few_descriptors) as server, ExitStack() as idle:
        for _each in range(400):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.caller(table.token("Owl")).get().status == 200


def test_one_senders_slow_requests_leave_threads_for_the_rest():
    table, go_on = Table(), threading.Event()
    app = create_app(table.game)
    app.add_url_rule("/stuck/<number>", "stuck", lambda number: str(go_on.wait()))
    with running(app) as server, ExitStack() as at_the_end:
        at_the_end.callback(go_on.set)
        for number in range(3 * THREADS):
            server.caller(table.token("Owl")).send("GET", f"/stuck/{number}")
        assert server.caller(table.token("Fox")).get("/api/v1/people").status == 200


def test_requests_sent_together_and_a_broken_one_are_each_answered():
    def poll(name):
        sender = f"Host: camp\r\nAuthorization: Bearer {table.token(name)}"
        return f"GET /api/v1/view HTTP/1.1\r\n{sender}\r\n\r\n"

    table = Table()
    with (
        running(create_app(table.game)) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection,
    ):
        connection.sendall(f"{poll('Owl')}{poll('Fox')}{poll('Owl')}nonsense\r\n\r\n".encode())
        replies = connection.makefile("rb").read()
        assert re.findall(rb"HTTP/1\.\d (\d+)", replies) == [b"200", b"200", b"200", b"400"]
        assert server.caller(table.token("Owl")).get().status == 200


def test_equal_requests_that_wait_together_share_a_reply_made_after_they_came():
    table, go_on, calls = Table(), threading.Event(), count(1)
    app = create_app(table.game)
    app.add_url_rule("/stuck/<number>", "stuck", lambda number: str(go_on.wait()))
    app.add_url_rule("/count", "count", lambda: str(next(calls)))
    with running(app) as server, ExitStack() as at_the_end:
        at_the_end.callback(go_on.set)
        watchers = [server.caller(table.token("spectator")) for _each in range(7)]
        for number, watcher in enumerate(watchers):
            language = "ru" if number == 6 else "en"
            path = f"/stuck/{number}" if number < THREADS_A_SENDER else "/count"
            watcher.send("GET", path, User_Agent=f"Phone {number}", Accept_Language=language)
            server.caller().get()
        assert server.caller(table.token("Owl")).get("/count").body == b"1"
        go_on.set()
        *english, russian = (watcher.reply().body for watcher in watchers[THREADS_A_SENDER:])
        assert sorted({*english, russian}) == [b"2", b"3"]
        assert russian not in english
        assert watchers[-2].get("/count", Accept_Language="en").body == b"4"


def test_a_body_past_the_limit_is_refused_however_it_is_sent():
    table = Table()
    with running(create_app(table.game)) as server:
        owl = server.caller(table.token("Owl"))
        for body in (b" " * 2**20, iter([b" " * 2**16] * 16)):
            assert owl.ask("POST", "/api/v1/commands", body).json["code"] == "too_large"
        chunks = iter([b'{"do": "write_to_masters",', b' "text": "Hello"}'])
        assert owl.ask("POST", "/api/v1/commands", chunks).status == 200


def test_bodies_that_never_end_hold_no_thread_and_are_not_applied():
    table = Table()
    with running(create_app(table.game)) as server:
        slow = [server.caller(table.token("Owl")) for _each in range(THREADS + 1)]
        for caller in slow:
            whole = b'{"do": "write_to_masters", "text": "Hello"}'
            caller.send("POST", "/api/v1/commands", whole, Content_Length=len(whole) + 1)
        assert server.caller(table.token("Owl")).get("/api/v1/people").status == 200
    assert not table.state.pending


def test_a_silent_connection_is_dropped_but_not_one_whose_request_is_held(monkeypatch):
    monkeypatch.setattr("web.server.connections.SILENCE_S", 0.3)
    table = Table()
    with running(create_app(table.game)) as server:
        etag = Site(table).client("Owl").get("/api/v1/view").headers["ETag"]
        owl = server.caller(table.token("Owl"))
        owl.send("GET", "/api/v1/view", If_None_Match=etag, Prefer="wait=1")
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as silent:
            assert silent.recv(1) == b""
        assert owl.reply().status == 304
