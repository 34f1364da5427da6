"""A duellist that infers the hidden rule from the tries alone.

It holds every rule that masters could compose, strikes out those that a try has contradicted, and
plays the cards that most of the rest accept. It is handed neither the rule nor the other hand.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.model.rite.cards import INDEX, Card
from engine.model.rite.hidden_rules import Grade, playable_rules, verdicts
from engine.model.rite.round import Try

HUNCHES = 0.4
"""The share of turns on which it plays a card at random. Without them it would know most rules
within ten tries and never err again, which is not the equal terms of clause 5.6."""
HUNCHES_WITH_RUNS = 0.5
"""Runs make more of its head start in guessing the rule."""

# Simple rules are few, so each is likelier. Whole numbers give the same choice on any machine.
_WEIGHTS: dict[Grade, int] = {"easy": 100, "medium": 20, "hard": 1}


def choose(
    hand: Sequence[Card], top: Card, tries: Sequence[Try], rng: Random, longest: int = 1
) -> tuple[Card, ...]:
    """Its try: the best run or, now and then, any one card that it has not just seen refused."""
    if rng.random() >= (HUNCHES if longest == 1 else HUNCHES_WITH_RUNS):
        return best_run(hand, top, tries, rng, longest)
    refused = {t.card for t in tries if t.top == top and not (t.accepted or t.then)}
    return (rng.choice([card for card in hand if card not in refused] or hand),)


def best_run(
    hand: Sequence[Card], top: Card, tries: Sequence[Try], rng: Random, longest: int = 1
) -> tuple[Card, ...]:
    """The likeliest card, then the likeliest on that, for as long as it expects to shed more.

    A lot is drawn among equals.
    """
    accepts, weights = _candidates()
    standing, left = _standing(tries), list(hand)
    run: list[Card] = []
    shed = -1
    while left and len(run) < longest:
        support = (accepts[INDEX[top]][:, standing] @ weights[standing]).tolist()
        best = max(support[INDEX[card]] for card in left)
        if best * (len(run) + 1) <= shed:
            break
        card = rng.choice([card for card in left if support[INDEX[card]] == best])
        run.append(card)
        left.remove(card)
        standing = standing[accepts[INDEX[top], INDEX[card], standing]]
        top, shed = card, best * len(run)
    return tuple(run)


def _standing(tries: Sequence[Try]) -> NDArray[np.intp]:
    """The candidates that would have judged every try as it was judged."""
    accepts, weights = _candidates()
    judged = [attempt for attempt in tries if attempt.card]
    if not judged:
        return np.arange(len(weights))
    laid = [(INDEX[a], INDEX[b]) for it in judged for a, b in pairwise((it.top, *it.cards))]
    starts = np.cumsum([0, *(len(it.cards) for it in judged[:-1])])
    under, over = np.array(laid).T
    whole_runs = np.logical_and.reduceat(accepts[under, over], starts)
    seen = np.array([it.accepted for it in judged])
    return np.flatnonzero((whole_runs == seen[:, None]).all(axis=0))


@cache
def _candidates() -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Verdicts by top card, card tried and rule; and each rule's weight. One wording of each."""
    distinct = {verdicts(rule).tobytes(): rule for rule in reversed(list(playable_rules()))}
    rules = distinct.values()
    return (
        np.stack([verdicts(rule) for rule in rules], axis=-1),
        np.array([_WEIGHTS[rule.grade] for rule in rules]),
    )
