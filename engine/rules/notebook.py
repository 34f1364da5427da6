"""Writing in the pair's notebook (clause 2.2)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from engine.actions.base import A_PLAYER, ActionMeta, DocumentAction
from engine.actions.conditions import NOT_REVEALED
from engine.actions.field_types import AHome, GivenName, Name, building_named, read_name
from engine.actions.fields import FieldType, ReadContext, Titles, label, limited
from engine.actions.people_fields import name_among, read_unmarked
from engine.model.documents import DocumentChanges, Documents
from engine.model.evidence import QUESTION_TITLES, latest_facts, subject_name
from engine.model.matching import Known, Roll
from engine.model.name_keys import name_key
from engine.model.name_parts import same_letters
from engine.model.notebook import (
    BELIEF_TITLES,
    NOTEBOOKS,
    Belief,
    Hypothesis,
    Notebook,
    NotebookEntry,
    OwnCount,
    as_believed,
    by_name,
    given_entries,
    switch_key,
)
from engine.model.notes import merged_note
from engine.model.pairs import Pair, RitualQuestion
from engine.model.state import State
from engine.model.state_part import without
from engine.refusals import Refusal
from engine.rules.homes import check_in_camp
from engine.viewers import Id
from geo.base.language import N_, _
from geo.base.names import visible

MAX_ADDED = 100
MAX_HYPOTHESES = 10
MAX_NOTE_LENGTH = 500
MAX_MERGED_LENGTH = 4 * MAX_NOTE_LENGTH
"""A note that holds two people's texts may be longer than either could write."""

Mark = Literal["unmarked", Belief]
MARK_TITLES = {"unmarked": N_("Unmarked")} | {str(it): BELIEF_TITLES[it] for it in BELIEF_TITLES}


@dataclass
class _OpenNotebook:
    """A pair's notebook, with its people by `name_key`."""

    book: Notebook
    pair: Pair
    state: State

    @classmethod
    def of(cls, player: Id, documents: Documents, state: State) -> "_OpenNotebook":
        pair = state.pair_of(player)
        return cls(documents.get(NOTEBOOKS, pair.id), pair, state)

    @cached_property
    def given(self) -> dict[str, NotebookEntry]:
        return given_entries(self.state, self.pair.id)

    @cached_property
    def written(self) -> dict[str, NotebookEntry]:
        return by_name(self.book.entries, self.given, self.state)

    @cached_property
    def asked(self) -> dict[str, NotebookEntry]:
        """Those of whom a ritual has told whether they play."""
        return {
            key: NotebookEntry(subject_name(fact.asked, self.state))
            for (question, key), fact in latest_facts(self.pair, self.state).items()
            if question == "plays"
        }

    def with_entries(self, entries: Iterable[NotebookEntry]) -> Notebook:
        revised = self.book.but(entries=tuple(entries))
        added = sum(entry.person is None for entry in revised.entries)
        if added > MAX_ADDED and len(revised.entries) > len(self.book.entries):
            raise Refusal(
                "malformed",
                _("A notebook holds at most {limit} people from off the list.", limit=MAX_ADDED),
            )
        return revised

    def hypothesis(self, name: str) -> Hypothesis:
        if saved := self.book.hypothesis(name):
            return saved
        raise Refusal("malformed", _("No hypothesis is named “{name}”.", name=name))


def _on_page(context: ReadContext) -> list[NotebookEntry]:
    """Those whom the sender's pair sees in its own notebook, and nobody else."""
    opened = _OpenNotebook.of(context.player, context.documents, context.state)
    return list((opened.asked | opened.given | opened.written).values())


def notebook_roll(context: ReadContext) -> Roll:
    profile = context.state.profile
    return Roll(Known(it.name, profile(it.person or "").nicknames) for it in _on_page(context))


def pairs_spelling(name: str, context: ReadContext) -> str:
    """A name off the list as the pair first wrote it, so that another word order is no new row."""
    state, entries = context.state, _on_page(context)
    if any(name_key(it.name) == name_key(name) for it in entries):
        return name
    waiting = state.waiting("ritual", *state.pair_of(context.player).members)
    asked = filter(None, (state.pending[it].asked for it in waiting))
    written = [
        *(it.name for it in entries if it.person is None),
        *(it.about for it in asked if it.question == "plays" and it.subject is None),
    ]
    return next((it for it in written if same_letters(it) == same_letters(name)), name)


