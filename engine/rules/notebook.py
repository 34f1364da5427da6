"""Writing in the pair's notebook (clause 2.2)."""

from typing import Annotated

from msgspec import Meta

from engine.actions.base import A_PLAYER, ActionMeta, DocumentAction
from engine.actions.conditions import NOT_REVEALED
from engine.actions.field_types import AHome, GivenName, Name, building_named, read_name
from engine.actions.fields import FieldType, ReadContext, Titles, label, limited
from engine.actions.people_fields import is_said_to_be_new, must_ask, question
from engine.model.documents import DocumentChanges, Documents
from engine.model.evidence import QUESTION_TITLES, latest_facts
from engine.model.matching import Known, Roll
from engine.model.name_keys import name_key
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
from engine.model.state import RitualQuestion, State, without
from engine.refusals import Refusal
from engine.rules.homes import check_in_camp
from geo.base.language import N_, _
from geo.base.names import visible

MAX_ADDED = 100
MAX_HYPOTHESES = 10
MAX_NOTE_LENGTH = 500


def _read_noted(given: str, context: ReadContext) -> str:
    """Matched against what the pair sees in its own notebook, and nothing else."""
    name, state = read_name(given, context), context.state
    pair = state.pair_of(context.player).id
    on_page = given_entries(state, pair)
    on_page |= by_name(context.documents.get(NOTEBOOKS, pair).entries, on_page, state)
    if name_key(name) in on_page or is_said_to_be_new(name, context):
        return name
    match = Roll(
        Known(it.name, state.profile(it.person or "").nicknames) for it in on_page.values()
    ).match(name)
    if match.fits or must_ask(match, context):
        raise question(name, match, state, may_be_new=True)
    return match.found or name


Noted = Annotated[str, FieldType("noted", GivenName, _read_noted), label("Name")]
Note = Annotated[
    str,
    FieldType(
        "text", Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)], lambda text, _r: visible(text)
    ),
    label("Notes"),
]


class _InNotebook(DocumentAction, frozen=True):
    sender = A_PLAYER
    allowed_when = (NOT_REVEALED,)

    name: Annotated[Name, label("Name")]

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        pair = state.pair_of(meta.player).id
        book, given = documents.get(NOTEBOOKS, pair), given_entries(state, pair)
        revised = self.write(book, by_name(book.entries, given, state), given, state)
        added = sum(entry.person is None for entry in revised.entries)
        if added > MAX_ADDED and len(revised.entries) > len(book.entries):
            raise Refusal(
                "malformed",
                _("A notebook holds at most {limit} people from off the list.", limit=MAX_ADDED),
            )
        return NOTEBOOKS.put(pair, revised.but(revision=book.revision + 1))

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        raise NotImplementedError

    def saved_in(self, book: Notebook) -> Hypothesis:
        if saved := book.hypothesis(self.name):
            return saved
        raise Refusal("malformed", _("No hypothesis is named “{name}”.", name=self.name))


class NotePerson(_InNotebook, frozen=True, tag="note_person"):
    """Write about anybody, on the camp's list or not. What is left out stays as it was."""

    title = N_("Write in the notebook")

    name: Noted
    belief: Annotated[Belief, Titles(BELIEF_TITLES), label("Plays?")] | None = None
    home: AHome | None = None
    note: Note | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.home:
            check_in_camp(state.camp, self.home)

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        key = name_key(self.name)
        old = written.get(key) or given.get(key) or NotebookEntry(self.name, belief="doubtful")
        new = old.but(
            belief=self.belief or old.belief,
            home=as_believed(self.home) if self.home else old.home,
            note=old.note if self.note is None else self.note,
        )
        return book.but(entries=tuple((written | {key: new}).values()))


class ErasePerson(_InNotebook, frozen=True, tag="erase_person"):
    """Rub out all that the pair wrote about somebody. One on the camp's list stays, unmarked."""

    title = N_("Erase the entry")

    name: Noted

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        return book.but(entries=tuple(without(written, name_key(self.name)).values()))


class SaveHypothesis(_InNotebook, frozen=True, tag="save_hypothesis"):
    """Keep the notebook's beliefs and homes under a name."""

    title = N_("Save the hypothesis")

    name: Annotated[Name, label("What to call it")]

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        if book.hypothesis(self.name):
            raise Refusal("name_taken", _("The name “{name}” is taken.", name=self.name))
        if len(book.hypotheses) >= MAX_HYPOTHESES:
            raise Refusal(
                "malformed",
                _("A notebook holds {limit} hypotheses: drop one first.", limit=MAX_HYPOTHESES),
            )
        saved = Hypothesis(self.name, tuple(entry.but(note="") for entry in written.values()))
        return book.but(hypotheses=(*book.hypotheses, saved))


class RestoreHypothesis(_InNotebook, frozen=True, tag="restore_hypothesis"):
    """Put a hypothesis's beliefs and homes back in the notebook. Today's notes stay."""

    title = N_("Go back to the hypothesis")
    grave = True

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        restored = by_name(self.saved_in(book).entries, given, state)
        for key, entry in written.items():
            then = restored.get(key) or given.get(key) or entry.but(belief=None)
            restored[key] = then.but(note=entry.note)
        return book.but(entries=tuple(restored.values()))


class DropHypothesis(_InNotebook, frozen=True, tag="drop_hypothesis"):
    """Throw a saved hypothesis away."""

    title = N_("Drop the hypothesis")
    grave = True

    def write(
        self,
        book: Notebook,
        written: dict[str, NotebookEntry],
        given: dict[str, NotebookEntry],
        state: State,
    ) -> Notebook:
        dropped = self.saved_in(book)
        return book.but(hypotheses=tuple(kept for kept in book.hypotheses if kept is not dropped))


class NoteCount(DocumentAction, frozen=True, tag="note_count"):
    """Add the pair's own count, of one building or of all. With no `players`, rub it out."""

    title = N_("Add the count")
    sender = A_PLAYER
    allowed_when = (NOT_REVEALED,)

    building: Annotated[Name, label("Building")] | None = None
    players: Annotated[int, limited(int, ge=0, le=2_000), label("Players")] | None = None

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        pair = state.pair_of(meta.player).id
        book, name = documents.get(NOTEBOOKS, pair), self.building or ""
        building = state.camp.building(name)
        key = building.id if building else None
        counts = [
            it for it in book.counts if it.building != name and not (key and it.building_id == key)
        ]
        if self.players is not None:
            counts.append(OwnCount(building.name if building else "", key, self.players))
        return NOTEBOOKS.put(pair, book.but(counts=tuple(counts), revision=book.revision + 1))

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.building and self.players is not None:
            building_named(self.building, state.camp)


class SwitchFact(DocumentAction, frozen=True, tag="switch_fact"):
    """Say whether the odds are to obey the latest answer to a question."""

    title = N_("Switch the fact")
    sender = A_PLAYER
    allowed_when = (NOT_REVEALED,)

    question: Annotated[RitualQuestion, Titles(QUESTION_TITLES), label("Question")]
    on: Annotated[bool, label("Use it")]
    about: Annotated[Name, label("About")] = ""

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        pair = state.pair_of(meta.player)
        fact = latest_facts(pair, state).get((self.question, name_key(self.about)))
        if fact is None:
            raise Refusal("malformed", _("The notebook has no such fact."))
        book = documents.get(NOTEBOOKS, pair.id)
        switched = book.switched | {switch_key(fact): self.on}
        return NOTEBOOKS.put(pair.id, book.but(switched=switched, revision=book.revision + 1))
