"""Cards and tries, laid out for templates."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from engine.model.rite.cards import SUITS, Card, face, is_red, rank, rank_sign, suit
from engine.model.rite.round import Try
from geo.base.language import spoken

# Where the pips stand on a card 100 wide and 140 tall.
_LEFT, _MIDDLE, _RIGHT = 35, 50, 65
_SIDE_PIPS = {
    **dict.fromkeys((4, 5), (30, 110)),
    **dict.fromkeys((6, 7, 8), (30, 70, 110)),
    **dict.fromkeys((9, 10), (30, 57, 83, 110)),
}
_MIDDLE_PIPS = {
    **dict.fromkeys((5, 9), (70,)),
    2: (30, 110),
    3: (30, 70, 110),
    7: (50,),
    8: (50, 90),
    10: (43, 97),
}
_COURTIERS = {11: "♞", 12: "♛", 13: "♚"}
_AS_TEXT = "\N{VARIATION SELECTOR-15}"
"""Or phones would draw the suits as emoji."""


class Face(NamedTuple):
    name: str
    rank: str
    suit: str
    colour: str
    pips: list[tuple[int, int]]
    figure: str
    """What an ace or a court card has in place of pips."""


class PileStep(NamedTuple):
    """A card of the pile, and the tries that were refused while it was on top."""

    card: Card
    played: Try | None
    """None for the card that started the pile, and for the top one when the rule changed."""
    refused: list[Try]
    new_rule: bool = False


def face_of(card: Card) -> Face:
    return _face_in(spoken(), card)


@cache
def _face_in(_language: str, card: Card) -> Face:
    """Kept, since a page of the table draws some 200 cards at every try."""
    number, sign = rank(card), SUITS[suit(card)] + _AS_TEXT
    pips = [(x, y) for y in _SIDE_PIPS.get(number, ()) for x in (_LEFT, _RIGHT)]
    pips += [(_MIDDLE, y) for y in _MIDDLE_PIPS.get(number, ())]
    figure = "" if pips else _COURTIERS.get(number, sign)
    return Face(face(card), rank_sign(card), sign, "red" if is_red(card) else "black", pips, figure)


def in_suits(hand: Iterable[Card]) -> list[list[Card]]:
    return [list(cards) for _suit, cards in groupby(hand, key=suit)]


def steps(tries: Sequence[Try], top: Card, rule_since: int) -> list[PileStep]:
    """The pile from the bottom up. A change of rule starts a new step on the same card."""
    pile = [PileStep(tries[0].top if tries else top, None, [])]
    for number, attempt in enumerate(tries, start=1):
        if attempt.accepted and attempt.card:
            pile.extend(PileStep(card, attempt, []) for card in attempt.cards)
        else:
            pile[-1].refused.append(attempt)
        if number == rule_since:
            pile.append(PileStep(pile[-1].card, None, [], new_rule=True))
    return pile
