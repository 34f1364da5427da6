from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model.constants import MAX_REFUSALS
from engine.model.rite.hidden_rules import Rule, playable_rules
from engine.model.rite.round import Deal, Round, Try, deal


def dealt(openers, closers, top="5H", first="openers"):
    hands = {"openers": tuple(openers.split()), "closers": tuple(closers.split())}
    return Round.dealt(Deal(hands, top), Rule("other_colour"), first)


def tried(duel, *cards):
    for card in cards:
        duel = duel.after(duel.judge(card))
    return duel


def test_5_2_an_accepted_card_tops_the_pile_and_a_refused_one_goes_back():
    duel = tried(dealt("2S 3H", "4C 9D"), "2S", "4C")
    assert (duel.top, duel.turn, duel.ending) == ("2S", "openers", None)
    assert duel.hands == {"openers": ("3H",), "closers": ("4C", "9D")}
    assert duel.tries == (Try("openers", "5H", "2S", True), Try("closers", "2S", "4C", False))


def test_5_2_the_first_to_shed_every_card_wins():
    duel = tried(dealt("2S 3H", "9D"), "2S", "9D")
    assert (duel.ending, duel.winner) == ("shed", "closers")


def test_5_2_when_no_card_fits_the_side_with_fewer_wins():
    duel = tried(dealt("2S 3S 4S", "9C"), "2S")
    assert (duel.ending, duel.winner) == ("no_card", "closers")


def test_5_2_one_side_without_a_fitting_card_is_no_deadlock():
    assert dealt("2H", "9C").ending is None


def test_5_2_twenty_refusals_running_are_a_deadlock_and_a_tie_goes_to_the_first_mover():
    duel = tried(dealt("2S 3H", "4C 9D", first="closers"), "9D", *[None] * (MAX_REFUSALS - 2))
    assert duel.winner is None
    duel = tried(duel, "3H")
    assert (duel.ending, duel.winner) == ("refusals", "closers")


def test_an_accepted_card_restarts_the_count_of_refusals():
    assert tried(dealt("2S 3H", "4C 9D"), None, None, "2S").refusals == 0


def test_5_7_a_side_loses_the_turn_it_is_on_or_else_its_next():
    duel = dealt("2S 3H 4S", "4C 9D")
    assert duel.losing_turn("openers").turn == "closers"
    duel = tried(duel.losing_turn("closers"), "2S")
    assert (duel.turn, duel.refusals) == ("openers", 0)
    assert tried(duel, "3H").turn == "closers"


def test_5_7_old_tries_are_no_evidence_of_a_new_rule():
    duel = tried(tried(dealt("2S 3H", "4C 9D"), "3H").under(Rule("higher")), "9D")
    assert duel.evidence == (Try("closers", "5H", "9D", True),)


def test_5_7_a_new_rule_starts_the_count_of_refusals_again():
    nearly = tried(dealt("2S 3H", "4C 9D"), *[None] * (MAX_REFUSALS - 1))
    assert tried(nearly, None).ending == "refusals"
    changed = tried(nearly.under(Rule("higher")), None)
    assert (changed.refusals, changed.ending) == (1, None)


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.sampled_from(list(playable_rules())), st.integers(1, 52), st.integers(1, 52), st.integers()
)
def test_every_round_ends_and_no_card_is_lost(rule, openers, closers, seed):
    rng = Random(seed)
    cards = deal({"openers": openers, "closers": closers}, rng)
    duel = Round.dealt(cards, rule, "openers")
    assert duel.left == {"openers": openers, "closers": closers}
    while not duel.ending:
        duel = tried(duel, rng.choice(duel.hands[duel.turn]))
        assert len(duel.tries) <= (openers + closers) * MAX_REFUSALS
    for seat, hand in duel.hands.items():
        shed = [t.card for t in duel.tries if t.seat == seat and t.accepted]
        assert sorted([*hand, *shed]) == sorted(set(cards.hands[seat]))
    assert duel.left[duel.winner] == min(duel.left.values())


def test_5_7_when_both_sides_lose_a_turn_both_are_passed_over():
    duel = dealt("2S 3H", "4C 9D").losing_turn("closers").losing_turn("openers")
    assert (duel.turn, duel.lost_turns) == ("openers", ())
