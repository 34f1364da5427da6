"""Copies are whole, rotate, include one at the freeze, and overwrite nothing unasked."""

import os
import shutil
import stat
import sys
from itertools import count
from threading import Thread

import pytest

from engine.game import Game
from engine.storage.backups import EVERY_S, KEPT, RETRY_S, Backups, copy_game
from engine.storage.disk import StoreError
from engine.storage.restoring import restore
from engine.storage.store import folder_of
from tests.support.disks import files_in, full_disk
from tests.support.table import FINAL, FREEZE, MIDWEEK, Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "camp.game"


@pytest.fixture
def table(path):
    table = Table(path).at(MIDWEEK)
    with table.game:
        yield table


@pytest.fixture
def backups(table, path):
    return Backups(table.game, folder_of(path))


def names(backups):
    return sorted(files_in(backups.folder))


def rows_in(path):
    return len(Game.read(path).look().journal.rows)


def test_a_copy_carries_on_elsewhere_with_the_same_links(table, path, tmp_path):
    table.do("Owl", "accuse", name="Raven", id="1")
    copy_game(path, tmp_path / "copy.game")
    assert stat.S_IMODE((tmp_path / "copy.game").stat().st_mode) == 0o600
    elsewhere = Table(tmp_path / "copy.game", lines=[], seed=1).at(MIDWEEK)
    assert elsewhere.game.links.of == table.game.links.of
    elsewhere.do("Owl", "accuse", name="Raven", id="1").do("Fox", "accuse", name="Heron")
    assert elsewhere.summary.decks["openers"] == 38


def test_a_game_in_memory_can_be_copied_too(path):
    table = Table()
    path.write_bytes(table.game.store.copy())
    assert Game.read(path).look().state == table.state


@pytest.mark.slow
def test_copies_taken_in_mid_write_never_hold_half_a_batch(table, path, tmp_path):
    table.do("master", "wait")
    before, master = rows_in(path), table.viewer("master")

    def write():
        for _batch in range(300):
            table.game.submit(master, *[{"do": "announce", "text": "Hear " * 200}] * 3)

    writer, sizes = Thread(target=write), []
    writer.start()
    while writer.is_alive():
        (tmp_path / "copy.game").write_bytes(table.game.store.copy())
        sizes.append(rows_in(tmp_path / "copy.game") - before)
    assert len(set(sizes)) > 2
    assert {size % 3 for size in sizes} == {0}
    assert rows_in(path) == before + 900


def test_a_copy_does_not_wait_for_a_command_nor_a_command_for_it(table, backups):
    with table.game._lock:
        thread = Thread(target=backups.tend, args=[0])
        thread.start()
        thread.join(10)
        assert len(names(backups)) == 1


def test_a_copy_replaces_nothing_unasked_and_keeps_what_it_replaces(table, path, tmp_path):
    other = tmp_path / "other.game"
    other.write_text("Precious")
    with pytest.raises(StoreError, match="exists already"):
        copy_game(path, other)
    first = copy_game(path, other, replace=True)
    second = copy_game(path, other, replace=True)
    assert first.read_text() == "Precious"
    assert rows_in(other) == rows_in(second) == 21


def test_a_running_game_is_not_replaced_even_if_asked(table, path, tmp_path):
    copy_game(path, tmp_path / "copy.game")
    with pytest.raises(StoreError, match="Another program"):
        copy_game(tmp_path / "copy.game", path, replace=True)
    with pytest.raises(StoreError, match="itself"):
        copy_game(path, path, replace=True)


def test_a_replaced_games_log_goes_aside_with_it(table, path, tmp_path):
    (tmp_path / "dead.game").write_text("Damaged")
    (tmp_path / "dead.game-wal").write_text("Its log")
    aside = copy_game(path, tmp_path / "dead.game", replace=True)
    assert aside.with_name(f"{aside.name}-wal").read_text() == "Its log"
    assert not (tmp_path / "dead.game-wal").exists()


def test_a_damaged_copy_or_a_full_disk_replaces_nothing(table, path, tmp_path):
    copy_game(path, tmp_path / "good.game")
    (tmp_path / "bad.game").write_bytes((tmp_path / "good.game").read_bytes()[:9000])
    table.game.close()
    before = files_in(tmp_path)
    with pytest.raises(StoreError, match="damaged"):
        copy_game(tmp_path / "bad.game", path, replace=True)
    with full_disk(), pytest.raises(StoreError, match="full"):
        copy_game(tmp_path / "good.game", path, replace=True)
    assert files_in(tmp_path) == before


def test_a_copy_is_taken_every_five_minutes_if_anything_changed(table, backups):
    backups.tend(0)
    backups.tend(EVERY_S)
    assert [name[:23] for name in names(backups)] == ["00001_2003-06-25_12-00_"]
    backups.tend(0)
    table.do("master", "wait")
    backups.tend(EVERY_S - 1)
    assert len(names(backups)) == 1
    backups.tend(EVERY_S)
    assert rows_in(backups.folder / names(backups)[1]) == rows_in(table.game.store.path)


@pytest.mark.slow
def test_old_copies_thin_out_and_another_games_stay(table, backups):
    backups.tend(0)
    ending = names(backups)[0][5:]
    for number in range(2, 2000):
        (backups.folder / f"{number:05}{ending}").touch()
    (backups.folder / "00000_2003-06-24_00-00_abcdef.game").touch()
    table.do("master", "wait")
    backups.tend(EVERY_S)
    another_games, *copies = names(backups)
    numbers = [int(name[:5]) for name in copies]
    assert another_games.endswith("abcdef.game")
    assert numbers[-12:] == list(range(1989, 2001))
    assert numbers[:3] == [1008, 1152, 1296]
    assert len(numbers) <= sum(KEPT.values())


