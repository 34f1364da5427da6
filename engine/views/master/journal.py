"""The journal in plain sentences, and the decks' ledgers. For masters."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from engine.actions.base import CLOCK, Row
from engine.actions.fields import fields_of
from engine.actions.sentences import called, describe
from engine.journal.moment import Moment
from engine.journal.timeline import voided
from engine.model.homes import feature_of, home_at
from engine.model.players import Home, KillSite
from engine.model.state import LedgerLine, State
from engine.model.teams import Team
from engine.rules.homes import ReportHome
from engine.rules.pending import Approve
from engine.rules.place import Refreeze
from engine.rules.record import Void
from engine.rules.time import Deadline
from engine.viewers import Id
from geo.base.names import normalise
from geo.shapes import is_area


class JournalEntry(Struct, frozen=True):
    id: Id
    first: Id
    """The action that it corrects, or its own id: voiding that one voids every version."""
    verb: str
    at: datetime
    when: datetime | None
    sender: str
    """Empty for what time did."""
    acting_for: str
    sentence: str
    about: str
    """The sentence of the action that it voids, answers or corrects."""
    voided: bool
    corrected: bool
    """A later correction stands in its place."""
    voidable: bool
    correctable: bool
    approved_move: Id | None
    """The report that it lets take effect, which is where the home is corrected."""


class LedgerEntry(Struct, frozen=True):
    entry: JournalEntry
    time: datetime
    """When it happened, however late it was recorded or corrected."""
    change: int
    cards: int
    meant: str


def meant(line: LedgerLine, state: State) -> str:
    """Who an accusation was taken to mean, unless it gave exactly his name."""
    if not (line.accusation and (accused := line.accusation.accused)):
        return ""
    name = state.names.get(state.merged.get(accused, accused), "")
    return "" if name == line.accusation.text else name


class JournalReader:
    """One journal, read as entries."""

    def __init__(self, moment: Moment) -> None:
        self._journal = journal = moment.journal
        self._voided = voided(journal.rows)
        self._fixes = {
            row.meta.corrects: row
            for row in journal.rows
            if row.meta.corrects and row.meta.id not in self._voided
        }

    def search(self, words: str = "") -> Iterator[JournalEntry]:
        """The entries that hold every one of the words, newest first."""
        wanted = [normalise(word) for word in words.split()]
        for row in reversed(self._journal.rows):
            entry = self._entry(row)
            text = normalise(f"{entry.sender}|{entry.sentence}|{entry.about}") if wanted else ""
            if all(word in text for word in wanted):
                yield entry

    def entry(self, action: Id) -> JournalEntry | None:
        row = self._journal.by_id.get(action)
        return self._entry(row) if row else None

    def latest(self, action: Id) -> JournalEntry | None:
        """The entry of the action as last corrected."""
        return self._entry(self._standing(action)) if action in self._journal.by_id else None

    def voiding(self, action: Id) -> JournalEntry | None:
        """The void that has taken the action away, if one has."""
        for row in reversed(self._journal.timeline):
            if isinstance(row.action, Void) and row.action.action == action:
                return self._entry(row)
        return None

    def _standing(self, action: Id) -> Row:
        """The action as last corrected, by the id of any of its versions."""
        first = self._journal.by_id[action].meta.corrects or action
        return self._fixes.get(first) or self._journal.by_id[first]

    def as_given(self, action: Id) -> dict[str, object]:
        """The action as last corrected, in the values that a sender would give."""
        meta, standing = self._journal.standing[self._journal.by_id[action].meta.corrects or action]
        state = self._journal.state
        values: dict[str, object] = {"as": called(meta.player, state, meta), "when": meta.when}
        for field in fields_of(type(standing)):
            value = getattr(standing, field.name)
            if isinstance(value, KillSite):
                value = value.indoors or value.point
            if isinstance(value, Home):
                # Under today's names, which the editor may have changed since.
                feature = feature_of(value, state.camp)
                home = home_at(feature, state.camp) if feature else value
                values[f"{field.name}.room"] = home.room or ""
                # No form holds a drawn shape, and its centre must not quietly take its place.
                value = home.building or (None if is_area(home.shape) else home.point)
            elif field.type and field.type.among and field.type.name != "ingredient":
                value = called(value, state, meta)
            values[field.name] = value
        return values

    def ledger(self, team: Team, most: int) -> list[LedgerEntry]:
        """The latest changes of a deck, oldest first."""
        return [
            LedgerEntry(
                self._entry(self._standing(line.action)),
                self._journal.standing[line.action].meta.time,
                line.change,
                line.cards,
                meant(line, self._journal.state),
            )
            for line in self._journal.state.decks[team].ledger[-most:]
        ]

    def _entry(self, row: Row) -> JournalEntry:
        meta, action = row
        state = self._journal.state
        subject = self._journal.by_id.get(meta.corrects or getattr(action, "action", ""))
        if subject and not (meta.corrects or subject.meta.corrects):
            subject = self._standing(subject.meta.id)
        gone = meta.id in self._voided or meta.corrects in self._voided
        if isinstance(action, Deadline | Refreeze):
            gone = meta.id not in self._journal.standing
        move = subject if subject and isinstance(subject.action, ReportHome) else None
        return JournalEntry(
            id=meta.id,
            first=meta.corrects or meta.id,
            verb=action.verb(),
            at=meta.at,
            when=meta.when,
            sender="" if meta.by == CLOCK else called(meta.by, state, meta),
            acting_for=called(meta.player, state, meta) if meta.player not in ("", meta.by) else "",
            sentence=describe(row, state),
            about=describe(subject, state) if subject else "",
            voided=gone,
            corrected=self._standing(meta.id).meta.id != meta.id and meta.id not in self._voided,
            voidable=action.voidable and not gone,
            correctable=action.correctable and not gone,
            approved_move=action.action
            if isinstance(action, Approve) and move and not gone
            else None,
        )
