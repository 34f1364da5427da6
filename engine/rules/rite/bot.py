"""A duellist that infers the hidden rule from the tries alone.

It holds every rule that masters could compose, strikes out those that a try has contradicted, and
plays the card that most of the rest accept. It is handed neither the rule nor the other hand.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.model.cards import INDEX, Card
from engine.model.hidden_rules import Grade, playable_rules, verdicts
from engine.model.round import Try

HUNCHES = 0.4
"""The share of turns on which it plays a card at random. Without them it would know most rules
within ten tries and never err again, which is not the equal terms of clause 5.6."""

# Simple rules are few, so each is likelier. Whole numbers give the same choice on any machine.
_WEIGHTS: dict[Grade, int] = {"easy": 100, "medium": 20, "hard": 1}


def choose(hand: Sequence[Card], top: Card, tries: Sequence[Try], rng: Random) -> Card:
    """Its try: the best card or, now and then, any that it has not just seen refused."""
    if rng.random() >= HUNCHES:
        return best_card(hand, top, tries, rng)
    refused = {t.card for t in tries if t.top == top and not t.accepted}
    return rng.choice([card for card in hand if card not in refused] or hand)


def best_card(hand: Sequence[Card], top: Card, tries: Sequence[Try], rng: Random) -> Card:
    """The card of the hand likeliest to be accepted, with a lot drawn among equals."""
    accepts, weights = _candidates()
    seen = [(INDEX[t.top], INDEX[t.card], t.accepted) for t in tries if t.card]
    tops, cards, accepted = np.array(seen, dtype=int).reshape(-1, 3).T
    standing = np.flatnonzero((accepts[tops, cards] == accepted.astype(bool)[:, None]).all(axis=0))
    support = (accepts[INDEX[top]][:, standing] @ weights[standing]).tolist()
    best = max(support[INDEX[card]] for card in hand)
    return rng.choice([card for card in hand if support[INDEX[card]] == best])


@cache
def _candidates() -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Verdicts by top card, card tried and rule; and each rule's weight. One wording of each."""
    distinct = {verdicts(rule).tobytes(): rule for rule in reversed(list(playable_rules()))}
    rules = distinct.values()
    return (
        np.stack([verdicts(rule) for rule in rules], axis=-1),
        np.array([_WEIGHTS[rule.grade] for rule in rules]),
    )
