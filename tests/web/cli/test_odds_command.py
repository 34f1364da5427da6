import json
import sys

import pytest

from geo.plane import Point, distance_m
from tests.support.ground import at
from tests.support.paths import SAMPLES
from tests.support.terminal import greatgame
from web.cli import odds


@pytest.fixture
def hunches(tmp_path):
    """The mean is at 0 or 100 m east as Far plays or not. Near hardly moves it."""
    people = zip(
        ["Owl", "Near", "Far"], at((0, 0), (2, 0), (600, 0)), ["", "0.5", "25%"], strict=True
    )
    rows = [f"{name},{home.lat},{home.lon},{chance}" for name, home, chance in people]
    path = tmp_path / "hunches.csv"
    path.write_text("\n".join(["name,lat,lon,chance", *rows]), encoding="utf-8")
    return path


def test_the_answer_as_json(hunches):
    result = greatgame("odds", hunches, "--formula", "mean", "--json")
    answer = json.loads(result.stdout)
    best = answer["best"]
    assert (answer["lists"], answer["exact"], answer["ask_next"]) == (4, True, "Far")
    assert (best["chance"], answer["watch"][0]["expected"]) == pytest.approx((0.75, 0.875))
    assert distance_m(Point(best["lat"], best["lon"]), *at((0.5, 0))) < 0.01
    assert result.stderr == ""


def test_the_answer_in_words_and_on_a_map(hunches, tmp_path):
    result = greatgame(
        "odds", hunches, "--formula", "mean", "--tolerance", 200, "--map", tmp_path / "odds.html"
    )
    assert "within 200 m is 100%" in result.stdout
    assert '"heat"' in (tmp_path / "odds.html").read_text(encoding="utf-8")


def test_a_file_without_chances_gives_its_place():
    answer = json.loads(
        greatgame(
            "odds", SAMPLES / "homes.csv", "--camp", SAMPLES / "camp.geojson", "--json"
        ).stdout
    )
    assert (answer["lists"], answer["ask_next"], answer["best"]["chance"]) == (1, None, 1)
    assert answer["best"]["lat"] == pytest.approx(55.8992854, abs=2e-7)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--formula", "remainder"], "boundary"), (["--tolerance", "nan"], "tolerance")],
)
def test_bad_input_exits_2_with_its_cause(hunches, options, cause):
    result = greatgame("odds", hunches, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(("patience_s", "shown"), [(0, True), (3600, False)])
def test_a_terminal_gets_a_bar_once_the_work_runs_long(monkeypatch, capsys, patience_s, shown):
    monkeypatch.setattr(odds, "_PATIENCE_S", patience_s)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with odds._progress_bar() as advance:
        advance(0.4)
    assert ("40%" in capsys.readouterr().err) == shown
