"""A small game to test with: the sample camp, its 24 people and six pairs with their homes."""

import json
from copy import copy
from datetime import datetime
from functools import wraps
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine.actions.sentences import describe
from engine.clock import Clock
from engine.game import Game
from engine.importing.script import play
from engine.refusals import Refusal
from engine.storage.store import Store, StoredData
from engine.viewers import MASTER, REPRESENTATIVE, SPECTATOR, Viewer
from engine.views.summary import summary
from engine.views.view import view
from geo.base.language import spoken
from tests.support.paths import SAMPLES

ZONE = ZoneInfo("Europe/Moscow")

EVE = "2003-06-22T12:00"
START = "2003-06-23T00:00"
MIDWEEK = "2003-06-25T12:00"
FREEZE = "2003-06-28T00:00"
FINAL = "2003-06-28T08:00"
LAST_NIGHT = "2003-06-29T21:00"
END = "2003-06-30T00:00"

# Openers: A (Owl, Fox), C (Badger, Moth), E (Сова, Otter). The caster is first.
# Closers: B (Raven, Ёжик), D (Heron, Lynx), F (Wren, Hare). Bee, Carp and Crane do not play.
SET_UP = (SAMPLES / "main-job.jsonl").read_text(encoding="utf-8").splitlines()[:21]

GUESTS = {"master": MASTER, "representative": REPRESENTATIVE, "spectator": SPECTATOR}

_USUAL = None


def moscow(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZONE)


def grid(east_m, north_m):
    """A point of the printed grid. The camp is 400 × 300 m."""
    return {"east_m": east_m, "north_m": north_m}


class CopiedGame(Game):
    """Starts where another stands, which is far quicker than playing its commands again."""

    @classmethod
    def of(cls, game):
        links = list(game.links.of.values())
        held = StoredData(game._journal.rows, links, game._receipts, game._documents.everything())
        store, _nothing = Store.in_memory()
        store.write(held, after=0)
        return cls(store, held, Clock(game.clock.now()), copy(game.lots))


def played_once(make):
    """Have a maker of tables play each game once, and hand out copies. Not one with a file."""
    played = {}

    @wraps(make)
    def copied(path=None, **options):
        if path:
            return make(path, **options)
        if (key := (spoken(), repr(options))) not in played:
            played[key] = make(**options)
        table = copy(played[key])
        table.game = CopiedGame.of(table.game)
        return table

    return copied


class Table:
    """A game with a stopped clock and seeded lots, driven by names."""

    def __init__(self, path=None, *, seed=0, lines=SET_UP, **settings):
        if (path, seed, lines, settings) == (None, 0, SET_UP, {}) and _USUAL:
            self.game = CopiedGame.of(_USUAL)
            return
        self.game = Game.open(path, Clock(moscow(EVE)), Random(seed))
        if lines:
            first = json.dumps(json.loads(lines[0]) | settings)
            answers = play(self.game, [first, *lines[1:]])
            assert [answer for answer in answers if not answer.ok] == []

    def at(self, time):
        self.game.clock.set(moscow(time) if isinstance(time, str) else time)
        return self

    def viewer(self, name):
        return GUESTS.get(name) or Viewer("player", self.state.named(name))

    def do(self, by, do, /, **fields):
        """Send a command. `as_` stands for `as`."""
        command = {"do": do} | {name.rstrip("_"): value for name, value in fields.items()}
        self.game.submit(self.viewer(by), command)
        return self

    def refusal(self, by, do, /, **fields):
        """The code that a command is refused with, having changed nothing."""
        before = self.game.look().journal.rows
        with pytest.raises(Refusal) as caught:
            self.do(by, do, **fields)
        assert self.game.look().journal.rows == before
        return caught.value.code

    def view(self, name):
        return view(self.game.look(), self.viewer(name))

    def token(self, name):
        return self.game.links.of[self.viewer(name).id].token

    def place(self):
        """The true Place, as a command gives a point."""
        return {"lat": self.summary.place.lat, "lon": self.summary.place.lon}

    @property
    def moment(self):
        return self.game.look()

    @property
    def state(self):
        return self.game.look().state

    @property
    def summary(self):
        return summary(self.state)

    @property
    def decks(self):
        """The Openers' cards and the Closers'."""
        return tuple(self.summary.decks.values())

    @property
    def last(self):
        """The id of the latest row."""
        return self.game.look().journal.rows[-1].meta.id

    @property
    def sentence(self):
        """The latest row, as the journal tells it."""
        return describe(self.game.look().journal.rows[-1], self.state)

    @property
    def alerts(self):
        return {alert.code: alert.text for alert in self.view("master").alerts}

    @property
    def waiting(self):
        return [(item.kind, item.player) for item in self.view("master").waiting]

    def void(self, action):
        return self.do("master", "void", action=action, ground="mistake")


# Played now, before any test has patched anything.
_USUAL = Table().game
