"""Where the Place has been, and what pushed it. For masters."""

from datetime import datetime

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
    positions: list[int] = []
    for position, row in enumerate(journal.timeline):
        if isinstance(row.action, Freeze):
            break
        if isinstance(row.action, Start):
            positions.clear()
        if row.action.moves_place and not answers_ritual(row.action):
            if positions and _formed_together(journal.timeline[positions[-1]], row):
                positions.pop()
            positions.append(position)
    steps: list[TrailStep] = []
    for position in positions[-most:] if most else positions:
        last = steps[-1].place if steps else None
        point = place(journal.state_before(position + 1))
        if point and is_moved(last, point):
            row, moved_m = journal.timeline[position], distance_m(last or point, point)
            steps.append(TrailStep(row.meta.time, point, describe_cause(row, journal), moved_m))
    return steps


def _formed_together(one: Row, other: Row) -> bool:
    """A file of pairs is one step: nobody saw the Place between two of its lines."""
    are_pairs = isinstance(one.action, FormPair) and isinstance(other.action, FormPair)
    return are_pairs and one.meta.time == other.meta.time


def describe_cause(row: Row, journal: Journal) -> str:
    """The row's sentence or, for an approval, that of the move it approves."""
    if isinstance(row.action, Approve):
        row = journal.standing.get(row.action.action, row)
    return describe(row, journal.state)
