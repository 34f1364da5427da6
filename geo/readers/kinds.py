"""What a file says a shape is, by its `kind` or by its name, in either language."""

import re
from collections.abc import Sequence
from typing import Literal

from geo.base.names import normalise
from geo.plan import KINDS
from geo.readers.columns import POSITION, Column
from geo.readers.records import Record

OF_A_GAME = {"home", "place", "shifted_place", "mark", "claim", "dead", "killing"}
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


Likeness = Literal["house", "fence", "water"]

# The first that fits counts: “Lake House” is a house. One word may come before a house or a fence,
# as in “Main Lodge”, but not two, as in «Вход в корпус».
_NAMES: dict[Likeness, str] = {
    "house": r"^(\S+ )?(house|cabin|lodge|cottage|tent|hut|dorm|dormitory|building|block|"
    r"дом|домик|корпус|корп|коттедж|палатка|шат[её]р|дача|общежитие|здание)(?![^\W\d])|^к[. -]*\d",
    "fence": r"^(\S+ )?(boundary|border|fence|perimeter|"
    r"границ[аы]|забор|ограда|ограждение|периметр|территория)(?![^\W\d])",
    "water": r"\b(lake|pond|river|swamp|marsh|creek|reservoir|оз[её]ро|оз|пруд|река|речка|ручей|"
    r"болото|водохранилище|вдхр|водо[её]м|залив)\b|^р\.",
}


def named_like(name: str) -> Likeness | None:
    return next((like for like, words in _NAMES.items() if re.search(words, name.lower())), None)


def kind_of(record: Record) -> str:
    """The kind as given or, for an outline that is simply named “Boundary”, as named."""
    given, name = normalise(record[Column.KIND]), normalise(record.name)
    named = _SYNONYMS.get(name, name)
    if not given and is_outline(record) and named in ("boundary", "forbidden"):
        return named
    return _SYNONYMS.get(given, given)


def is_outline(record: Record) -> bool:
    return "POLYGON" in _types(record)


def is_ground(record: Record) -> bool:
    """Whether it is something that only a plan has: an outline, a fence, or a shape with a kind."""
    is_fence = "LINESTRING" in _types(record) and named_like(record.name) == "fence"
    return is_outline(record) or is_fence or bool(record[Column.KIND])


def draws_a_plan(table: Sequence[Record]) -> bool:
    """Whether a table is a map saved as rows of WKT, as My Maps and QGIS do it.

    A list of people may have WKT too, but they share their outlines, and are not named like houses.
    """
    if any(record[Column.HOME] or record[Column.ROOM] for record in table):
        return False
    drawn = [record for record in table if record[Column.WKT]]
    outlines = [record[Column.WKT] for record in drawn if is_ground(record)]
    is_like_a_map = names_houses(drawn) or 0 < len(outlines) == len(set(outlines))
    return is_like_a_map and len(drawn) > len(table) / 2


def names_houses(records: Sequence[Record]) -> bool:
    return sum(named_like(record.name) == "house" for record in records) > len(records) / 2


def _types(record: Record) -> str:
    types = [str(part.get("type")) for part in record.parts]
    return " ".join(types or [record[Column.WKT].partition("(")[0]]).upper()


def is_plan_row(record: Record) -> bool:
    """Whether this is a row of a table that draws a map, and does not list people."""
    is_drawn = record.is_row and bool(record.cells.keys() & POSITION)
    return is_drawn and kind_of(record) in OF_A_GAME | set(KINDS)
