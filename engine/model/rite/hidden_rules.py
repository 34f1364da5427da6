"""Hidden rules: which cards may go on which. A rule is data, composed of one or two parts."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import combinations, permutations
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.model.rite.cards import INDEX, PACK, RANKS, Card, face, is_red, rank, suit
from geo.base.language import N_, _

FEWEST, MOST = 18, 34
"""About half the pack: how many cards a rule must accept, whichever is on top."""

# fmt: off
Part = Literal[
    "red", "black", "same_colour", "other_colour",
    "spades", "hearts", "clubs", "diamonds", "same_suit", "other_suit",
    "low", "high", "higher", "lower", "near", "far",
    "odd", "even", "same_parity", "other_parity",
]
# fmt: on
Join = Literal["and", "or", "top_red", "top_odd", "top_low"]
Grade = Literal["easy", "medium", "hard"]
Verdicts = NDArray[np.bool_]
"""A row for each top card and a column for each card tried, in the order of the pack."""


class Test(NamedTuple):
    words: str
    passes: Callable[[Card, Card], bool]
    """Takes the card tried, then the top card."""


def _odd(card: Card) -> bool:
    return rank(card) % 2 == 1


def _above(card: Card, top: Card) -> int:
    """How many ranks higher, round the corner: an ace is one above a king."""
    return (rank(card) - rank(top)) % len(RANKS)


PARTS: dict[Part, Test] = {
    "red": Test(N_("it is red"), lambda card, top: is_red(card)),
    "black": Test(N_("it is black"), lambda card, top: not is_red(card)),
    "same_colour": Test(
        N_("it has the top card’s colour"), lambda card, top: is_red(card) == is_red(top)
    ),
    "other_colour": Test(
        N_("its colour differs from the top card’s"), lambda card, top: is_red(card) != is_red(top)
    ),
    "spades": Test(N_("it is a spade"), lambda card, top: suit(card) == "S"),
    "hearts": Test(N_("it is a heart"), lambda card, top: suit(card) == "H"),
    "clubs": Test(N_("it is a club"), lambda card, top: suit(card) == "C"),
    "diamonds": Test(N_("it is a diamond"), lambda card, top: suit(card) == "D"),
    "same_suit": Test(N_("it has the top card’s suit"), lambda card, top: suit(card) == suit(top)),
    "other_suit": Test(
        N_("its suit differs from the top card’s"), lambda card, top: suit(card) != suit(top)
    ),
    "low": Test(N_("it is from ace to seven"), lambda card, top: rank(card) <= 7),
    "high": Test(N_("it is from eight to king"), lambda card, top: rank(card) > 7),
    "higher": Test(
        N_("it is one to six ranks above the top card, round the corner"),
        lambda card, top: 1 <= _above(card, top) <= 6,
    ),
    "lower": Test(
        N_("it is one to six ranks below the top card, round the corner"),
        lambda card, top: 1 <= _above(top, card) <= 6,
    ),
    "near": Test(
        N_("it is within three ranks of the top card, round the corner"),
        lambda card, top: not 4 <= _above(card, top) <= 9,
    ),
    "far": Test(
        N_("it is four or more ranks from the top card, round the corner"),
        lambda card, top: 4 <= _above(card, top) <= 9,
    ),
    "odd": Test(N_("its rank is odd"), lambda card, top: _odd(card)),
    "even": Test(N_("its rank is even"), lambda card, top: not _odd(card)),
    "same_parity": Test(
        N_("its rank has the top card’s parity"), lambda card, top: _odd(card) == _odd(top)
    ),
    "other_parity": Test(
        N_("its rank differs in parity from the top card’s"),
        lambda card, top: _odd(card) != _odd(top),
    ),
}

SENTENCES: dict[Join, str] = {
    "and": N_("A card is accepted if {first}, and also {second}."),
    "or": N_("A card is accepted if {first}, or if {second}."),
    "top_red": N_("On a red card, a card is accepted if {first}; on a black one, if {second}."),
    "top_odd": N_("On an odd rank, a card is accepted if {first}; on an even one, if {second}."),
    "top_low": N_("On ace to seven, a card is accepted if {first}; on eight to king, if {second}."),
}

JOIN_TITLES: dict[Join, str] = {
    "and": N_("and also if"),
    "or": N_("or if"),
    "top_red": N_("on a red card; on a black one, if"),
    "top_odd": N_("on an odd rank; on an even one, if"),
    "top_low": N_("on ace to seven; on eight to king, if"),
}

GRADE_TITLES: dict[Grade, str] = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}

_SWITCHES: dict[Join, Part] = {"top_red": "red", "top_odd": "odd", "top_low": "low"}


class Rule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One part, or two joined: both, either, or the first or second according to the top card."""

    first: Part
    join: Join | None = None
    second: Part | None = None

    def accepts(self, card: Card, top: Card) -> bool:
        return bool(verdicts(self)[INDEX[top], INDEX[card]])

    @property
    def grade(self) -> Grade:
        """One part is easy. Two are hard if either must itself be compared with the top card."""
        if self.second is None:
            return "easy"
        compares = any(_heeds_top(_passes(part)) for part in (self.first, self.second))
        return "hard" if compares else "medium"

    def words(self) -> str:
        first = _(PARTS[self.first].words)
        if self.join is None or self.second is None:
            return _("A card is accepted if {first}.", first=first)
        return _(SENTENCES[self.join], first=first, second=_(PARTS[self.second].words))

    def flaw(self) -> str | None:
        """Why a round cannot be played by this rule, if it cannot."""
        if (self.join is None) != (self.second is None):
            return _("A rule of two parts needs both a second part and a way to join them.")
        counts = verdicts(self).sum(axis=1)
        worst = int(np.abs(counts - len(PACK) / 2).argmax())
        if not FEWEST <= counts[worst] <= MOST:
            return _(
                "On {top} this rule accepts {count} of the 52 cards. "
                "It must accept from {fewest} to {most}.",
                top=face(PACK[worst]),
                count=int(counts[worst]),
                fewest=FEWEST,
                most=MOST,
            )
        if not _heeds_top(verdicts(self)):
            return _("This rule accepts the same cards whatever is on top. It must depend on that.")
        return None

    def same_as(self, rule: "Rule") -> bool:
        """Whether the two give the same verdicts, however they are worded."""
        return np.array_equal(verdicts(self), verdicts(rule))


