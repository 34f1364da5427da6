"""`locate`, `load` and `export`."""

import json

import geopandas
import pytest

from engine.game import Game
from geo.plane import Point, distance_m
from tests.support.paths import EXAMPLES, SAMPLES
from tests.support.table import EVE, SET_UP, Table
from tests.support.terminal import greatgame
from web.maps.exports import FORMATS

EXPECTED = json.loads((SAMPLES / "homes.expected.json").read_text())


def game_file(folder, lines=SET_UP):
    Table(folder / "week.game", lines=lines).game.close()
    return folder / "week.game"


def state_of(path):
    with Game.read(path) as game:
        return game.look().state


@pytest.mark.parametrize("formula", EXPECTED)
def test_locate_gives_the_expected_place(formula):
    plan = SAMPLES / "camp.geojson"
    result = greatgame(
        "locate", SAMPLES / "homes.csv", "--camp", plan, "--formula", formula, "--json"
    )
    answer = json.loads(result.stdout)
    assert distance_m(Point(**answer["place"]), Point(**EXPECTED[formula])) < 0.25
    assert answer["players"] == 12
    assert answer["homes"][0] == {"name": "Owl", "lat": 55.900943, "lon": 48.8976979}


def test_locate_keeps_warnings_out_of_its_answer():
    result = greatgame("locate", SAMPLES / "awkward/bowtie.geojson", "--json")
    assert json.loads(result.stdout)["players"] == 1
    assert "repaired" in result.stderr


def test_locate_refuses_a_bad_row_and_writes_no_map(tmp_path):
    result = greatgame("locate", SAMPLES / "awkward/blank-cell.csv", "--map", tmp_path / "map.html")
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "Row 3 (B): The latitude is missing." in result.stderr


def test_locate_says_which_file_is_at_fault():
    result = greatgame(
        "locate", SAMPLES / "homes.csv", "--camp", SAMPLES / "awkward/address-only.kml"
    )
    assert "address-only.kml: Shape 2 (Б)" in result.stderr


def test_a_map_is_never_written_over_its_homes(tmp_path):
    homes = tmp_path / "homes.csv"
    homes.write_text("name,lat,lon\nA,55.7,37.6")
    assert greatgame("locate", homes, "--map", homes).exit_code == 2
    assert homes.read_text().startswith("name")


@pytest.mark.slow
def test_load_a_plan_with_its_boundary_named(tmp_path):
    path = game_file(tmp_path, SET_UP[:1])
    load = "load", path, EXAMPLES / "plan.kml", "--now", EVE, "--forbidden", "still lake"
    assert greatgame(*load, "--boundary", "Nowhere").exit_code == 2
    assert (
        "20 buildings" in greatgame(*load, "--boundary", "Camp Lonesome Pine", "--dry-run").stdout
    )
    assert state_of(path).camp.features == ()
    assert greatgame(*load, "--boundary", "Camp Lonesome Pine").exit_code == 0
    assert state_of(path).camp.has_boundary
    assert "already" in greatgame(*load, "--boundary", "Camp Lonesome Pine").stdout


def test_load_applies_nothing_of_a_file_with_one_bad_row(tmp_path):
    path, table = game_file(tmp_path), tmp_path / "weaknesses.csv"
    table.write_text("name,weakness\nOwl,salt\nOwll,iron")
    result = greatgame("load", path, table, "--now", EVE)
    assert (result.exit_code, "Row 3 (Owll)" in result.stderr) == (2, True)
    assert not any(player.weakness for player in state_of(path).players.values())


@pytest.mark.slow
@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("lines", [SET_UP, SET_UP[:1]], ids=["set up", "empty"])
@pytest.mark.filterwarnings("ignore:More than one layer")
def test_export_only_reads(tmp_path, suffix, lines):
    path, out = game_file(tmp_path, lines), tmp_path / f"out{suffix.upper()}"
    before = path.read_bytes()
    assert greatgame("export", path, out).exit_code == 0
    assert path.read_bytes() == before
    if suffix == ".html":
        assert ("Ёжик" in out.read_text(encoding="utf-8")) == (lines is SET_UP)
    elif lines is SET_UP:
        assert list(geopandas.read_file(out)["kind"]).count("home") == 12


def test_export_names_the_formats_that_it_knows(tmp_path):
    result = greatgame("export", game_file(tmp_path), tmp_path / "out.shp")
    assert (result.exit_code, ".gpkg" in result.stderr) == (2, True)
