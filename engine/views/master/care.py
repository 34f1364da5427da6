"""What masters must see to for the children's sake."""

from datetime import datetime, timedelta

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.place import is_moved, place
from engine.model.players import Role
from engine.model.quiet_hours import ends_before_lights_out, recommended_rite
from engine.model.state import State
from engine.model.stranding import vacant_role
from engine.viewers import Id
from geo.base.names import natural_order
from geo.plane import Point


class Stranded(Struct, frozen=True):
    """A player whose partner has left."""

    id: Id
    name: str
    role: Role
    pair: str
    vacant: Role
    seats: dict[str, str]
    """His team's other pairs that still play, as a select offers them."""


class BetterRite(Struct, frozen=True):
    at: datetime
    hours: float
    """As `rite_hours`."""


class Care(Struct, frozen=True):
    stranded: list[Stranded] = []
    rite_runs_late: bool = False
    better_rite: BetterRite | None = None
    place_to_walk_to: Point | None = None
    is_time_to_erase: bool = False

    @property
    def is_due(self) -> bool:
        return self != Care()


def care(moment: Moment) -> Care:
    state, settings = moment.state, moment.state.settings
    if state.rite.is_opened or has_ended(moment):
        return Care(is_time_to_erase=has_ended(moment))
    rite, point = settings.schedule.rite, place(state) if state.frozen else None
    runs_late = moment.now < rite and not ends_before_lights_out(settings, rite)
    return Care(
        stranded=_stranded(state),
        rite_runs_late=runs_late,
        better_rite=_better_rite(moment) if runs_late else None,
        place_to_walk_to=point if is_moved(state.walked_to, point) else None,
    )


def has_ended(moment: Moment) -> bool:
    return moment.state.phase == "over"


def _better_rite(moment: Moment) -> BetterRite | None:
    settings = moment.state.settings
    at = recommended_rite(settings)
    if at is None or at <= moment.now:
        return None
    return BetterRite(at, settings.rite_hours + (settings.schedule.rite - at) / timedelta(hours=1))


def _stranded(state: State) -> list[Stranded]:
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
