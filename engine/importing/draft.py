"""The commands that a file comes to, tried one by one on a copy of the game."""

from typing import Any

from engine.actions.base import Row
from engine.actions.sentences import describe
from engine.game import Game
from engine.journal.entry import Command, enter
from engine.model.state import State
from engine.refusals import Refusal
from engine.viewers import Viewer
from engine.views.map_feature import MapFeature
from geo.base.errors import InputError
from geo.camp import Feature
from geo.readers.records import Report


class Draft:
    """Unlike `Game.preview` it goes on past a refusal, so that every bad row is found at once."""

    def __init__(self, game: Game, master: Viewer) -> None:
        self._moment, self._master, self._lots = game.look(), master, game.lots
        self.journal = self._moment.journal
        self.report = Report()
        self.commands: list[Command] = []
        self.changes: list[str] = []
        """What the commands do, in words."""
        self.unchanged = 0
        """How many things of the file the game has already."""
        self.homes: list[MapFeature] = []
        self.shapes: list[Feature] = []
        """A plan's shapes as the master may reassign them."""

    @property
    def state(self) -> State:
        return self.journal.state

    def check(self, verb: str, fields: dict[str, Any]) -> Row:
        """Raise a GeoError if the game would refuse the command."""
        command = {"do": verb, **fields}
        try:
            return enter(command, self._master, self.journal, self._moment.now, self._lots)
        except Refusal as refusal:
            raise InputError(refusal.message) from None

    def add(self, verb: str, fields: dict[str, Any]) -> None:
        row = self.check(verb, fields)
        self.journal = self.journal.add(row)
        self.commands.append({"do": verb, **fields})
        self.changes.append(describe(row, self.state))
