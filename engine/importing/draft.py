"""The commands that a file comes to, tried one by one on a copy of the game."""

from typing import Any

from msgspec.structs import replace

from engine.actions.base import Row
from engine.actions.sentences import describe
from engine.game import Game
from engine.journal.entry import Command, enter
from engine.journal.versions import version
from engine.model.state import State
from engine.refusals import Refusal
from engine.viewers import Viewer
from engine.views.map_feature import MapFeature
from geo.base.errors import InputError
from geo.camp import Camp, Feature
from geo.readers.records import Report

_TOPICS = ("plan", "list", "players", "ingredients")


class Draft:
    """Unlike `Game.preview` it goes on past a refusal, so that every bad row is found at once."""

    def __init__(self, game: Game, master: Viewer) -> None:
        self._master, self._lots = master, game.lots
        self.moment = game.look()
        """The game after the commands so far."""
        self._based_on = {topic: version(self.moment, master, topic) for topic in _TOPICS}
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
        return self.moment.state

    @property
    def camp(self) -> Camp:
        return self.state.camp

    @property
    def guarded_commands(self) -> list[Command]:
        """The commands, to be refused if what they were worked out from has changed meanwhile."""
        return [
            *({**it, "based_on": self._based_on} for it in self.commands[:1]),
            *self.commands[1:],
        ]

    def check(self, verb: str, fields: dict[str, Any]) -> Row:
        """Raise a GeoError if the game would refuse the command."""
        command = {"do": verb, **fields}
        try:
            return enter(command, self._master, self.moment, self._lots)
        except Refusal as refusal:
            raise InputError(refusal.message) from None

    def add(self, verb: str, fields: dict[str, Any]) -> None:
        row = self.check(verb, fields)
        self.moment = replace(self.moment, journal=self.moment.journal.add(row))
        self.commands.append({"do": verb, **fields})
        self.changes.append(describe(row, self.state))
