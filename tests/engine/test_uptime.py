from threading import Event

import pytest

from engine.game import Game
from engine.journal import heartbeat
from tests.support.rite import a_card, later, opened, play
from tests.support.served import serve


def served(**settings):
    """A round with one move made, under a server that has just said that it is awake."""
    table = play(opened(**settings).do("master", "start_round"))
    table.game.keep_time()
    return table


def awake(table, seconds):
    for _beat in range(seconds):
        later(table, 1).game.keep_time()
    return table


def restarted(table, path, seconds):
    """Killed with no last beat, and started again later."""
    table.game.close()
    table.game = Game.open(path, later(table, seconds).game.clock)
    table.game.keep_time()
    return table


def assert_paused_at(table, played):
    seen = table.view("Raven").rite.table
    assert (seen.paused, seen.outage, seen.results) == (True, True, [])
    assert table.state.rite.duel.round == played


@pytest.mark.parametrize("seconds", [10, 100, 5000])
def test_a_round_is_paused_at_the_first_look_after_a_sleep(seconds):
    table = served()
    played = table.state.rite.duel.round
    assert_paused_at(later(table, seconds), played)
    assert table.refusal("Raven", "play_card", card=a_card(table, True)) == "paused"
    assert_paused_at(awake(table, 3), played)

    table.do("master", "resume_round")
    assert not table.view("Raven").rite.table.outage
    assert awake(table, 89).state.rite.duel.round == played
    assert len(awake(table, 1).state.rite.duel.round.tries) == 2


@pytest.mark.parametrize("seconds", [2, 100, 5000])
def test_a_round_is_paused_after_a_restart_and_is_stored_so(tmp_path, seconds):
    table = served(path=tmp_path / "game")
    played = table.state.rite.duel.round
    assert_paused_at(restarted(table, tmp_path / "game", seconds), played)
    table.game.close()
    with Game.read(tmp_path / "game", later(table, 1000).game.clock) as table.game:
        assert_paused_at(table, played)


def test_what_passed_while_the_server_was_awake_stands_after_it_is_killed(tmp_path):
    table = awake(served(path=tmp_path / "game", turn_seconds=2), 5)
    played = table.state.rite.duel.round
    assert len(played.tries) == 3
    assert_paused_at(restarted(table, tmp_path / "game", 600), played)

    duel = awake(table.do("master", "resume_round"), 40).state.rite.duel
    assert (duel.silent, len(duel.round.tries)) == (True, 1)
    assert restarted(table, tmp_path / "game", 600).state.rite.duel == duel
    table.game.close()


def test_an_outage_past_the_end_writes_no_end_and_an_extension_takes_the_round_up():
    table = served()
    played = table.state.rite.duel.round
    later(table, 40_000).game.keep_time()
    assert (table.state.phase, table.game.last_action.day) == ("over", 29)
    assert_paused_at(table.do("master", "extend_game", minutes=30), played)


def test_a_beat_writes_nothing_while_no_turn_is_running():
    table = opened()
    writes = table.game.store.writes
    later(awake(table, 2), 40_000).game.keep_time()
    assert table.game.store.writes == writes


def test_the_heartbeat_goes_on_after_a_failure(monkeypatch, caplog):
    monkeypatch.setattr(heartbeat, "BEAT_S", 0.001)
    beats, recovered = [], Event()

    def beat():
        beats.append(None)
        if len(beats) < 4:
            raise OSError("The disk is full")
        recovered.set()

    with heartbeat.beating(beat):
        assert recovered.wait(30)
    assert caplog.text.count("The disk is full") == 1


@pytest.mark.slow
def test_greatgame_serve_brings_a_round_back_paused(tmp_path):
    table = served(path=tmp_path / "game")
    table.game.close()
    with serve(tmp_path / "game", "2003-06-29T22:30") as server:
        seen = server.caller(table.token("Raven")).get().json["rite"]["table"]
    assert (seen["paused"], len(seen["tries"]), seen["results"]) == (True, 1, [])