def _read_noted(given: str, context: ReadContext) -> str:
    name, roll = read_name(given, context), notebook_roll(context)
    match = roll.match(name)
    if context.given.get("only_new") and not (match.found or match.suggestions):
        return pairs_spelling(read_unmarked(name, context), context)
    return pairs_spelling(name_among(name, roll, context), context)


def _note(most: int) -> FieldType:
    return FieldType("text", Annotated[str, Meta(max_length=most)], lambda text, _r: visible(text))


Noted = Annotated[str, FieldType("noted", GivenName, _read_noted), label("Name")]
MarkAsSeen = Annotated[Mark, Titles(MARK_TITLES), label("The mark as it was")]
NoteAsSeen = Annotated[str, _note(4 * MAX_MERGED_LENGTH), label("Notes as they were")]
HypothesisName = Annotated[Name, label("Name")]


class _InNotebook(DocumentAction, frozen=True):
    sender = A_PLAYER
    allowed_when = (NOT_REVEALED,)

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        opened = _OpenNotebook.of(meta.player, documents, state)
        revised = self.write(opened).but(revision=opened.book.revision + 1)
        return NOTEBOOKS.put(opened.pair.id, revised)

    def write(self, opened: _OpenNotebook) -> Notebook:
        raise NotImplementedError


class NotePerson(_InNotebook, frozen=True, tag="note_person"):
    """Write about anybody, on the camp's list or not. What is left out stays as it was."""

    title = N_("Write in the notebook")

    name: Noted
    belief: Annotated[Mark, Titles(MARK_TITLES), label("Plays?")] | None = None
    home: AHome | None = None
    note: Annotated[str, _note(MAX_NOTE_LENGTH), label("Notes")] | None = None
    note_was: NoteAsSeen | None = None
    only_new: Annotated[bool, label("Only if not in the notebook yet")] = False
    wanted: Annotated[bool, label("Ask about this person")] | None = None
    belief_was: MarkAsSeen | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.home:
            check_in_camp(state.camp, self.home)

    def write(self, opened: _OpenNotebook) -> Notebook:
        key = name_key(self.name)
        old = opened.written.get(key) or opened.given.get(key)
        if old and self.only_new:
            raise Refusal(
                "name_taken",
                _("“{name}” is in the notebook already, so nothing was changed.", name=old.name),
            )
        if old and self.belief and self.belief_was:
            self._check_mark(old)
        old = old or opened.asked.get(key) or NotebookEntry(self.name, belief="doubtful")
        new = old.but(
            belief=None if self.belief == "unmarked" else self.belief or old.belief,
            home=as_believed(self.home) if self.home else old.home,
            note=self._note_after(old.note),
            wanted=old.wanted if self.wanted is None else self.wanted,
        )
        return opened.with_entries((opened.written | {key: new}).values())

    def _check_mark(self, stored: NotebookEntry) -> None:
        if (mark := stored.belief or "unmarked") not in (self.belief_was, self.belief):
            raise Refusal(
                "stale",
                _(
                    "{name}: the newer mark stays: {mark}. It was set after you looked, "
                    "so nothing was saved.",
                    name=stored.name,
                    mark=_(MARK_TITLES[mark]),
                ),
            )

    def _note_after(self, stored: str) -> str:
        if self.note is None:
            return stored
        if self.note_was is None:
            return self.note
        merged = merged_note(self.note_was, self.note, stored)
        if len(merged) > MAX_MERGED_LENGTH:
            raise Refusal(
                "stale",
                _("The note was changed meanwhile, and the two texts are too long to join."),
            )
        return merged