def test_one_copy_is_taken_at_the_freeze_though_nobody_acts(table, backups):
    backups.tend(0)
    table.at(FREEZE)
    backups.tend(1)
    [frozen] = backups.folder.glob("freeze_2003-06-28_00-00_*.game")
    table.at(FINAL).do("Owl", "report_home", home="House 8")
    backups.tend(EVERY_S)
    assert rows_in(frozen) == 21
    assert Table(frozen, lines=[]).at(FINAL).summary.place == table.summary.place


@pytest.mark.parametrize("mistake", ["nobody acts", "taken back", "the server is off"])
def test_the_copy_at_the_freeze_is_of_the_real_one(table, backups, mistake):
    table.at(FINAL)
    backups.tend(0)
    early = table.summary.place
    if mistake == "taken back":
        table.do("Owl", "write_to_masters", text="Hello").at(MIDWEEK).do("master", "take_back")
    table.at(MIDWEEK).do("Owl", "report_home", home="House 8")
    if mistake == "the server is off":
        backups = Backups(table.game, backups.folder)
    else:
        backups.tend(1)
        assert not list(backups.folder.glob("freeze_*"))
    table.at(FREEZE)
    backups.tend(2)
    [real], [undone] = (backups.folder.glob(f"{it}_*") for it in ("freeze", "undone"))
    assert Table(real, lines=[]).at(FINAL).summary.place == table.summary.place != early
    assert Table(undone, lines=[]).at(FINAL).summary.place == early


def test_a_restart_leaves_the_copy_of_the_real_freeze_alone(table, backups):
    table.at(FREEZE)
    backups.tend(0)
    table.at(FINAL).do("Owl", "report_home", home="House 8")
    Backups(table.game, backups.folder).tend(0)
    [frozen] = backups.folder.glob("[!0-9]*")
    assert rows_in(frozen) == 21


def test_a_failure_is_shown_until_a_copy_succeeds(table, backups):
    with full_disk():
        backups.tend(0)
    assert "full" in str(backups.failure)
    assert names(backups) == []
    backups.tend(RETRY_S)
    assert backups.failure is None
    assert len(names(backups)) == 1


def test_a_file_damaged_while_running_pushes_out_no_good_copy(table, backups, path):
    backups.tend(0)
    table.do("master", "wait")
    path.write_bytes(path.read_bytes().replace(b'"closers"', b'"openers"'))
    backups.tend(EVERY_S)
    assert "damaged" in str(backups.failure)
    assert len(names(backups)) == 1


def test_the_last_copy_is_taken_on_stopping(table, backups):
    with backups:
        table.do("master", "wait")
    assert rows_in(backups.folder / names(backups)[-1]) == rows_in(table.game.store.path)


@pytest.mark.parametrize("mount_point", ["goes", "stays"])
def test_a_stick_that_is_pulled_is_missed_and_never_stood_in_for(
    table, tmp_path, monkeypatch, mount_point
):
    (stick := tmp_path / "stick").mkdir()
    mounted = {stick}
    monkeypatch.setattr("os.path.ismount", mounted.__contains__)
    backups = Backups(table.game, stick)
    backups.tend(0)
    stick.rename(tmp_path / "pocket")
    mounted.clear()
    if mount_point == "stays":
        stick.mkdir()
    table.do("master", "wait")
    backups.tend(EVERY_S)
    assert "put the stick back" in str(backups.failure)
    assert (stick.exists(), list(stick.glob("*"))) == (mount_point == "stays", [])
    shutil.copytree(tmp_path / "pocket", stick, dirs_exist_ok=True)
    mounted.add(stick)
    backups.tend(EVERY_S + RETRY_S)
    assert (backups.failure, len(names(backups))) == (None, 2)


def test_a_folder_on_a_stick_is_as_open_as_the_stick_and_the_games_own_is_private(
    backups, tmp_path
):
    backups.tend(0)
    assert stat.S_IMODE(backups.folder.stat().st_mode) == 0o700
    (usual := tmp_path / "usual").mkdir()
    backups.move_to(tmp_path / "stick")
    assert backups.folder.stat().st_mode == usual.stat().st_mode


def killed_at(step, work):
    """Whether a process died before its `step`th opening, naming, locking or deleting of a file."""
    if (child := os.fork()) == 0:
        steps = count()

        def die(event, _arguments):
            if event.startswith(("open", "os.", "fcntl.", "sqlite3.")) and next(steps) == step:
                os._exit(9)

        try:
            sys.addaudithook(die)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, 9)
    return code == 9


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills forked processes")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_restore_killed_at_any_step_leaves_the_old_game_or_the_new(table, path, tmp_path):
    copy_game(path, backup := tmp_path / "backup.game")
    table.game.store._fold_in_log = lambda: None
    table.do("master", "announce", text="Only in the log")
    new, old, seen = rows_in(backup), rows_in(path), set()
    for step in count():
        (folder := tmp_path / str(step)).mkdir()
        for name in (path.name, f"{path.name}-wal"):
            shutil.copy(tmp_path / name, folder)
        game = folder / path.name
        died = killed_at(step, lambda game=game: restore(backup, game, replace=True))
        seen.add((died, rows_in(game)))
        if rows_in(game) == new:
            assert rows_in(folder / f"{path.name}.replaced-1") == old
        if not died:
            break
    assert seen == {(True, old), (True, new), (False, new)}
