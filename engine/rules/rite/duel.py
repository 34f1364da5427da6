"""The rounds (clause 5.2): dealt and played on screen, or played with real cards and recorded."""

from random import Random
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition, Sender
from engine.actions.conditions import IN_PLAY
from engine.actions.fields import FieldType, Outcome, ReadContext, label, limited
from engine.model.constants import LONGEST_RUN
from engine.model.course import (
    cards_held,
    concluded,
    has_round_left,
    moved_on,
    seating,
    starting_cards,
    with_rite,
)
from engine.model.labels import SentenceParts
from engine.model.rite.cards import PACK, Card, face, faces, read_card
from engine.model.rite.round import Deal, Round, Try, deal
from engine.model.rite.state import Duel
from engine.model.state import State
from engine.model.teams import TEAM_TITLES, TEAMS, Team
from engine.refusals import Refusal
from engine.rules.rite.seats import AN_ADMITTED_PLAYER, ROUND_TO_PLAY, ARound, check_round, seated
from engine.viewers import REPRESENTATIVE
from geo.base.language import N_, _, ngettext
from geo.base.names import tidy

_Count = Annotated[int, Meta(ge=0, le=len(PACK))]


class GivenLeft(Struct, frozen=True, forbid_unknown_fields=True):
    """The cards that each seat has left. The masters' representative is under the empty one."""

    openers: Annotated[_Count, label("Openers")]
    closers: Annotated[_Count, label("Closers")]


class Left(Struct, frozen=True):
    openers: int
    closers: int

    @property
    def by_seat(self) -> dict[Team, int]:
        return {"openers": self.openers, "closers": self.closers}


def _read_card(given: str, _context: ReadContext) -> Card:
    card = read_card(given)
    if card is None:
        raise Refusal("malformed", _("“{text}” is not a card like QH or 10S.", text=tidy(given)))
    return card


def _seat_of(state: State, meta: ActionMeta) -> Team | None:
    """A master who acts for no player acts for the representative."""
    if meta.player:
        return state.team_of(meta.player) if meta.player in state.rite.admitted else None
    seats = seating(state)
    for_masters = meta.by == REPRESENTATIVE.id or meta.by in state.masters
    return seats.representative if seats and for_masters else None


A_DUELLIST = Sender(
    "admitted player or representative",
    AN_ADMITTED_PLAYER.refusal,
    lambda state, meta: _seat_of(state, meta) is not None,
)
_GivenCard = Annotated[str, Meta(min_length=1, max_length=8, description='Such as "QH" or "10S"')]
ACard = Annotated[
    Card,
    FieldType("card", _GivenCard, _read_card, describe=lambda card, _state: face(card)),
    label("Card"),
]
FurtherCards = Annotated[
    tuple[Card, ...],
    FieldType(
        "cards",
        Annotated[tuple[_GivenCard, ...], Meta(max_length=LONGEST_RUN - 1)],
        lambda given, context: tuple(_read_card(card, context) for card in given),
    ),
    label("Further cards"),
]
CardsLeft = Annotated[
    Left,
    FieldType("left", GivenLeft, lambda given, _context: Left(given.openers, given.closers)),
    label("Cards left"),
]


_BETWEEN_ROUNDS = Condition(
    "too_early", N_("A round is being played."), lambda state, _m: not state.rite.duel
)
_IN_A_ROUND = Condition(
    "not_your_turn", N_("No round is being played."), lambda state, _m: bool(state.rite.duel)
)


class StartRound(Action, frozen=True, tag="start_round"):
    """Deal the next round on screen."""

    title = N_("Deal the round on phones")
    sentence = N_("A round is dealt.")
    allowed_when = (*ROUND_TO_PLAY, _BETWEEN_ROUNDS)
    grounds = (topics.ROUND,)

    round: ARound | None = None
    cards: Outcome[Deal | None] = None
    seed: Outcome[int] = 0

    def check(self, state: State, meta: ActionMeta) -> None:
        check_round(self.round, state.rite.coming)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        cards = deal(starting_cards(state, seated(state)), lots)
        return self.but(cards=cards, seed=lots.getrandbits(52))

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite, seats = state.rite, seating(state)
        if seats is None or self.cards is None or not has_round_left(state):
            return state
        dealt = Round.dealt(
            self.cards, rite.rules[rite.current], seats.first, state.constants.max_refusals
        )
        for incident in rite.incidents:
            if incident.round == rite.current and incident.effect == "lose_turn" and incident.seat:
                dealt = dealt.losing_turn(incident.seat)
        state = with_rite(state, seating=seats, duel=Duel(meta.id, dealt, self.seed, meta.time))
        return moved_on(state, dealt, meta.time)


