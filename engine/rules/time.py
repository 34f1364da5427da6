"""Time (clause 4.1): the start, the freeze and the end come by themselves."""

from datetime import datetime
from random import Random
from typing import ClassVar, Self, get_args

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Tick
from engine.actions.conditions import ANY_TIME
from engine.actions.fields import Outcome
from engine.model.freeze import AtFreeze, Counted, Frozen
from engine.model.labels import SentenceParts, point_label
from engine.model.marks import draw_marks, with_marks
from engine.model.place import census, freeze_from
from engine.model.rite.state import Marks
from engine.model.state import Phase, State
from engine.model.tidings import counted_in, with_tidings
from engine.refusals import Refusal
from geo.base.language import N_, _

_PHASES = get_args(Phase)


def frozen_where(frozen: Frozen, state: State) -> str:
    """On the printed grid and in degrees, which a new plan cannot change."""
    if frozen.place is None:
        return _("No home counts, so there is no Place.")
    both = point_label(state.camp, frozen.place), frozen.place.as_text(decimals=6)
    return _("It is at: {where}.", where="; ".join(dict.fromkeys(both)))


class Deadline(Tick, frozen=True):
    ends: ClassVar[Phase]
    begins: ClassVar[Phase]
    in_schedule: ClassVar[str]
    name: ClassVar[str]
    warning: ClassVar[str]
    """What a master is told of a change that would pass it. May show its `{time}`."""

    @classmethod
    def time(cls, state: State) -> datetime:
        at: datetime = getattr(state.settings.schedule, cls.in_schedule)
        return at

    @classmethod
    def is_passed(cls, state: State) -> bool:
        return _PHASES.index(state.phase) >= _PHASES.index(cls.begins)

    @classmethod
    def due(cls, state: State) -> datetime | None:
        return cls.time(state) if state.phase == cls.ends else None

    def check(self, state: State, meta: ActionMeta) -> None:
        due = self.due(state)
        if due is None or due > meta.at:
            raise Refusal("too_early", _("That time has not come yet."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(phase=self.begins)


class Start(Deadline, frozen=True, tag="start"):
    sentence = N_("The Game starts.")
    ends, begins, in_schedule = "before", "main", "start"
    name = N_("the start of the Game")
    warning = N_("The start, {time}, has passed: the Game will start at once.")
    moves_place = True


class Freeze(Deadline, frozen=True, tag="freeze"):
    sentence = N_("The Final Game starts, and the Place is frozen.")
    ends, begins, in_schedule = "main", "final", "freeze"
    name = N_("the freeze of the Place")
    warning = N_("The freeze, {time}, has passed: the Place will be frozen at once.")

    frozen: Outcome[Frozen]
    counted: Outcome[tuple[Counted, ...] | None] = None
    marks: Outcome[Marks | None] = None

    @classmethod
    def make(cls, state: State, at: datetime) -> Self:
        people = AtFreeze(state.listed, state.players)
        frozen = freeze_from(census(state), state, at)
        # A tick has no lots of its own, and no player knows the origin's fractions.
        marks = draw_marks(state, frozen.place, frozen.plane, Random(repr(state.origin)))
        return cls(frozen, counted_in(people, state), marks)

    def describe(self, parts: SentenceParts) -> str:
        return f"{super().describe(parts)} {frozen_where(self.frozen, parts.state)}"

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = state.but(
            phase=self.begins,
            frozen=(self.frozen,),
            plane=self.frozen.plane,
            census_at_freeze=census(state),
            at_freeze=AtFreeze(state.listed, state.players),
        )
        return with_marks(with_tidings(state, self.counted, meta.time), self.marks, meta.time)


class End(Deadline, frozen=True, tag="end"):
    sentence = N_("The Game ends.")
    ends, begins, in_schedule = "final", "over", "end"
    name = N_("the end of the Game")
    warning = N_("The end, {time}, has passed: the Game will be over at once.")


DEADLINES = (Start, Freeze, End)


class Wait(Action, frozen=True, tag="wait"):
    """Let time pass in a script."""

    title = N_("Wait")
    sentence = N_("Time passes.")
    allowed_when = ANY_TIME
    grounds = topics.ONLY_ADDS


class ConfirmTime(Action, frozen=True, tag="confirm_time"):
    """Say that the clock is right, after it jumped across a deadline."""

    title = N_("The time is right")
    sentence = N_("The time is confirmed.")
    allowed_when = ANY_TIME
    grounds = topics.CHECKED_BY_ITS_PAGE
    voidable = False
    grave = True
