"""Who is asking, and the game as it stands for this one request."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from zoneinfo import ZoneInfo

from flask import g

# Python 3.11's own takes one lock for all visits.
from werkzeug.utils import cached_property

from engine.actions.base import DocumentAction
from engine.game import Game
from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.journal.versions import version
from engine.storage.links import Link
from engine.viewers import Viewer
from engine.views.identity import player_name
from engine.views.master.view import MasterView
from engine.views.player.view import PlayerView
from engine.views.public import Common, common, short_names
from engine.views.view import View, differ_only_in_time, view
from geo.camp import Camp
from web.http.basis import sent_basis
from web.http.form_checks import vet_form

COMPARED = "greatgame.compared"
"""The key of a request's environ for the `Visit` whose view woke it, if it was held."""


@dataclass
class Visit:
    game: Game
    moment: Moment
    """For handing to `engine.views`, never for drawing from."""
    link: Link
    sender: Viewer
    """Whose link it is."""
    viewer: Viewer
    """Whose pages these are: the sender's, or a player's that a master is looking through."""

    @property
    def acting(self) -> bool:
        return self.viewer != self.sender

    @cached_property
    def common(self) -> Common:
        return common(self.moment)

    @cached_property
    def short_names(self) -> dict[str, str]:
        return short_names(self.moment)

    @property
    def camp(self) -> Camp:
        return self.common.camp

    @property
    def is_made(self) -> bool:
        return self.common.zone is not None

    @property
    def zone(self) -> ZoneInfo:
        return self.common.zone or ZoneInfo("UTC")

    @cached_property
    def view(self) -> View:
        return view(self.moment, self.viewer)

    def take_view_from(self, compared: "Visit") -> None:
        """Spare building it again, if it still stands."""
        if compared.viewer == self.viewer and differ_only_in_time(compared.moment, self.moment):
            self.view = compared.view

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

    def submit_form(self, *commands: Command) -> None:
        """Like `submit`, but refuses a stale form, and raises `Unconfirmed` for a question."""
        vet = partial(vet_form, self.viewer, sent_basis())
        self.game.submit(self.sender, *map(self._addressed, commands), vet=vet)

    def has_done(self, command: Command) -> bool:
        return self.game.has_done(self.sender, self._addressed(command))

    def perform(self, action: DocumentAction, based_on: Mapping[str, str] | None = None) -> None:
        self.game.perform(self.sender, action, based_on)

    def version(self, topic: str) -> str:
        """For a command's `based_on`."""
        return version(self.moment, self.viewer, topic)

    def preview(self, *commands: Command) -> Moment:
        return self.game.preview(self.sender, *map(self._addressed, commands))

    def _addressed(self, command: Command) -> Command:
        return {**command, "as": player_name(self.moment, self.viewer)} if self.acting else command


def visitor() -> Visit | None:
    """None for a stranger."""
    found: Visit | None = g.get("visit")
    return found


def visit() -> Visit:
    found = visitor()
    assert found, "only a signed-in audience reaches this route"
    return found