BUILT_IN: dict[str, Rule] = {
    "other_colour": Rule("other_colour"),
    "other_parity": Rule("other_parity"),
    "higher": Rule("higher"),
    "lower": Rule("lower"),
    "far": Rule("far"),
    "red_on_odd": Rule("red", "top_odd", "black"),
    "black_on_low": Rule("black", "top_low", "red"),
    "even_on_red": Rule("even", "top_red", "odd"),
    "high_on_red": Rule("high", "top_red", "low"),
    "odd_on_low": Rule("odd", "top_low", "even"),
    "higher_on_red": Rule("higher", "top_red", "lower"),
    "same_colour_on_odd": Rule("same_colour", "top_odd", "other_colour"),
    "near_on_even": Rule("far", "top_odd", "near"),
    "same_suit_or_higher": Rule("same_suit", "or", "higher"),
    "near_in_other_suit": Rule("other_suit", "and", "near"),
}


def draw_rules(rng: Random, unlike: Collection[Rule] = ()) -> tuple[Rule, ...]:
    """Three built-in rules, from easy to hard, none the same as any of up to four others."""
    rules = [rule for rule in BUILT_IN.values() if not any(map(rule.same_as, unlike))]
    return tuple(rng.choice([r for r in rules if r.grade == grade]) for grade in GRADE_TITLES)


def playable_rules() -> Iterator[Rule]:
    """Every rule that masters could compose, from those of one part."""
    rules = [Rule(part) for part in PARTS]
    for join in SENTENCES:
        pairs = permutations(PARTS, 2) if join in _SWITCHES else combinations(PARTS, 2)
        rules += [Rule(first, join, second) for first, second in pairs]
    return (rule for rule in rules if rule.flaw() is None)


@cache
def verdicts(rule: Rule) -> Verdicts:
    first = _passes(rule.first)
    if rule.join is None or rule.second is None:
        return first
    second = _passes(rule.second)
    if rule.join in _SWITCHES:
        # Transposed, a test of the card tried is the same test of the top card.
        return np.where(_passes(_SWITCHES[rule.join]).T, first, second)
    return first & second if rule.join == "and" else first | second


@cache
def _passes(part: Part) -> Verdicts:
    return np.array([[PARTS[part].passes(card, top) for card in PACK] for top in PACK])


def _heeds_top(table: Verdicts) -> bool:
    return bool((table != table[0]).any())
