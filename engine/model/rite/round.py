"""One round of the duel, as an immutable value."""

from collections.abc import Mapping
from itertools import pairwise
from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.model.constants import MAX_REFUSALS
from engine.model.rite.cards import INDEX, PACK, Card, by_suit, draw
from engine.model.rite.hidden_rules import Rule, verdicts
from engine.model.teams import TEAMS, Team, other

Ending = Literal["shed", "no_card", "refusals"]


class Deal(Struct, frozen=True):
    """All the chance in a round: a hand from each side's pack, and a card from a third."""

    hands: dict[Team, tuple[Card, ...]]
    starter: Card


class Try(Struct, frozen=True, gc=False):
    """What both sides see of a turn. One that ran out of time has no card."""

    seat: Team
    top: Card
    card: Card | None
    accepted: bool
    then: tuple[Card, ...] = ()
    """The further cards of a run. Nobody is told which card of a refused run was wrong."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card, *self.then) if self.card else ()


class Round(Struct, frozen=True):
    rule: Rule
    first: Team
    turn: Team
    hands: dict[Team, tuple[Card, ...]]
    top: Card
    tries: tuple[Try, ...] = ()
    refusals: int = 0
    """How many tries running have been refused."""
    rule_since: int = 0
    """How many tries were made before an incident last changed the rule."""
    lost_turns: tuple[Team, ...] = ()
    max_refusals: int = MAX_REFUSALS

    @classmethod
    def dealt(cls, cards: Deal, rule: Rule, first: Team, max_refusals: int = MAX_REFUSALS) -> Self:
        return cls(rule, first, first, cards.hands, cards.starter, max_refusals=max_refusals)

    @property
    def left(self) -> dict[Team, int]:
        return {seat: len(self.hands[seat]) for seat in TEAMS}

    @property
    def evidence(self) -> tuple[Try, ...]:
        """The tries that the present rule has judged."""
        return self.tries[self.rule_since :]

    @property
    def ending(self) -> Ending | None:
        """Why the round is over, or None while it goes on."""
        if not all(self.hands.values()):
            return "shed"
        if self.refusals >= self.max_refusals:
            return "refusals"
        accepted = verdicts(self.rule)[INDEX[self.top]]
        playable = any(accepted[INDEX[card]] for hand in self.hands.values() for card in hand)
        return None if playable else "no_card"

    @property
    def winner(self) -> Team | None:
        return winner_by(self.left, self.first) if self.ending else None

    def judge(self, card: Card | None = None, *then: Card) -> Try:
        """The try of the side to move: cards of its hand, or none if its time ran out."""
        if card is None:
            return Try(self.turn, self.top, None, accepted=False)
        pile = pairwise((self.top, card, *then))
        accepted = all(self.rule.accepts(over, under) for under, over in pile)
        return Try(self.turn, self.top, card, accepted, then)

    def after(self, attempt: Try) -> Self:
        played = replace(self, tries=(*self.tries, attempt), refusals=self.refusals + 1)
        if attempt.accepted and (run := attempt.cards):
            played = replace(played.without(attempt.seat, *run), top=run[-1], refusals=0)
        return played._passed_to(other(attempt.seat))

    def after_lapse(self, attempt: Try) -> Self:
        """The turn passes. Nothing was refused, so a deadlock comes no nearer."""
        return replace(self.after(attempt), refusals=self.refusals)

    def spare(self, seat: Team) -> set[Card]:
        """The cards of a side's pack that are not in its hand."""
        return set(PACK) - set(self.hands[seat])

    def given(self, seat: Team, *cards: Card) -> Self:
        return replace(self, hands=self.hands | {seat: by_suit({*self.hands[seat], *cards})})

    def without(self, seat: Team, *cards: Card) -> Self:
        kept = tuple(card for card in self.hands[seat] if card not in cards)
        return replace(self, hands=self.hands | {seat: kept})

    def losing_turn(self, seat: Team) -> Self:
        """A side loses the turn that it is on, or else its next. That is not a refused try."""
        return replace(self, lost_turns=(*self.lost_turns, seat))._passed_to(self.turn)

    def under(self, rule: Rule) -> Self:
        return replace(self, rule=rule, rule_since=len(self.tries), refusals=0)

    def _passed_to(self, seat: Team) -> Self:
        lost = list(self.lost_turns)
        while seat in lost:
            lost.remove(seat)
            seat = other(seat)
        return replace(self, turn=seat, lost_turns=tuple(lost))


def deal(cards: Mapping[Team, int], rng: Random) -> Deal:
    return Deal({seat: draw(cards[seat], rng) for seat in TEAMS}, rng.choice(PACK))


def winner_by(left: Mapping[Team, int], first: Team) -> Team:
    """The side with fewer cards or, with equal counts, the one that moved first."""
    return first if left[first] <= left[other(first)] else other(first)
