"""`load` takes as flags what the preview's grid offers as choices."""

import pytest

from engine.game import Game
from engine.views.public import camp_list
from tests.support.dormitories import load
from tests.support.paths import SAMPLES
from tests.support.spreadsheets import spreadsheet
from tests.support.table import EVE, SET_UP, Table
from tests.support.terminal import greatgame

SHEETS = {
    "Дети": [["Зовут", "Где"], ["аня", 1], ["боря"], ["вера", "Дача"], ["завхоз"], ["повар"]],
    "Гости": [["ФИО"], ["Ким Ян"]],
}


@pytest.fixture
def run(tmp_path):
    table = Table(tmp_path / "a.game", lines=SET_UP[:1])
    load(table, SAMPLES / "lists/plan.geojson")
    table.game.close()
    (tmp_path / "a.xls").write_bytes(spreadsheet("xls", SHEETS).data)
    command = "load", tmp_path / "a.game", tmp_path / "a.xls", "--now", EVE
    return lambda flags="": greatgame(*command, *flags.split())


@pytest.mark.slow
def test_flags_mend_a_table_and_are_kept_in_the_games_file(run, tmp_path):
    flags = "--sheet Гости=skip --sheet дети=read --row 1=header --row 5-6=skip --fill-down "
    flags += "--column зовут=name --column Дети!B=home"
    assert "add --house TEXT=BUILDING" in run(flags).stderr
    loaded = run(f"{flags} --house Дача=Сосна")
    assert loaded.exit_code == 0, loaded.stderr
    with Game.read(tmp_path / "a.game") as game:
        houses = {it.name: it.house.label for it in camp_list(game.look())}
    assert houses == {"аня": "Корпус 1", "боря": "Корпус 1", "вера": "Сосна"}
    again = run("--grid")
    assert again.stdout == "The game has all of this already.\n"
    assert "B Где: home. You chose so.\n" in again.stderr
    assert "Ким Ян" in run("--forget --dry-run").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--column Z=name", "no column “Z”"),
        ("--column A=surnme", "must be one of: skip, name, surname"),
        ("--column A", "needs an equals sign"),
        ("--row 99=skip", "no row “99”"),
        ("--sheet Дети=read --row 2=skip", "Name one: SHEET!2"),
        ("--sheet Лист=skip", "no sheet “Лист”"),
        ("--house Дача=Ель", "no building named “Ель”"),
    ],
)
def test_a_flag_that_fits_nothing_is_refused(run, flags, cause):
    result = run(flags)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_flags_answer_the_questions_about_a_corrected_list(tmp_path):
    game, file = tmp_path / "a.game", tmp_path / "a.csv"
    table = Table(game)
    heron = table.viewer("Heron").id
    table.game.close()
    file.write_text("Name,House\nHerod,House 1\n", encoding="utf-8")
    command = "load", game, file, "--as", "people", "--now", EVE
    assert "may be: Heron. If so, add --same" in greatgame(*command, "--dry-run").stderr
    assert "ROW=NAME" in greatgame(*command, "--same", "Herod").stderr
    command += "--same", "Herod=Heron"
    assert "add --move-homes: Herod" in greatgame(*command, "--dry-run").stderr
    assert greatgame(*command, "--move-homes").exit_code == 0
    with Game.read(game) as loaded:
        state = loaded.look().state
    assert (state.names[heron], state.home_of(heron).building) == ("Herod", "House 1")
