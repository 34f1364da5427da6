"""`greatgame` with no command, as a process."""

import os
import signal
import subprocess
import sys
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from engine.game import Game
from tests.support.paths import ROOT
from tests.support.table import Table
from web.start import program

pytestmark = pytest.mark.slow

fetch = build_opener(ProxyHandler({})).open


def test_a_second_start_finds_the_first_and_closing_its_window_loses_nothing(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("GREATGAME_HOME", str(tmp_path))
    (path := tmp_path / "Pines.game").write_bytes(Table().game.backup())
    (tmp_path / ".start").mkdir()
    (tmp_path / ".start" / "link").write_text("left by one that was killed")
    command = [sys.executable, "-m", "web", "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as first:
        try:
            link = first.stdout.readline().split()[-1]
            browsed = []
            monkeypatch.setattr("webbrowser.open", browsed.append)
            program.run(browse=True)
            assert link in capsys.readouterr().out
            assert browsed != [link]
            with fetch(*browsed) as reply:
                assert reply.url == link
            form = urlencode({"game": path, "port": 0}).encode()
            with fetch(f"{link}open-game", form) as reply:
                assert b"Go to the game" in reply.read()
        finally:
            first.send_signal(getattr(signal, "SIGHUP", signal.SIGTERM))
    with Game.open(path) as game:
        assert game.look().state.players
    # Windows cannot be told to close a console from here, and has killed it.
    if os.name != "nt":
        assert first.returncode == 0
        assert list(tmp_path.glob("*.backups/00001_*.game"))
        assert [it.name for it in (tmp_path / ".start").iterdir()] == ["games.json"]
