"""Who is asking, and the game as it stands for this one request."""

from dataclasses import dataclass
from functools import cached_property

from flask import current_app, g

from engine.game import Game
from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.model.state import State
from engine.storage.links import Link
from engine.viewers import Viewer
from engine.views.master.view import MasterView
from engine.views.player.view import PlayerView
from engine.views.view import View, view


@dataclass
class Visit:
    game: Game
    moment: Moment
    link: Link
    sender: Viewer
    """Whose link it is."""
    viewer: Viewer
    """Whose pages these are: the sender's, or a player's that a master is looking through."""

    @property
    def state(self) -> State:
        """For handing to `engine.views`, never for drawing from."""
        return self.moment.state

    @property
    def acting(self) -> bool:
        return self.viewer != self.sender

    @cached_property
    def view(self) -> View:
        return view(self.moment, self.viewer)

    @property
    def as_master(self) -> MasterView:
        assert isinstance(self.view, MasterView)
        return self.view

    @property
    def as_player(self) -> PlayerView:
        assert isinstance(self.view, PlayerView)
        return self.view

    def submit(self, *commands: Command) -> None:
        self.game.submit(self.sender, *map(self._addressed, commands))

    def preview(self, *commands: Command) -> Moment:
        return self.game.preview(self.sender, *map(self._addressed, commands))

    def _addressed(self, command: Command) -> Command:
        return {**command, "as": self.state.names[self.viewer.id]} if self.acting else command


def the_game() -> Game:
    game: Game = current_app.extensions["game"]
    return game


def visitor() -> Visit | None:
    """None for a stranger."""
    found: Visit | None = g.get("visit")
    return found


def visit() -> Visit:
    found = visitor()
    assert found, "only a signed-in audience reaches this route"
    return found
