"""`replay` and `links`, and how every command fails."""

import json

import pytest

from tests.support.paths import SAMPLES
from tests.support.table import SET_UP
from tests.support.terminal import greatgame


def test_replay_answers_every_line_and_goes_on_after_a_refusal():
    result = greatgame("replay", SAMPLES / "main-job.jsonl", "--json")
    expected = json.loads((SAMPLES / "main-job.expected.json").read_bytes())
    lines, game = json.loads(result.stdout).values()
    assert result.exit_code == 0
    assert lines[0] == {"line": 1, "ok": True}
    assert {str(it["line"]): it["code"] for it in lines if not it["ok"]} == expected["refused"]
    assert game["shifted_place"] == pytest.approx(expected["game"]["shifted_place"], abs=1e-6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_may_be_saved_as_windows_saves_it(tmp_path, encoding):
    script = tmp_path / "script.jsonl"
    script.write_bytes("\r\n".join([*SET_UP, "", "not JSON"]).encode(encoding))
    lines, game = json.loads(greatgame("replay", script, "--json").stdout).values()
    assert [(it["line"], it["code"]) for it in lines if not it["ok"]] == [(23, "malformed")]
    assert game["players"] == 12


def test_links_only_reads(tmp_path):
    game = tmp_path / "camp.game"
    greatgame("replay", SAMPLES / "main-job.jsonl", "--into", game)
    before = game.read_bytes()
    links = json.loads(greatgame("links", game, "--json").stdout)
    assert len({links["master"], *links["players"].values()}) == 13
    assert links["players"]["Ёжик"] in greatgame("links", game).stdout
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "missing.jsonl"], "missing.jsonl"),
        (["replay", SAMPLES / "awkward/russian-excel.csv"], "Line 1: It is not UTF-8 text."),
        (["links", "missing.game"], "missing.game"),
        (["links", SAMPLES / "homes.csv"], "not a Great Game file"),
        (["serve", "new.game", "--now", "soon"], "“soon” is not a time"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_leaves_no_file(
    tmp_path, monkeypatch, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    result = greatgame(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_it_speaks_the_terminals_language():
    assert "Место" in greatgame("replay", SAMPLES / "main-job.jsonl", language="ru").stdout
