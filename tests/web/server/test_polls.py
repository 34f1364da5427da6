"""Requests that are held until the caller's own view changes."""

from select import select
from time import sleep

import pytest

from engine.viewers import MASTER
from engine.views.view import view
from tests.support.crowd import crowded_table, names
from tests.support.served import hold, running
from tests.support.site import Site
from tests.support.table import FREEZE, MIDWEEK, Table
from web.http.allowances import ALL_MASTERS, Allowance
from web.http.visit import Visit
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


def counted_views(monkeypatch, then=lambda _built: None):
    """The ids of those whose views the server builds from now on."""
    built = []

    def counting(moment, viewer):
        built.append(viewer.id)
        then(built)
        return view(moment, viewer)

    monkeypatch.setattr("web.http.visit.view", counting)
    return built


def test_a_burst_of_commands_costs_one_round_of_comparing(table, monkeypatch):
    monkeypatch.setattr("web.server.pacing.PATIENCE_S", 60)
    app = Site(table).app

    @app.post("/burst")
    def burst():
        for number in range(20):
            table.do("master", "write_to_player", name="Fox", text=f"Letter {number}")
            sleep(0.01)
        return ""

    with running(app) as server:
        fox, owl = (hold(server.caller(table.token(name))) for name in ("Fox", "Owl"))
        settle(server)
        built = counted_views(monkeypatch)
        server.caller(table.token("master")).ask("POST", "/burst")
        assert fox.reply().json["letters"][-1]["text"] == "Letter 19"
        assert sorted(built) == sorted(table.viewer(name).id for name in ("Fox", "Owl"))
        assert not is_answered(owl)


def test_a_command_is_answered_in_the_middle_of_a_round(monkeypatch):
    monkeypatch.setattr("web.server.pacing.PATIENCE_S", 60)
    monkeypatch.setattr("web.server.polls._SLICE_S", 0)
    table, answered = crowded_table(players=40, actions=30), []
    with running(Site(table).app) as server:
        held = [hold(server.caller(table.token(name))) for name in names(40)]
        master = server.caller(table.token("master"))
        master.get()

        def interrupt(built):
            if len(built) == 1:
                master.send("POST", "/api/v1/commands", '{"do": "wait"}')
            answered.append(is_answered(master))

        counted_views(monkeypatch, interrupt)
        table.do("master", "announce", text="Supper")
        assert {it.reply().status for it in held} == {200}
        assert answered[20]
        assert master.reply().status == 200


def test_masters_pages_that_have_had_their_share_wait_and_nobody_else_does(table, monkeypatch):
    monkeypatch.setattr("web.server.polls._MASTERS_S", 60)
    app = Site(table).app
    app.services.limits.masters_pages.spend(ALL_MASTERS, 100)
    with running(app) as server:
        page = server.caller(table.token("master"))
        page.send("GET", POLL, If_None_Match='"old"', Prefer="wait=30, return=minimal")
        program, fox = (hold(server.caller(table.token(name))) for name in ("master", "Fox"))
        table.do("master", "announce", text="Supper")
        assert program.reply().status == fox.reply().status == 200
        settle(server)
        assert not is_answered(page)
        monkeypatch.setattr("web.server.polls._MASTERS_S", 0)
        assert page.reply().status == 204


def test_a_masters_page_is_paid_for_from_the_masters_share(table):
    site = Site(table)
    share = site.app.services.limits.masters_pages = Allowance(1, 1, seconds=lambda: 0)
    site.page("Fox", "/")
    assert share.wait_s(ALL_MASTERS) == 0
    site.page("master", "/")
    assert share.wait_s(ALL_MASTERS) > 0


def test_a_page_is_held_until_its_viewers_news_and_drawn_from_the_view_that_was_compared(
    table, server, monkeypatch
):
    owl, fox = (server.caller(table.token(name)) for name in ("Owl", "Fox"))
    for caller in (owl, fox):
        caller.send("GET", "/today", If_None_Match=caller.get().headers["ETag"], Prefer="wait=30")
    settle(server)
    built = counted_views(monkeypatch)
    table.do("master", "write_to_player", name="Fox", text="Run")
    assert '<span class="count">1</span>' in fox.reply().body.decode()
    assert built.count(table.viewer("Fox").id) == 1
    settle(server)
    assert not is_answered(owl)


def test_a_view_that_no_longer_stands_is_built_again(table):
    def visit():
        return Visit(table.game, table.moment, None, MASTER, table.viewer("Fox"))

    compared = visit()
    table.do("master", "write_to_player", name="Fox", text="Run")
    here = visit()
    here.take_view_from(compared)
    assert (compared.view.unread, here.view.unread) == (0, 1)
