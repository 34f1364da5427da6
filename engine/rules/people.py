"""The camp's public list: who is there, what they are called, and where they live."""

from random import Random
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import GivenName, read_home
from engine.actions.fields import FieldType, Outcome, ReadContext, label
from engine.actions.people_fields import (
    APerson,
    UnmarkedName,
    is_said_to_be_new,
    question,
    read_exactly,
    read_unmarked,
)
from engine.model.labels import SentenceParts
from engine.model.matching import Match, whole_roll
from engine.model.name_keys import name_key
from engine.model.players import Home, Profile
from engine.model.state import State
from engine.model.state_part import without
from engine.refusals import Refusal
from engine.rules.homes import check_in_camp
from engine.viewers import FIRST_MASTER, Id
from geo.base.errors import InputError
from geo.base.language import N_, _, ngettext
from geo.base.names import MAX_NAME_LENGTH, normalise, tidy

MAX_PEOPLE = 2_000
MAX_NICKNAMES = 8

_OrEmpty = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class GivenPerson(Struct, forbid_unknown_fields=True):
    """What is left out stays as it was. An empty text or list clears it."""

    name: GivenName
    home: _OrEmpty | Annotated[dict[str, Any], Meta(description="As for `report_home`")] | None = (
        None
    )
    squad: _OrEmpty | Annotated[int, Meta(ge=0, le=9_999)] | None = None
    nicknames: Annotated[list[GivenName], Meta(max_length=MAX_NICKNAMES)] | None = None


class Listing(Struct, frozen=True, omit_defaults=True):
    person: Id
    name: str
    home: Home | None
    homeless: bool = False
    squad: str | None = None
    nicknames: tuple[str, ...] | None = None


def _ask_if_alike(name: str, context: ReadContext) -> None:
    """Names are kept as given, so one that is like another is never taken for it unasked."""
    state = context.state
    if context.new_people is None or state.named(name) or is_said_to_be_new(name, context):
        return
    match = whole_roll(state).match(name)
    if alike := (match.found,) if match.found else match.suggestions:
        raise question(name, Match(near=alike), state, may_be_new=True)


def _read_people(given: list[GivenPerson], context: ReadContext) -> tuple[Listing, ...]:
    listings: dict[Id, Listing] = {}
    stored = {normalise(name): name for name in context.state.names.values()}
    for number, entry in enumerate(given, start=1):
        is_exact = context.state.named(entry.name)
        name = entry.name if is_exact else stored.get(normalise(entry.name), entry.name)
        _ask_if_alike(name, context)
        try:
            person = read_exactly(name, context)
            if person in listings:
                raise InputError(_("The name is in the list twice."))
            home = (
                None if entry.home is None or entry.home == "" else read_home(entry.home, context)
            )
            if home:
                check_in_camp(context.state.camp, home)
        except (InputError, Refusal) as error:
            code = error.code if isinstance(error, Refusal) else "malformed"
            cause = _("Person {row} ({name}): {cause}", row=number, name=entry.name, cause=error)
            raise Refusal(code, cause) from None
        nicknames = dict.fromkeys(filter(None, map(tidy, entry.nicknames or ())))
        listings[person] = Listing(
            person,
            read_unmarked(entry.name, context),
            home,
            homeless=entry.home == "",
            squad=None if entry.squad is None else tidy(str(entry.squad)),
            nicknames=None if entry.nicknames is None else tuple(nicknames),
        )
    return tuple(listings.values())


People = Annotated[
    tuple[Listing, ...],
    FieldType(
        "people",
        Annotated[list[GivenPerson], Meta(min_length=1, max_length=MAX_PEOPLE)],
        _read_people,
        describe=lambda _people, _state: "",
    ),
]


def _persons(people: People) -> list[Id]:
    return [entry.person for entry in people]


class AddPeople(Action, frozen=True, tag="add_people"):
    """Put people, players or not, on the public list. A name already there gets the new house."""

    title = N_("Add to the list")
    allowed_when = ANY_TIME
    may_be_late = moves_place = True

    people: Annotated[People, label("People"), topics.PERSON.of_each(_persons)]

    def check(self, state: State, meta: ActionMeta) -> None:
        if len(state.listed.keys() | {entry.person for entry in self.people}) > MAX_PEOPLE:
            raise Refusal(
                "malformed", _("The list may have at most {limit} people.", limit=MAX_PEOPLE)
            )

    def apply(self, state: State, meta: ActionMeta) -> State:
        listed, profiles = dict(state.listed), dict(state.profiles)
        for entry in self.people:
            # The list's own spelling, or it would show who had been entered as a player before.
            known_as = state.names[entry.person]
            respelt = known_as != entry.name and name_key(known_as) == name_key(entry.name)
            if respelt and entry.person not in listed:
                state = state.with_name(entry.person, entry.name)
            listed[entry.person] = (
                None if entry.homeless else entry.home or listed.get(entry.person)
            )
            old = state.profile(entry.person)
            profiles[entry.person] = Profile(
                old.squad if entry.squad is None else entry.squad,
                old.nicknames if entry.nicknames is None else entry.nicknames,
            )
        housed = {entry.person for entry in self.people if entry.home}
        return state.but(listed=listed, profiles=profiles, off_site=state.off_site - housed)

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

    name: Annotated[APerson, topics.PERSON]

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.name not in state.listed:
            raise Refusal("already_done", _("That name is not on the list."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(
            listed=without(state.listed, self.name), profiles=without(state.profiles, self.name)
        )


class MarkOffSite(Action, frozen=True, tag="mark_off_site"):
    """Say that somebody with no house on the list lives outside the camp, or take that back."""

    title = N_("Lives off site")
    allowed_when = ANY_TIME

    name: Annotated[APerson, topics.PERSON]
    off_site: Annotated[bool, label("Lives off site")] = True

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.name not in state.listed:
            raise Refusal("unknown_name", _("That name is not on the list."))
        if self.off_site and state.listed[self.name]:
            raise Refusal("malformed", _("The list gives that person a house in the camp."))
        if self.off_site == (self.name in state.off_site):
            raise Refusal("already_done", _("That is marked already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        others = state.off_site - {self.name}
        return state.but(off_site=others | {self.name} if self.off_site else others)

    def describe(self, parts: SentenceParts) -> str:
        said = N_("Lives off site: {name}.") if self.off_site else N_("Lives on site: {name}.")
        return parts.say(said)


class Rename(Action, frozen=True, tag="rename"):
    """Mend a misspelt name, everywhere."""

    title = N_("Correct a name")
    sentence = N_("A name is corrected: {was} → {to}.")
    allowed_when = ANY_TIME

    name: Annotated[APerson, topics.PERSON]
    to: Annotated[UnmarkedName, label("The right name")]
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
