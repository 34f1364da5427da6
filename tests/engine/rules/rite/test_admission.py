import json

import pytest

from engine.importing import script
from engine.views.master.rite_console import rite_console
from geo.plane import Plane, Point, distance_m
from tests.support.rite import claimed, later, opened, play, record, won
from tests.support.table import END, FINAL, LAST_NIGHT, MIDWEEK, SAMPLES, SET_UP, Table


def north_of_place(table, metres):
    point = Plane(table.summary.place).point(0, metres)
    return {"lat": point.lat, "lon": point.lon}


@pytest.mark.parametrize("name", ["main-job", "week"])
def test_a_sample_game_comes_to_its_expected_rite_and_wand(name):
    table = Table(lines=())
    answers = script.play(table.game, (SAMPLES / f"{name}.jsonl").read_text("utf-8").splitlines())
    expected = json.loads((SAMPLES / f"{name}.expected.json").read_text("utf-8"))
    assert {str(a.line): a.code for a in answers if not a.ok} == expected["refused"]
    rite = expected["game"]["rite"]
    assert {key: getattr(table.summary.rite, key) for key in rite} == rite
    shifted = Point(**expected["game"]["shifted_place"])
    assert distance_m(table.summary.shifted_place, shifted) < 0.05


def test_5_1_masters_see_first_who_will_be_admitted_and_why():
    table = claimed()
    table.do("Fox", "claim_place", where=north_of_place(table, 15))
    table.do("Ёжик", "claim_place", where=north_of_place(table, 15.1))
    table.do("master", "sentence", name="Owl", reason="Told all")
    table.do("master", "admit", name="Raven")
    first, second, third, *_rest = rite_console(table.moment).admissions
    assert (first.miss_m, second.miss_m) == pytest.approx((15, 15.1))
    assert [
        (m.name, m.admitted, m.reason) for it in (first, second, third) for m in it.members
    ] == [
        ("Owl", False, "dead"),
        ("Fox", True, "claimed"),
        ("Raven", True, "invited"),
        ("Ёжик", False, "missed"),
        ("Badger", False, "no_claim"),
        ("Moth", False, "no_claim"),
    ]
    assert table.summary.rite.admitted == []
    assert table.do("master", "open_rite").summary.rite.admitted == ["Fox", "Raven"]


def test_5_1_one_whom_a_master_admitted_and_who_has_since_died_is_not_admitted():
    table = claimed("Fox").do("master", "admit", name="Moth").do("master", "admit", name="Raven")
    table.do("master", "sentence", name="Moth", reason="Told a counsellor")
    assert table.do("master", "open_rite").summary.rite.admitted == ["Owl", "Fox", "Raven"]


def test_4_1_the_rite_opens_once_in_the_last_hours():
    assert Table().at("2003-06-29T17:59:59").refusal("master", "open_rite") == "too_early"
    table = Table().at("2003-06-29T18:00").do("master", "open_rite")
    assert table.refusal("master", "open_rite") == "too_late"
    assert Table().at(END).refusal("master", "open_rite") == "too_late"


def test_5_1_with_nobody_there_it_is_cancelled_until_a_master_admits_somebody():
    table = claimed().do("master", "open_rite")
    assert (table.summary.rite.status, table.summary.rite.cards) == ("cancelled", None)
    assert table.refusal("master", "start_round") == "too_late"
    assert table.do("master", "admit", name="Moth").summary.rite.status == "running"


def test_5_1_a_rite_never_opened_is_cancelled_at_the_end():
    assert claimed("Fox").at(END).summary.rite.status == "cancelled"


def test_5_1_with_no_place_there_is_no_rite():
    table = Table(lines=SET_UP[:1])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    table.do("master", "admit", name="Owl").at(LAST_NIGHT).do("master", "open_rite")
    assert table.summary.rite.status == "cancelled"
    assert table.refusal("master", "admit", name="Fox") == "no_place"


def test_5_1_the_opening_may_be_voided_and_nobody_admitted_after_the_first_round():
    table = claimed().do("master", "open_rite", id="first")
    table.do("master", "void", action="first", ground="mistake")
    table.do("Fox", "claim_place", where=table.place()).do("master", "open_rite", id="second")
    record(table, "openers")
    assert table.refusal("master", "admit", name="Moth") == "too_late"
    assert table.refusal("master", "void", action="second", ground="mistake") == "has_dependents"


