import json
from functools import partial

import pytest

from tests.support.forecasts import made_up, made_up_week
from tests.support.race import knows_all
from tests.support.table import Table
from tests.support.terminal import greatgame
from tests.support.week import day


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A game file that is open for writing, as it is under a server."""
    monkeypatch.setattr("web.cli.forecast.forecast", made_up)
    with Table(tmp_path / "camp.game").game:
        yield tmp_path / "camp.game"


def test_the_json_has_the_promised_fields_and_the_file_is_untouched(served):
    before = served.read_bytes()
    found = json.loads(greatgame("forecast", served, "--json").stdout)
    assert list(found) == ["now", "recommended"]
    assert (found["now"]["formula"], found["now"]["charges"]) == ("spiral", 0)
    assert found["recommended"] == {
        "formula": "remainder",
        "divisor": 6,
        "tolerance_m": 15,
        "charges": 3,
        "rows": [
            {"right": 0.5, "admitted": 0.12, "both_teams": 0.1, "cancelled": 0.46},
            {"right": 0.8, "admitted": 0.4, "both_teams": 0.61, "cancelled": 0.05},
            {"right": 0.9, "admitted": 0.7, "both_teams": 0.95, "cancelled": 0.01},
        ],
    }
    assert served.read_bytes() == before


def test_it_says_when_no_setting_meets_the_goal(served, monkeypatch):
    monkeypatch.setattr("web.cli.forecast.forecast", partial(made_up, both_teams=0.8967))
    lines = greatgame("forecast", served, "--players", 20).stdout.splitlines()
    assert lines[0] == "Players: 20 of 24. Tolerance: 15 m. Games for each row: 300."
    assert lines[-7] == "Recommended: Remainder, divisor 6; 3 charges"
    assert lines[-3].split() == ["90%", "70%", "89.7%", "1%"]
    assert lines[-1].startswith("No setting that was tried meets the goal")
    assert greatgame("forecast", served, "--json").stderr == f"{lines[-1]}\n"


def test_bad_input_exits_with_2(served):
    few = greatgame("forecast", served, "--players", 3)
    assert (few.exit_code, "from 12 to 24" in few.stderr) == (2, True)
    assert greatgame("forecast", served.with_name("none.game")).exit_code == 2
    assert not served.with_name("none.game").exists()


@pytest.mark.slow
def test_a_daily_week_has_its_formula_and_after_the_freeze_the_counts(tmp_path, monkeypatch):
    monkeypatch.setattr("web.cli.forecast.forecast_week", made_up_week)
    path = tmp_path / "camp.game"
    table = Table(path, daily_questions=3).do("master", "deal_story")
    with knows_all(table, "Fox", "Lynx").game:
        before = json.loads(greatgame("forecast", path, "--json").stdout)
        after = json.loads(greatgame("forecast", path, "--now", day(6), "--json").stdout)
        told = greatgame("forecast", path, "--now", day(6)).stdout
    assert (before["recommended"]["formula"], before["recommended"]["divisor"]) == ("remainder", 4)
    assert "counts_needed" not in before
    assert after["counts_needed"] == 0
    assert "Further counts that are needed: 0." in told
