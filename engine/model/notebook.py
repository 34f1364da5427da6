"""A pair's notebook of suspects. Its marks are never checked against the truth."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from engine.model.documents import DocumentCollection
from engine.model.homes import home_at
from engine.model.name_keys import name_key
from engine.model.pairs import Fact
from engine.model.players import Home
from engine.model.state import State
from engine.model.state_part import StatePart
from engine.viewers import Id
from geo.base.language import N_, _
from geo.shapes import spot

Belief = Literal["sure", "likely", "doubtful", "ruled_out"]

CHANCES: dict[Belief, float] = {"sure": 1, "likely": 0.8, "doubtful": 0.5, "ruled_out": 0}

UNMARKED = 0.2
"""The chance that somebody plays of whom the pair has no hunch. About one in five does."""

BELIEF_TITLES: dict[Belief, str] = {
    "sure": N_("Sure"),
    "likely": N_("Likely"),
    "doubtful": N_("Doubtful"),
    "ruled_out": N_("Ruled out"),
}


class NotebookEntry(StatePart, frozen=True, omit_defaults=True):
    """What the pair has written about one person."""

    name: str
    person: Id | None = None
    """Who he is on the camp's list, so that the entry follows him if his name is corrected."""
    belief: Belief | None = None
    home: Home | None = None
    note: str = ""
    wanted: bool = False
    """The caster is to ask about him."""


class Hypothesis(StatePart, frozen=True):
    """The beliefs and homes of some moment, without the notes."""

    name: str
    entries: tuple[NotebookEntry, ...]


class OwnCount(StatePart, frozen=True):
    """A count that the pair worked out, or was told, by itself."""

    building: str
    """Empty for the head count."""
    building_id: str | None
    players: int


class Notebook(StatePart, frozen=True):
    entries: tuple[NotebookEntry, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    revision: int = 0
    counts: tuple[OwnCount, ...] = ()
    switched: dict[str, bool] = msgspec.field(default_factory=dict)
    """Whether a fact is used, where the pair has said so: see `switch_key`."""

    def uses(self, fact: Fact) -> bool:
        return self.switched.get(switch_key(fact), not fact.doubtful)

    def hypothesis(self, name: str) -> Hypothesis | None:
        return next(
            (saved for saved in self.hypotheses if name_key(saved.name) == name_key(name)), None
        )


NOTEBOOKS = DocumentCollection("notebooks", Notebook, Notebook())


def switch_key(fact: Fact) -> str:
    """An omen puts a fact aside again, even if the pair had switched it on."""
    return f"{fact.id}?" if fact.doubtful else fact.id


def as_merged(listed: dict[Id, Home | None], state: State) -> dict[Id, Home | None]:
    """An earlier list with one house for each merged person: the right record's, if it had one."""
    found: dict[Id, Home | None] = {}
    for record in sorted(listed, key=state.precedence):
        person = state.merged.get(record, record)
        found[person] = found.get(person) or listed[record]
    return found


def houses(state: State) -> dict[Id, Home | None]:
    """The public list or, once the Place is frozen, everybody at the house that he had then."""
    if state.at_freeze is None:
        return state.listed
    then = as_merged(state.at_freeze.listed, state)
    return state.listed | {
        who: home for who, home in then.items() if home or who not in state.listed
    }


def given_entries(state: State, pair: Id) -> dict[str, NotebookEntry]:
    """What a pair knows unaided, by `name_key`: the camp's list, and that it plays itself.

    This is all that a notebook may ask of the state. The game also knows people who are not on
    the list, and matching a name against those would tell who they are.
    """
    members = state.pairs[pair].members
    return {
        name_key(state.names[person]): NotebookEntry(
            state.names[person], person, "sure" if person in members else None
        )
        for person in (*houses(state), *members)
    }


def by_name(
    entries: Iterable[NotebookEntry], given: dict[str, NotebookEntry], state: State
) -> dict[str, NotebookEntry]:
    """Written entries under today's names and homes, whatever masters have since done to either."""
    by_person = {entry.person: entry for entry in given.values()}
    found: dict[str, list[NotebookEntry]] = {}
    people: dict[str, NotebookEntry] = {}
    for entry in entries:
        person = entry.person and state.merged.get(entry.person, entry.person)
        known = (
            by_person.get(person) or given.get(name_key(entry.name)) or NotebookEntry(entry.name)
        )
        people[name_key(known.name)] = known
        found.setdefault(name_key(known.name), []).append(entry)
    return {key: _as_one(people[key], written, state) for key, written in found.items()}


def _as_one(known: NotebookEntry, written: list[NotebookEntry], state: State) -> NotebookEntry:
    """The right record's mark and home stand, and the note tells of a mark that gave way."""
    ranked = sorted(written, key=lambda it: state.precedence(it.person or ""))
    belief = next((it.belief for it in ranked if it.belief), None)
    overruled = [
        _("Also written as “{name}”: {mark}.", name=it.name, mark=_(BELIEF_TITLES[it.belief]))
        for it in ranked
        if it.belief and it.belief != belief
    ]
    return NotebookEntry(
        known.name,
        known.person,
        belief,
        _as_planned(next((it.home for it in ranked if it.home), None), state),
        "\n".join([*(it.note for it in written if it.note), *overruled]),
        any(it.wanted for it in written),
    )


def as_believed(home: Home) -> Home:
    """A notebook keeps no outlines, since only the centre counts for the Place."""
    return home.but(shape=spot(home.point))


def _as_planned(home: Home | None, state: State) -> Home | None:
    """A believed building or room, where the plan has it now."""
    feature = home and state.camp.by_id.get(home.feature or "")
    return as_believed(home_at(feature, state.camp)) if feature else home
