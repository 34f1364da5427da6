"""A view, a map or a refusal depends only on what its viewer may know.

`WORLDS=20 pytest tests/engine/views/test_two_worlds.py` tries more pairs of worlds.
"""

import os
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.journal.registry import COMMANDS
from engine.model.evidence import latest_facts
from engine.model.matching import whole_roll
from engine.model.mentions import plays
from engine.model.rite.round import Deal, deal
from engine.refusals import Refusal
from engine.views.player import facts
from engine.views.player import view as player
from engine.views.player.workbench import workbench
from engine.views.public import camp_list
from engine.views.view import view
from engine.views.viewer_map import viewer_map
from tests.support.rituals import ALL_QUESTIONS, ask, equipped, ritual
from tests.support.table import END, FINAL, MIDWEEK, grid
from tests.support.worlds import OBSERVERS, RITE_OPEN, SECRETS, TIMES, Probe, Worlds

pytestmark = pytest.mark.slow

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
    for chance in (Probe(table, worlds.seed) for table in worlds.tables):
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


def with_same_answers(kind):
    """Worlds that differ in all but the answers to pair A's questions, which it has been told."""
    worlds = Worlds(kind).until(MIDWEEK)
    shared = worlds.shared
    shared("master", "grant_artifact", pair="A", artifact="Orb", answers=ALL_QUESTIONS, charges=9)
    shared("master", "form_pair", pair="Z", team="openers", caster="Guest", calculator="Host")
    worlds.level_counts("House 2")
    questions = [("head_count", None), ("building_count", "House 2")]
    for question, about in [*questions, ("plays", "Guest"), ("plays", "Porter")]:
        sent = {"artifact": "Orb", "account": "Gazed", "question": question, "about": about}
        shared("Owl", "perform_ritual", **sent, id=f"{question} {about}")
        shared("master", "approve", action=f"{question} {about}")
    return worlds


@pytest.mark.parametrize("kind", ["caster", "calculator"])
def test_2_1_a_pair_learns_its_answers_and_nothing_else(kind):
    worlds = with_same_answers(kind)
    first, second = worlds.tables
    assert first.summary.place != second.summary.place
    assert [it.answer for it in first.view("Fox").facts][2:] == [True, False]
    compare(worlds)
    compare(worlds.until(FINAL))


def test_an_answer_that_carries_the_place_is_caught(monkeypatch):
    worlds, honest = with_same_answers("calculator"), facts.fact_view

    def with_place(fact, state):
        return replace(honest(fact, state), about=str(fact.finding.place))

    monkeypatch.setattr(facts, "fact_view", with_place)
    with pytest.raises(AssertionError, match="A leak"):
        compare(worlds)


def with_rituals_in_one(questions):
    """Two tables. At the first alone, pair A has asked these questions, and found a cache."""
    tables = [equipped(charges=9).at(FINAL) for _world in range(2)]
    for table in tables:
        table.do("master", "equip_casters", charges=9)
    asking = tables[0]
    asking.do("master", "hide_cache", ingredient="Fern", power=1, kind="opening", where=grid(9, 9))
    (cache,) = asking.state.caches.values()
    for question in questions:
        about = {"building_count": "House 1", "plays": "Raven", "weakness": "Raven"}.get(question)
        asking.do("master", "dismiss", action=ritual(asking, question, about))
        ask(asking, question, about)
    ritual(asking, "plays", "Raven")
    asking.do("Owl", "find_cache", code=cache.code)
    return tables


def compare_tables(tables, name):
    first, second = (shown(table.moment, table.viewer(name)) for table in tables)
    assert first == second, "A leak"
    probe = Probe(tables[0])
    for verb in [*COMMANDS, *["perform_ritual", "switch_fact"] * 10]:
        command = probe.command(verb)
        for table in tables:
            table.game.lots = Random(verb)
        assert answer(tables[0], name, command) == answer(tables[1], name, command), "A leak"


def test_2_1_others_learn_nothing_of_a_pairs_rituals():
    tables = with_rituals_in_one(ALL_QUESTIONS)
    for name in ("Raven", "Ёжик", "Badger", "Moth", "representative", "spectator"):
        compare_tables(tables, name)


def test_2_3_a_calculator_learns_nothing_of_his_casters_own_answers():
    compare_tables(with_rituals_in_one(["numbers", "cache", "weakness"]), "Fox")


def test_a_casters_own_answer_in_the_calculators_view_is_caught(monkeypatch):
    monkeypatch.setattr(facts, "FOR_THE_NOTEBOOK", ALL_QUESTIONS)
    with pytest.raises(AssertionError, match="A leak"):
        compare_tables(with_rituals_in_one(["weakness"]), "Fox")


def test_another_pairs_fact_in_a_refusal_is_caught(monkeypatch):
    def anybodys(_pair, state):
        return latest_facts(state.pair_of(state.named("Owl")), state)

    monkeypatch.setattr("engine.rules.notebook.latest_facts", anybodys)
    with pytest.raises(AssertionError, match="A leak"):
        compare_tables(with_rituals_in_one(["head_count"]), "Moth")


def test_asking_tells_nothing_of_who_is_off_the_list(monkeypatch):
    tables = [equipped(), equipped()]
    tables[0].do("master", "add_double", pair="B", name="Zebra", role="caster")

    def replies(table):
        sent = {"do": "perform_ritual", "artifact": "Bell", "account": "Rang", "question": "plays"}
        tries = product(["Zebra", "zebra", "Zebre"], [None, []])
        return [answer(table, "Owl", sent | {"about": it, "new_people": new}) for it, new in tries]

    assert replies(tables[0]) == replies(tables[1])
    monkeypatch.setattr("engine.rules.rituals.public_roll", whole_roll)
    assert replies(tables[0]) != replies(tables[1])


def test_the_worlds_do_differ_and_in_every_kind_of_secret():
    pairs = [Worlds(kind, seed).until(END).tables for seed, kind in enumerate(SIGNED_IN[:5])]
    for first, second in pairs:
        assert first.summary.true_numbers != second.summary.true_numbers
        assert first.summary.place != second.summary.place
    assert any(first.summary.players != second.summary.players for first, second in pairs)
    rows = [row for tables in pairs for it in tables for row in it.game.look().journal.rows]
    in_notebooks = {"note_person", "save_hypothesis", "note_count", "switch_fact"}
    assert SECRETS.keys() - {action.verb() for _meta, action in rows} == in_notebooks


def test_a_cast_that_shows_who_plays_is_caught(monkeypatch):
    worlds = Worlds("chief").until(MIDWEEK)
    worlds.shared("Owl", "give_part", name="Porter", part="The Clerk")
    worlds.tables[0].do("master", "add_double", pair="S", name="Porter", role="caster")

    def porter(table):
        return next(it for it in table.view("Owl").final_master.cast if "Porter" in it.name)

    worlds.assert_same(porter)
    monkeypatch.setattr(
        "engine.views.staging.name_now", lambda state, who: who.name + "!" * plays(state, who)
    )
    with pytest.raises(AssertionError, match="A leak"):
        worlds.assert_same(porter)


def test_a_planted_leak_is_caught(monkeypatch):
    monkeypatch.setattr(player, "letters_to", lambda state, _who: list(state.announcements))
    with pytest.raises(AssertionError, match="A leak"):
        compare(Worlds("caster").until(MIDWEEK))
