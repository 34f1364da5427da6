"""The state of a game in brief, secrets and all: for masters and for scripts."""

from msgspec import Struct

from engine.model.course import Side, Status, cards_held, seating, status, winner
from engine.model.place import place, true_numbers
from engine.model.rite.state import GradedSpell
from engine.model.state import Phase, State
from engine.model.teams import TEAMS, Team
from geo.plane import Point


class RiteSummary(Struct, frozen=True):
    status: Status
    admitted: list[str]
    first: Team | None
    cards: dict[Team, int] | None
    rounds: list[Side]
    winner: Side | None


class Summary(Struct, frozen=True, kw_only=True):
    phase: Phase
    players: int
    """The living."""
    dead: list[str]
    left: list[str]
    place: Point | None
    frozen: bool
    true_numbers: tuple[int, int] | None
    shifted_place: Point | None
    spell: GradedSpell | None
    decks: dict[Team, int]
    out: list[Team]
    rite: RiteSummary


def summary(state: State) -> Summary:
    deaths = [(player.death.at, player) for player in state.players.values() if player.death]
    gone = [player for _at, player in sorted(deaths, key=lambda death: death[0])]
    return Summary(
        phase=state.phase,
        players=len(state.living),
        dead=[state.names[player.id] for player in gone if player.is_dead],
        left=[state.names[player.id] for player in gone if player.has_left],
        place=place(state),
        frozen=bool(state.frozen),
        true_numbers=true_numbers(state),
        shifted_place=state.rite.shifted_place,
        spell=state.rite.spell,
        decks={team: state.decks[team].cards for team in TEAMS},
        out=[team for team in TEAMS if state.decks[team].out],
        rite=_rite_summary(state),
    )


def _rite_summary(state: State) -> RiteSummary:
    seats = seating(state)
    return RiteSummary(
        status=status(state),
        admitted=[state.names[who] for who in state.rite.admitted],
        first=seats.first if seats else None,
        cards=cards_held(state, seats) if seats else None,
        rounds=["masters" if it.by_masters else it.winner for it in state.rite.results],
        winner=winner(state),
    )
