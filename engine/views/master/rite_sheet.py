"""What goes on the Rite sheet, and into the form that takes it back in."""

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import seating, starting_cards
from engine.model.place import has_found, place
from engine.model.rite.duel_length import likely_minutes
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.rules.rite.admission import reason
from engine.viewers import Id
from engine.views.master.rite_ingredients import RiteIngredient, rite_ingredients
from engine.views.master.time_left import is_short_of_time


class RollLine(Struct, frozen=True):
    id: Id
    name: str
    expected: bool
    """His pair's claim is right, or a master has admitted him."""
    admitted: bool
    """Before the opening: whether he would be."""


class SheetSide(Struct, frozen=True):
    deck: int
    roll: list[RollLine]
    """All who could play for it."""
    ingredients: list[RiteIngredient]


class RiteSheet(Struct, frozen=True):
    sides: dict[Team, SheetSide]
    begun: bool
    """The seats and the first move are fixed."""
    to_deal: dict[int, dict[Team, int]]
    """By round, once the seats are known."""
    grail_bearer: str | None
    grail_whole: bool
    likely_minutes: int
    runs_late: bool
    """It may not be over by the Game's end."""
    by_lot: list[int]
    """The rounds whose rules only the opening drew, which a sheet printed before it lacks."""


def rite_sheet(moment: Moment) -> RiteSheet:
    state, grail = moment.state, moment.state.grail
    sides = {team: _side(state, team) for team in TEAMS}
    seats = seating(state)
    # The representative gets as many cards as the team that came.
    came = [it.deck for it in sides.values() if any(line.expected for line in it.roll)]
    decks = seats.decks.values() if seats else came or [it.deck for it in sides.values()]
    settings = state.settings
    minutes = likely_minutes(min(decks), settings.longest_run, state.constants.rounds)
    return RiteSheet(
        sides=sides,
        begun=state.rite.has_begun,
        to_deal={it: starting_cards(state, seats, it) for it in state.rite.rules} if seats else {},
        grail_bearer=state.names[grail.bearer] if grail else None,
        grail_whole=grail is not None and grail.whole,
        likely_minutes=minutes,
        runs_late=is_short_of_time(moment),
        by_lot=list(filter(state.rite.is_by_lot, state.rite.rules)),
    )


def has_right_claim(state: State, who: Id) -> bool:
    """The opening closes the claims."""
    if state.rite.is_opened:
        return who in state.rite.claimed
    return has_found(state, state.pair_of(who), place(state))


def _side(state: State, team: Team) -> SheetSide:
    rite = state.rite
    roll = [
        RollLine(
            who,
            state.names[who],
            expected=has_right_claim(state, who) or who in rite.invited,
            admitted=who in rite.admitted
            if rite.is_opened
            else reason(state, who) in ("claimed", "invited"),
        )
        for who in state.players
        if state.team_of(who) == team and state.is_standing(who)
    ]
    ingredients = rite_ingredients(state, team, (line.id for line in roll if line.expected))
    deck = rite.opening.decks[team] if rite.opening else state.decks[team].cards
    return SheetSide(deck, roll, ingredients)
