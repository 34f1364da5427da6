"""Races, repeats and batches: one outcome, or a clear refusal."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from engine.game import Game
from engine.journal.batch import BatchRefusal
from engine.model.state import viewer_of
from engine.refusals import Refusal
from engine.viewers import MASTER, Viewer
from tests.support.table import MIDWEEK, Table

REWARD = {"do": "reward", "team": "openers", "reason": "A fine move"}


def at_once(game, sendings):
    """Send each (sender, command) from a thread of its own. Gives "ok" or a code for each."""
    start = Barrier(len(sendings))

    def send(sending):
        start.wait()
        try:
            game.submit(*sending)
        except Refusal as refusal:
            return refusal.code
        return "ok"

    with ThreadPoolExecutor(len(sendings)) as threads:
        return sorted(threads.map(send, sendings))


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "camp.game").at(MIDWEEK)
    with table.game:
        yield table


def test_a_double_tap_is_answered_each_time_and_applied_once(table):
    assert at_once(table.game, [(MASTER, REWARD | {"id": "tap"})] * 8) == ["ok"] * 8
    assert table.summary.decks["openers"] == 39


def test_of_two_masters_who_enrol_one_child_one_is_refused(table):
    table.do("master", "add_master", name="Jack")
    masters = [Viewer("master", master) for master in table.state.masters]
    doubles = [{"do": "add_double", "pair": p, "name": "Bee", "role": "caster"} for p in "AB"]
    assert at_once(table.game, list(zip(masters, doubles, strict=True))) == [
        "already_playing",
        "ok",
    ]
    assert table.summary.players == 13


@pytest.mark.slow
def test_commands_sent_at_once_are_all_kept(table):
    assert at_once(table.game, [(MASTER, REWARD)] * 20) == ["ok"] * 20
    assert Game.read(table.game.store.path).look().state.decks["openers"].cards == 20


def test_a_retry_after_a_restart_is_applied_once(table):
    table.game.submit(MASTER, REWARD | {"id": "lost"})
    table.game.close()
    with Game.open(table.game.store.path, table.game.clock) as game:
        game.submit(MASTER, {"id": "lost"} | REWARD)
        assert game.look().state.decks["openers"].cards == 39


def test_a_repeat_is_answered_as_before_though_it_would_now_be_refused(table):
    table.do("Owl", "accuse", name="Raven", id="1")
    table.do("master", "sentence", name="Owl", reason="Told a stranger")
    table.do("Owl", "accuse", name="Raven", id="1")
    assert table.refusal("Owl", "accuse", name="Raven", id="2") == "dead"


def test_an_id_belongs_to_one_sender_and_one_command(table):
    table.do("Owl", "accuse", name="Raven", id="1").do("Fox", "accuse", name="Heron", id="1")
    assert table.refusal("Owl", "accuse", name="Wren", id="1") == "malformed"
    assert table.summary.decks["openers"] == 38


def test_a_refused_command_does_not_use_up_its_id(table):
    assert table.refusal("master", "reward", team="openers", id="1") == "malformed"
    table.game.submit(MASTER, REWARD | {"id": "1"})
    assert table.summary.decks["openers"] == 39


def test_a_repeat_within_a_batch_is_applied_once(table):
    table.game.submit(MASTER, REWARD | {"id": "1"}, REWARD | {"id": "1"})
    assert table.summary.decks["openers"] == 39


def test_a_batch_is_all_or_nothing_and_names_the_refused_command(table):
    with pytest.raises(BatchRefusal) as caught:
        table.game.submit(MASTER, REWARD, {"do": "dance"})
    assert caught.value.index == 1
    assert table.summary.decks["openers"] == 40


def test_looking_and_previewing_write_nothing(table):
    writes = table.game.store.writes
    assert table.game.preview(MASTER, REWARD).state.decks["openers"].cards == 39
    assert table.summary.phase == "main"
    assert table.game.store.writes == writes
    assert Game.read(table.game.store.path).look().state.phase == "before"


def test_a_new_link_ends_the_old_one_for_good(table):
    owl = table.viewer("Owl").id
    old = table.game.links.of[owl]
    table.game.reissue(MASTER, owl)
    for links in (table.game.links, Game.read(table.game.store.path).links):
        assert old.token not in links.by_token
        assert old.code not in links.by_code
        assert old.key not in links.by_key
        assert links.of[owl] == table.game.links.of[owl]


def test_a_link_is_nobodys_once_the_joining_is_voided(table):
    table.do("master", "add_double", pair="A", name="Bee", role="caster", id="bee")
    bee = table.viewer("Bee")
    assert viewer_of(bee.id, table.state) == bee
    table.do("master", "void", action="bee", ground="mistake")
    assert viewer_of(bee.id, table.state) is None
