"""Who holds a link, for signing in."""

from engine.journal.moment import Moment
from engine.model.state import viewer_of
from engine.viewers import Id, Viewer


def viewer_for(moment: Moment, holder: Id) -> Viewer | None:
    return viewer_of(holder, moment.state)


def player_name(moment: Moment, player: Viewer) -> str:
    """What a master who acts for him must give in `as`."""
    return moment.state.names[player.id]
