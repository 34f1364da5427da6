"""Voids, corrections and late records."""

import pytest

from engine.journal.journal import Journal
from engine.refusals import Refusal
from engine.viewers import MASTER, Viewer
from tests.support.table import EVE, FINAL, FREEZE, MIDWEEK, START, Table, grid

GHOSTS = {"pair": "G", "team": "closers", "caster": "Bee", "calculator": "Carp"}
NOISE = {"team": "openers", "reason": "Noise"}


def void_refusal(table, action):
    return table.refusal("master", "void", action=action, ground="mistake")


@pytest.mark.parametrize("ground", ["secret_rules", "too_late", "endangers", "mistake"])
def test_0_4_after_a_void_the_game_stands_as_if_nothing_had_happened(ground):
    table = Table().at(MIDWEEK)
    before = table.state
    table.do("Fox", "report_home", home="House 1", id="move")
    table.do("master", "void", action="move", ground=ground)
    assert table.state == before
    assert [row.action.verb() for row in table.game.look().journal.rows[-2:]] == [
        "report_home",
        "void",
    ]


def test_1_only_masters_void_and_only_on_a_named_ground():
    table = Table().do("Fox", "accuse", name="Bee", id="a")
    assert table.refusal("Fox", "void", action="a", ground="mistake") == "not_allowed"
    assert table.refusal("master", "void", action="a") == "malformed"
    assert table.refusal("master", "void", action="a", ground="whim") == "malformed"


def test_0_4_what_cannot_be_voided():
    table = Table().at(FINAL)
    rows = table.game.look().journal.rows
    assert void_refusal(table, rows[0].meta.id) == "not_allowed"
    assert void_refusal(table, table.last) == "not_allowed"
    assert void_refusal(table, "no such id") == "unknown_name"
    table.do("master", "penalise", id="p", **NOISE).void("p")
    assert void_refusal(table, "p") == "already_done"


def test_0_4_a_void_is_refused_while_a_later_action_needs_what_it_undoes():
    table = Table().do("master", "form_pair", id="pair", **GHOSTS)
    table.do("Bee", "accuse", name="Owl", id="accusation")
    with pytest.raises(Refusal, match="Bee names an opponent: Owl") as caught:
        table.void("pair")
    assert caught.value.code == "has_dependents"
    assert table.void("accusation").void("pair").summary.players == 12


def test_0_4_a_killing_depends_on_the_weakness_and_on_the_move_out():
    table = Table().do("master", "set_weakness", name="Heron", method="salt", id="weakness")
    table.at(FINAL).do("Heron", "report_home", home="House 1", id="move")
    table.do(
        "master", "record_kill", killer="Owl", victim="Heron", method="salt", where=grid(99, 198)
    )
    assert void_refusal(table, "weakness") == void_refusal(table, "move") == "has_dependents"


def test_0_4_a_reward_that_kept_a_team_in_is_needed_by_what_the_team_did_next():
    table = Table().do("master", "reward", id="r", **NOISE)
    table.do("master", "penalise", cards=13, **NOISE).do("Fox", "accuse", name="Hare")
    assert void_refusal(table, "r") == "has_dependents"


def test_0_4_later_actions_that_would_have_been_accepted_are_scored_afresh():
    table = Table().do("master", "form_pair", id="pair", **GHOSTS)
    table.do("Fox", "accuse", name="Hare", id="first").do("Moth", "accuse", name="Hare")
    assert table.void("first").decks == (39, 40)
    assert table.do("Fox", "accuse", name="Bee").decks == (38, 40)
    assert table.void("pair").decks == (40, 40)


def test_0_4_voiding_a_move_after_the_freeze_leaves_the_place_frozen():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 4", id="move").at(FINAL)
    frozen = table.summary.place
    assert table.void("move").summary.place == frozen
    assert table.view("Fox").home.label == "House 6"
    assert table.do("master", "refreeze").summary.place == Table().summary.place


def test_0_4_voiding_a_void_brings_the_action_back():
    table = Table().do("master", "sentence", name="Fox", reason="Told all")
    assert table.void(table.last).summary.dead == []
    assert table.void(table.last).summary.dead == ["Fox"]


def test_0_4_one_whose_joining_is_voided_can_send_nothing():
    table = Table().do("master", "add_double", pair="A", name="Ghost", role="caster")
    ghost = table.viewer("Ghost")
    table.void(table.last)
    with pytest.raises(Refusal) as caught:
        table.game.submit(ghost, {"do": "accuse", "name": "Hare"})
    assert caught.value.code == "not_allowed"


