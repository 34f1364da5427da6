"""Gathering at the Place (clause 5.1): the call, and the roll of those who came."""

from datetime import UTC, datetime
from typing import Annotated

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import BEFORE_FIRST_ROUND, BEFORE_RITE, IN_FINAL_GAME, IN_PLAY
from engine.actions.field_types import ATime
from engine.actions.fields import label
from engine.actions.gate import check_standing
from engine.actions.people_fields import APlayer
from engine.model.course import with_rite
from engine.model.labels import SentenceParts, time_label
from engine.model.settings import in_zone
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.rite.admission import in_joining_order
from geo.base.language import N_, _


def called_for(state: State) -> datetime | None:
    """The hour of the call, unless rescheduling has left it outside the Rite's hours."""
    called, schedule = state.rite.called, state.settings.schedule
    return called if called and schedule.rite <= called < schedule.end else None


class CallRite(Action, frozen=True, tag="call_rite"):
    """Tell all players at what hour to be at the Place. A later call replaces it."""

    title = N_("Call the Rite")
    sentence = N_("The Rite is called for {time}.")
    allowed_when = (BEFORE_RITE, *IN_PLAY)
    grounds = (topics.DEADLINES,)

    time: Annotated[ATime, label("Be at the Place by")]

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

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, called=self._hour(state))

    def _hour(self, state: State) -> datetime:
        return in_zone(self.time, state.settings.zone).astimezone(UTC)


class MarkPresent(Action, frozen=True, tag="mark_present"):
    """Tick a player who has come to the Place, or shut out one who has not. Until round 1."""

    title = N_("Is here")
    sentence = N_("At the Place: {name}.")
    allowed_when = (*IN_FINAL_GAME, BEFORE_FIRST_ROUND)
    grounds = topics.SAME_TWICE
    may_be_late = True

    name: APlayer
    present: Annotated[bool, label("Is here")] = True

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.present:
            check_standing(state, self.name)

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite, him = state.rite, {self.name}
        present, admitted, invited = set(rite.present), set(rite.admitted), set(rite.invited)
        if self.present:
            present |= him
            admitted |= him.intersection(rite.claimed)
        else:
            present, admitted, invited = present - him, admitted - him, invited - him
        return with_rite(
            state,
            present=in_joining_order(state, present),
            admitted=in_joining_order(state, admitted),
            invited=in_joining_order(state, invited),
        )

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence if self.present else N_("Not at the Place: {name}."))
