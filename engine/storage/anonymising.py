"""A game's contents with one person's name, room, letters and notes taken out."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.actions.base import Action, ActionMeta, Row
from engine.model.documents import Documents
from engine.model.final_game import Mention
from engine.model.freeze import Counted, Frozen
from engine.model.homes import home_at
from engine.model.matching import person_meant
from engine.model.notebook import NOTEBOOKS, Notebook, NotebookEntry
from engine.model.players import Home
from engine.model.state import State
from engine.model.story_pack import StoryPack
from engine.model.table_choices import TABLE_CHOICES
from engine.rules.decks import Accuse
from engine.rules.homes import ReportHome
from engine.rules.kill_reports import ReportKill
from engine.rules.killing import Sentence
from engine.rules.messages import WriteToPlayer
from engine.rules.pairs import FormPair
from engine.rules.pending import MatchAccusation, MatchVictim
from engine.rules.people import Listing, Rename
from engine.rules.rituals import PerformRitual
from engine.rules.staging import DropPart, GivePart, NoteGrail
from engine.storage.identity import Identity
from engine.storage.name_scrubber import NameScrubber
from engine.storage.store import StoredData
from engine.viewers import Id
from geo.camp import Camp, Feature
from geo.shapes import spot

ERASED = "…"

_TYPED = frozenset(
    {
        *("about", "account", "answer", "artifact", "effect", "endings", "holder", "ingredient"),
        *("key", "method", "name", "names", "note", "now", "pair", "part", "reason", "ritual"),
        *("signs", "text", "to", "victim", "was", "weaknesses"),
    }
)
"""The fields that may hold what somebody typed. A child may be called Hull or East, so the rest,
which hold the rules' own words, are left alone."""
_OWN_WORDS = ("text", "account")
_ABOUT_NOBODY = (Camp, Feature, Frozen, StoryPack)


def anonymised(data: StoredData, state: State, who: Identity) -> StoredData:
    """`state` is what the data give. Every row stays, so the results do too."""
    eraser = _Eraser(data, state, who)
    documents = {k: v for k, v in data.documents.items() if k[0] != TABLE_CHOICES.name}
    stored = Documents(documents)
    for pair in [key for collection, key in documents if collection == NOTEBOOKS.name]:
        documents |= NOTEBOOKS.put(pair, eraser.notebook(pair, stored.get(NOTEBOOKS, pair)))
    return StoredData(
        rows=[eraser.row(it) for it in data.rows],
        links=data.links,
        receipts={(by, eraser.scrub(key)): it for (by, key), it in data.receipts.items()},
        documents=documents,
    )


class _Eraser:
    def __init__(self, data: StoredData, state: State, who: Identity) -> None:
        self.scrub = NameScrubber(who.names, who.others, who.label)
        self._state, self._ids, self._label = state, who.ids, who.label
        self._matched: set[Id] = set()
        """The accusations and reports that a master took to mean him."""
        self._pairs = {it.pair for it in state.players.values() if it.id in who.ids}
        for meta, action in data.rows:
            if isinstance(action, MatchAccusation | MatchVictim) and action.name in who.ids:
                self._matched.add(action.action)
            if isinstance(action, FormPair) and who.ids & {action.caster, action.calculator}:
                self._pairs.add(meta.corrects or meta.id)

    def row(self, row: Row) -> Row:
        meta, action = row
        names = {it: self._label if it in self._ids else name for it, name in meta.names.items()}
        if meta.player in self._ids:
            action = action.but(**{it: ERASED for it in _OWN_WORDS if getattr(action, it, None)})
        return Row(self._deep(replace(meta, names=names)), self._deep(self._action(meta, action)))

    def notebook(self, pair: Id, notebook: Notebook) -> Notebook:
        """A notebook does not say which of the pair wrote what, so his pair's notes all go."""
        if pair in self._pairs:
            notebook = notebook.but(
                entries=tuple(it.but(note="") for it in notebook.entries),
                hypotheses=tuple(
                    it.but(name=str(number)) for number, it in enumerate(notebook.hypotheses, 1)
                ),
            )
        erased: Notebook = self._deep(notebook)
        return erased

    def _action(self, meta: ActionMeta, action: Action) -> Action:
        """What it says of him by his id, however he was spelt."""
        ids, label, is_matched = self._ids, self._label, meta.id in self._matched
        match action:
            case Rename() if action.name in ids:
                return action.but(was=label, to=label)
            case Accuse() if is_matched or action.accused in ids:
                return action.but(name=label)
            case ReportKill() if is_matched or action.meant in ids:
                return action.but(victim=label)
            case ReportHome() if meta.player in ids:
                return action.but(home=self._bare(action.home))
            case WriteToPlayer() if action.name in ids:
                return action.but(text=ERASED)
            case Sentence() if action.name in ids:
                return action.but(reason=ERASED)
            case GivePart() | DropPart() if action.who and action.who.listed in ids:
                return action.but(name=label)
            case NoteGrail() if action.who and action.who.listed in ids:
                return action.but(holder=label, text=ERASED)
            case PerformRitual(asked=asked, finding=found) if asked and ids & {
                asked.subject,
                asked.unlisted,
            }:
                found = found and found.but(home=self._bare(found.home))
                return action.but(about=label, asked=asked.but(about=label), finding=found)
        return action

    def _part(self, part: Struct) -> Struct:
        match part:
            case Listing() if part.person in self._ids:
                return Listing(part.person, self._label, self._bare(part.home), part.homeless)
            case Counted() if part.person in self._ids:
                return part.but(home=self._bare(part.home))
            case Mention() if part.listed in self._ids:
                return part.but(name=self._label)
            case NotebookEntry() if self._is_about_him(part):
                return NotebookEntry(self._label, part.person, part.belief)
        return part

    def _is_about_him(self, entry: NotebookEntry) -> bool:
        person = entry.person or person_meant(self._state, entry.name)
        return person in self._ids if person else self._label in self.scrub(entry.name)

    def _bare(self, home: Home | None) -> Home | None:
        """The spot alone, which the Place rests on. It is where the plan has the home now."""
        if home is None:
            return None
        feature = self._state.camp.by_id.get(home.feature or "")
        point = home_at(feature, self._state.camp).point if feature else home.point
        return Home(spot(point), point)

    def _deep(self, value: Any, field: str = "") -> Any:
        match value:
            case str() if field in _TYPED:
                return self.scrub(value)
            case Struct() if not isinstance(value, _ABOUT_NOBODY):
                part = self._part(value)
                return replace(part, **{k: self._deep(v, k) for k, v in asdict(part).items()})
            case dict():
                return {key: self._deep(it, field) for key, it in value.items()}
            case tuple() if not hasattr(value, "_fields"):
                return tuple(self._deep(it, field) for it in value)
        return value
