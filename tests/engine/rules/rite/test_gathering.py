"""The call of the Rite, and its roll call."""

import pytest

from tests.support.rite import claimed, record
from tests.support.table import FINAL, MIDWEEK, Table, moscow


def admitted(table):
    return table.summary.rite.admitted


def tick(table, *names, **fields):
    for name in names:
        table.do("master", "mark_present", name=name, **fields)
    return table


def test_5_1_every_player_is_told_the_latest_call():
    table = Table().at(FINAL)
    assert table.view("Owl").deadlines.called is None
    table.do("master", "call_rite", time="2003-06-29T21:00")
    table.do("master", "call_rite", time="2003-06-29T18:30Z")
    for name in ("Owl", "Ёжик", "spectator"):
        assert table.view(name).deadlines.called == moscow("2003-06-29T22:30")
    assert table.sentence == "The Rite is called for 29.06.2003 22:30."


@pytest.mark.parametrize(
    ("time", "code"),
    [
        ("2003-06-29T17:59", "too_early"),
        ("2003-06-29T20:59", "too_late"),
        ("2003-06-30T00:00", "too_late"),
        ("at dusk", "malformed"),
    ],
)
def test_a_call_must_be_ahead_and_within_the_rites_hours(time, code):
    assert claimed().refusal("master", "call_rite", time=time) == code


def test_rescheduling_drops_a_call_that_no_longer_fits():
    table = Table().do("master", "call_rite", time="2003-06-29T21:00")
    assert table.do("master", "reschedule", days=8).view("Owl").deadlines.called is None


def test_5_1_with_a_roll_call_a_right_claim_admits_only_those_who_came():
    table = tick(claimed("Fox", "Ёжик", roll_call=True), "Owl", "Ёжик", "Badger")
    table.do("master", "open_rite")
    assert admitted(table) == ["Owl", "Ёжик"]
    assert table.sentence == "The Rite is opened. Admitted by their claims: Owl, Ёжик."


def test_5_1_one_who_found_the_spot_with_no_claim_can_be_admitted():
    table = tick(claimed("Fox", roll_call=True), "Fox", "Hare").do("master", "open_rite")
    assert admitted(table.do("master", "admit", name="Hare")) == ["Fox", "Hare"]


def test_a_latecomer_is_ticked_until_the_first_round():
    table = claimed("Fox", "Ёжик", roll_call=True).do("master", "open_rite")
    assert table.summary.rite.status == "cancelled"
    assert admitted(tick(table, "Raven", "Fox", "Fox", "Hare")) == ["Fox", "Raven"]
    assert record(table, "openers").refusal("master", "mark_present", name="Owl") == "too_late"


def test_a_tick_can_be_taken_back():
    table = tick(claimed("Fox", roll_call=True), "Owl", "Fox").do("master", "admit", name="Hare")
    tick(table, "Owl", present=False).do("master", "open_rite")
    assert admitted(table) == ["Fox", "Hare"]
    assert admitted(tick(table, "Hare", present=False)) == ["Fox"]
    assert table.sentence == "Not at the Place: Hare."


def test_without_a_roll_call_a_tick_admits_nobody_but_the_absent_can_be_shut_out():
    table = tick(claimed("Fox"), "Hare").do("master", "open_rite")
    assert admitted(table) == ["Owl", "Fox"]
    assert admitted(tick(table, "Owl", present=False)) == ["Fox"]


def test_only_the_living_are_ticked_and_only_in_the_final_game():
    assert Table().at(MIDWEEK).refusal("master", "mark_present", name="Owl") == "too_early"
    table = claimed("Fox").do("master", "sentence", name="Owl", reason="Told all")
    assert table.refusal("master", "mark_present", name="Owl") == "dead"


def test_5_1_one_whom_a_master_admits_is_ticked_as_present():
    table = claimed(roll_call=True).do("master", "admit", name="Hare")
    assert table.state.rite.present == (table.viewer("Hare").id,)
