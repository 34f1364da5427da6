"""The camp plan: replacing it, editing it, and laying out rooms."""

from collections.abc import Callable
from itertools import count
from random import Random
from typing import Annotated, Any, Self

from msgspec import Meta

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, new_id
from engine.actions.conditions import before_freeze
from engine.actions.field_types import (
    GivenName,
    Name,
    building_named,
)
from engine.actions.fields import FieldType, Outcome, ReadContext, Titles, label
from engine.model.ground import check_ground_is_left
from engine.model.homes import with_camp_edited, with_rooms_returned
from engine.model.labels import SentenceParts
from engine.model.state import State
from engine.refusals import Refusal
from geo.base.errors import InputError
from geo.base.language import N_, _, ngettext
from geo.base.names import tidy
from geo.camp import Camp, CompassEnd, Feature, RoomLayout
from geo.plan import check_size, read_plan
from geo.plan_edits import read_edit
from geo.rooms import layout_of, replacing, with_more_rooms, with_rooms

MAX_ROOMS = 500
"""In one building."""

END_TITLES: dict[CompassEnd, str] = {
    "west": N_("the west end"),
    "east": N_("the east end"),
    "south": N_("the south end"),
    "north": N_("the north end"),
}

_BEFORE_FREEZE = (before_freeze(N_("The Place is frozen: the plan cannot change.")),)
_GivenPlan = Annotated[dict[str, Any], Meta(description="A GeoJSON FeatureCollection")]


def _read_plan(given: dict[str, Any], context: ReadContext) -> Camp:
    return read_plan(given, lambda: new_id(context.lots))


def _read_edited_plan(given: dict[str, Any], context: ReadContext) -> Camp:
    return read_edit(given, context.state.camp, lambda: new_id(context.lots))


def _read_rooms(given: list[str], _context: ReadContext) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, given)))


AnEditedPlan = Annotated[
    Camp, FieldType("plan", _GivenPlan, _read_edited_plan, describe=lambda _camp, _state: "")
]
Rooms = Annotated[
    tuple[str, ...],
    FieldType("rooms", Annotated[list[GivenName], Meta(max_length=MAX_ROOMS)], _read_rooms),
]
APlan = Annotated[
    Camp,
    FieldType(
        "plan",
        _GivenPlan,
        _read_plan,
        describe=lambda _camp, _state: "",
    ),
]


class SetCamp(Action, frozen=True, tag="set_camp"):
    """Replace the camp plan. Homes keep the shapes that they were given."""

    title = N_("Save the plan")
    allowed_when = _BEFORE_FREEZE
    grounds = (topics.PLAN,)
    may_be_late = moves_place = True

    plan: Annotated[APlan, label("Plan")]

    def check(self, state: State, meta: ActionMeta) -> None:
        check_ground_is_left(self.plan, state.settings.margin_m)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(camp=self.plan)

    def describe(self, parts: SentenceParts) -> str:
        return ngettext(
            "The camp plan is set, with {n} building.",
            "The camp plan is set, with {n} buildings.",
            len(self.plan.of_kind("building")),
        )


class EditCamp(Action, frozen=True, tag="edit_camp"):
    """Change the plan. A building keeps its `id`, and its rooms and homes follow it."""

    title = N_("Save the plan")
    sentence = N_("The camp plan is edited. Homes follow their buildings.")
    allowed_when = _BEFORE_FREEZE
    grounds = (topics.PLAN,)
    moves_place = True

    plan: Annotated[AnEditedPlan, label("Plan")]

    def check(self, state: State, meta: ActionMeta) -> None:
        check_ground_is_left(self.plan, state.settings.margin_m)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_camp_edited(state, self.plan)


class LayOutRooms(Action, frozen=True, tag="lay_out_rooms"):
    """Lay out a building's rooms by their numbers. Homes follow their rooms."""

    title = N_("Lay out the rooms")
    allowed_when = _BEFORE_FREEZE
    grounds = (topics.PLAN,)
    moves_place = True

    building: Annotated[Name, label("Building")]
    rooms: Annotated[Rooms, label("Room numbers")]
    start: Annotated[CompassEnd, Titles(END_TITLES), label("Numbers start from")] | None = None
    both_sides: Annotated[bool, label("Rooms on both sides of the corridor")] | None = None
    keep: Annotated[bool, label("Keep the rooms that it has")] = False
    afresh: Annotated[bool, label("Lay out all the rooms afresh")] = False
    laid: Outcome[tuple[Feature, ...]] = ()
    """The building, then all its rooms."""
    rehouses: Outcome[bool] = False
    """Those who lost their rooms get them back. Only a whole layout does this, with its preview."""

    def check(self, state: State, meta: ActionMeta) -> None:
        if not self.laid:
            self._laid(state.camp, map(str, count()).__next__)
        elif (now := state.camp.by_id.get(self.laid[0].id)) is None or now.shape != self.laid[
            0
        ].shape:
            raise Refusal(
                "unknown_name", _("The camp plan has no building “{name}”.", name=self.building)
            )

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(laid=self._laid(state.camp, lambda: new_id(lots)), rehouses=not self.keep)

    def apply(self, state: State, meta: ActionMeta) -> State:
        building, *rooms = self.laid
        state = with_camp_edited(state, replacing(state.camp, building, rooms))
        return with_rooms_returned(state, building) if self.rehouses else state

    def describe(self, parts: SentenceParts) -> str:
        return ngettext(
            "{building}: {n} room is laid out.",
            "{building}: {n} rooms are laid out.",
            len(self.laid) - 1,
            building=self.laid[0].name,
        )

    def _laid(self, camp: Camp, draw_id: Callable[[], str]) -> tuple[Feature, ...]:
        building = building_named(self.building, camp)
        try:
            usual = layout_of(building)
            both_sides = usual.both_sides if self.both_sides is None else self.both_sides
            layout = RoomLayout(self.start or usual.start, both_sides)
            camp = (with_more_rooms if self.keep else with_rooms)(
                camp, building, self.rooms, layout, draw_id, afresh=self.afresh
            )
            check_size(len(camp.features))
        except InputError as error:
            raise Refusal("malformed", str(error)) from None
        return camp.by_id[building.id], *camp.rooms_of(building)
