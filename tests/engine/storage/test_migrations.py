"""An older file is upgraded whole or not at all, after a backup, and only by a writer."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from zlib import crc32

import pytest

from engine.game import Game
from engine.storage import migrations, store
from engine.storage.disk import StoreError
from engine.storage.migrations import FORMAT, format_of
from tests.support.compatibility import KEPT
from tests.support.disks import files_in, full_disk
from tests.support.paths import EXAMPLES, ROOT
from tests.support.terminal import greatgame

RELEASED = KEPT / "format-1.overflow.game"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "camp").mkdir()
    return shutil.copy(RELEASED, tmp_path / "camp" / "camp.game")


def stored(path):
    """A file's format and its journal."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        return format_of(db), db.execute("SELECT * FROM journal").fetchall()


def test_opening_keeps_the_old_file_and_upgrades_once(path):
    Game.open(path).close()
    upgraded = stored(path)
    Game.open(path).close()
    (backup,) = store.folder_of(path).iterdir()
    assert stored(backup) == stored(RELEASED)
    assert stored(path) == upgraded
    assert upgraded[0] == FORMAT


def test_an_older_release_calls_an_upgraded_file_newer(path, monkeypatch):
    Game.open(path).close()
    monkeypatch.setattr(store, "FORMAT", FORMAT - 1)
    with pytest.raises(StoreError, match="newer"):
        Game.open(path)


def test_an_older_file_that_lacks_a_field_is_damaged_and_not_newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        (row,) = db.execute("SELECT json FROM journal WHERE number = 1").fetchone()
        row = row.replace('"timezone"', '"zone"')
        db.execute(
            "UPDATE journal SET json = ?, crc = ? WHERE number = 1", (row, crc32(row.encode()))
        )
    before = files_in(path.parent)
    with pytest.raises(StoreError, match=r"damaged.*`timezone`"):
        Game.open(path)
    assert files_in(path.parent) == before


def test_with_no_room_for_the_backup_nothing_is_upgraded(path):
    with full_disk(), pytest.raises(StoreError, match="full"):
        Game.open(path)
    assert path.read_bytes() == RELEASED.read_bytes()


def test_a_migration_that_fails_takes_the_earlier_ones_back(path, monkeypatch):
    monkeypatch.setitem(migrations.MIGRATIONS, FORMAT, lambda db: 1 / 0)
    with closing(sqlite3.connect(path)) as db, pytest.raises(ZeroDivisionError):
        migrations.upgrade(db)
    assert stored(path) == stored(RELEASED)


def test_commands_that_only_read_take_an_older_format_and_write_nothing(path, tmp_path):
    before = files_in(path.parent)
    for arguments in (
        ["links", path],
        ["export", path, tmp_path / "map.geojson"],
        ["backup", path, tmp_path / "copy.game"],
        ["restore", path, tmp_path / "restored.game"],
        ["load", path, EXAMPLES / "camp-list.xlsx", "--as=names", "--dry-run", "--now=2003-06-26"],
    ):
        result = greatgame(*arguments)
        assert result.exit_code == 0, result.stderr
    assert files_in(path.parent) == before
    with Game.open(tmp_path / "restored.game") as game:
        assert game.look().state.decks["openers"].out


KILLED_AT_EACH_STATEMENT = """
import os, shutil, signal, sqlite3, sys
from itertools import count
from pathlib import Path
from engine.game import Game

def dying(connect, statements):
    def trace(statement):
        if next(statements) == 0:
            os.kill(os.getpid(), signal.SIGKILL)

    def connected(name, **options):
        db = connect(name, **options)
        if isinstance(name, Path):
            db.set_trace_callback(trace)
        return db

    return connected

for number in count():
    path = Path(shutil.copy(sys.argv[1], Path(sys.argv[2], f"{number}.game")))
    if os.fork() == 0:
        sqlite3.connect = dying(sqlite3.connect, count(number, -1))
        Game.open(path)
        os._exit(0)
    if os.wait()[1] == 0:
        break
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It forks.")
def test_a_kill_at_any_statement_of_an_upgrade_loses_nothing(tmp_path):
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, RELEASED, tmp_path]
    subprocess.run(command, check=True, cwd=ROOT)
    whole, killed = Game.read(RELEASED).look().state, list(tmp_path.glob("*.game"))
    assert {stored(path)[0] for path in killed} == {1, FORMAT}
    for path in killed:
        for _opening in range(2):
            Game.open(path).close()
            assert Game.read(path).look().state == whole
        assert [stored(it) for it in store.folder_of(path).glob("*.game")] == [stored(RELEASED)]
