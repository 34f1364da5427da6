"""The game's file: what is answered stays, and a bad file is named and left alone."""

import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from random import Random
from zlib import crc32

import msgspec
import pytest

from engine.actions.base import ActionMeta, Row
from engine.game import Game
from engine.importing.script import play
from engine.model.letters import READ_MARKS
from engine.rules.decks import Reward
from engine.rules.messages import MarkRead
from engine.storage.backups import write_game
from engine.storage.disk import StoreError
from engine.storage.erasing import Erasure
from engine.storage.migrations import FORMAT
from engine.storage.store import StoredData
from tests.support.disks import files_in, full_disk
from tests.support.paths import SAMPLES
from tests.support.table import EVE, Table, moscow

OPENERS = pytest.mark.parametrize("opener", [Game.open, Game.read])


@pytest.fixture
def path(tmp_path):
    """A game that was set up and closed."""
    path = tmp_path / "лагерь #1?.game"
    Table(path).game.close()
    return path


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


def refusal_of(opener, path):
    """What opening says, having changed nothing in the folder."""
    before = files_in(path.parent)
    with pytest.raises(StoreError) as caught:
        opener(path)
    assert files_in(path.parent) == before
    assert path.name in str(caught.value)
    return str(caught.value)


def announced(game):
    return [letter.text for letter in game.look().state.announcements]


def test_a_whole_week_opens_as_it_was_played(tmp_path):
    path = tmp_path / "week.game"
    week = (SAMPLES / "week.jsonl").read_text(encoding="utf-8").splitlines()
    table = Table(path, lines=[])
    play(table.game, week)
    table.game.perform(table.viewer("Owl"), MarkRead(frozenset({"a letter"})))
    table.game.close()
    again = Game.read(path)
    rows = again.look().journal.rows
    assert len(rows) > 40
    assert list(rows) == list(table.game.look().journal.rows)[: len(rows)]
    assert again.look().state == table.game.look().back_at(again.last_action).state
    assert again.links.of == table.game.links.of
    assert again.look().documents.get(READ_MARKS, table.viewer("Owl").id) == {"a letter"}


def test_a_closed_game_is_one_file_and_looking_leaves_it_so(path):
    before = files_in(path.parent)
    Game.read(path).close()
    assert files_in(path.parent) == before
    assert list(before) == [path.name]


def test_commits_go_to_a_synced_log(path):
    with Game.open(path) as game:
        pragmas = [game.store._db.execute(f"PRAGMA {p}") for p in ("journal_mode", "synchronous")]
        assert [pragma.fetchone()[0] for pragma in pragmas] == ["wal", 2]


@pytest.mark.parametrize("came_on_a_stick", [False, True])
def test_only_the_owner_can_read_the_file_and_its_companions(tmp_path, path, came_on_a_stick):
    if came_on_a_stick:
        path.chmod(0o666)
    else:
        path.unlink()
    with Game.open(path):
        assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


@OPENERS
def test_another_kind_of_file_is_named_and_left(tmp_path, opener):
    path = tmp_path / "homes.csv"
    shutil.copy(SAMPLES / "homes.csv", path)
    assert "not a Great Game file" in refusal_of(opener, path)


@OPENERS
@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_another_programs_database_is_named_and_left(tmp_path, opener, mode):
    path = tmp_path / "other.db"
    change(path, f"PRAGMA journal_mode = {mode}")
    change(path, "CREATE TABLE journal (entry)")
    assert "not a Great Game file" in refusal_of(opener, path)


@OPENERS
def test_a_newer_format_is_named_and_left(path, opener):
    change(path, f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer" in refusal_of(opener, path)


@OPENERS
def test_an_action_from_a_newer_version_is_named_and_left(path, opener):
    row = msgspec.json.encode([ActionMeta("1", moscow(EVE), "master"), {"do": "summon_elder_gods"}])
    change(path, "INSERT INTO journal (json, crc) VALUES (?, ?)", row.decode(), crc32(row))
    assert "newer" in refusal_of(opener, path)


@pytest.mark.slow
@OPENERS
@pytest.mark.parametrize(
    "harm",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1],
        lambda data: data[:200],
        lambda data: data[:4096] + bytes(4096) + data[8192:],
        lambda data: bytes(100) + data[100:],
        lambda data: data.replace(b'"closers"', b'"openers"'),
    ],
    ids=["half", "last byte", "header only", "blank page", "blank header", "changed word"],
)
def test_a_damaged_file_is_named_and_left(path, opener, harm):
    path.write_bytes(harm(path.read_bytes()))
    assert "damaged" in refusal_of(opener, path)


@pytest.mark.parametrize(
    "statement",
    ["DELETE FROM journal WHERE number = 7", "DROP TABLE links", "DROP TABLE receipts"],
)
def test_a_file_with_a_part_missing_is_damaged(path, statement):
    change(path, statement)
    assert "damaged" in refusal_of(Game.open, path)


@pytest.mark.slow
def test_a_flipped_bit_is_caught_or_changes_nothing(path):
    whole, game, lots = path.read_bytes(), Game.read(path), Random(0)
    used = [index for index, byte in enumerate(whole) if byte]
    caught = 0
    for index in [*range(100), *lots.sample(used, 300)]:
        harmed = bytearray(whole)
        harmed[index] ^= 1 << lots.randrange(8)
        path.write_bytes(harmed)
        try:
            with Game.read(path) as read:
                assert (read.look().state, read.links.of) == (game.look().state, game.links.of)
        except StoreError:
            caught += 1
    assert caught > 250


