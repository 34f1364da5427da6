"""An action's fields, read from its annotations. They drive entry, forms, sentences and OpenAPI."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta

from engine.actions.base import Action
from engine.actions.topics import TopicOf
from engine.model.documents import Documents
from engine.model.state import State
from engine.viewers import Id

_T = TypeVar("_T")

Outcome = Annotated[_T, "outcome"]
"""A field that `settle` or `make` fills in, and that no sender may give."""


@dataclass
class ReadContext:
    """What a field's value is read against, and the names met on the way."""

    state: State
    player: Id
    lots: Random
    find_action: Callable[[str], Id]
    documents: Documents
    given: Mapping[str, Any]
    """The whole command."""
    names: dict[Id, str] = field(default_factory=dict)
    people: list[Id] = field(default_factory=list)

    @property
    def new_people(self) -> list[str] | None:
        """If the sender gave it, the only names that may be of somebody new."""
        return self.given.get("new_people")


@dataclass(frozen=True, eq=False)
class FieldType:
    """A type of field whose stored value is not simply what the sender gave."""

    name: str
    given: Any
    """The type that a sender gives."""
    read: Callable[[Any, ReadContext], Any]
    """From what was given to what is stored. Raises `Refusal` or `InputError`."""
    describe: Callable[[Any, State], str] | None = None
    among: Callable[[State], Mapping[Id, object]] | None = None
    """For an id: where it must be found whenever the action is judged."""
    null_is_empty: bool = False
    """A sender's null means an empty list, and not that the field is left out."""


def limited(given: Any, **limits: Any) -> FieldType:
    """Stored as it is given. The limits bind senders only, so a later one shuts no stored game."""
    return FieldType("limited", Annotated[given, Meta(**limits)], lambda value, _context: value)


@dataclass(frozen=True, eq=False)
class Titles:
    """What each value of a `Literal` is called."""

    of: Mapping[Any, str]


def label(title: str) -> Meta:
    """What forms and refusals call a field. Marks the title for translation."""
    return Meta(title=title)


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    given: Any
    type: FieldType | None
    titles: Mapping[Any, str]
    required: bool
    default: Any
    topic: TopicOf | None = None
    """What the action rests on, of the thing that this field names."""


@cache
def fields_of(action: type[Action]) -> tuple[Field, ...]:
    """The fields that a sender gives."""
    found = []
    for info in msgspec.structs.fields(action):
        notes = list(_notes(info.type))
        if "outcome" in notes:
            continue
        field_type = next((note for note in notes if isinstance(note, FieldType)), None)
        found.append(
            Field(
                name=info.name,
                label=next((n.title for n in notes if isinstance(n, Meta) and n.title), info.name),
                given=field_type.given if field_type else info.type,
                type=field_type,
                titles=next((note.of for note in notes if isinstance(note, Titles)), {}),
                required=info.required,
                default=None if info.default is msgspec.NODEFAULT else info.default,
                topic=next((note for note in notes if isinstance(note, TopicOf)), None),
            )
        )
    return tuple(found)


def shape_of(given: Any) -> msgspec.inspect.Type:
    """msgspec's `type_info` for a type, unwrapped from `Annotated` and `| None`."""
    info = msgspec.inspect.type_info(given)
    while True:
        if isinstance(info, msgspec.inspect.Metadata):
            info = info.type
        elif isinstance(info, msgspec.inspect.UnionType) and info.includes_none:
            info = info.types[0]
        else:
            return info


def _notes(annotation: Any) -> Iterator[object]:
    """All that is annotated on a type, the outermost first."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from reversed(arguments[1:])
        yield from _notes(arguments[0])
    elif origin in (Union, UnionType) and NoneType in arguments:
        yield from _notes(arguments[0])
