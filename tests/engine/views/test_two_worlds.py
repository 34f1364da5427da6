"""A view, a map or a refusal depends only on what its viewer may know.

`WORLDS=20 pytest tests/engine/views/test_two_worlds.py` tries more pairs of worlds.
"""

import os
from random import Random

import pytest

from engine.journal.registry import COMMANDS
from engine.model.round import Deal, deal
from engine.refusals import Refusal
from engine.views.player import view as player
from engine.views.player.workbench import workbench
from engine.views.public import camp_list
from engine.views.view import view
from engine.views.viewer_map import viewer_map
from tests.support.chance import Chance
from tests.support.table import END, MIDWEEK
from tests.support.worlds import OBSERVERS, RITE_OPEN, SECRETS, TIMES, Worlds

SIGNED_IN = [kind for kind, name in OBSERVERS.items() if name]


def shown(moment, viewer):
    bench = workbench(moment, viewer.id) if viewer.kind == "player" else None
    return view(moment, viewer), viewer_map(moment, viewer), camp_list(moment), bench


def answer(table, name, command):
    viewer = table.viewer(name)
    try:
        return view(table.game.preview(viewer, command), viewer)
    except Refusal as refusal:
        return refusal.code, refusal.message


def compare(worlds):
    name = worlds.observer
    worlds.assert_same(lambda table: shown(table.game.look(), table.viewer(name)))
    # Commands aimed at one world's secrets are the ones that might tell it from the other.
    for chance in (Chance(table, worlds.seed) for table in worlds.tables):
        for command in map(chance.command, COMMANDS):
            worlds.assert_same(lambda table, command=command: answer(table, name, command))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORLDS", "1"))))
@pytest.mark.parametrize("kind", SIGNED_IN)
def test_0_2_two_worlds_look_alike_all_week(kind, seed):
    worlds = Worlds(kind, seed)
    for time in TIMES[kind == "newcomer" :]:
        compare(worlds.until(time))


def test_5_2_a_duellist_knows_neither_the_other_hand_nor_the_rule(monkeypatch):
    elsewhere = Random(0)

    def deal_closers_apart(cards, lots):
        shared = deal(cards, lots)
        closers = deal(cards, elsewhere).hands["closers"]
        return Deal(shared.hands | {"closers": closers}, shared.starter)

    monkeypatch.setattr("engine.rules.rite.duel.deal", deal_closers_apart)
    worlds = Worlds("duellist").until(RITE_OPEN)
    first, second = (table.state.rite.duel.round for table in worlds.tables)
    assert first.hands["closers"] != second.hands["closers"]
    assert first.rule != second.rule
    assert worlds.tables[0].view("Owl").rite.hand == first.hands["openers"]
    compare(worlds)


def test_the_worlds_do_differ_and_in_every_kind_of_secret():
    pairs = [Worlds(kind, seed).until(END).tables for seed, kind in enumerate(SIGNED_IN[:5])]
    for first, second in pairs:
        assert first.summary.true_numbers != second.summary.true_numbers
        assert first.summary.place != second.summary.place
    assert any(first.summary.players != second.summary.players for first, second in pairs)
    rows = [row for tables in pairs for it in tables for row in it.game.look().journal.rows]
    in_notebooks = {"note_person", "save_hypothesis"}
    assert SECRETS.keys() - {action.verb() for _meta, action in rows} == in_notebooks


def test_a_planted_leak_is_caught(monkeypatch):
    monkeypatch.setattr(player, "letters_to", lambda state, _who: list(state.announcements))
    with pytest.raises(AssertionError, match="A leak"):
        compare(Worlds("caster").until(MIDWEEK))
