"""Gathering for the Rite (clause 5.1): the call, the closing, and the roll of those who came."""

from datetime import UTC, datetime, timedelta
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Tick
from engine.actions.conditions import BEFORE_FIRST_ROUND, BEFORE_RITE, IN_FINAL_GAME, IN_PLAY
from engine.actions.field_types import ATime, Name, building_named
from engine.actions.fields import Outcome, label
from engine.actions.gate import check_standing
from engine.actions.people_fields import APlayer
from engine.model.course import with_rite
from engine.model.labels import SentenceParts, time_label
from engine.model.players import Notice
from engine.model.rite.state import Gathering
from engine.model.settings import in_zone
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.rite.admission import in_joining_order, reason
from engine.viewers import Id
from geo.base.language import N_, _
from geo.shapes import centre

CLOSING = timedelta(minutes=30)
"""So long before a gathering: meeting shows who plays."""


def called_for(state: State) -> datetime | None:
    """The hour of the call, unless rescheduling has left it outside the Rite's hours."""
    called, schedule = state.rite.called, state.settings.schedule
    return called if called and schedule.rite <= called < schedule.end else None


def closes_at(state: State) -> datetime | None:
    """When claims, accusations and killings close. None unless a gathering is called."""
    called = called_for(state) if state.rite.gathering else None
    return called - CLOSING if called else None


def on_the_roll(state: State) -> list[Id]:
    """Everybody who should come to a gathering, or else those whose admission a tick decides."""
    rite = state.rite
    if state.phase != "final" or rite.has_begun or state.revealed:
        return []
    if rite.gathering:
        return [it.id for it in state.players.values() if not it.has_left]
    deciding = ("claimed", "invited", "absent") if state.settings.roll_call else ()
    return [who for who in state.players if deciding and reason(state, who) in deciding]


class CallRite(Action, frozen=True, tag="call_rite"):
    """Tell all players the hour. A later call replaces it, but reopens nothing that has closed.

    With a `building` they gather there, and walk together. With none, each walks to his claim.
    """

    title = N_("Call the Rite")
    sentence = N_("The Rite is called for {time}.")
    allowed_when = (BEFORE_RITE, *IN_PLAY)
    grounds = (topics.DEADLINES,)

    time: Annotated[ATime, label("Be there by")]
    building: Annotated[Name, label("Where everybody gathers")] | None = None
    gathering: Outcome[Gathering | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        schedule, hour = state.settings.schedule, self._hour(state)
        if hour < schedule.rite:
            opens = time_label(state, schedule.rite)
            raise Refusal("too_early", _("The Rite may open from {time}.", time=opens))
        if hour >= schedule.end:
            ends = time_label(state, schedule.end)
            raise Refusal("too_late", _("The Game ends by then: {time}.", time=ends))
        if hour < meta.time:
            raise Refusal("too_late", _("That time has passed."))
        if self.building and not self.gathering:
            building_named(self.building, state.camp)

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        if self.building and not state.rite.closed and self._hour(state) - CLOSING <= meta.time:
            return _("That is within half an hour, so claims, accusations and killings close now.")
        return None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        if not self.building:
            return self
        found = building_named(self.building, state.camp)
        return self.but(building=found.name, gathering=Gathering(found.name, centre(found.shape)))

    def apply(self, state: State, meta: ActionMeta) -> State:
        if self.gathering:
            notice = Notice(meta.time, "gathering", self.gathering.building)
            state = state.with_notice(state.players, notice)
        return with_rite(state, called=self._hour(state), gathering=self.gathering)

    def describe(self, parts: SentenceParts) -> str:
        gathered = N_("The Rite is called for {time}. Everybody gathers here: {building}.")
        return parts.say(gathered if self.gathering else self.sentence)

    def _hour(self, state: State) -> datetime:
        return in_zone(self.time, state.settings.zone).astimezone(UTC)


class Gather(Tick, frozen=True, tag="gather"):
    sentence = N_("Players are gathering, so claims, accusations and killings are closed.")

    @classmethod
    def due(cls, state: State) -> datetime | None:
        is_open = state.phase == "final" and not (state.rite.closed or state.revealed)
        return closes_at(state) if is_open else None

    def apply(self, state: State, meta: ActionMeta) -> State:
        due = self.due(state)
        if due is None or due > meta.time:
            # Its call has been voided.
            return state
        return with_rite(state.with_notice(state.players, Notice(meta.time, "closed")), closed=True)


class MarkPresent(Action, frozen=True, tag="mark_present"):
    """Tick a player who has come, or shut out one who has not. Until round 1."""

    title = N_("Is here")
    sentence = N_("Came to the roll call: {name}.")
    allowed_when = (*IN_FINAL_GAME, BEFORE_FIRST_ROUND)
    grounds = topics.SAME_TWICE
    may_be_late = True

    name: APlayer
    present: Annotated[bool, label("Is here")] = True

    def check(self, state: State, meta: ActionMeta) -> None:
        # The dead come to a gathering too.
        if self.present and not state.rite.gathering:
            check_standing(state, self.name)

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite, him = state.rite, {self.name}
        present, admitted, invited = set(rite.present), set(rite.admitted), set(rite.invited)
        if self.present:
            present |= him
            admitted |= set(filter(state.is_standing, him.intersection(rite.claimed)))
        else:
            present, admitted, invited = present - him, admitted - him, invited - him
        return with_rite(
            state,
            present=in_joining_order(state, present),
            admitted=in_joining_order(state, admitted),
            invited=in_joining_order(state, invited),
        )

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence if self.present else N_("Not at the roll call: {name}."))
