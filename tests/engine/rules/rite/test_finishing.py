from datetime import timedelta

import pytest

from engine.game import Game
from tests.support.rite import a_card, claimed, later, opened, play, record
from tests.support.table import END, moscow

TIE = {"openers": 2, "closers": 2}


def test_5_3_masters_may_end_the_rite_once_a_side_has_two_rounds():
    assert record(opened(), "closers", "openers").refusal("master", "end_rite") == "too_early"
    table = record(opened(), "closers", "closers").do("master", "start_round")
    rite = table.do("master", "end_rite").summary.rite
    assert (rite.status, rite.winner, rite.rounds) == ("decided", "closers", ["closers"] * 2)
    seen = table.view("Raven").rite
    assert (seen.table.round, seen.turn, bool(seen.wand)) == (None, None, True)
    assert table.refusal("master", "start_round") == "too_late"
    assert table.refusal("master", "record_round", left=TIE) == "too_late"
    assert table.refusal("master", "end_rite") == "too_late"
    table.do("Raven", "shift_place", east_m=1, north_m=1)


def test_4_1_an_extension_moves_the_end_and_no_other_deadline():
    table = opened()
    before = table.state.settings.schedule
    table.do("master", "extend_game", minutes=20).do("master", "extend_game", minutes=10)
    assert table.state.settings.schedule == before._replace(end=moscow("2003-06-30T00:30"))
    assert table.at("2003-06-30T00:29").state.phase == "final"
    assert later(table, 60).state.phase == "over"


@pytest.mark.slow
def test_4_1_a_rite_cut_off_at_midnight_is_finished_after_an_extension(tmp_path):
    table = record(opened(path=tmp_path / "game"), "openers").at("2003-06-29T23:59")
    table.do("master", "start_round").at("2003-06-30T00:10")
    assert table.summary.rite.status == "unfinished"
    seen = table.do("master", "extend_game", minutes=60).view("Owl")
    assert (seen.phase, seen.deadlines.end) == ("final", moscow("2003-06-30T01:00"))
    assert seen.rite.table.tries == ()
    assert seen.rite.table.turn_ends == table.moment.now + timedelta(seconds=90)
    record(play(table), "openers").at("2003-06-30T01:00").do("master", "wait")
    assert (table.state.phase, table.summary.rite.winner) == ("over", "openers")
    table.game.close()
    with Game.read(tmp_path / "game") as again:
        assert again.look().state == table.state


def test_minutes_that_would_all_be_past_count_from_now():
    table = opened().at("2003-06-30T09:00").do("master", "extend_game", minutes=45)
    assert table.state.settings.schedule.end == moscow("2003-06-30T09:45")


def test_a_game_is_not_extended_once_it_is_over_with_a_result_or_revealed():
    for table in (
        record(opened(), "openers", "openers").at(END),
        opened(claimants=(), roll_call=True).at(END),
        opened().at(END).do("master", "reveal_game"),
    ):
        assert table.refusal("master", "extend_game", minutes=30) == "too_late"


@pytest.mark.parametrize("first", ["openers", "closers"])
def test_5_2_the_lot_is_taken_as_it_fell_and_a_grail_outranks_it(first):
    table = claimed("Fox", "Ёжик").do("master", "open_rite", first=first)
    assert table.summary.rite.first == first
    assert table.do("master", "record_lot", first="openers").summary.rite.first == "openers"
    table.do("master", "bring_grail", bearer="Bee", state="broken")
    assert table.do("master", "record_round", left=TIE).summary.rite.rounds == ["closers"]
    assert table.refusal("master", "record_lot", first=first) == "too_late"


def test_two_masters_who_record_the_same_round_make_one():
    table = opened().do("master", "record_round", left=TIE, round=1)
    assert table.refusal("master", "record_round", left=TIE, round=1) == "too_late"
    assert table.refusal("master", "record_round", left=TIE, round=3) == "too_early"


def test_a_burn_for_a_round_that_has_been_dealt_does_not_land_in_the_next():
    table = record(opened(), "openers")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=1, kind="personal")
    assert table.refusal("Owl", "use_ingredient", ingredient="Fern", round=3) == "too_early"
    table.do("master", "start_round", round=2)
    assert table.refusal("Owl", "use_ingredient", ingredient="Fern", round=2) == "too_late"
    table.do("Owl", "use_ingredient", ingredient="Fern", round=3)


def test_every_command_of_a_round_is_refused_for_another():
    table = record(opened(), "openers")
    for number, code in ((1, "too_late"), (3, "too_early")):
        assert table.refusal("master", "start_round", round=number) == code
    table.do("master", "start_round")
    for number, code in ((1, "too_late"), (3, "too_early")):
        assert table.refusal("Owl", "play_card", card=a_card(table, True), round=number) == code
        assert table.refusal("master", "cause_incident", text="Fog", round=number) == code
        assert table.refusal("master", "pause_round", round=number) == code
        assert table.refusal("master", "resume_round", round=number) == code
