"""On a full disk nothing can be saved, but all can still be read and taken away."""

import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from flask import request

from engine.storage.backups import copy_game
from engine.storage.disk import writing_whole
from tests.support.disks import files_in, full_disk
from tests.support.paths import ROOT
from tests.support.served import running
from tests.support.site import Site
from tests.support.table import MIDWEEK, Table
from web.cli import main
from web.maps.exports import FORMATS


@pytest.fixture
def path(tmp_path):
    Table(tmp_path / "camp.game").game.close()
    return tmp_path / "camp.game"


@pytest.mark.slow
def test_a_long_page_and_a_long_command_pass_through_the_server():
    site = Site(Table().at(MIDWEEK))
    site.app.add_url_rule("/long", "long", lambda: "x" * 5_000_000)
    with running(site.app) as server, full_disk():
        master = server.caller(site.table.token("master"))
        page = master.get("/long")
        done = master.ask("POST", "/api/v1/commands", b'{"do": "wait"}' + b" " * 2_000_000)
    assert (len(page.body), done.status) == (5_000_000, 200)


@pytest.mark.slow
@pytest.mark.parametrize("ending", FORMATS)
def test_every_export_is_sent(ending):
    client = Site(Table().at(MIDWEEK)).client("master")
    with full_disk():
        reply = client.get(f"/master/export/{ending[1:]}")
    assert (reply.status_code, reply.mimetype) == (200, FORMATS[ending].media_type)


def test_a_large_upload_is_read():
    site = Site(Table())
    site.app.add_url_rule("/size", "size", size_of_upload, methods=["POST"])
    body = b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n%b\r\n--b--\r\n'
    with full_disk():
        reply = site.client("master").post(
            "/size", data=body % (b"x" * 10**6), content_type="multipart/form-data; boundary=b"
        )
    assert reply.text == "1000000"


def size_of_upload():
    return str(len(request.files["f"].read()))


def test_an_export_that_does_not_fit_leaves_the_old_one(path):
    out = path.with_name("camp.xlsx")
    out.write_bytes(b"Yesterday's")
    with full_disk():
        result = CliRunner().invoke(main, ["export", str(path), str(out)])
    assert (result.exit_code, out.read_bytes()) == (2, b"Yesterday's")
    assert "is full" in result.stderr


KILLED_IN_MID_WRITE = """
import os, pathlib, sys
from engine.storage import disk

if sys.argv[2] == "named":
    disk._open_nameless = lambda folder: None
with disk.writing_whole(pathlib.Path(sys.argv[1]), b"Secrets"):
    os.kill(os.getpid(), 9)
"""


def kill_a_backup(target, kind):
    command = [sys.executable, "-c", KILLED_IN_MID_WRITE, target, kind]
    assert subprocess.run(command, cwd=ROOT, timeout=60).returncode == -signal.SIGKILL


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has nameless files")
def test_a_killed_backup_leaves_nothing(tmp_path):
    kill_a_backup(tmp_path / "monday.game", "nameless")
    assert not files_in(tmp_path)


@pytest.mark.slow
def test_where_it_must_leave_a_part_the_next_backup_clears_it(path, monkeypatch):
    monkeypatch.setattr("engine.storage.disk._open_nameless", lambda folder: None)
    kill_a_backup(path.with_name("monday.game"), "named")
    assert list(path.parent.glob(".monday.game.*.part"))
    path.with_name(".film.mp4.12345678.part").touch()
    with writing_whole(path.with_name("slow.game"), b"Still being written"):
        copy_game(path, path.with_name("tuesday.game"))
    left = [".film.mp4.12345678.part", "camp.game", "slow.game", "tuesday.game"]
    assert sorted(files_in(path.parent)) == left
