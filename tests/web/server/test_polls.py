"""Requests that are held until the caller's own view changes."""

from select import select

import pytest

from engine.viewers import MASTER
from tests.support.served import hold, running
from tests.support.site import Site
from tests.support.table import FREEZE, MIDWEEK, Table
from web.server.polls import POLL, wait_s


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


@pytest.fixture
def server(table):
    with running(Site(table).app) as server:
        yield server


def is_answered(caller):
    return bool(select([caller.connection.sock], [], [], 0)[0])


def settle(server):
    """When this is answered, the server has read all that was sent before it."""
    server.caller().get()


def test_a_change_of_his_own_view_answers_him_and_nobody_else(table, server):
    owl, fox = (hold(server.caller(table.token(name))) for name in ("Owl", "Fox"))
    settle(server)
    assert not is_answered(owl)
    server.caller(table.token("master")).do("write_to_player", name="Fox", text="Run")
    assert fox.reply().json["letters"][-1]["text"] == "Run"
    settle(server)
    assert not is_answered(owl)


@pytest.mark.slow
def test_with_no_change_it_ends_as_not_modified(table, server):
    reply = hold(server.caller(table.token("Owl")), seconds=1).reply()
    assert (reply.status, reply.headers["Preference-Applied"]) == (304, "wait=1")


def test_a_stale_tag_is_answered_at_once(table, server):
    reply = server.caller(table.token("Owl")).get(If_None_Match='"old"', Prefer="wait=30")
    assert reply.json["name"] == "Owl"


def test_time_alone_answers_it(table, server):
    master = hold(server.caller(table.token("master")))
    settle(server)
    table.at(FREEZE)
    assert master.reply().json["frozen"]


def test_a_master_who_looks_through_a_player_waits_on_that_view(table, server):
    path = f"{POLL}?as={table.viewer('Owl').id}"
    master = hold(server.caller(table.token("master")), path=path)
    table.do("master", "write_to_player", name="Owl", text="Run")
    assert master.reply().json["name"] == "Owl"


def test_a_new_link_ends_it(table, server):
    owl = hold(server.caller(table.token("Owl")))
    settle(server)
    table.game.reissue(MASTER, table.viewer("Owl").id)
    assert owl.reply().status == 401


def test_signing_out_ends_that_browsers_request_and_no_other(table, server):
    owl, fox = (hold(server.caller(table.token(name))) for name in ("Owl", "Fox"))
    settle(server)
    assert server.caller(table.token("Owl")).ask("POST", "/sign-out").status == 303
    owl.connection.sock.settimeout(20)
    assert owl.reply().status == 304
    assert not is_answered(fox)


@pytest.mark.parametrize("name", ["Owl", "master", "spectator"])
def test_the_server_says_what_the_application_would(table, server, name):
    def essence(headers):
        return {key.lower(): value for key, value in headers.items()}

    asking = {"Accept-Language": "ru", "Accept-Encoding": "gzip"}
    ours = server.caller(table.token(name)).get(**asking)
    flasks = Site(table).client(name).get(POLL, headers=asking)
    assert (essence(ours.headers), ours.body) == (essence(flasks.headers), flasks.data)


@pytest.mark.parametrize(
    ("prefer", "seconds"),
    [
        ("wait=5", 5),
        ('respond-async, WAIT = "7"; x', 7),
        ("wait=31", 30),
        ("wait=" + "9" * 5000, 30),
        *((nonsense, 0) for nonsense in ("", "wait", "wait=-1", "wait=1.5", "await=3", "wait=٣")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_how_long_is_asked_for(prefer, seconds):
    assert wait_s(prefer) == seconds
