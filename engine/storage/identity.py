"""Every record and spelling of one person, gathered from all copies of a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from engine.actions.base import Row
from engine.model.documents import Documents
from engine.model.labels import few_names
from engine.model.matching import person_meant, whole_roll
from engine.model.name_keys import name_key
from engine.model.notebook import NOTEBOOKS
from engine.model.state import State
from engine.rules.decks import Accuse
from engine.rules.people import AddPeople, Rename
from engine.storage.store import StoredData
from engine.viewers import Id
from geo.base.errors import InputError
from geo.base.language import _


class Identity(NamedTuple):
    name: str
    """What the game calls him now."""
    ids: frozenset[Id]
    names: frozenset[str]
    """With his nicknames, and the spellings that were corrected."""
    others: frozenset[str]
    """The same of everybody else."""
    label: str
    """What is to stand in his place."""


def identify(typed: str, state: State, copies: Sequence[StoredData]) -> Identity:
    """He may be known only by an old name, to an old copy, or to a pair that wrote him down."""
    spellings = _spellings(state, [row for copy in copies for row in copy.rows])
    written = {name_key(name) for copy in copies for name in _written_down(copy)}

    def called(name: str) -> set[Id]:
        return {it for it in spellings if name_key(name) in map(name_key, spellings[it])}

    found = {meant} if (meant := person_meant(state, typed)) else called(typed)
    present = found & state.names.keys()
    is_stranger = name_key(typed) in written and not whole_roll(state).match(typed).fits
    if len(present) > 1 or not (found or is_stranger):
        raise InputError(_unknown(typed, state))
    name = next((state.names[it] for it in present), typed)
    # One who was entered, voided and entered again has a record that the state has not.
    ids = found | (called(name) - state.names.keys())
    own = {name, *(it for person in ids for it in spellings[person])}
    others = {it for person in spellings.keys() - ids for it in spellings[person]}
    others |= set(filter(None, state.masters.values())) - own
    ids |= {old for old, new in state.merged.items() if new in ids}
    taken = set(map(name_key, others)) | (written - set(map(name_key, own)))
    labels = (_("Person {number}", number=number) for number in count(1))
    label = next(it for it in labels if name_key(it) not in taken)
    return Identity(name, frozenset(ids), frozenset(own - {label}), frozenset(others), label)


def _spellings(state: State, rows: Sequence[Row]) -> dict[Id, set[str]]:
    """Each person's, from the voided rows too."""
    people = {it for row in rows for it in row.meta.people} | state.names.keys()
    found: dict[Id, set[str]] = defaultdict(set)
    for person, name in (*state.names.items(), *(it for row in rows for it in _names_in(row))):
        if person in people:
            found[state.merged.get(person, person)].add(name)
    return dict(found)


def _names_in(row: Row) -> Iterator[tuple[Id, str]]:
    meta, action = row
    yield from meta.names.items()
    if isinstance(action, Rename):
        yield from ((action.name, it) for it in (action.was, action.to) if it)
    elif isinstance(action, AddPeople):
        for entry in action.people:
            yield from ((entry.person, it) for it in (entry.name, *(entry.nicknames or ())))


def _written_down(copy: StoredData) -> Iterator[str]:
    """The names that players have typed, of whom masters may never have heard."""
    yield from (action.name for _meta, action in copy.rows if isinstance(action, Accuse))
    documents = Documents(copy.documents)
    for collection, pair in copy.documents:
        if collection == NOTEBOOKS.name:
            yield from (entry.name for entry in documents.get(NOTEBOOKS, pair).entries)


def _unknown(typed: str, state: State) -> str:
    cause = _("“{name}” is not one person of this game. Nothing was erased.", name=typed)
    names = few_names(whole_roll(state).match(typed).suggestions)
    return f"{cause} {_('Give the full name: {names}.', names=names)}" if names else cause
