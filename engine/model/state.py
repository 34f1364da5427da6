"""The whole truth about a game at one moment. Immutable; only `engine.views` shows any of it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace
from pyrsistent import pvector
from pyrsistent.typing import PVector

from engine.model.clauses import MASTERS_OWN, Clause
from engine.model.constants import FOR_NEW_GAMES, FULL_DECK, RuleConstants
from engine.model.name_keys import name_key
from engine.model.rite import Rite
from engine.model.settings import Settings
from engine.model.teams import TEAMS, Team
from engine.viewers import FIRST_MASTER, REPRESENTATIVE, SPECTATOR, Id, Viewer
from geo.camp import NO_CAMP, Camp
from geo.formulas import Formula
from geo.plane import Point
from geo.shapes import Shape

Phase = Literal["before", "main", "final", "over"]
Role = Literal["caster", "calculator"]
IngredientKind = Literal["personal", "opening", "closing"]
PendingKind = Literal["unmatched", "overflow", "move", "ritual", "message"]

_K = TypeVar("_K")
_V = TypeVar("_V")


def without(mapping: Mapping[_K, _V], *keys: _K) -> dict[_K, _V]:
    rest = dict(mapping)
    for key in keys:
        rest.pop(key, None)
    return rest


class StatePart(Struct, frozen=True):
    """A part of the state."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Home(StatePart, frozen=True):
    """It copies its building's or its room's shape and names. `edit_camp` keeps the copy true."""

    shape: Shape
    point: Point
    """Where it counts."""
    building: str | None = None
    room: str | None = None
    feature: str | None = None
    """The id on the plan of its room or, with no room, of its building."""


class KillSite(StatePart, frozen=True, omit_defaults=True):
    """A point, a room, or a building's corridors and stairs."""

    lat: float
    lon: float
    indoors: Home | None = None

    @property
    def point(self) -> Point:
        return Point(self.lat, self.lon)


class Profile(StatePart, frozen=True):
    """What the public list says of somebody, beside his name and his house."""

    squad: str = ""
    nicknames: tuple[str, ...] = ()


_NO_PROFILE = Profile()


class Death(StatePart, frozen=True):
    at: datetime
    reason: str
    killer: Id | None = None
    """None for a death by sentence."""
    where: Point | None = None


class Letter(StatePart, frozen=True):
    id: Id
    at: datetime
    kind: Literal["to_masters", "from_masters", "announcement"]
    text: str
    team: Team | None = None
    """The only team that an announcement is for."""


class Player(StatePart, frozen=True):
    id: Id
    pair: Id
    role: Role
    joined: datetime
    initiated: bool
    home: Home | None = None
    weakness: str | None = None
    death: Death | None = None
    final_master: bool = False
    accused: PVector[str] = pvector()
    """The names that he gave, as he typed them."""
    letters: PVector[Letter] = pvector()


class Claim(StatePart, frozen=True):
    at: datetime
    where: Point


class Reveal(StatePart, frozen=True):
    """True Numbers told to a caster, as they stood then."""

    at: datetime
    east: int | None
    north: int | None


class Divination(StatePart, frozen=True):
    at: datetime
    person: Id
    team: Team | None


class Artifact(StatePart, frozen=True):
    name: str
    effect: str


class Pair(StatePart, frozen=True):
    id: Id
    name: str
    team: Team
    members: tuple[Id, ...]
    claim: Claim | None = None
    artifacts: tuple[Artifact, ...] = ()
    reveals: tuple[Reveal, ...] = ()
    divinations: tuple[Divination, ...] = ()


class Ingredient(StatePart, frozen=True):
    id: Id
    name: str
    pair: Id
    power: int
    kind: IngredientKind
    burnt: bool = False


class PendingItem(StatePart, frozen=True):
    """Something from a player that waits for a master. Its id is the action's."""

    id: Id
    at: datetime
    player: Id
    kind: PendingKind
    text: str = ""
    accused: Id | None = None
    home: Home | None = None


class LedgerLine(StatePart, frozen=True):
    action: Id
    change: int
    cards: int
    accusation: PendingItem | None = None
    """With the person who was taken to be meant."""


class Deck(StatePart, frozen=True):
    cards: int
    out: bool = False
    named: frozenset[str] = frozenset()
    """The people and seats that the team has scored or paid for."""
    ledger: PVector[LedgerLine] = pvector()


class Move(StatePart, frozen=True):
    id: Id
    at: datetime
    player: Id
    home: Home


class Census(StatePart, frozen=True):
    """All that the Place follows from, beside the plan."""

    homes: tuple[Point, ...]
    formula: Formula


class Frozen(StatePart, frozen=True):
    """A Place fixed for good, with what it was worked from."""

    at: datetime
    place: Point | None
    census: Census
    plane: Point | None


