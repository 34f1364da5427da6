"""Builds the view for a viewer of any kind. Pages and the API show the game only through views."""

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.state import Phase
from engine.viewers import Viewer
from engine.views.allowed import allowed
from engine.views.master.view import MasterView, master_view
from engine.views.player.view import PlayerView, player_view
from engine.views.public import Deadlines, deadlines
from engine.views.rite import RiteView, rite_view


class GuestView(Struct, frozen=True):
    """For the masters' representative and for spectators, who know only the Rite."""

    viewer: str
    phase: Phase
    deadlines: Deadlines | None
    rite: RiteView | None
    allowed: list[str]


View = MasterView | PlayerView | GuestView


def view(moment: Moment, viewer: Viewer) -> View:
    """All that the viewer may know, less what is bulky and loads apart."""
    if viewer.kind == "master":
        return master_view(moment, viewer.id)
    if viewer.kind == "player":
        return player_view(moment, viewer.id)
    state = moment.state
    made = state.made_with is not None
    return GuestView(
        viewer.kind,
        state.phase,
        deadlines(state) if made else None,
        rite_view(moment, viewer) if made else None,
        allowed(moment, viewer) if made else [],
    )


def differ_only_in_time(one: Moment, other: Moment) -> bool:
    """Whether all else that views are made of is the very same. It builds none.

    A player's view may change with the minute, as when a day ends, but not within one.
    """
    return (
        one.journal is other.journal
        and one.documents is other.documents
        and one.links is other.links
        and one.clock_jumped == other.clock_jumped
        and one.now.timestamp() // 60 == other.now.timestamp() // 60
    )
