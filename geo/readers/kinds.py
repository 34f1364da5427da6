"""The `kind` that a file gives a shape, in either language."""

from geo.base.names import normalise
from geo.plan import KINDS
from geo.readers.columns import POSITION, Column
from geo.readers.records import Record

OF_A_GAME = {"home", "place", "shifted_place", "claim", "dead", "killing"}
"""Kinds that an exported game has beside its plan."""
NOT_HOMES = {"boundary", "forbidden", "landmark"} | OF_A_GAME - {"home"}

_SYNONYMS = {
    "campboundary": "boundary",
    "граница": "boundary",
    "границалагеря": "boundary",
    "здание": "building",
    "корпус": "building",
    "постройка": "building",
    "forbiddenground": "forbidden",
    "запретнаязона": "forbidden",
    "запретнаятерритория": "forbidden",
    "запрет": "forbidden",
    "ориентир": "landmark",
    "комната": "room",
    "палата": "room",
}


def kind_of(record: Record) -> str:
    """The kind as given or, for an outline that is simply named “Boundary”, as named."""
    given, name = normalise(record[Column.KIND]), normalise(record.name)
    named = _SYNONYMS.get(name, name)
    if not given and is_outline(record) and named in ("boundary", "forbidden"):
        return named
    return _SYNONYMS.get(given, given)


def is_outline(record: Record) -> bool:
    return any("Polygon" in str(part.get("type")) for part in record.parts)


def is_plan_row(record: Record) -> bool:
    """Whether this is a row of a table that draws a map, and does not list people."""
    is_drawn = record.is_row and bool(record.cells.keys() & POSITION)
    return is_drawn and kind_of(record) in OF_A_GAME | set(KINDS)
