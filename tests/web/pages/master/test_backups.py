"""Backups as masters meet them: the download, the notices and the two commands."""

import pytest

from engine.game import Game
from engine.storage.backups import Backups
from tests.support.disks import full_disk
from tests.support.site import Site
from tests.support.table import EVE, MIDWEEK, Table
from tests.support.terminal import greatgame
from web.app import create_app


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table(tmp_path / "camp.game").at(MIDWEEK)
    with table.game:
        yield Site(table)


def test_a_master_downloads_the_whole_game_and_nobody_else_does(site, tmp_path):
    reply = site.client("master").get("/master/backup")
    assert "backup_2003-06-25_12-00.game" in reply.headers["Content-Disposition"]
    (tmp_path / "copy.game").write_bytes(reply.data)
    assert Game.read(tmp_path / "copy.game").links.of == site.table.game.links.of
    for name in (None, "Owl", "representative", "spectator"):
        assert site.client(name).get("/master/backup").status_code == 404


@pytest.mark.slow
def test_masters_alone_are_told_that_backups_are_failing(site, tmp_path):
    backups = Backups(site.table.game, tmp_path / "stick" / "backups")
    site.app = create_app(site.table.game, backups)
    assert "Backups are failing" not in site.page("master", "/")
    backups.tend(0)
    assert "Backups are failing" in site.page("master", "/")
    assert "stick" in site.page("master", "/")
    assert "stick" not in site.page("Owl", "/")


@pytest.mark.slow
def test_masters_are_told_of_a_clock_that_was_set_back(site):
    site.table.do("master", "wait")
    assert "clock-behind" not in site.page("master", "/")
    site.table.at(EVE)
    assert "clock-behind" in site.page("master", "/")


def test_a_full_disk_is_no_false_done_and_only_masters_hear_the_path(site):
    letter = {"do": "write_to_masters", "text": "Hello"}
    with full_disk():
        player = site.client("Owl").post("/api/v1/commands", json=letter)
        master = site.client("master").post("/api/v1/commands", json=letter | {"as": "Owl"})
    assert {(it.status_code, it.json["code"]) for it in (player, master)} == {(503, "not_saved")}
    assert "camp.game is full" in master.json["message"]
    assert "camp.game" not in player.json["message"]
    assert site.table.view("Owl").letters == []


def test_backup_makes_a_dated_copy_that_restore_makes_a_game_of(site, tmp_path):
    copy = greatgame("backup", "camp.game").stdout.strip()
    assert copy.startswith("camp_2")
    assert greatgame("restore", copy, "again.game").exit_code == 0
    assert Game.read(tmp_path / "again.game").links.of == site.table.game.links.of


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_nothing_is_overwritten_unasked(site, tmp_path, command):
    (tmp_path / "other.game").write_text("Precious")
    refused = greatgame(command, "camp.game", "other.game")
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert (tmp_path / "other.game").read_text() == "Precious"
    assert (
        "other.game.replaced-1" in greatgame(command, "camp.game", "other.game", "--force").stderr
    )
    assert (tmp_path / "other.game.replaced-1").read_text() == "Precious"


@pytest.mark.slow
def test_a_file_that_is_no_game_is_not_restored(site, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a game, though it is long enough to have a header.")
    result = greatgame("restore", "notes.txt", "new.game")
    assert (result.exit_code, "not a Great Game file" in result.stderr) == (2, True)
    assert not (tmp_path / "new.game").exists()
