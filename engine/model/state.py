"""The whole truth about a game at one moment. Immutable; only `engine.views` shows any of it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, Self

from msgspec import field
from pyrsistent import pvector
from pyrsistent.typing import PVector

from engine.model.clauses import MASTERS_OWN, Clause
from engine.model.constants import FOR_NEW_GAMES, FULL_DECK, RuleConstants
from engine.model.final_game import CastPart, Grail, GrailNote, Ruling
from engine.model.freeze import AtFreeze, Census, Counted, Frozen
from engine.model.name_keys import name_key
from engine.model.pairs import Artifact, Asked, Cache, Ingredient, Pair, Questions
from engine.model.players import Home, KillReport, Letter, Move, Notice, Player, Profile
from engine.model.rite.state import Rite
from engine.model.settings import Settings
from engine.model.state_part import StatePart, without
from engine.model.story_pack import StoryPack
from engine.model.teams import TEAMS, Team
from engine.viewers import FIRST_MASTER, REPRESENTATIVE, SPECTATOR, Id, Viewer
from geo.camp import NO_CAMP, Camp
from geo.plane import Point

Phase = Literal["before", "main", "final", "over"]
PendingKind = Literal["unmatched", "overflow", "move", "ritual", "message", "kill", "help"]
HomeKey = tuple[Id, Literal["listed", "reported"]]
"""Whose home it is, and whether it is the one on the public list or the one in the game."""

_NO_PROFILE = Profile()


class ReportedKill(StatePart, frozen=True):
    """A report that waits, with all that it is judged by."""

    report: KillReport
    victim: Id | None
    """Whoever is surely meant, player or not."""
    then: "State"
    """The game at the time of the report."""


class PendingItem(StatePart, frozen=True):
    """Something from a player that waits for a master. Its id is the action's."""

    id: Id
    at: datetime
    player: Id
    kind: PendingKind
    text: str = ""
    accused: Id | None = None
    home: Home | None = None
    asked: Asked | None = None
    kill: ReportedKill | None = None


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


class State(StatePart, frozen=True, kw_only=True):
    """What grows with the journal is in persistent vectors, so no action copies it."""

    made_with: Settings | None = None
    formula_chosen_by: Literal["master", "deal"] | None = None
    constants: RuleConstants = FOR_NEW_GAMES
    phase: Phase = "before"
    masters: dict[Id, str] = field(default_factory=lambda: {FIRST_MASTER: ""})
    camp: Camp = NO_CAMP
    released: tuple[Clause, ...] = MASTERS_OWN
    revealed: bool = False

    names: dict[Id, str] = field(default_factory=dict)
    """Everybody the game has heard of, listed or not."""
    ids: dict[str, Id] = field(default_factory=dict)
    """The same people, by `name_key`."""
    listed: dict[Id, Home | None] = field(default_factory=dict)
    """The camp's public list, with each person's house."""
    profiles: dict[Id, Profile] = field(default_factory=dict)
    off_site: frozenset[Id] = frozenset()
    """Those who live outside the camp, so that it is no mistake if the list gives them no house."""
    lost_rooms: dict[HomeKey, Home] = field(default_factory=dict)
    """The homes whose rooms have left the plan, as they were, in case the rooms come back."""
    merged: dict[Id, Id] = field(default_factory=dict)
    """The ids that `merge_people` ended, each with the one that goes on."""
    records: dict[Id, tuple[Id, ...]] = field(default_factory=dict)
    """For each id that goes on, all that were merged in it, the right record first."""
    players: dict[Id, Player] = field(default_factory=dict)
    pairs: dict[Id, Pair] = field(default_factory=dict)
    moves: PVector[Move] = pvector()

    origin: tuple[float, float] = (0, 0)
    """Where True Numbers are counted from, in metres on the plane."""
    plane: Point | None = None
    """The plane's centre, once a revealed number or the freeze has pinned it."""
    frozen: tuple[Frozen, ...] = ()
    """The freeze, then each refreeze."""
    census_at_freeze: Census | None = None
    """What the record now says was true at the freeze. Corrections change this, not `frozen`."""
    at_freeze: AtFreeze | None = None
    counted: tuple[Counted, ...] | None = None
    """In the daily week: what the latest freeze has told pairs of."""
    walked_to: Point | None = None
    """The Place that a master has looked at by daylight."""

    signs: tuple[str, ...] = ()
    """One for each day of the Game, and then spares."""
    questions_released: Questions = Questions()
    """By masters, to every pair."""

    decks: dict[Team, Deck] = field(default_factory=lambda: dict.fromkeys(TEAMS, Deck(FULL_DECK)))
    ingredients: dict[Id, Ingredient] = field(default_factory=dict)
    caches: dict[Id, Cache] = field(default_factory=dict)
    has_hunt: bool = False
    """`deal_story` has hidden the daily week's caches."""
    standard_artifact: Artifact | None = None
    """What `equip_casters` gives to each pair that is formed later."""
    usual_charges: int | None = None
    """As `equip_casters` or `deal_story` last gave them to every pair."""
    story_pack: StoryPack | None = None
    dealt_power: dict[Id, int] = field(default_factory=dict)
    """The power of the ingredients that `deal_story` gave to each pair."""
    omens: tuple[datetime, ...] = ()
    pending: dict[Id, PendingItem] = field(default_factory=dict)
    announcements: PVector[Letter] = pvector()
    chief: Id | None = None
    rulings: PVector[Ruling] = pvector()
    cast: tuple[CastPart, ...] = ()
    grail_notes: PVector[GrailNote] = pvector()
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

    def precedence(self, record: Id) -> int:
        """Of records that are now one person, the right one has 0 and the wrong ones more."""
        merged = self.records.get(self.merged.get(record, record), ())
        return merged.index(record) if record in merged else 0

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

    def casters(self, pair: Id) -> list[Id]:
        return [it for it in self.pairs[pair].members if self.players[it].role == "caster"]

    def knows_craft(self, player: Id) -> bool:
        """Whether he may be shown the formula or the powers, whichever is his craft's secret."""
        return self.players[player].initiated or not self.settings.withhold_secrets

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

    def with_notice(self, players: Iterable[Id], notice: Notice) -> Self:
        told = {
            it: self.players[it].but(notices=self.players[it].notices.append(notice))
            for it in players
        }
        return self.but(players=self.players | told)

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
