"""The decks (clauses 5.5 and 5.6): accusations, rewards, penalties and overflow."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import ANY_TIME, BEFORE_GATHERING, IN_PLAY
from engine.actions.field_types import AClause, ATeam, Reason
from engine.actions.fields import Outcome, label, limited
from engine.actions.people_fields import ASuspect
from engine.model.labels import SentenceParts
from engine.model.matching import person_meant
from engine.model.state import LedgerLine, PendingItem, State
from engine.model.teams import Team
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _

Cards = Annotated[int, limited(int, ge=1, le=100), label("Cards")]


def dealt(
    state: State, team: Team, change: int, action: Id, accusation: PendingItem | None = None
) -> State:
    """The state with cards added to a deck or taken from it, and the ledger written."""
    deck = state.decks[team]
    cards = max(state.constants.min_deck, deck.cards + change)
    ledger = deck.ledger.append(LedgerLine(action, cards - deck.cards, cards, accusation))
    return state.with_deck(
        team, cards=cards, out=deck.out or cards > state.constants.max_deck, ledger=ledger
    )


def named_with(state: State, person: Id) -> set[str]:
    """What naming him uses up. A double shares his seat, so naming both counts once."""
    player = state.players.get(person)
    return {person, f"{player.pair}/{player.role}"} if player else {person}


def weighed(state: State, accusation: PendingItem, *, approved: bool = False) -> State:
    """The state once an accusation is scored, or set aside for a master."""
    if accusation.accused is None or accusation.accused not in state.names:
        return state.with_pending(accusation.but(kind="unmatched"))
    state = state.without_pending(accusation.id)
    team = state.team_of(accusation.player)
    deck = state.decks[team]
    suspect = state.players.get(accusation.accused)
    names = named_with(state, accusation.accused)
    if names & deck.named:
        return dealt(state, team, 0, accusation.id, accusation)
    is_right = suspect and state.team_of(suspect.id) != team
    change = state.constants.right_accusation if is_right else state.constants.wrong_accusation
    if deck.cards + change > state.constants.max_deck and not (approved or deck.out):
        return state.with_pending(accusation.but(kind="overflow"))
    return dealt(
        state.with_deck(team, named=deck.named | names), team, change, accusation.id, accusation
    )


def would_put_out(state: State, accusation: PendingItem) -> bool:
    """Whether approving it now would. A reward may have made room since it was set aside."""
    team = state.team_of(accusation.player)
    return weighed(state, accusation, approved=True).decks[team].out and not state.decks[team].out


def _with_clause(sentence: str, clause: str | None) -> str:
    return (
        _("{sentence} (clause {clause})", sentence=sentence, clause=clause) if clause else sentence
    )


class Accuse(Action, frozen=True, tag="accuse"):
    """Name an opponent. The accuser is told only that it was recorded, whoever he names."""

    title = N_("Name an opponent")
    sentence = N_("{player} names an opponent: {name}.")
    sender = A_PLAYER
    allowed_when = (*IN_PLAY, BEFORE_GATHERING)
    may_be_late = grave = True

    name: ASuspect
    accused: Outcome[Id | None] = None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(accused=person_meant(state, self.name))

    def apply(self, state: State, meta: ActionMeta) -> State:
        accuser = state.players[meta.player]
        state = state.with_player(accuser.id, accused=accuser.accused.append(self.name))
        accusation = PendingItem(
            meta.id, meta.time, accuser.id, "unmatched", self.name, self.accused
        )
        return weighed(state, accusation)


class _Verdict(Action, frozen=True):
    allowed_when = ANY_TIME
    correctable = True

    team: ATeam
    reason: Reason
    cards: Cards = 1
    clause: AClause | None = None

    def describe(self, parts: SentenceParts) -> str:
        return _with_clause(super().describe(parts), self.clause)


class Reward(_Verdict, frozen=True, tag="reward"):
    """Take cards from a team's deck, which never falls below one."""

    title = N_("Reward")
    sentence = N_("Reward ({team}, −{cards}): {reason}")
    grounds = topics.ONLY_ADDS

    def apply(self, state: State, meta: ActionMeta) -> State:
        return dealt(state, self.team, -self.cards, meta.id)


class Penalise(_Verdict, frozen=True, tag="penalise"):
    """Add cards to a team's deck. Above 52 it overflows, and the team is out."""

    title = N_("Penalise")
    sentence = N_("Penalty ({team}, +{cards}): {reason}")
    grounds = topics.ONLY_ADDS

    def apply(self, state: State, meta: ActionMeta) -> State:
        return dealt(state, self.team, self.cards, meta.id)


class PutOut(Action, frozen=True, tag="put_out"):
    """Put a team out of the Game, whatever its deck."""

    title = N_("Put a team out")
    sentence = N_("A team is put out ({team}): {reason}")
    allowed_when = ANY_TIME
    grounds = topics.REFUSED_BY_RULE
    grave = True

    team: ATeam
    reason: Reason
    clause: AClause | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.decks[self.team].out:
            raise Refusal("team_out", _("The team is out of the Game."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return dealt(state.with_deck(self.team, out=True), self.team, 0, meta.id)

    def describe(self, parts: SentenceParts) -> str:
        return _with_clause(super().describe(parts), self.clause)
