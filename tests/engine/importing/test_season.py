"""A new season: what it keeps, and what it must not."""

import json
import re

import pytest
from msgspec.structs import replace

from engine.game import Game
from engine.model.backdrop import BACKDROP, ONLY, PHOTO, TILES
from geo.plan import write_plan
from tests.support.dormitories import dormitories
from tests.support.every_verb import play_every_verb
from tests.support.table import Table, moscow
from tests.support.terminal import greatgame


def next_season(table, folder, starts="2040-06-23T10:00"):
    (folder / "old.game").write_bytes(before := table.game.backup())
    done = greatgame("new-season", folder / "old.game", folder / "new.game", "--starts", starts)
    assert (done.exit_code, done.stdout) == (0, f"{folder / 'new.game'}\n")
    assert (folder / "old.game").read_bytes() == before
    with Game.read(folder / "new.game") as new:
        return new


@pytest.fixture(scope="module")
def played():
    table = Table(lines=[])
    play_every_verb(table)
    return table


@pytest.mark.parametrize("starts", ["2040-06-23T10:00", "2004-06-23T10:00"])
def test_it_keeps_the_plan_photo_settings_and_story_of_a_finished_game(played, tmp_path, starts):
    old, new = played.moment, next_season(played, tmp_path, starts).look()
    settings = new.state.settings
    assert (new.state.phase, settings.schedule.start) == ("before", moscow(starts))
    assert settings == replace(old.state.settings, starts=settings.starts, extra_minutes=0)
    assert write_plan(new.state.camp) == write_plan(old.state.camp)
    for kept in ("story_pack", "released", "usual_charges", "standard_artifact"):
        assert getattr(new.state, kept) == getattr(old.state, kept)
    for kept in (PHOTO, BACKDROP, TILES):
        assert new.documents.get(kept, ONLY) == old.documents.get(kept, ONLY) is not None
    assert new.state.origin != old.state.origin


@pytest.mark.slow
def test_no_name_id_or_link_of_the_old_game_is_in_the_new_files_bytes(tmp_path):
    table = dormitories()
    table.do("master", "announce", text="Zebra crossing")
    new, state = next_season(table, tmp_path), table.state
    assert write_plan(new.look().state.camp) == write_plan(state.camp)
    assert state.camp.has_rooms
    secrets = {word for name in state.names.values() for word in re.findall(r"\w{4,}", name)}
    secrets |= {"Zebra", *state.names, *(pair.name for pair in state.pairs.values())}
    secrets |= {it for link in table.game.links.of.values() for it in (link.token, link.key)}

    def found_in(name):
        data = (tmp_path / name).read_bytes()
        spellings = ((it, form) for it in secrets for form in (it, json.dumps(it)[1:-1]))
        return {it for it, form in spellings if form.encode() in data}

    assert len(found_in("old.game")) > 200
    assert found_in("new.game") == set()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new.game", "old.game"]


@pytest.mark.parametrize(
    ("old", "new", "starts", "cause"),
    [
        ("old", "new", "June", "is not a time"),
        ("old", "old", "2040-06-23", "exists already"),
        ("blank", "new", "2040-06-23", "no dates yet"),
        ("none", "new", "2040-06-23", "no game file"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(tmp_path, old, new, starts, cause):
    (tmp_path / "old").write_bytes(Table().game.backup())
    (tmp_path / "blank").write_bytes(Game.open().backup())
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = greatgame("new-season", tmp_path / old, tmp_path / new, "--starts", starts)
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
