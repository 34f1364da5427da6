import pytest
from msgspec.structs import replace

from engine.views.master.journal import JournalReader
from tests.support.table import END, MIDWEEK, Table, grid


def penalised(cards, team="openers"):
    return Table().do("master", "penalise", team=team, cards=cards, reason="Noise", id="noise")


@pytest.mark.parametrize(
    ("name", "cards"), [("Raven", 39), (" ЕЖИК ", 39), ("Moth", 41), ("Fox", 41), ("Bee", 41)]
)
def test_5_5_an_opponent_sheds_a_card_and_anybody_else_adds_one(name, cards):
    assert Table().do("Fox", "accuse", name=name).decks == (cards, 40)


def test_5_5_a_team_scores_or_pays_for_each_name_once():
    table = Table()
    for accuser in ("Fox", "Moth", "Fox"):
        table.do(accuser, "accuse", name="Raven").do(accuser, "accuse", name="Wren")
        table.do(accuser, "accuse", name="Bee")
    assert table.do("Hare", "accuse", name="Bee").decks == (39, 41)


def test_5_5_a_double_and_his_seat_mate_score_once():
    table = Table().do("master", "add_double", pair="B", name="Pike", role="caster")
    assert table.do("Fox", "accuse", name="Pike").do("Fox", "accuse", name="Raven").decks[0] == 39
    assert table.do("Fox", "accuse", name="Ёжик").decks[0] == 38


def test_5_5_an_accuser_learns_nothing_from_accusing():
    views = [
        replace(Table().do("Fox", "accuse", name=name).view("Fox"), accused=[])
        for name in ("Raven", "Moth", "Bee", "Nobody at all")
    ]
    assert views == [Table().view("Fox")] * 4


def test_5_5_a_name_that_matches_nobody_waits_for_a_master():
    table = Table().do("Fox", "accuse", name="Ravn", id="a")
    assert (table.decks, table.waiting) == ((40, 40), [("unmatched", "Fox")])
    assert table.refusal("master", "approve", action="a") == "already_done"
    table.do("master", "match_accusation", action="a", name="Raven")
    assert (table.decks, table.waiting) == ((39, 40), [])


def test_5_5_an_accusation_of_one_whose_joining_is_voided_matches_nobody():
    table = Table().do("master", "add_double", pair="B", name="Ghost", role="caster", id="g")
    table.do("Fox", "accuse", name="Ghost").void("g")
    assert (table.decks, table.waiting) == ((40, 40), [("unmatched", "Fox")])


def test_5_5_each_event_is_one_card_unless_a_master_says_otherwise():
    table = Table().do("master", "reward", team="openers", reason="A fine move")
    table.do("master", "penalise", team="closers", reason="Noise", cards=3)
    assert table.decks == (39, 43)


def test_5_5_a_deck_never_falls_below_one_and_the_ledger_adds_up():
    table = Table().do("master", "reward", team="openers", cards=45, reason="A miracle")
    table.do("Fox", "accuse", name="Raven").do("Fox", "accuse", name="Bee")
    ledger = JournalReader(table.game.look()).ledger("openers", 10)
    assert [(line.change, line.cards) for line in ledger] == [(-39, 1), (0, 1), (1, 2)]


def test_5_5_no_accusations_after_the_end():
    assert Table().at(END).refusal("Fox", "accuse", name="Raven") == "too_late"


@pytest.mark.parametrize(("cards", "out"), [(12, []), (13, ["openers"])])
def test_5_6_a_deck_overflows_above_52(cards, out):
    assert penalised(cards).summary.out == out


def test_5_6_a_team_stays_out_unless_the_penalty_is_voided():
    table = penalised(13).do("master", "reward", team="openers", cards=10, reason="Sorry")
    assert (table.view("Fox").team_out, table.view("Hare").team_out) == (True, False)
    assert table.refusal("Fox", "claim_place", where=grid(1, 1)) == "team_out"
    assert table.refusal("master", "accuse", as_="Fox", name="Hare") == "team_out"
    table.do("Fox", "write_to_masters", text="It was not us")
    assert (table.void("noise").summary.out, table.decks) == ([], (30, 40))


@pytest.mark.parametrize(("answer", "out"), [("approve", ["openers"]), ("dismiss", [])])
def test_5_6_an_accusation_that_would_overflow_waits_for_a_master(answer, out):
    table = penalised(12).do("Fox", "accuse", name="Bee", id="a")
    assert (table.decks[0], table.waiting) == (52, [("overflow", "Fox")])
    assert table.do("master", answer, action="a").summary.out == out
    assert table.waiting == []


def test_5_6_a_matched_accusation_that_would_overflow_waits_again():
    table = penalised(12).do("Fox", "accuse", name="Bea", id="a")
    table.do("master", "match_accusation", action="a", name="Bee")
    assert (table.summary.out, table.waiting) == ([], [("overflow", "Fox")])


def test_5_6_masters_are_warned_of_a_deck_near_overflow():
    assert "near_overflow" not in penalised(9).alerts
    assert penalised(12).alerts["near_overflow"] == "Openers: 1 more card will overflow the deck."


def test_0_3_breaking_a_rule_can_cost_a_life():
    table = Table().at(MIDWEEK).do("master", "sentence", name="Fox", reason="Told all")
    assert (table.summary.dead, table.summary.players) == (["Fox"], 11)
    assert table.view("Fox").dead
    assert table.refusal("Fox", "accuse", name="Raven") == "dead"
    assert table.refusal("master", "sentence", name="Fox", reason="Again") == "dead"


def test_0_3_breaking_a_rule_can_cost_a_team_the_game():
    table = Table().do("master", "put_out", team="closers", reason="Told all", clause="0.2")
    assert (table.summary.out, table.decks) == (["closers"], (40, 40))
    assert table.refusal("master", "put_out", team="closers", reason="Again") == "team_out"


def test_4_5_unfair_mastering_is_a_penalty_under_its_clause():
    table = Table().do("master", "penalise", team="openers", reason="Took sides", clause="4.5")
    assert table.sentence == "Penalty (Openers, +1): Took sides (clause 4.5)"


def test_4_7_wrecking_the_final_game_can_put_a_team_out():
    table = Table().do("master", "put_out", team="closers", reason="Hid the props", clause="4.7")
    assert table.sentence == "A team is put out (Closers): Hid the props (clause 4.7)"
    assert "team_out" in table.alerts


def test_5_6_a_team_is_put_out_only_once():
    table = Table().do("master", "put_out", team="closers", reason="Noise")
    assert table.refusal("master", "put_out", team="closers", reason="Noise") == "team_out"


def test_5_6_masters_are_not_warned_of_putting_out_a_team_that_is_out():
    table = penalised(12).do("Owl", "accuse", name="Bee")
    assert [item.puts_out for item in table.view("master").waiting] == [True]
    table.do("master", "put_out", team="openers", reason="Noise")
    assert [item.puts_out for item in table.view("master").waiting] == [False]


def test_5_6_an_overflow_waits_for_no_master_once_the_team_is_out():
    table = penalised(12).do("Owl", "accuse", name="Ravn", id="slip")
    table.do("master", "put_out", team="openers", reason="Noise")
    table.do("master", "match_accusation", action="slip", name="Bee")
    assert (table.decks, table.waiting) == ((53, 40), [])