def test_a_correction_stands_where_the_old_row_stood():
    table = Table().do("master", "form_pair", id="pair", **GHOSTS)
    table.at(MIDWEEK).do("Bee", "accuse", name="Owl")
    table.do("master", "form_pair", corrects="pair", id="fix", **GHOSTS | {"team": "openers"})
    assert (table.view("Bee").team, table.view("Bee").initiated) == ("openers", True)
    assert table.decks == (41, 40)
    assert table.void("fix").decks == (40, 39)


def test_the_latest_correction_counts_and_all_fall_with_the_original():
    table = Table().do("master", "penalise", id="p", **NOISE)
    table.do("master", "penalise", corrects="p", cards=2, id="fix", **NOISE)
    assert table.do("master", "penalise", corrects="fix", cards=5, **NOISE).decks == (45, 40)
    assert table.void("p").decks == (40, 40)
    assert table.refusal("master", "penalise", corrects="p", **NOISE) == "malformed"


def test_a_correction_is_of_the_same_kind_and_respects_what_followed():
    table = Table().do("master", "form_pair", id="pair", **GHOSTS).do("Bee", "accuse", name="Owl")
    assert table.refusal("master", "penalise", corrects="pair", **NOISE) == "malformed"
    without_bee = GHOSTS | {"caster": "Crane"}
    assert table.refusal("master", "form_pair", corrects="pair", **without_bee) == "has_dependents"


def test_a_correction_may_move_a_row_past_later_ones():
    table = Table().at(START).do("Fox", "report_home", home="House 1", id="move")
    table.at(MIDWEEK).do("Fox", "report_home", home="House 2").at(FINAL)
    table.do("master", "report_home", corrects="move", home="House 1", when=FREEZE)
    timeline = table.game.look().journal.timeline
    assert [row.action.verb() for row in timeline[-3:]] == ["report_home", "freeze", "report_home"]
    assert table.view("Fox").home.label == "House 1"


def test_a_correction_cannot_move_a_row_past_one_that_needs_it():
    table = Table().at(START).do("master", "form_pair", id="pair", **GHOSTS)
    table.at(MIDWEEK).do("Bee", "accuse", name="Owl").at(FINAL)
    later = {"corrects": "pair", "when": FREEZE}
    assert table.refusal("master", "form_pair", **GHOSTS, **later) == "has_dependents"


def test_a_late_move_does_not_displace_a_newer_one():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 2")
    table.do("master", "report_home", as_="Fox", home="House 1", when=START)
    assert table.view("Fox").home.label == "House 2"


@pytest.mark.parametrize(
    ("when", "code"),
    [
        (FINAL, "malformed"),
        ("soon", "malformed"),
        (EVE, "not_allowed"),
        ("2003-01-01", "too_early"),
    ],
)
def test_when_is_a_past_time_at_which_the_player_played(when, code):
    table = Table().at(MIDWEEK).do("master", "form_pair", **GHOSTS)
    assert table.refusal("master", "report_home", as_="Bee", home="House 1", when=when) == code


def test_a_master_changes_the_past_from_before_he_was_added():
    table = Table().do("master", "penalise", id="p", **NOISE).at(MIDWEEK)
    second = Viewer("master", table.do("master", "add_master", name="Jack").last)
    table.game.submit(second, {"do": "penalise", "corrects": "p", "cards": 4, **NOISE})
    table.game.submit(second, {"do": "sentence", "name": "Fox", "reason": "Told", "when": START})
    table.game.submit(MASTER, {"do": "report_home", "as": "Owl", "home": "House 2", "when": EVE})
    assert (table.decks, table.summary.dead) == ((44, 40), ["Fox"])


@pytest.mark.parametrize("rows_before", [41, 42, 43, 44, 110])
def test_a_void_refolds_rightly_around_a_checkpoint(rows_before):
    table = Table()
    table.game.submit(MASTER, *[{"do": "wait"}] * rows_before)
    table.do("master", "penalise", id="p", **NOISE)
    table.game.submit(MASTER, *[{"do": "announce", "text": "Hush"}] * 70)
    journal = table.void("p").game.look().journal
    loaded = Journal.of(journal.rows)
    assert (journal.state, journal.checkpoints) == (loaded.state, loaded.checkpoints)
