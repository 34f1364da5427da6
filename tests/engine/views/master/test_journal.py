"""What masters read: the journal, previews, the trail and the warnings."""

import pytest

from engine.viewers import MASTER
from engine.views.master.differences import differences
from engine.views.master.journal import JournalReader
from engine.views.master.trail import trail
from geo.plane import distance_m
from tests.support.table import FINAL, MIDWEEK, SET_UP, Table, grid

FERN = {"pair": "A", "ingredient": "Fern", "power": 3, "kind": "opening"}


def preview(table, **command):
    return differences(table.moment, table.game.preview(MASTER, command))


@pytest.mark.parametrize(
    ("do", "fields", "undoing_it"),
    [
        ("reward", {"team": "openers", "reason": "Neat"}, "Openers: the deck goes from 39 to 40."),
        ("put_out", {"team": "closers", "reason": "Noise"}, "Closers are back in the Game."),
        ("sentence", {"name": "Fox", "reason": "Noise"}, "Fox lives again."),
        ("report_home", {"as": "Fox", "home": "House 1"}, "Fox, home: House 6."),
        ("set_weakness", {"name": "Fox", "method": "salt"}, "Fox, weakness: —."),
        ("claim_place", {"as": "Owl", "where": grid(1, 1)}, "Pair A, claim: —."),
        ("add_double", {"pair": "A", "name": "Yak", "role": "caster"}, "Yak does not play"),
        ("grant_ingredient", FERN, "Pair A now holds: —."),
        ("reveal_numbers", {"pair": "A", "which": "east"}, "Pair A loses what it was told"),
        ("join_final_masters", {"name": "Fox"}, "Fox leaves the masters of the Final Game."),
        ("bring_grail", {"bearer": "Bee", "state": "whole"}, "The Grail has not been brought."),
        ("announce", {"text": "Hush"}, "A message is withdrawn"),
        ("change_settings", {"tolerance_m": 5}, "The settings change."),
        ("remove_person", {"name": "Bee"}, "The camp's list changes."),
        ("rename", {"name": "Bee", "to": "Wasp"}, "A name is corrected: Wasp → Bee."),
    ],
)
def test_a_void_is_previewed_and_the_preview_changes_nothing(do, fields, undoing_it):
    table = Table().at(FINAL).do("master", do, id="it", **fields)
    before = table.state
    assert undoing_it in " ".join(preview(table, do="void", action="it", ground="mistake"))
    assert table.state == before


def test_a_refreeze_is_previewed_with_how_far_the_place_moves():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 4", id="move").at(FINAL)
    assert preview(table, do="void", action="move", ground="mistake") == [
        "The frozen Place stays where it is, unless you freeze again.",
        "Fox, home: House 6.",
    ]
    metres = round(distance_m(table.summary.place, Table().summary.place))
    assert preview(table.void("move"), do="refreeze") == [
        f"The Place moves {metres} m, to 103 m east, 70 m north."
    ]


def test_the_journal_is_searched_newest_first_and_keeps_the_voided():
    table = Table().do("master", "add_double", pair="A", name="Тёма", role="caster")
    found = list(JournalReader(table.void(table.last).game.look()).search("тема DOUBLE"))
    assert [(entry.verb, entry.voided) for entry in found] == [
        ("void", False),
        ("add_double", True),
    ]
    assert found[0].about == "Тёма joins pair A as a double (caster)."


def test_the_trail_runs_from_the_start_to_the_freeze_with_each_cause():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 6")
    table.do("Fox", "report_home", home="House 4").do("Owl", "report_home", home="House 3")
    table.void(table.last).do("master", "sentence", name="Hare", reason="Noise")
    table.at(FINAL).do("Owl", "report_home", home="House 2")
    steps = trail(table.game.look())
    assert [step.cause for step in steps] == [
        "The Game starts.",
        "Fox reports a home: House 4.",
        "A death sentence. Hare: Noise",
    ]
    assert steps[-1].place == table.summary.place
    assert steps[-1].moved_m == distance_m(steps[1].place, steps[2].place)


def test_pairs_formed_at_one_moment_are_one_step_of_the_trail():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 4")
    before = trail(table.game.look())
    for pair, caster, calculator in ("X", "Bee", "Carp"), ("Y", "Pike", "Gnat"):
        table.do(
            "master", "form_pair", pair=pair, team="openers", caster=caster, calculator=calculator
        )
    steps = trail(table.game.look())
    assert (steps[:-1], steps[-1].place) == (before, table.summary.place)


def test_the_trail_says_whose_move_was_approved():
    table = Table(approve_moves=True).at(MIDWEEK).do("Fox", "report_home", home="House 4", id="m")
    table.do("master", "approve", action="m")
    assert trail(table.game.look())[-1].cause == "Fox reports a home: House 4."


def test_masters_are_warned_that_a_late_joiner_spoils_the_claims():
    table = Table().do("Fox", "claim_place", where=grid(1, 1)).at(MIDWEEK)
    assert "late_joiner" not in table.alerts
    table.do("master", "add_double", pair="A", name="Bee", role="caster")
    table.at(FINAL).do("master", "add_double", pair="B", name="Carp", role="caster")
    assert table.alerts["late_joiner"].endswith(": Bee.")


def test_masters_are_warned_when_the_place_is_indoors():
    table = Table(lines=SET_UP[:4], formula="mean")
    assert "indoors" not in table.alerts
    table.do("Fox", "report_home", home="House 1")
    assert table.alerts["indoors"] == "The Place is indoors: House 1."
