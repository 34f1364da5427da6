from collections import Counter
from random import Random
from typing import get_args

import msgspec
import numpy as np
import pytest

from engine.model.rite.cards import PACK, by_suit, read_card
from engine.model.rite.hidden_rules import (
    BUILT_IN,
    PARTS,
    SENTENCES,
    Join,
    Part,
    Rule,
    draw_rules,
    playable_rules,
    verdicts,
)


@pytest.mark.parametrize(
    ("typed", "card"),
    [("QH", "QH"), (" 10 s", "10S"), ("a♦", "AD"), ("1S", None), ("", None), ("QHH", None)],
)
def test_a_card_is_read_however_it_is_typed(typed, card):
    assert read_card(typed) == card


def test_a_hand_is_sorted_by_suit_then_rank():
    assert by_suit(["2D", "KS", "10S", "AH", "2S"]) == ("2S", "10S", "KS", "AH", "2D")


@pytest.mark.parametrize(
    ("name", "top", "accepted", "refused"),
    [
        ("other_colour", "5H", "5S KC", "5D AH"),
        ("other_parity", "KH", "2S QH", "AS JH KD"),
        ("higher", "JS", "QS AH 4D", "JH 5D 10C"),
        ("lower", "2S", "AS KH 9D", "2H 8D 3C"),
        ("far", "AS", "5S 10H", "4S JH AD"),
        ("red_on_odd", "7C", "2H KD", "2S KC"),
        ("red_on_odd", "QH", "2S KC", "2H KD"),
        ("black_on_low", "7C", "9S", "9H"),
        ("black_on_low", "8C", "9H", "9S"),
        ("high_on_red", "2D", "8S KH", "7S AH"),
        ("higher_on_red", "5C", "4H", "6H"),
        ("same_colour_on_odd", "4C", "4H", "4S"),
        ("same_suit_or_higher", "5C", "2C 6H", "2H 5S"),
        ("near_in_other_suit", "KC", "3H KS 10D", "QC 4H 9D"),
    ],
)
def test_5_2_verdicts(name, top, accepted, refused):
    tried = f"{accepted} {refused}".split()
    assert [card for card in tried if BUILT_IN[name].accepts(card, top)] == accepted.split()


def test_5_2_there_are_five_different_playable_rules_in_each_grade():
    rules = BUILT_IN.values()
    assert Counter(rule.grade for rule in rules) == {"easy": 5, "medium": 5, "hard": 5}
    assert len({verdicts(rule).tobytes() for rule in rules}) == len(rules)
    assert [rule.flaw() for rule in rules] == [None] * len(rules)


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_built_in_rule_shuts_a_card_out_for_good(name):
    steps = verdicts(BUILT_IN[name]).astype(float) + np.eye(len(PACK))
    assert np.linalg.matrix_power(steps, 6).all()


def test_drawn_rules_go_from_easy_to_hard():
    assert [rule.grade for rule in draw_rules(Random(1))] == ["easy", "medium", "hard"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (Rule("same_suit"), "accepts 13 of the 52"),
        (Rule("other_suit"), "accepts 39 of the 52"),
        (Rule("red", "and", "black"), "accepts 0 of the 52"),
        (Rule("higher", "top_red", "spades"), "On A♠ this rule accepts 13 of the 52"),
        (Rule("red"), "whatever is on top"),
        (Rule("higher", "or"), "needs both"),
        (Rule("higher", second="red"), "needs both"),
    ],
)
def test_a_flawed_rule_is_refused_with_its_cause(rule, cause):
    assert cause in rule.flaw()


def test_a_rule_is_told_in_words():
    assert BUILT_IN["red_on_odd"].words() == (
        "On an odd rank, a card is accepted if it is red; on an even one, if it is black."
    )


def test_every_rule_survives_json_and_has_words_of_its_own():
    rules = list(playable_rules())
    assert msgspec.json.decode(msgspec.json.encode(rules), type=list[Rule]) == rules
    assert len({rule.words() for rule in rules}) == len(rules)
    assert (tuple(PARTS), tuple(SENTENCES)) == (get_args(Part), get_args(Join))


def test_two_wordings_of_one_rule_are_the_same():
    assert Rule("black", "top_red", "red").same_as(Rule("other_colour"))
    assert not Rule("red", "top_red", "black").same_as(Rule("other_colour"))
