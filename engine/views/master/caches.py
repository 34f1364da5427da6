"""The caches, in the order of a walk that hangs their tags. For masters."""

from collections.abc import Iterable, Iterator
from datetime import date

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.hunt import first_day_of, reported_missing
from engine.model.labels import name_of, point_label
from engine.model.pairs import Cache
from geo.plane import distance_m
from geo.way import way_to


class CacheCard(Struct, frozen=True):
    cache: Cache
    where: str
    """On the printed grid."""
    way: str
    """The same in words, if the plan has anything to start from."""
    opens: date | None
    """None for one that is in play from the start."""
    is_missing: bool
    found_by: str


def caches(moment: Moment) -> list[CacheCard]:
    state = moment.state
    missing = reported_missing(state)
    return [
        CacheCard(
            cache=it,
            where=point_label(state.camp, it.where),
            way=way.in_words() if (way := way_to(it.where, state.camp)) else "",
            opens=first_day_of(state, it) if it.day else None,
            is_missing=it in missing,
            found_by=name_of(state, it.found_by or "") or "",
        )
        for it in _walk(state.caches.values())
    ]


def _walk(caches: Iterable[Cache]) -> Iterator[Cache]:
    """From the westernmost, always on to the nearest."""
    left = sorted(caches, key=lambda it: it.where.lon)
    while left:
        yield (last := left.pop(0))
        metres = {it: distance_m(last.where, it.where) for it in left}
        left.sort(key=metres.__getitem__)
