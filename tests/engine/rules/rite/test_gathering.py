"""The call of the Rite, and its roll call."""

import pytest

from engine.views.way import destination
from tests.support.marks import HALL, HOUR, gathering
from tests.support.rite import claimed, later, opened, record
from tests.support.table import FINAL, MIDWEEK, Table, grid, moscow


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
    assert table.sentence == "Not at the roll call: Hare."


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


CLOSING = "2003-06-29T20:30"
KILLING = {"victim": "Hare", "method": "salt", "where": grid(200, 20)}


def with_gathering(**settings):
    return gathering(Table(**settings).do("master", "set_weakness", name="Hare", method="salt"))


def test_claims_accusations_and_killings_close_half_an_hour_before_a_gathering():
    table = with_gathering().at("2003-06-29T20:29")
    assert table.view("Lynx").deadlines.closes == moscow(CLOSING)
    table.do("Owl", "report_kill", **KILLING)
    report = table.last
    table.at(CLOSING)
    assert "closed" in table.view("Lynx").news[0].text
    assert {
        table.refusal("Owl", "claim_place", where=table.place()),
        table.refusal("Owl", "accuse", name="Raven"),
        table.refusal("Owl", "report_kill", **KILLING),
        table.refusal("master", "record_kill", killer="Owl", **KILLING),
    } == {"too_late"}
    table.do("master", "approve", action=report)
    table.do("master", "claim_place", as_="Lynx", where=table.place(), when="2003-06-29T20:00")
    assert (table.summary.dead, bool(table.view("Lynx").claim)) == (["Hare"], True)


def test_a_later_call_reopens_nothing_but_voiding_the_call_does():
    table = Table().at(CLOSING).do("master", "call_rite", time=HOUR, building=HALL, id="call")
    table.do("master", "call_rite", time="2003-06-29T23:00", building=HALL)
    assert table.refusal("Owl", "accuse", name="Raven") == "too_late"
    assert "accuse" in table.void("call").view("Owl").allowed


def test_a_call_with_no_building_closes_nothing_and_leads_to_the_claim():
    table = with_gathering().do("master", "call_rite", time=HOUR).at(HOUR)
    assert "claim_place" in table.view("Owl").allowed
    assert destination(table.moment, table.viewer("Owl")).goal == "claim"
    assert table.refusal("master", "call_rite", time=HOUR, building="Atlantis") == "unknown_name"


def test_everybody_is_led_to_the_gathering_and_those_not_admitted_watch_the_duel():
    table = with_gathering(roll_call=True).do("master", "record_kill", killer="Owl", **KILLING)
    table.do("Lynx", "claim_place", where=grid(10, 10)).at(HOUR)
    for name in ("Owl", "Lynx", "Hare"):
        assert destination(table.moment, table.viewer(name)).title == HALL
        table.do("master", "mark_present", name=name)
    assert table.view("master").unticked == 9
    table.do("master", "open_rite").do("master", "start_round")
    assert table.summary.rite.admitted == ["Owl"]
    for name in ("Lynx", "Hare"):
        assert table.view(name).rite == table.view("spectator").rite
        assert destination(table.moment, table.viewer(name)) is None
    assert table.refusal("Lynx", "play_card", card="AS") == "not_allowed"


def test_the_bot_takes_the_turns_of_the_teams_that_it_is_given():
    table = opened().do("master", "seat_bot", teams=["openers"]).do("master", "start_round")
    assert [it.seat for it in later(table, 30).state.rite.duel.round.tries] == ["openers"]
    table.do("master", "seat_bot", teams=["closers"])
    assert [it.seat for it in later(table, 30).state.rite.duel.round.tries] == [
        "openers",
        "closers",
    ]
