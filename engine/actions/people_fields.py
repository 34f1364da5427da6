"""The fields that name a person. A name that is not surely somebody's gets a question."""

from typing import Annotated

from engine.actions.base import new_id
from engine.actions.field_types import GivenName, read_name
from engine.actions.fields import FieldType, ReadContext, label
from engine.model.labels import home_label
from engine.model.matching import Match, Roll, public_roll, whole_roll
from engine.model.name_keys import name_key
from engine.model.players import Home, Profile
from engine.model.state import State
from engine.refusals import NameQuestion, Refusal
from engine.viewers import FIRST_MASTER, Id
from geo.base.language import _
from geo.base.names import normalise, without_marks


def question(typed: str, match: Match, state: State, *, may_be_new: bool = False) -> Refusal:
    """The refusal of a name that was not found, with whoever may have been meant."""
    typed, names = without_marks(typed), match.suggestions
    if match.fits:
        parts = [_("Several people go by “{name}”.", name=typed)]
    else:
        parts = [_("Nobody is named “{name}”.", name=typed)]
    if names:
        parts.append(_("Did you mean: {names}?", names="; ".join(names[:3])))
    choices = {name: listed_as(name, state) for name in names}
    return Refusal(
        "unknown_name", " ".join(parts), question=NameQuestion(typed, choices, may_be_new)
    )


def listed_as(name: str, state: State) -> str:
    """What the public list says of somebody, to tell him from his namesakes."""
    person = state.named(name) or ""
    if person not in state.listed:
        return ""
    return listing_label(state.profile(person), state.listed[person], state)


def listing_label(profile: Profile, home: Home | None, state: State) -> str:
    squad = profile.squad and _("squad {squad}", squad=profile.squad)
    return " · ".join(
        filter(None, [*profile.nicknames, squad, home_label(state.camp, home) if home else ""])
    )


def is_said_to_be_new(name: str, context: ReadContext) -> bool:
    return normalise(name) in map(normalise, context.new_people or ())


def must_ask(match: Match, context: ReadContext) -> bool:
    """With `new_people`, a name that finds nobody is a question, unless there is no list at all."""
    asks = context.new_people is not None and not match.found
    return asks and bool(match.suggestions or context.state.listed)


def name_among(name: str, roll: Roll, context: ReadContext) -> str:
    """The full name of whoever is meant or, for somebody new, the name as it is."""
    if is_said_to_be_new(name, context):
        return read_unmarked(name, context)
    match = roll.match(name)
    if match.fits or must_ask(match, context):
        raise question(name, match, context.state, may_be_new=True)
    return match.found or read_unmarked(name, context)


def person_named(given: str, state: State) -> Id:
    if person := state.named(given):
        return person
    match = whole_roll(state).match(given)
    if person := state.named(match.found or ""):
        return person
    raise question(given, match, state)


def check_not_reserved(name: str) -> None:
    if name_key(name) == FIRST_MASTER:
        raise Refusal("malformed", _("Nobody can be named “{name}”.", name=name))


def read_unmarked(given: str, context: ReadContext) -> str:
    return read_name(without_marks(given), context)


def read_exactly(given: str, context: ReadContext) -> Id:
    """A person by his exact name. One that the game has not heard of gets an id."""
    # Older games have names that are stored with invisible marks.
    name = given if context.state.named(given) else read_unmarked(given, context)
    check_not_reserved(name)
    person = context.state.named(name)
    if person is None:
        person = new_id(context.lots)
        context.state = context.state.with_name(person, name)
    context.names[person] = context.state.names[person]
    context.people.append(person)
    return person


def _read_someone(given: str, context: ReadContext) -> Id:
    name, state = read_name(given, context), context.state
    meant = name if state.named(name) else name_among(name, whole_roll(state), context)
    return read_exactly(meant, context)


def _read_person(given: str, context: ReadContext) -> Id:
    person = person_named(given, context.state)
    context.names[person] = context.state.names[person]
    return person


def _read_suspect(given: str, context: ReadContext) -> str:
    """Kept as typed. Its sender is a player, so only the public list may decide to ask."""
    name = read_name(given, context)
    if context.new_people is not None and not is_said_to_be_new(name, context):
        match = public_roll(context.state).match(name)
        if must_ask(match, context):
            raise question(name, match, context.state, may_be_new=True)
    return name


Someone = Annotated[Id, FieldType("someone", GivenName, _read_someone, among=lambda s: s.names)]
APerson = Annotated[
    Id, FieldType("person", GivenName, _read_person, among=lambda s: s.names), label("Person")
]
APlayer = Annotated[
    Id, FieldType("player", GivenName, _read_person, among=lambda s: s.players), label("Player")
]
ACaster = Annotated[
    Id, FieldType("caster", GivenName, _read_person, among=lambda s: s.players), label("Caster")
]
UnmarkedName = Annotated[str, FieldType("name", GivenName, read_unmarked)]
ASuspect = Annotated[str, FieldType("suspect", GivenName, _read_suspect), label("Name")]

MAY_BE_NEW = ("someone", "suspect", "noted", "people", "about")
"""The types of field that `new_people` bears on."""
