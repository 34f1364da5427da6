"""Scripts: a refused line changes nothing, and the script goes on."""

import json

import pytest

from engine.game import Game
from engine.importing.script import play
from tests.support.table import EVE, FINAL, MIDWEEK, SET_UP, Table, moscow


def line(at, by="master", do="wait", **fields):
    return json.dumps({"at": at, "by": by, "do": do, **fields})


def codes(table, *lines):
    return [answer.code for answer in play(table.game, lines)]


@pytest.mark.parametrize(
    "bad",
    [
        "not JSON",
        "[]",
        "[" * 100_000,
        '{"do": "wait"}',
        '{"at": 1, "by": "master", "do": "wait"}',
        '{"at": "\\ud800", "by": "master", "do": "wait"}',
        line("soon"),
        line("0001-01-01T00:00"),
        line("9999-12-31T23:59"),
        line(EVE, id=["a"]),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_malformed_and_the_script_goes_on(bad):
    assert codes(Table(), bad, line(MIDWEEK)) == ["malformed", None]


def test_time_never_goes_back_but_a_refused_line_binds_nothing():
    lines = line(MIDWEEK), line(EVE), line("2030-01-01", do="dance"), line(MIDWEEK)
    table = Table()
    assert codes(table, *lines) == [None, "malformed", "malformed", None]
    assert table.summary.phase == "main"


def test_a_line_with_an_id_may_be_repeated_with_its_old_time():
    table = Table()
    reward = line(MIDWEEK, do="reward", team="openers", reason="A fine move", id="1")
    assert codes(table, reward, line(FINAL), reward) == [None] * 3
    assert table.summary.decks["openers"] == 39


def test_an_offset_overrides_the_games_zone():
    table = Table()
    assert codes(table, line("2003-06-25T08:00Z")) == [None]
    assert table.game.last_action == moscow(MIDWEEK)


def test_only_a_master_or_a_player_may_send():
    assert codes(Table(), line(MIDWEEK, by="Bee"), line(MIDWEEK, by="?")) == ["not_allowed"] * 2


def test_lines_are_numbered_as_an_editor_shows_them():
    answers = play(Game.open(), ["\N{BYTE ORDER MARK}" + SET_UP[0] + "\r\n", " \n", SET_UP[1]])
    assert [(answer.line, answer.ok) for answer in answers] == [(1, True), (3, True)]
