"""A game stored by any earlier version opens whole, and what was public still works."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from engine.actions.sentences import describe
from engine.clock import Clock
from engine.game import Game
from engine.viewers import MASTER
from tests.support import compatibility as kept
from tests.support.kept_games import shown
from tests.support.paths import ROOT
from web.app import create_app

HOW = "`python -m tests.support.compatibility` adds what is new"


@pytest.fixture(params=kept.stored_games(), ids=lambda path: path.name)
def stored(request, tmp_path):
    """A copy of a stored game, and what was noted when it was stored."""
    noted = json.loads(request.param.with_suffix(".json").read_text(encoding="utf-8"))
    return Path(shutil.copy(request.param, tmp_path / "camp.game")), noted


def within(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def rounded(value):
    """To a centimetre of a degree: machines differ in the last digits."""
    return json.loads(json.dumps(value), parse_float=lambda digits: round(float(digits), 7))


def assert_whole(path, noted):
    with Game.read(path) as game:
        assert rounded(within(noted, shown(game) | {"tokens": noted["tokens"]})) == rounded(noted)


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.slow
def test_nothing_in_a_stored_game_is_dropped_or_changed_by_reading(stored):
    path, _noted = stored
    moment, collections = Game.read(path).look(), kept.collections()
    with closing(sqlite3.connect(path)) as db:
        rows = [json.loads(text) for (text,) in db.execute("SELECT json FROM journal")]
        documents = db.execute("SELECT drawer, key, json FROM papers").fetchall()
    assert within(rows, plain(list(moment.journal.rows))) == rows
    for collection, key, text in documents:
        document = json.loads(text)
        assert (
            within(document, plain(moment.documents.get(collections[collection], key))) == document
        )


@pytest.mark.slow
def test_a_stored_game_stands_as_it_did_before_and_after_each_opening(stored):
    path, noted = stored
    assert_whole(path, noted)
    for _opening in range(2):
        Game.open(path).close()
        assert_whole(path, noted)


@pytest.mark.slow
def test_a_stored_game_carries_on_with_its_links(stored):
    path, noted = stored
    with Game.open(path, Clock(Game.read(path).last_action)) as game:
        moment, client = game.look(), create_app(game).test_client()
        assert all(describe(row, moment.state) for row in moment.journal.rows)
        for token in noted["tokens"].values():
            assert client.get(f"/k/{token}", follow_redirects=True).status_code == 200
        game.submit(MASTER, {"do": "announce", "text": "Years later"})


CHANGED_RULES = {
    "engine/model/constants.py": {
        "FULL_DECK = 40": "FULL_DECK = 45",
        "FULL_DECK + 12": "FULL_DECK + 13",
        "ROUNDS = 3": "ROUNDS = 1",
        "MAX_REFUSALS = 20": "MAX_REFUSALS = 2",
        "min_deck=1": "min_deck=5",
        "right_accusation=-1": "right_accusation=-2",
        "wrong_accusation=1": "wrong_accusation=0",
        "final_master=-1": "final_master=-3",
    },
    "engine/rules/decks.py": {"le=100": "le=2"},
    "geo/base/names.py": {'.replace("ё", "е")': """.translate(str.maketrans("ёсв’", "еcb'"))"""},
}
CHECK_ALL = """
import json
from engine.model.constants import MAX_DECK
from tests.test_compatibility import assert_whole, kept

assert MAX_DECK == 58
for path in kept.stored_games():
    assert_whole(path, json.loads(path.with_suffix(".json").read_text(encoding="utf-8")))
"""


@pytest.mark.slow
def test_stored_games_outlive_a_change_of_constants_limits_and_name_matching(tmp_path):
    for package in ("greatgame", "geo", "engine", "web", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for name, changes in CHANGED_RULES.items():
        source = (ROOT / name).read_text(encoding="utf-8")
        for old, new in changes.items():
            assert old in source
            source = source.replace(old, new)
        (tmp_path / name).write_text(source, encoding="utf-8")
    subprocess.run([sys.executable, "-c", CHECK_ALL], check=True, cwd=tmp_path)


def test_no_stored_type_has_a_limit_that_loading_would_check():
    limits = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")
    types = kept.stored_types()
    assert [at for at, it in types if any(getattr(it, name, None) for name in limits)] == []


def test_a_change_to_what_is_stored_comes_with_a_new_format():
    assert kept.schema() == kept.SCHEMA.read_text(encoding="utf-8"), HOW


def test_every_verb_and_collection_is_in_a_stored_game_of_this_format():
    assert kept.not_yet_stored() == set(), HOW


@pytest.mark.slow
def test_all_that_was_promised_is_still_there():
    assert len(kept.released()) > 1_200
    assert kept.broken() == []
