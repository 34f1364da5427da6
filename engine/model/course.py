"""How the Rite stands (clauses 5.2, 5.3 and 5.6): its seats, its cards and its winner."""

from datetime import datetime
from typing import Any, Literal

from msgspec.structs import replace

from engine.model.rite.cards import PACK
from engine.model.rite.hidden_rules import Rule
from engine.model.rite.round import Ending, Round, winner_by
from engine.model.rite.state import Result, Seating
from engine.model.state import State
from engine.model.teams import TEAMS, Team, other

Status = Literal["waiting", "cancelled", "running", "decided", "unfinished"]
Side = Team | Literal["masters"]


def with_rite(state: State, **changes: Any) -> State:
    return state.but(rite=state.rite.but(**changes))


def favoured_by_grail(state: State) -> Team | None:
    if state.grail is None:
        return None
    return "openers" if state.grail.whole else "closers"


def has_round_left(state: State) -> bool:
    """A round is being played, or is still to come."""
    return state.rite.current <= state.constants.rounds and not state.rite.ended


def seating(state: State) -> Seating | None:
    """None until the Rite opens, and while nobody is there to play."""
    rite = state.rite
    if rite.opening is None:
        return None
    present = [
        team
        for team in TEAMS
        if any(state.team_of(who) == team and state.is_standing(who) for who in rite.admitted)
    ]
    empty = other(*present) if len(present) == 1 else None
    if seats := rite.seating:
        # A seat emptied in mid-Rite is taken over as it stands, with its hand and its rounds.
        settled = seats.representative or not has_round_left(state) or rite.shifted_place
        return (
            seats if settled or not empty else replace(seats, representative=empty, taken_over=True)
        )
    if not present:
        return None
    first = favoured_by_grail(state) or rite.opening.lot
    decks = rite.opening.decks
    return Seating(first, dict.fromkeys(TEAMS, decks[other(empty)]) if empty else decks, empty)


def unbeatable_seat(state: State) -> Team | None:
    """The one that has won two rounds."""
    won = [result.winner for result in state.rite.results]
    return next((seat for seat in TEAMS if won.count(seat) > state.constants.rounds / 2), None)


def _winning_seat(state: State) -> Team | None:
    """Known after the third round, or when masters or the Game's end stop play at two rounds."""
    return None if has_round_left(state) and state.phase != "over" else unbeatable_seat(state)


def winner(state: State) -> Side | None:
    """Whoever holds the winning seat: its own team, or the masters' representative."""
    seat, seats = _winning_seat(state), seating(state)
    return "masters" if seat and seats and seat == seats.representative else seat


def winning_team(state: State) -> Team | None:
    """The team whose spell charges the Wand. The masters' representative gets none."""
    side = winner(state)
    return None if side == "masters" else side


def status(state: State) -> Status:
    over = state.phase == "over"
    if not state.rite.is_opened and not over:
        return "waiting"
    if seating(state) is None:
        return "cancelled"
    if _winning_seat(state):
        return "decided"
    return "unfinished" if over else "running"


def is_finished(state: State) -> bool:
    """Nothing is left to play: the Rite is decided or cancelled, or the Game is over."""
    return status(state) not in ("waiting", "running")


def awaits_roll(state: State) -> bool:
    """The Rite is open and some have found the Place, but the roll call has not been entered."""
    rite = state.rite
    if not rite.is_opened or not state.settings.roll_call or rite.present or seating(state):
        return False
    return any(map(state.is_standing, rite.claimed))


def is_unrecorded(state: State) -> bool:
    """There is no word of how the Rite ended, and it may have been held on paper."""
    if awaits_roll(state):
        return True
    if state.phase != "over" or state.revealed:
        return False
    return not state.rite.is_opened or status(state) == "unfinished"


def starting_cards(
    state: State, seats: Seating, number: int | None = None, *, with_burns: bool = True
) -> dict[Team, int]:
    """What a round is dealt, unless told the current: the decks, after incidents and burns."""
    rite, cards = state.rite, dict(seats.decks)
    number = number or rite.current
    for incident in rite.incidents:
        if incident.round == number and incident.seat:
            cards[incident.seat] += incident.cards
    for offering in rite.offerings:
        if with_burns and offering.round == number:
            cards[offering.seat] -= offering.power
    return {seat: min(max(count, 1), len(PACK)) for seat, count in cards.items()}


def cards_held(state: State, seats: Seating) -> dict[Team, int]:
    return state.rite.duel.round.left if state.rite.duel else starting_cards(state, seats)


def moved_on(state: State, played: Round, at: datetime, *, by_itself: bool = False) -> State:
    """The state once the round on screen has come to this: a new turn, or its result."""
    duel = state.rite.duel
    assert duel
    at_last_move = (duel.at_last_move or duel.round) if by_itself else None
    duel = replace(duel, round=played, turn_since=duel.turn_since and at, at_last_move=at_last_move)
    state = with_rite(state, duel=duel)
    ending = played.ending
    return concluded(state, played.left, ending) if ending else state


def concluded(
    state: State, left: dict[Team, int], ending: Ending | None = None, *, own_rule: bool = False
) -> State:
    """The state once the current round has ended with these cards left."""
    rite, seats = state.rite, seating(state)
    if seats is None or not has_round_left(state):
        return state
    duel = rite.duel
    rules: tuple[Rule, ...] = (rite.rules[rite.current],)
    if duel:
        rules = (*duel.earlier_rules, duel.round.rule)
    elif own_rule or (rite.opening and rite.opening.late and rite.is_by_lot(rite.current)):
        rules = ()
    seat, played = winner_by(left, seats.first), duel.round if duel else None
    result = Result(seat, seats.representative, left, rules, ending, played)
    return with_rite(state, seating=seats, duel=None, results=(*rite.results, result))
