"""What the masters' printed sheet needs beyond the roster, to judge without the server."""

from functools import cache

from engine.journal.moment import Moment
from engine.model.teams import Team
from engine.viewers import Id
from geo.base.names import natural_order


def buildings_on_grid(moment: Moment) -> dict[Id, tuple[float, float]]:
    """Where each player counts whose home is a building or a room, in metres."""
    state = moment.state
    homes = {player: state.home_of(player) for player in state.players} if state.camp.ground else {}
    to_grid = cache(state.camp.to_grid)
    return {player: to_grid(home.point) for player, home in homes.items() if home and home.building}


def named_by(moment: Moment) -> dict[Team, list[str]]:
    """Whom each team has scored or paid for already."""
    state = moment.state
    return {
        team: sorted((state.names[it] for it in deck.named if it in state.names), key=natural_order)
        for team, deck in state.decks.items()
    }
