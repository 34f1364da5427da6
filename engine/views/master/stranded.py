"""What masters can offer a player whose partner has left."""

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.players import Role
from engine.model.stranding import vacant_role
from engine.viewers import Id
from geo.base.names import natural_order


class Stranded(Struct, frozen=True):
    id: Id
    name: str
    role: Role
    pair: str
    vacant: Role
    seats: dict[str, str]
    """His team's other pairs that still play, as a select offers them."""


def stranded(moment: Moment) -> list[Stranded]:
    state = moment.state
    if state.rite.is_opened or state.phase == "over":
        return []
    playing = [state.pairs[it] for it in {player.pair for player in state.living}]
    found = []
    for player in state.living:
        if vacant := vacant_role(state, player.id):
            own = state.pairs[player.pair]
            others = (it.name for it in playing if it.team == own.team and it is not own)
            name, seats = (
                state.names[player.id],
                {it: it for it in sorted(others, key=natural_order)},
            )
            found.append(Stranded(player.id, name, player.role, own.name, vacant, seats))
    return found