def test_5_1_voiding_an_admission_takes_it_back_after_the_opening_too():
    table = claimed("Fox").do("master", "admit", name="Moth", id="kind").do("master", "open_rite")
    table.do("master", "void", action="kind", ground="mistake")
    assert table.summary.rite.admitted == ["Owl", "Fox"]


def test_5_6_a_team_that_is_out_leaves_its_seat_to_the_representative_with_as_many_cards():
    table = claimed("Fox", "Ёжик")
    table.do("master", "penalise", team="closers", cards=13, reason="Everything")
    table.do("master", "reward", team="openers", cards=4, reason="A fine move")
    table.do("master", "open_rite")
    assert table.summary.rite.admitted == ["Owl", "Fox"]
    assert table.summary.rite.cards == {"openers": 36, "closers": 36}
    assert table.refusal("master", "admit", name="Raven") == "team_out"
    rite = record(table, "closers", "openers", "closers").summary.rite
    assert (rite.rounds, rite.winner) == (["masters", "openers", "masters"], "masters")


def test_5_6_a_team_put_out_before_the_first_round_leaves_its_seat_too():
    table = opened().do("master", "put_out", team="closers", reason="A brawl")
    assert table.do("master", "start_round").view("representative").rite.seat == "closers"
    assert table.view("Raven").rite.hand == ()


def test_5_6_the_representative_takes_over_a_seat_that_is_emptied_in_mid_rite():
    table = play(record(opened(), "closers").do("master", "start_round"))
    hand = table.view("Raven").rite.hand
    table.do("master", "sentence", name="Raven", reason="A brawl")
    assert table.view("representative").rite.seat is None
    table.do("master", "sentence", name="Ёжик", reason="A brawl")
    assert table.view("representative").rite.hand == hand
    table.do("master", "set_representative", bot=True)
    assert later(table, 2).view("Owl").rite.turn == "openers"
    rite = record(table, "closers", "openers").summary.rite
    assert (rite.rounds, rite.winner) == (["closers", "masters", "openers"], "masters")


def test_5_6_a_team_that_is_out_does_not_win_but_a_decided_rite_stays_decided():
    out = {"team": "openers", "reason": "A brawl"}
    table = record(opened(), "openers", "openers").do("master", "put_out", **out)
    assert table.at(END).summary.rite.winner == "masters"
    assert won().do("master", "put_out", **out).summary.rite.winner == "openers"


def test_5_1_a_rite_cancelled_because_all_the_admitted_fell_may_be_revealed():
    table = opened(["Fox"]).do("master", "put_out", team="openers", reason="A brawl")
    assert table.summary.rite.status == "cancelled"
    assert table.do("master", "reveal_game").state.revealed


def test_4_3_the_grail_gives_the_first_move_and_without_it_a_lot_does():
    table = opened()
    assert table.summary.rite.first == "openers"
    table.do("master", "bring_grail", bearer="Bee", state="broken")
    assert table.summary.rite.first == "closers"
    lots = {claimed("Fox", seed=n).do("master", "open_rite").summary.rite.first for n in range(6)}
    assert lots == {"openers", "closers"}


def test_5_2_the_decks_are_those_of_the_opening():
    table = opened().do("master", "penalise", team="openers", cards=3, reason="Noise")
    assert table.summary.rite.cards == {"openers": 40, "closers": 40}


def test_5_1_nothing_tells_a_player_before_the_opening_whether_he_will_be_admitted():
    table = Table().at(FINAL)
    before = table.view("Moth")
    table.do("master", "admit", name="Moth").do("master", "draw_rules")
    assert table.view("Moth") == before


def test_3_3_the_place_cannot_be_voided_from_under_an_open_rite():
    table = Table().at(FINAL)
    table.do("master", "report_home", home="House 3", as_="Hare", when=MIDWEEK)
    table.do("master", "refreeze", id="again").at(LAST_NIGHT).do("master", "open_rite")
    assert len({frozen.place for frozen in table.state.frozen}) == 2
    assert table.refusal("master", "void", action="again", ground="mistake") == "has_dependents"
