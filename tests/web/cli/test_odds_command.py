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


@pytest.fixture
def housed(tmp_path):
    """Three in doubt in Birch, however it is typed; one in Oak; and one who is sure."""
    homes = at((0, 0), (10, 0), (20, 0), (300, 0), (100, 100))
    people = ["Ann,Birch,0.5", "Bob,birch,0.2", "Cat,Birch,0.2", "Dan,Oak,0.5", "Eve,,1"]
    rows = [f"{person},{home.lat},{home.lon}" for person, home in zip(people, homes, strict=True)]
    path = tmp_path / "housed.csv"
    path.write_text("\n".join(["name,home,chance,lat,lon", *rows]), encoding="utf-8")
    return path


def test_counts_change_each_chance_and_need_no_plan(housed):
    answer = json.loads(greatgame("odds", housed, "--count", "BIRCH = 1", "--json").stdout)
    people = {"Ann": 2 / 3, "Bob": 1 / 6, "Cat": 1 / 6, "Dan": 0.5, "Eve": 1}
    assert (answer["lists"], answer["people"]) == (6, pytest.approx(people))
    assert {it["building"] for it in answer["questions"]} == {None, "Oak"}
    told = greatgame("odds", housed, "--count", "Birch=1", "--players", 3, "--json")
    assert json.loads(told.stdout)["people"] == pytest.approx(people | {"Dan": 1})


def test_with_a_count_the_next_question_is_named(housed):
    assert "Ask next how many live in" in greatgame("odds", housed, "--players", 3).stdout
    assert "Ask next for the head count" in greatgame("odds", housed, "--count", "Oak=1").stdout


def test_a_building_is_known_by_its_name_on_the_plan_or_in_the_file(tmp_path):
    path = tmp_path / "numbered.csv"
    path.write_text("name,house,chance\nAnn,1,0.5\nAnn,1,0.5\nBob,2,1", encoding="utf-8")
    for name in "1", "House 1":
        counts = "--count", f"{name}=2", "--count", "House 3=0"
        result = greatgame("odds", path, "--camp", SAMPLES / "camp.geojson", *counts, "--json")
        assert json.loads(result.stdout)["people"] == {"Ann": 1, "Ann (3)": 1, "Bob": 1}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--count", "Oak=2"], "“Oak” is 2, but those who may play make only 1"),
        (["--count", "Oak=1", "--count", "oak=0"], "both 1 and 0"),
        (["--count", "Birch=2", "--players", 2], "The head count is 2"),
        (["--count", "Oaks=1"], "no building named “Oaks”. Did you mean “Oak”?"),
        (["--count", "Oak"], "BUILDING=K"),
        (["--count", "Oak=-1"], "BUILDING=K"),
        (["--count", "=1"], "BUILDING=K"),
        (["--players", -1], "--players"),
    ],
)
def test_bad_counts_exit_2_with_their_cause(housed, options, cause):
    result = greatgame("odds", housed, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(("patience_s", "shown"), [(0, True), (3600, False)])
def test_a_terminal_gets_a_bar_once_the_work_runs_long(monkeypatch, capsys, patience_s, shown):
    monkeypatch.setattr(odds, "_PATIENCE_S", patience_s)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with odds._progress_bar() as advance:
        advance(0.4)
    assert ("40%" in capsys.readouterr().err) == shown
