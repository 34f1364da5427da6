"""A game stored by any earlier version opens whole, and what was public still works."""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from engine.actions.sentences import describe
from engine.game import Game
from engine.viewers import MASTER
from engine.views.summary import summary
from tests.support import compatibility as kept
from web.app import create_app

HOW = "`python -m tests.support.compatibility` adds what is new"


@pytest.fixture(params=kept.stored_games(), ids=lambda path: path.name)
def stored(request, tmp_path):
    """A copy of a stored game, and what was noted when it was stored."""
    noted = json.loads(request.param.with_suffix(".json").read_text())
    return shutil.copy(request.param, tmp_path / "camp.game"), noted


def within(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def plain(value):
    return json.loads(msgspec.json.encode(value))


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


def test_a_stored_game_stands_as_it_did_and_carries_on_with_its_links(stored):
    path, noted = stored
    with Game.open(path) as game:
        moment, client = game.look(), create_app(game).test_client()
        assert within(noted["summary"], plain(summary(moment.state))) == noted["summary"]
        assert all(describe(row, moment.state) for row in moment.journal.rows)
        for token in noted["tokens"].values():
            assert client.get(f"/k/{token}", follow_redirects=True).status_code == 200
        game.submit(MASTER, {"do": "announce", "text": "Years later"})


def test_every_verb_and_drawer_is_in_a_stored_game_of_this_format():
    assert kept.not_yet_stored() == set(), HOW


def test_all_that_was_promised_is_still_there():
    assert len(kept.promised()) > 500
    assert sorted(kept.promised() - kept.promises()) == []