class PlayCard(Action, frozen=True, tag="play_card"):
    """Try a card or a run, all or nothing. A master with no `as` plays for the representative."""

    title = N_("Try this card")
    sentence = N_("{player} tries {card}: refused.")
    sender = A_DUELLIST
    allowed_when = (*IN_PLAY, _IN_A_ROUND)

    card: ACard
    then: FurtherCards = ()
    round: ARound | None = None
    tries: Annotated[int, limited(int, ge=0, le=100_000), label("Tries seen so far")] | None = None
    """Lets a page say which turn it means, so that a late tap is not taken for the next one."""
    attempt: Outcome[Try | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        duel, run, longest = state.rite.duel, (self.card, *self.then), state.settings.longest_run
        if len(run) > longest:
            raise Refusal(
                "malformed",
                ngettext(
                    "A turn lays at most {n} card.", "A turn lays at most {n} cards.", longest
                ),
            )
        if len(set(run)) < len(run):
            raise Refusal("malformed", _("A run cannot have the same card twice."))
        if duel is None:
            return
        check_round(self.round, state.rite.current)
        now = duel.round
        if now.turn != _seat_of(state, meta):
            raise Refusal("not_your_turn", _("It is the other side's turn."))
        if self.tries not in (None, len(now.tries)) or (
            self.attempt and self.attempt.top != now.top
        ):
            raise Refusal("not_your_turn", _("That turn has been played already."))
        for card in run:
            if card not in now.hands[now.turn]:
                raise Refusal("not_in_hand", _("{card} is not in the hand.", card=face(card)))
        if duel.turn_since is None:
            raise Refusal("paused", _("The round is paused."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        assert state.rite.duel
        return self.but(attempt=state.rite.duel.round.judge(self.card, *self.then))

    def apply(self, state: State, meta: ActionMeta) -> State:
        if not (state.rite.duel and self.attempt):
            return state
        return moved_on(state, state.rite.duel.round.after(self.attempt), meta.time)

    def describe(self, parts: SentenceParts) -> str:
        accepted = self.attempt and self.attempt.accepted
        sentence = N_("{player} tries {card}: accepted.") if accepted else self.sentence
        return parts.say(sentence, card=faces((self.card, *self.then)))


class PauseRound(Action, frozen=True, tag="pause_round"):
    """Stop the turn clock, the bot and all tries. With `when`, turns lapsed since are undone."""

    title = N_("Pause")
    sentence = N_("The round is paused.")
    allowed_when = IN_PLAY
    grounds = topics.REFUSED_BY_RULE
    may_be_late = True
    voidable = False

    round: ARound | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        check_round(self.round, state.rite.current)

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel = state.rite.duel
        return with_rite(state, duel=replace(duel, turn_since=None)) if duel else state


class ResumeRound(Action, frozen=True, tag="resume_round"):
    """Go on after a pause. The side to move gets a whole turn."""

    title = N_("Resume")
    sentence = N_("The round goes on.")
    allowed_when = IN_PLAY
    grounds = topics.REFUSED_BY_RULE
    voidable = False

    round: ARound | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        check_round(self.round, state.rite.current)

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel = state.rite.duel
        if duel is None or duel.turn_since:
            return state
        going_on = replace(duel, turn_since=meta.time, outage=False, silent=False)
        return with_rite(state, duel=going_on)


class RecordRound(Action, frozen=True, tag="record_round"):
    """Record a round played with real cards, or end one begun on screen, by the cards left."""

    title = N_("Record the round")
    sentence = N_("A round is recorded. Cards left: Openers {openers}, Closers {closers}.")
    allowed_when = ROUND_TO_PLAY
    grounds = (topics.ROUND,)
    may_be_late = correctable = True

    left: CardsLeft
    round: ARound | None = None
    own_rule: Annotated[bool, label("It was played by a rule of our own")] = False
    """Then no rule is told for it."""

    def check(self, state: State, meta: ActionMeta) -> None:
        seats, left = seated(state), self.left.by_seat
        if not any(left.values()):
            raise Refusal("malformed", _("Only one side can shed all its cards."))
        check_round(self.round, state.rite.current)
        for seat in TEAMS:
            most = max(starting_cards(state, seats)[seat], cards_held(state, seats)[seat])
            if left[seat] > most:
                raise Refusal(
                    "malformed",
                    _(
                        "{team}: {left} cannot be left of {most}.",
                        team=_(TEAM_TITLES[seat]),
                        left=left[seat],
                        most=most,
                    ),
                )

    def apply(self, state: State, meta: ActionMeta) -> State:
        return concluded(state, self.left.by_seat, own_rule=self.own_rule)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, openers=self.left.openers, closers=self.left.closers)
