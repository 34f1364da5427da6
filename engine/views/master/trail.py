"""Where the Place has been, and what pushed it. For masters."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from msgspec import Struct

from engine.actions.base import Row
from engine.actions.sentences import describe
from engine.journal.journal import Journal
from engine.journal.moment import Moment
from engine.model.place import is_moved, place
from engine.rules.pairs import FormPair
from engine.rules.pending import Approve, answers_ritual
from engine.rules.time import Freeze, Start
from geo.plane import Point, distance_m


class TrailStep(Struct, frozen=True):
    at: datetime
    place: Point
    cause: str
    moved_m: float


def trail(moment: Moment, most: int | None = None) -> list[TrailStep]:
    """From the start to the freeze, oldest first; or only after the `most` latest changes."""
    journal = moment.journal
    if moment.state.phase == "before":
        return []
    steps: list[TrailStep] = []
    shown = sorted(islice(_changes(journal), most or None))
    for position, state in zip(shown, journal.states_before(it + 1 for it in shown), strict=True):
        last, point = steps[-1].place if steps else None, place(state)
        if point and is_moved(last, point):
            row, moved_m = journal.timeline[position], distance_m(last or point, point)
            steps.append(TrailStep(row.meta.time, point, describe_cause(row, journal), moved_m))
    return steps


def _changes(journal: Journal) -> Iterator[int]:
    """The positions of the rows that may have moved the Place, newest first."""
    rows, later = journal.timeline, None
    end = len(rows)
    if journal.state.frozen:
        end = next((at for at, row in enumerate(rows) if isinstance(row.action, Freeze)), end)
    for position in reversed(range(end)):
        row = rows[position]
        if row.action.moves_place and not answers_ritual(row.action):
            if not (later and _formed_together(row, later)):
                yield position
            later = row
        if isinstance(row.action, Start):
            return


def _formed_together(one: Row, other: Row) -> bool:
    """A file of pairs is one step: nobody saw the Place between two of its lines."""
    are_pairs = isinstance(one.action, FormPair) and isinstance(other.action, FormPair)
    return are_pairs and one.meta.time == other.meta.time


def describe_cause(row: Row, journal: Journal) -> str:
    """The row's sentence or, for an approval, that of the move it approves."""
    if isinstance(row.action, Approve):
        row = journal.standing.get(row.action.action, row)
    return describe(row, journal.state)
