"""What an action is. Each one is a struct in its rule's file, and is found by its verb."""

from collections.abc import Callable, Mapping
from datetime import datetime
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions.topics import Grounds
from engine.model.documents import DocumentChanges, Documents
from engine.model.labels import SentenceParts
from engine.model.state import State
from engine.model.week import does_casters_work
from engine.refusals import Code
from engine.viewers import Id
from geo.base.language import N_

CLOCK: Id = "clock"


def new_id(lots: Random) -> Id:
    """Random, because a counter would tell a player how much else has happened."""
    return f"{lots.getrandbits(64):016x}"


class ActionMeta(Struct, frozen=True, omit_defaults=True):
    """Who sent an action, and when. What an action makes (a pair, a letter) takes its id."""

    id: Id
    at: datetime
    """When it was recorded."""
    by: Id
    """Who sent it."""
    player: Id = ""
    """Whose action it is, if a player's: the sender, or the one that a master acts for."""
    when: datetime | None = None
    """When it really happened, if it was recorded late."""
    corrects: Id | None = None
    answered: bool = False
    """What it corrects waited and was answered by a master, so it waits for that answer too."""
    key: str | None = None
    """The `id` that its sender gave it."""
    names: dict[Id, str] = {}
    """What the things that it mentions were called, in case they are voided."""
    people: tuple[Id, ...] = ()
    """Those among them that it introduces, if the game has not heard of them."""

    @property
    def time(self) -> datetime:
        return self.when or self.at


class Sender(NamedTuple):
    """Who may send an action."""

    name: str
    refusal: str
    allows: Callable[[State, ActionMeta], bool]


class Condition(NamedTuple):
    """What must hold for an action to be allowed, whatever its fields say."""

    code: Code
    refusal: str
    """May show `{time}`, from when the Rite may open."""
    holds: Callable[[State, ActionMeta], bool]


def _plays(state: State, meta: ActionMeta) -> bool:
    return meta.player in state.players


A_MASTER = Sender(
    "master",
    N_("Only a master can do that."),
    lambda state, meta: meta.by in state.masters and not meta.player,
)
A_PLAYER = Sender("player", N_("Only a player can do that."), _plays)
A_CASTER = Sender(
    "caster",
    N_("Only a caster can do that."),
    lambda state, meta: _plays(state, meta) and state.players[meta.player].role == "caster",
)
AN_ASKER = A_CASTER._replace(
    allows=lambda state, meta: _plays(state, meta) and does_casters_work(state, meta.player)
)
"""The caster or, in the daily week, a calculator who is left without one."""
A_FINAL_MASTER = Sender(
    "final master",
    N_("Only a master of the Final Game can do that."),
    lambda state, meta: _plays(state, meta) and state.players[meta.player].final_master,
)
THE_CHIEF = Sender(
    "chief",
    N_("Only the chief of the Final Game can do that."),
    lambda state, meta: meta.player == state.chief,
)
THE_CLOCK = Sender("clock", N_("Only time can do that."), lambda state, meta: meta.by == CLOCK)


class Action(Struct, frozen=True, kw_only=True, tag_field="do"):
    """One thing that can happen. A subclass's `tag` is its verb, and never changes."""

    title: ClassVar[str]
    """What its button says."""
    sentence: ClassVar[str]
    """Its line in the journal, with `{player}` and any of its `{fields}`."""
    sender: ClassVar[Sender] = A_MASTER
    allowed_when: ClassVar[tuple[Condition, ...]]
    """The gate enforces these, and views list the action as allowed only while they hold."""
    grounds: ClassVar[Grounds] = ()
    """What its form rests on, besides the topics of its fields: see `engine.actions.topics`."""

    may_be_late: ClassVar[bool] = False
    """A master may record it with `when`."""
    correctable: ClassVar[bool] = False
    voidable: ClassVar[bool] = True
    grave: ClassVar[bool] = False
    """It cannot be taken back, or not before players have seen it: pages ask first."""
    open_to_dead_or_out: ClassVar[bool] = False
    """The dead, and a team that is out, may still send it."""
    moves_place: ClassVar[bool] = False
    """It may move the live Place, so the trail looks at it."""

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def commanded(cls, values: Mapping[str, Any]) -> Self:
        """From the fields that a command gave. Only here is a default told from its value."""
        return cls(**values)

    @classmethod
    def warm_up(cls, command: Mapping[str, Any], state: State) -> None:
        """Do and cache the slow part of `settle`, while other commands can still be taken.

        Only for a master's command, whose fields have not been read yet.
        """

    def check(self, state: State, meta: ActionMeta) -> None:
        """Raise a `Refusal` if the rules forbid these fields. Asked again if the past changes."""

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        """What a page asks first, if these fields are lawful but look like a mistake.

        Programs are not asked. Like a refusal, it must depend only on what the sender may know.
        """
        return None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        """Fill in its `Outcome` fields: what is drawn at random, and what cannot be taken back."""
        return self

    def apply(self, state: State, meta: ActionMeta) -> State:
        """The state after it.

        It runs on every load, so it is quick, never refuses, computes no Place, and takes the
        rules' numbers from `state.constants`.
        """
        return state

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Tick(Action, frozen=True, kw_only=True):
    """An action that time takes. Pure, so that it is the same whenever it is first noticed."""

    sender = THE_CLOCK
    allowed_when = ()
    voidable = False

    @classmethod
    def due(cls, state: State) -> datetime | None:
        """When it happens next, if nothing else does first. Asked on every read."""
        raise NotImplementedError

    @classmethod
    def make(cls, state: State, at: datetime) -> "Tick":
        """The action with its outcome, or the one that takes its place."""
        return cls()


class DocumentAction(Action, frozen=True, kw_only=True):
    """An action that changes documents, and leaves no row in the journal.

    One with no verb is not a command: a page builds it, and hands it to `Game.perform`.
    """

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        """The documents that it changes. May raise a `Refusal`."""
        raise NotImplementedError


class Row(NamedTuple):
    """One line of the journal."""

    meta: ActionMeta
    action: Action
