"""What everybody in the camp knows: its plan, and the list of who lives where."""

from random import Random
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from engine.actions.base import Action, ActionMeta, new_id
from engine.actions.conditions import ANY_TIME, before_freeze
from engine.actions.field_types import (
    APerson,
    GivenHome,
    GivenName,
    Name,
    read_home,
    read_name,
    read_someone,
)
from engine.actions.fields import FieldType, Outcome, ReadContext, label
from engine.model.labels import SentenceParts
from engine.model.name_keys import name_key
from engine.model.state import Home, State, without
from engine.refusals import Refusal
from engine.rules.homes import check_in_camp
from engine.viewers import FIRST_MASTER, Id
from geo.base.errors import InputError
from geo.base.language import N_, _, ngettext
from geo.base.names import normalise
from geo.camp import Camp
from geo.plan import read_plan

MAX_PEOPLE = 2_000


class GivenPerson(Struct, forbid_unknown_fields=True):
    name: GivenName
    home: GivenHome | None = None


class Listing(Struct, frozen=True):
    person: Id
    name: str
    home: Home | None


def _read_plan(given: dict[str, Any], context: ReadContext) -> Camp:
    return read_plan(given, lambda: new_id(context.lots))


def _read_people(given: list[GivenPerson], context: ReadContext) -> tuple[Listing, ...]:
    listings: dict[Id, Listing] = {}
    for number, entry in enumerate(given, start=1):
        try:
            person = read_someone(entry.name, context)
            if person in listings:
                raise InputError(_("The name is in the list twice."))
            home = None if entry.home is None else read_home(entry.home, context)
            if home:
                check_in_camp(context.state.camp, home)
        except (InputError, Refusal) as error:
            code = error.code if isinstance(error, Refusal) else "malformed"
            cause = _("Person {row} ({name}): {cause}", row=number, name=entry.name, cause=error)
            raise Refusal(code, cause) from None
        listings[person] = Listing(person, read_name(entry.name, context), home)
    return tuple(listings.values())


APlan = Annotated[
    Camp,
    FieldType(
        "plan",
        Annotated[dict[str, Any], Meta(description="A GeoJSON FeatureCollection")],
        _read_plan,
        describe=lambda _camp, _state: "",
    ),
]
People = Annotated[
    tuple[Listing, ...],
    FieldType(
        "people",
        Annotated[list[GivenPerson], Meta(min_length=1, max_length=MAX_PEOPLE)],
        _read_people,
        describe=lambda _people, _state: "",
    ),
]


class SetCamp(Action, frozen=True, tag="set_camp"):
    """Replace the camp plan. Homes keep the shapes that they were given."""

    title = N_("Save the plan")
    allowed_when = (before_freeze(N_("The Place is frozen: the plan cannot change.")),)
    may_be_late = moves_place = True

    plan: Annotated[APlan, label("Plan")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(camp=self.plan)

    def describe(self, parts: SentenceParts) -> str:
        return ngettext(
            "The camp plan is set, with {n} building.",
            "The camp plan is set, with {n} buildings.",
            len(self.plan.of_kind("building")),
        )


class AddPeople(Action, frozen=True, tag="add_people"):
    """Put people, players or not, on the public list. A name already there gets the new house."""

    title = N_("Add to the list")
    allowed_when = ANY_TIME
    may_be_late = moves_place = True

    people: Annotated[People, label("People")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if len(state.listed.keys() | {entry.person for entry in self.people}) > MAX_PEOPLE:
            raise Refusal(
                "malformed", _("The list may have at most {limit} people.", limit=MAX_PEOPLE)
            )

    def apply(self, state: State, meta: ActionMeta) -> State:
        listed = dict(state.listed)
        for entry in self.people:
            # The list's own spelling, or it would show who had been entered as a player before.
            known_as = state.names[entry.person]
            respelt = known_as != entry.name and name_key(known_as) == name_key(entry.name)
            if respelt and entry.person not in listed:
                state = state.with_name(entry.person, entry.name)
            listed[entry.person] = entry.home or listed.get(entry.person)
        return state.but(listed=listed)

    def describe(self, parts: SentenceParts) -> str:
        if len(self.people) == 1:
            return _("{name} is put on the camp's list.", name=self.people[0].name)
        return ngettext(
            "{n} person is put on the camp's list.",
            "{n} people are put on the camp's list.",
            len(self.people),
        )


class RemovePerson(Action, frozen=True, tag="remove_person"):
    """Take somebody off the public list. A player goes on playing."""

    title = N_("Take off the list")
    sentence = N_("{name} is taken off the camp's list.")
    allowed_when = ANY_TIME
    moves_place = True

    name: APerson

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.name not in state.listed:
            raise Refusal("already_done", _("That name is not on the list."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(listed=without(state.listed, self.name))


class Rename(Action, frozen=True, tag="rename"):
    """Mend a misspelt name, everywhere."""

    title = N_("Correct a name")
    sentence = N_("A name is corrected: {was} → {to}.")
    allowed_when = ANY_TIME

    name: APerson
    to: Annotated[Name, label("The right name")]
    was: Outcome[str] = ""

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.named(self.to) not in (None, self.name) or normalise(self.to) == FIRST_MASTER:
            raise Refusal("name_taken", _("The name “{name}” is taken.", name=self.to))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(was=state.names[self.name])

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.with_name(self.name, self.to)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, was=self.was)