class Grail(StatePart, frozen=True):
    bearer: Id
    whole: bool


class Ruling(StatePart, frozen=True):
    at: datetime
    text: str


class State(StatePart, frozen=True, kw_only=True):
    """What grows with the journal is in persistent vectors, so no action copies it."""

    made_with: Settings | None = None
    constants: RuleConstants = FOR_NEW_GAMES
    phase: Phase = "before"
    masters: dict[Id, str] = field(default_factory=lambda: {FIRST_MASTER: ""})
    camp: Camp = NO_CAMP
    released: tuple[Clause, ...] = MASTERS_OWN
    revealed: bool = False

    names: dict[Id, str] = {}
    """Everybody the game has heard of, listed or not."""
    ids: dict[str, Id] = {}
    """The same people, by `name_key`."""
    listed: dict[Id, Home | None] = {}
    """The camp's public list, with each person's house."""
    profiles: dict[Id, Profile] = {}
    merged: dict[Id, Id] = {}
    """The ids that `merge_people` ended, each with the one that goes on."""
    players: dict[Id, Player] = {}
    pairs: dict[Id, Pair] = {}
    moves: PVector[Move] = pvector()

    origin: tuple[float, float] = (0, 0)
    """Where True Numbers are counted from, in metres on the plane."""
    plane: Point | None = None
    """The plane's centre, once a revealed number or the freeze has pinned it."""
    frozen: tuple[Frozen, ...] = ()
    """The freeze, then each refreeze."""
    census_at_freeze: Census | None = None
    """What the record now says was true at the freeze. Corrections change this, not `frozen`."""

    decks: dict[Team, Deck] = field(default_factory=lambda: dict.fromkeys(TEAMS, Deck(FULL_DECK)))
    ingredients: dict[Id, Ingredient] = {}
    pending: dict[Id, PendingItem] = {}
    announcements: PVector[Letter] = pvector()
    chief: Id | None = None
    rulings: PVector[Ruling] = pvector()
    grail: Grail | None = None
    rite: Rite = Rite()

    @property
    def settings(self) -> Settings:
        assert self.made_with is not None, "only create_game is let into a game not yet made"
        return self.made_with

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players.values() if player.death is None]

    def named(self, name: str) -> Id | None:
        """By his exact name. `engine.model.matching` knows the other ways to name him."""
        return self.ids.get(name_key(name))

    def profile(self, person: Id) -> Profile:
        return self.profiles.get(person, _NO_PROFILE)

    def pair_named(self, name: str) -> Pair | None:
        return next(
            (pair for pair in self.pairs.values() if name_key(pair.name) == name_key(name)), None
        )

    def pair_of(self, player: Id) -> Pair:
        return self.pairs[self.players[player].pair]

    def team_of(self, player: Id) -> Team:
        return self.pair_of(player).team

    def is_standing(self, player: Id) -> bool:
        """Whether he is alive, and his team is not out."""
        return not self.players[player].death and not self.decks[self.team_of(player)].out

    def home_of(self, player: Id) -> Home | None:
        """The home that he reported, or else his house on the camp's list."""
        return self.players[player].home or self.listed.get(player)

    def waiting(self, kind: PendingKind, *players: Id) -> list[Id]:
        """The pending items of this kind from these players."""
        return [m.id for m in self.pending.values() if m.kind == kind and m.player in players]

    def with_name(self, person: Id, name: str) -> Self:
        ids = without(self.ids, name_key(self.names[person])) if person in self.names else self.ids
        return self.but(names=self.names | {person: name}, ids=ids | {name_key(name): person})

    def with_player(self, player: Id, **changes: Any) -> Self:
        return self.but(players=self.players | {player: self.players[player].but(**changes)})

    def with_pair(self, pair: Id, **changes: Any) -> Self:
        return self.but(pairs=self.pairs | {pair: self.pairs[pair].but(**changes)})

    def with_deck(self, team: Team, **changes: Any) -> Self:
        return self.but(decks=self.decks | {team: self.decks[team].but(**changes)})

    def with_ingredient(self, ingredient: Id, **changes: Any) -> Self:
        changed = self.ingredients[ingredient].but(**changes)
        return self.but(ingredients=self.ingredients | {ingredient: changed})

    def with_pending(self, item: PendingItem) -> Self:
        return self.but(pending=self.pending | {item.id: item})

    def without_pending(self, *pending: Id) -> Self:
        return self.but(pending=without(self.pending, *pending)) if pending else self


def viewer_of(holder: Id, state: State) -> Viewer | None:
    """Who holds a link now: nobody, if his joining has been voided."""
    if holder in state.masters:
        return Viewer("master", holder)
    if holder in state.players:
        return Viewer("player", holder)
    return next((viewer for viewer in (REPRESENTATIVE, SPECTATOR) if viewer.id == holder), None)