class ErasePerson(_InNotebook, frozen=True, tag="erase_person"):
    """Rub out all that the pair wrote about somebody. One on the camp's list stays, unmarked."""

    title = N_("Erase the entry")

    name: Noted
    belief_was: MarkAsSeen | None = None
    note_was: NoteAsSeen | None = None
    wanted_was: Annotated[bool, label("Was to be asked about")] | None = None

    def write(self, opened: _OpenNotebook) -> Notebook:
        entry = opened.written.get(name_key(self.name))
        if entry and not self._has_seen(entry):
            raise Refusal(
                "stale",
                _(
                    "{name}: the entry has been changed since you saw it, so it was not erased.",
                    name=entry.name,
                ),
            )
        return opened.with_entries(without(opened.written, name_key(self.name)).values())

    def _has_seen(self, entry: NotebookEntry) -> bool:
        return (
            self.belief_was in (None, entry.belief or "unmarked")
            and self.note_was in (None, visible(entry.note))
            and self.wanted_was in (None, entry.wanted)
        )


class SaveHypothesis(_InNotebook, frozen=True, tag="save_hypothesis"):
    """Keep the notebook's beliefs and homes under a name."""

    title = N_("Save the hypothesis")

    name: Annotated[Name, label("What to call it")]

    def write(self, opened: _OpenNotebook) -> Notebook:
        book = opened.book
        if book.hypothesis(self.name):
            raise Refusal("name_taken", _("The name “{name}” is taken.", name=self.name))
        if len(book.hypotheses) >= MAX_HYPOTHESES:
            raise Refusal(
                "malformed",
                _("A notebook holds {limit} hypotheses: drop one first.", limit=MAX_HYPOTHESES),
            )
        saved = Hypothesis(self.name, tuple(it.but(note="") for it in opened.written.values()))
        return book.but(hypotheses=(*book.hypotheses, saved))


class RestoreHypothesis(_InNotebook, frozen=True, tag="restore_hypothesis"):
    """Put a hypothesis's beliefs and homes back in the notebook. Today's notes stay."""

    title = N_("Go back to the hypothesis")
    grave = True

    name: HypothesisName

    def write(self, opened: _OpenNotebook) -> Notebook:
        restored = by_name(opened.hypothesis(self.name).entries, opened.given, opened.state)
        for key, entry in opened.written.items():
            then = restored.get(key) or opened.given.get(key) or entry.but(belief=None)
            restored[key] = then.but(note=entry.note, wanted=entry.wanted)
        return opened.with_entries(restored.values())


class DropHypothesis(_InNotebook, frozen=True, tag="drop_hypothesis"):
    """Throw a saved hypothesis away."""

    title = N_("Drop the hypothesis")
    grave = True

    name: HypothesisName

    def write(self, opened: _OpenNotebook) -> Notebook:
        book, dropped = opened.book, opened.hypothesis(self.name)
        return book.but(hypotheses=tuple(kept for kept in book.hypotheses if kept is not dropped))


class NoteCount(_InNotebook, frozen=True, tag="note_count"):
    """Add the pair's own count, of one building or of all. With no `players`, rub it out."""

    title = N_("Add the count")

    building: Annotated[Name, label("Building")] | None = None
    players: Annotated[int, limited(int, ge=0, le=2_000), label("Players")] | None = None

    def write(self, opened: _OpenNotebook) -> Notebook:
        book, name = opened.book, self.building or ""
        building = opened.state.camp.building(name)
        key = building.id if building else None
        counts = [
            it for it in book.counts if it.building != name and not (key and it.building_id == key)
        ]
        if self.players is not None:
            counts.append(OwnCount(building.name if building else "", key, self.players))
        return book.but(counts=tuple(counts))

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.building and self.players is not None:
            building_named(self.building, state.camp)


class SwitchFact(_InNotebook, frozen=True, tag="switch_fact"):
    """Say whether the odds are to obey the latest answer to a question."""

    title = N_("Switch the fact")

    question: Annotated[RitualQuestion, Titles(QUESTION_TITLES), label("Question")]
    on: Annotated[bool, label("Use it")]
    about: Annotated[Name, label("About")] = ""

    def write(self, opened: _OpenNotebook) -> Notebook:
        fact = latest_facts(opened.pair, opened.state).get((self.question, name_key(self.about)))
        if fact is None:
            raise Refusal("malformed", _("The notebook has no such fact."))
        return opened.book.but(switched=opened.book.switched | {switch_key(fact): self.on})