def test_an_empty_file_is_new_unless_it_has_had_backups(tmp_path):
    for name in ("new.game", "old.game"):
        (tmp_path / name).touch()
    Game.open(tmp_path / "new.game").close()
    (tmp_path / "old.game.backups").mkdir()
    assert "damaged" in refusal_of(Game.open, tmp_path / "old.game")


def test_what_is_not_there_is_named(tmp_path):
    assert "no game file" in refusal_of(Game.read, tmp_path / "lost.game")
    with pytest.raises(StoreError, match="no folder"):
        Game.open(tmp_path / "lost" / "camp.game")
    with pytest.raises(StoreError, match="not a Great Game file"):
        Game.open(tmp_path)


def test_a_read_only_file_can_be_looked_at_but_not_run(path):
    path.chmod(0o400)
    assert "read-only" in refusal_of(Game.open, path)
    assert len(Game.read(path).look().state.players) == 12


def test_one_who_only_looks_cannot_write(path):
    table = Table(lines=[])
    table.game = Game.read(path)
    with pytest.raises(StoreError, match="read-only"):
        table.do("master", "announce", text="Hello")


def test_a_full_disk_refuses_changes_nothing_and_is_survived(path):
    table = Table(path, lines=[])
    table.do("master", "announce", text="before")
    with full_disk(), pytest.raises(StoreError, match="full"):
        table.do("master", "announce", text="meanwhile", id="1")
    assert announced(table.game) == announced(Game.read(path)) == ["before"]
    table.do("master", "announce", text="meanwhile", id="1")
    assert announced(table.game) == announced(Game.read(path)) == ["before", "meanwhile"]


def test_a_full_disk_leaves_no_half_made_game(tmp_path):
    with full_disk(), pytest.raises(StoreError, match="full"):
        Game.open(tmp_path / "camp.game")
    assert files_in(tmp_path) == {}


def test_a_file_deleted_while_running_gives_no_false_done(path):
    table = Table(path, lines=[])
    path.unlink()
    with pytest.raises(StoreError, match="moved or deleted"):
        table.do("master", "announce", text="Hello")
    assert announced(table.game) == []


def test_a_row_that_could_not_be_read_back_is_never_written(path):
    unreadable = Row(ActionMeta("1", moscow(EVE), "master"), Reward(team="nobody", reason="None"))
    with Game.open(path) as game, pytest.raises(msgspec.ValidationError):
        game.store.write(StoredData([unreadable]), after=len(game.look().journal.rows))
    assert len(Game.read(path).look().journal.rows) == 21


def test_a_second_writer_is_refused_by_any_name_until_the_first_stops(path):
    other_name = path.with_name("link.game")
    other_name.symlink_to(path)
    with Game.open(path):
        for name in (path, other_name, path):
            assert "Another program" in refusal_of(Game.open, name)
    Game.open(other_name).close()


def test_deleting_the_lock_lets_no_second_writer_in(path, monkeypatch):
    monkeypatch.setattr("engine.storage.store._READERS_S", 0)
    first = Table(path, lines=[])
    path.with_name(f"{path.name}.lock").unlink()
    assert "Another program" in refusal_of(Game.open, path)
    for change in (lambda: write_game(b"", path, replace=True), Erasure.of(path).carry_out):
        with pytest.raises(StoreError, match="Another program"):
            change()
    first.do("master", "announce", text="first")
    assert announced(Game.read(path)) == ["first"]


def test_a_file_that_a_full_disk_left_unwhole_says_what_to_copy(path, caplog):
    table = Table(path, lines=[])
    # The log has room for the command, and the file has none to grow.
    with full_disk(path.stat().st_size + 4096):
        for _letter in range(100):
            table.do("master", "announce", text="Hear " * 200)
            if table.game.store.warning:
                break
        said = announced(table.game)
        table.game.close()
    assert f"its last actions are in {path.name}-wal" in caplog.text
    with Game.open(path) as game:
        assert (announced(game), game.store.warning) == (said, None)
    assert list(files_in(path.parent)) == [path.name]


DIES = """
import os, sys
from pathlib import Path
from tests.support.table import Table

table = Table(Path(sys.argv[1]), lines=[])
table.game.store._fold_in_log = lambda: None
table.do("master", "announce", text="last words")
os._exit(0)
"""


@pytest.mark.slow
def test_what_a_killed_server_left_in_its_log_is_seen_and_kept(path):
    root = SAMPLES.parent.parent
    subprocess.run([sys.executable, "-c", DIES, path], check=True, cwd=root)
    assert b"last words" not in path.read_bytes()
    assert announced(Game.read(path)) == ["last words"]
    with Game.open(path) as game:
        assert announced(game) == ["last words"]
    assert list(files_in(path.parent)) == [path.name]


def test_the_file_alone_holds_every_answered_command(path, tmp_path):
    table = Table(path, lines=[])
    table.do("master", "announce", text="Hello")
    assert announced(Game.read(shutil.copy(path, tmp_path / "alone.game"))) == ["Hello"]


@pytest.mark.slow
def test_a_deleted_games_log_does_not_haunt_a_new_one(path, tmp_path):
    table = Table(path, lines=[])
    table.game.store._fold_in_log = lambda: None
    table.do("master", "announce", text="Hello")
    shutil.copy(f"{path}-wal", tmp_path / "new.game-wal")
    Game.open(tmp_path / "new.game").close()
    assert not Game.read(tmp_path / "new.game").look().journal.rows
