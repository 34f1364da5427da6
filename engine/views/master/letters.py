"""The masters' letters: each player's talk with them, and their announcements."""

from engine.journal.moment import Moment
from engine.model.players import Letter
from engine.viewers import Id


def letters_of(moment: Moment, player: Id) -> list[Letter]:
    """To and from the masters, oldest first."""
    return list(moment.state.players[player].letters)


def announcements(moment: Moment) -> list[Letter]:
    return list(reversed(moment.state.announcements))
