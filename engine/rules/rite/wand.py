"""The final act: the winners' Wand (clause 5.3), or the masters' announcement (clause 5.6)."""

import math
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import ATeam, Text
from engine.actions.fields import Outcome, Titles, label, limited
from engine.model.course import winner, winning_team, with_rite
from engine.model.endings import KEYS, ending_for
from engine.model.labels import SentenceParts
from engine.model.marks import graded
from engine.model.place import place, plane, true_numbers
from engine.model.rite.state import GradedSpell, SpellGrade
from engine.model.state import State
from engine.model.state_part import without
from engine.refusals import Refusal
from engine.rules.messages import announced
from engine.rules.rite.seats import AN_ADMITTED_PLAYER
from engine.viewers import Id
from geo.base.language import N_, _
from geo.plane import Point
from geo.shapes import Shape, circle, off_plane, on_plane

_FAR = 100_000_000
GRADE_TITLES: dict[SpellGrade, str] = {
    "whole": N_("The spell is whole."),
    "partial": N_("The spell is partial."),
    "astray": N_("The spell has gone astray."),
}

Metres = Annotated[float, limited(float, ge=-_FAR, le=_FAR)]
TrueNumber = Annotated[int, limited(int, ge=-_FAR, le=_FAR)]


def holds_wand(state: State, who: Id) -> bool:
    return who in state.rite.admitted and state.team_of(who) == winning_team(state)


def needs_numbers(state: State) -> bool:
    rite = state.rite
    return state.settings.wand_needs_numbers and not (rite.numbers_given or rite.shifted_place)


def reach(state: State, frozen: Point) -> Shape:
    """The allowed ground that the Wand can move the Place to."""
    whole, ground = circle(frozen, state.settings.max_shift_m), state.camp.ground
    if ground is None or ground.allowed is None:
        return whole
    # Buffering by nothing drops the points and lines where the two only touch.
    allowed = on_plane(whole, ground.plane).intersection(ground.allowed).buffer(0)
    return whole if allowed.is_empty else off_plane(allowed, ground.plane)


_HOLDS_WAND = Condition(
    "no_wand",
    N_("Only the team that has won the Rite holds the Wand."),
    # A master's view asks for no player in particular.
    lambda state, meta: (
        holds_wand(state, meta.player) if meta.player else bool(winning_team(state))
    ),
)
_WAND_OBEYS = Condition(
    "numbers_needed",
    N_("The Wand must first hear the True Numbers."),
    lambda state, _m: not needs_numbers(state),
)
_WAND_UNUSED = Condition(
    "already_done", N_("The Wand has been used."), lambda state, _m: not state.rite.shifted_place
)
_MASTERS_WON = Condition(
    "not_allowed",
    N_("The masters' representative has not won the Rite."),
    lambda state, _m: winner(state) == "masters",
)
_NOT_ANNOUNCED = Condition(
    "already_done",
    N_("The consequences have been announced."),
    lambda state, _m: not state.rite.consequences,
)


class GiveNumbers(Action, frozen=True, tag="give_numbers"):
    """Give the True Numbers, where the Wand needs them."""

    title = N_("Speak the True Numbers")
    sentence = N_("{player} speaks the True Numbers: {east}, {north}.")
    sender = AN_ADMITTED_PLAYER
    allowed_when = (_HOLDS_WAND,)

    east: Annotated[TrueNumber, label("First number (east)")]
    north: Annotated[TrueNumber, label("Second number (north)")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.settings.wand_marks and not needs_numbers(state):
            # Or it would check a guess at them.
            raise Refusal("not_allowed", _("The Wand obeys without hearing the True Numbers."))
        if (self.east, self.north) != true_numbers(state):
            raise Refusal("wrong_numbers", _("Those are not the True Numbers."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, numbers_given=True, numbers_spoken=True)


class WaiveNumbers(Action, frozen=True, tag="waive_numbers"):
    """Let the winners use the Wand without giving the True Numbers."""

    title = N_("Waive the True Numbers")
    sentence = N_("The Wand no longer needs the True Numbers.")
    allowed_when = ANY_TIME
    grounds = topics.SAME_TWICE
    grave = True

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, numbers_given=True)


class ShiftPlace(Action, frozen=True, tag="shift_place"):
    """Use the Wand, once: move the Place and its True Numbers by so many metres."""

    title = N_("Cast the spell")
    sentence = N_("{player} uses the Wand: {east_m} m east, {north_m} m north.")
    sender = AN_ADMITTED_PLAYER
    allowed_when = (_HOLDS_WAND, _WAND_OBEYS, _WAND_UNUSED)
    grave = True

    east_m: Annotated[Metres, label("Metres east")]
    north_m: Annotated[Metres, label("Metres north")]
    to: Outcome[Point | None] = None
    spell: Outcome[GradedSpell | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        length_m, reach_m = math.hypot(self.east_m, self.north_m), state.settings.max_shift_m
        if length_m > reach_m:
            raise Refusal(
                "too_far",
                _(
                    "That is {metres} m away, and the Wand reaches {reach} m.",
                    metres=math.ceil(length_m),
                    reach=f"{reach_m:g}",
                ),
            )
        if not state.camp.allows(self._target(state)):
            raise Refusal(
                "not_allowed_ground", _("That is outside the camp, or on forbidden ground.")
            )

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        to = self._target(state)
        return self.but(to=to, spell=graded(state, state.team_of(meta.player), to))

    def apply(self, state: State, meta: ActionMeta) -> State:
        grade = self.spell.grade if self.spell else None
        ending = ending_for(state.rite.endings, state.team_of(meta.player), grade)
        state = with_rite(state, shifted_place=self.to, spell=self.spell)
        return announced(state, meta, ending) if ending else state

    def _target(self, state: State) -> Point:
        frozen, ground = place(state), plane(state)
        if frozen is None or ground is None:
            raise Refusal("no_place", _("Nobody had a home, so there is no Place and no Rite."))
        east, north = ground.xy(frozen)
        return ground.point(east + self.east_m, north + self.north_m)


class WriteEnding(Action, frozen=True, tag="write_ending"):
    """Write what a team's spell announces to all players, should that team cast it.

    With no `grade`, it serves for all three.
    """

    title = N_("Save the ending")
    sentence = N_("The ending of the opening spell is written: {text}")
    allowed_when = ANY_TIME

    team: Annotated[ATeam, topics.ENDING]
    text: Annotated[Text, label("Ending")]
    grade: Annotated[SpellGrade, Titles(GRADE_TITLES), label("Spell")] | None = None

    def apply(self, state: State, meta: ActionMeta) -> State:
        keys, endings = KEYS[self.team], state.rite.endings
        if self.grade is None:
            endings = without(endings, *keys.values())
        return with_rite(state, endings=endings | {keys[self.grade or "whole"]: self.text})

    def describe(self, parts: SentenceParts) -> str:
        closing = N_("The ending of the closing spell is written: {text}")
        return parts.say(closing if self.team == "closers" else self.sentence)


class AnnounceConsequences(Action, frozen=True, tag="announce_consequences"):
    """Tell all players what follows, once the masters' representative has won the Rite."""

    title = N_("Announce the consequences")
    sentence = N_("The masters have won, and announce: {text}")
    allowed_when = (_MASTERS_WON, _NOT_ANNOUNCED)
    grounds = topics.REFUSED_BY_RULE
    grave = True

    text: Annotated[Text, label("The consequences")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        return announced(with_rite(state, consequences=self.text), meta, self.text)
