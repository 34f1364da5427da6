"""Playing cards. A card is its own name, rank then suit: "QH", "10S"."""

from collections.abc import Iterable
from random import Random

from geo.base.language import _

Card = str

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
"""In the order of a sorted hand, where the colours alternate."""

PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
INDEX = {card: index for index, card in enumerate(PACK)}


def rank(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return INDEX[card] % len(RANKS) + 1


def suit(card: Card) -> str:
    return card[-1]


def is_red(card: Card) -> bool:
    return suit(card) in "HD"


def rank_sign(card: Card) -> str:
    """What its corner says. A Russian pack has letters of its own."""
    return dict(zip("AJQK", _("A J Q K").split(), strict=True)).get(card[:-1], card[:-1])


def face(card: Card) -> str:
    """The card as people write it: Q♥."""
    return rank_sign(card) + SUITS[suit(card)]


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def read_card(text: str) -> Card | None:
    """The card that somebody typed, in either letter case, with a letter or a sign for its suit."""
    typed = "".join(text.upper().split())
    return next((card for card in PACK if typed in (card, face(card))), None)


def by_suit(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=INDEX.__getitem__))


def draw(count: int, rng: Random, source: Iterable[Card] = PACK) -> tuple[Card, ...]:
    """That many different cards, sorted, so that their order says nothing of the draw."""
    return by_suit(rng.sample(by_suit(source), count))
