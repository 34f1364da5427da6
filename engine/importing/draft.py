"""The commands that a file comes to, tried one by one on a copy of the game."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from engine.actions.base import Row
from engine.actions.people_fields import listed_as, question
from engine.actions.sentences import describe
from engine.game import Game
from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.importing.comparison import Change
from engine.importing.pairing import RowInDoubt
from engine.journal.entry import Command, enter
from engine.journal.moment import Moment
from engine.journal.versions import version
from engine.model.matching import Known, Roll, known, person_meant, roll_of
from engine.model.players import Home
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.table_choices import RememberChoices
from engine.viewers import Viewer
from engine.views.map_feature import MapFeature, housed
from geo.base.errors import InputError
from geo.camp import Camp, CompassEnd, Feature, RoomLayout
from geo.readers.homes import check_together
from geo.readers.records import Record, Report
from geo.readers.tables.layout import FileTable

Subject = Literal["plan", "people", "names", "pairs", "homes", "weaknesses", "ingredients"]

_TOPICS = ("plan", "list", "players", "ingredients")


class RoomsToLay(NamedTuple):
    name: str
    layout: RoomLayout
    ends: tuple[CompassEnd, CompassEnd]


class UnknownHouse(NamedTuple):
    typed: str
    answer: str
    """A building's name, `LEFT_OUT` for no house, or nothing yet."""
    people: list[str]


class Houseless(NamedTuple):
    """Somebody whom a list gives no house, and who is not known to live off site."""

    key: str
    name: str
    is_off_site: bool


class Draft:
    """Unlike `Game.preview` it goes on past a refusal, so that every bad row is found at once."""

    def __init__(
        self, game: Game, master: Viewer, answers: Answers, start: Moment | None = None
    ) -> None:
        """`start` is the game as an earlier file leaves it."""
        self.answers = answers
        self._master, self._lots = master, game.lots
        self._start = self.moment = start or game.look()
        """The game after the commands so far."""
        self._based_on = {topic: version(self.moment, master, topic) for topic in _TOPICS}
        self.report = Report()
        self.subjects: list[Subject] = []
        """What the file's tables are taken for, in the order of loading."""
        self.commands: list[Command] = []
        self.changes: list[str] = []
        """What the commands do, in words."""
        self.unchanged = 0
        """How many things of the file the game has already."""
        self.homes: list[MapFeature] = []
        self.shapes: list[Feature] = []
        """A plan's shapes as the master may reassign them."""
        self.comparison: list[Change] = []
        """How the file differs from the game's list, if the game has one."""
        self.houseless: list[Houseless] = []
        self.doubts: list[RowInDoubt] = []
        self.lacking_rooms = 0
        self.layouts: list[RoomsToLay] = []
        self.questions: dict[str, dict[str, str]] = {}
        """For each name in doubt, who may be meant and what tells him from the others."""
        self.tables: list[FileTable] = []
        self.houses: dict[str, UnknownHouse] = {}
        """By the key of the choice."""
        self.choices: dict[str, str] = {}
        """Those of the answers, after any that are remembered."""
        self.recalls = False
        self.remember: RememberChoices | None = None
        """To be performed once the commands are carried out."""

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

    def person(self, typed: str) -> str | None:
        """The full name of who is meant, or None for somebody new. Raises if that is in doubt."""
        state = self.state
        if who := person_meant(state, typed):
            return state.names[who]
        # Not among the players whom this very file brings in: two sisters are two players.
        before = state.names.keys() & self._start.state.names.keys()
        match = roll_of(known(state, sorted(before | state.listed.keys()))).match(typed)
        if not match.suggestions:
            return None
        self.questions[typed] = {name: listed_as(name, state) for name in match.suggestions}
        answer = self.answers.people.get(typed)
        if answer != SOMEBODY_NEW and answer not in match.suggestions:
            raise InputError(question(typed, match, state).message)
        return None if answer == SOMEBODY_NEW else answer

    def show_homes(self, homes: Sequence[tuple[Record, Home]]) -> None:
        check_together([(record, home.shape) for record, home in homes], self.camp, self.report)
        short = Roll(Known(record.name) for record, _home in homes).short_names
        for record, home in homes:
            feature = MapFeature(
                "home", home.shape, record.name, short_name=short.get(record.name, "")
            )
            self.homes.append(housed(feature, home, self.camp))

    def check(self, verb: str, fields: dict[str, Any]) -> Row:
        """Raise a GeoError if the game would refuse the command."""
        command = {"do": verb, **fields}
        try:
            return enter(command, self._master, self.moment, self._lots)
        except Refusal as refusal:
            raise InputError(refusal.message) from None

    def add(self, verb: str, fields: dict[str, Any], *, told: bool = True) -> None:
        row = self.check(verb, fields)
        self.moment = replace(self.moment, journal=self.moment.journal.add(row))
        self.commands.append({"do": verb, **fields})
        if told:
            self.changes.append(describe(row, self.state))
