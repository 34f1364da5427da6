"""Sorts the journal's rows into the order of events, applying voids and corrections."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from engine.actions.base import Row
from engine.rules.record import Void
from engine.rules.take_back import TakeBack
from engine.viewers import Id


def changes_past(row: Row) -> bool:
    return bool(row.meta.when or row.meta.corrects) or isinstance(row.action, Void | TakeBack)


def voided(rows: Sequence[Row]) -> set[Id]:
    """The actions that stand voided. Voiding a void brings its action back."""
    ids: set[Id] = set()
    for meta, action in reversed(rows):
        if isinstance(action, Void) and meta.id not in ids:
            ids.add(action.action)
    return ids


def arrange(rows: Sequence[Row]) -> list[Row]:
    """Leave out the voided, put corrections where the old rows stood, and late rows in time."""
    gone = voided(rows)
    standing = (row for row in rows if row.meta.id not in gone)
    placed: dict[Id, Row] = {}
    for row in standing:
        if isinstance(row.action, TakeBack):
            placed = _taken_back(placed.values(), row.action, row.meta.at)
        if not row.meta.corrects:
            placed[row.meta.id] = row
        elif old := placed.get(row.meta.corrects):
            if row.meta.when != old.meta.when:
                # Like any late row, it follows whatever else happened at its new time.
                del placed[old.meta.id]
            placed[old.meta.id] = Row(replace(row.meta, id=old.meta.id, at=old.meta.at), row.action)
    return sorted(placed.values(), key=time_of)


def _taken_back(rows: Iterable[Row], taking: TakeBack, now: datetime) -> dict[Id, Row]:
    """Without its deadlines. Rows stamped by a clock that was ahead keep their order, at `now`."""
    kept = {}
    for meta, action in sorted(rows, key=time_of):
        if taking.undoes(action):
            continue
        at, when = min(meta.at, now), meta.when and min(meta.when, now)
        kept[meta.id] = Row(replace(meta, at=at, when=when), action)
    return kept


def shared_start(old: Sequence[Row], new: Sequence[Row]) -> int:
    """How many rows two timelines start with alike."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((position for position, (a, b) in pairs if a != b), min(len(old), len(new)))


def time_of(row: Row) -> datetime:
    return row.meta.time
