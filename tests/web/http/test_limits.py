"""Limits on size and rate: real use never meets them, and one sender harms no other."""

import math

import pytest
from werkzeug.exceptions import TooManyRequests

from tests.support.site import Site
from tests.support.table import MIDWEEK, Table
from web.http.allowances import Allowance, Limits
from web.http.limits import BODY_BYTES, COMMAND_BYTES

COMMANDS = "/api/v1/commands"
LETTER = {"do": "write_to_masters", "text": "Hello"}


@pytest.fixture
def site():
    """Nothing is regained while a test runs, so its counts hold on a machine of any speed."""
    site = Site(Table().at(MIDWEEK))
    limits = site.app.services.limits = Limits(seconds=lambda: 0)
    limits.work.burst = math.inf
    return site


def until_stopped(send):
    """How many requests went through, and the 429 that came then."""
    for count in range(2000):
        if (reply := send()).status_code == 429:
            return count, reply
    raise AssertionError("never stopped")


def test_an_allowance_comes_back_when_it_said_it_would():
    now = 0
    allowance = Allowance(3, per_second=0.1, seconds=lambda: now)
    for _each in range(3):
        allowance.take("Owl")
    allowance.take("Fox")
    with pytest.raises(TooManyRequests) as caught:
        allowance.take("Owl")
    now = caught.value.retry_after
    allowance.take("Owl")
    assert now == 10
    with pytest.raises(TooManyRequests):
        allowance.take("Owl")


@pytest.mark.slow
def test_one_player_cannot_fill_the_journal_and_still_sees_his_pages(site):
    owl = site.client("Owl")
    count, reply = until_stopped(lambda: owl.post(COMMANDS, json=LETTER))
    assert count == 600
    assert reply.json["code"] == "too_often"
    assert reply.headers["Retry-After"] == "30"
    assert owl.get("/api/v1/view").status_code == 200
    assert site.client("Fox").post(COMMANDS, json=LETTER).status_code == 200
    assert site.client("master").post(COMMANDS, json=LETTER | {"as": "Owl"}).status_code == 200


def test_a_long_row_counts_for_several(site):
    owl, letter = site.client("Owl"), LETTER | {"text": "🦉" * 2000}
    assert until_stopped(lambda: owl.post(COMMANDS, json=letter))[0] < 200


@pytest.mark.slow
def test_refused_commands_are_limited_too(site):
    owl = site.client("Owl")
    assert until_stopped(lambda: owl.post(COMMANDS, json={"do": "dance"}))[0] == 1000


def test_a_player_who_keeps_the_processor_busy_waits(site):
    site.app.services.limits.work = Allowance(1.01, per_second=0.001)
    owl = site.client("Owl")
    assert until_stopped(lambda: owl.get("/", follow_redirects=True))[0] < 100
    assert site.client("Fox").get("/api/v1/view").status_code == 200


@pytest.mark.slow
def test_a_masters_program_may_send_thousands_in_a_row(site):
    master = site.client("master")
    assert {master.post(COMMANDS, json={"do": "wait"}).status_code for _ in range(2000)} == {200}


def test_wrong_guesses_are_turned_away_but_shut_nobody_out(site):
    stranger, link = site.client(), site.table.game.links.of[site.table.viewer("Owl").id]
    count, reply = until_stopped(lambda: stranger.post("/k", data={"code": "WRONG"}))
    assert count == 30
    assert "Retry-After" in reply.headers
    assert site.client().post("/k", data={"code": link.code}).status_code == 303
    assert site.client().get(f"/k/{link.token}").status_code == 303


@pytest.mark.parametrize(("name", "most"), [("Owl", BODY_BYTES), ("master", COMMAND_BYTES)])
def test_a_body_over_the_limit_is_refused_unread(site, name, most):
    replies = [site.client(name).post(COMMANDS, data=b" " * size) for size in (most, most + 1)]
    assert [reply.json["code"] for reply in replies] == ["malformed", "too_large"]
    assert replies[1].status_code == 413
