"""Writing in the pair's notebook (clause 2.2)."""

from typing import Annotated

from msgspec import Meta

from engine.actions.base import A_PLAYER, ActionMeta, DocumentAction
from engine.actions.conditions import NOT_REVEALED
from engine.actions.field_types import AHome, GivenName, Name, read_name
from engine.actions.fields import FieldType, ReadContext, Titles, label
from engine.actions.people_fields import is_said_to_be_new, must_ask, question
from engine.model.documents import DocumentChanges, Documents
from engine.model.matching import Known, Roll
from engine.model.name_keys import name_key
from engine.model.notebook import (
    BELIEF_TITLES,
    NOTEBOOKS,
    Belief,
    Hypothesis,
    Notebook,
    NotebookEntry,
    as_believed,
    by_name,
    given_entries,
)
from engine.model.state import State, without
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
