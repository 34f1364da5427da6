"""What a cell looks like, whatever its column's title says."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache

from geo.base.decimals import decimal
from geo.base.errors import InputError
from geo.base.names import CHILD_OF, MAX_NAME_LENGTH
from geo.camp import Camp
from geo.readers.cells.houses import find_building, house_and_room, whole
from geo.readers.cells.links import read_point
from geo.readers.cells.numbers import is_degrees
from geo.readers.cells.shown import undated
from geo.readers.grid import BULLET

_PARTICLES = {"de", "la", "le", "van", "von", "der", "da", "di", "al", "bin", *CHILD_OF}
_NOT_IN_NAMES = re.compile(
    r"(?i)\b(camp|campers|roster|list|cabin|team|leaders|staff|session|name"
    r"|лагер[ья]|дол|список|смен[аы]|отряда?|корпус|команда|детей)\b"
)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’`.][^\W\d_]+)*\.?,?")
_CONTACT = re.compile(r"\S+@\S+|\+?(?:\d[-() ]{0,2}){10,12}")
_BETWEEN_NAMES = re.compile(r"\s*[\n,;/]\s*| (?:и|and|&) ")


class CellLook(Enum):
    EMPTY = auto()
    PERSON = auto()
    """A full name, or several."""
    WORD = auto()
    TEXT = auto()
    BUILDING = auto()
    NUMBER = auto()
    DEGREES = auto()
    POINT = auto()
    DATE = auto()
    CONTACT = auto()


WORDY = {CellLook.PERSON, CellLook.WORD, CellLook.TEXT}


def look_of(cell: str, camp: Camp) -> CellLook:
    if not cell:
        return CellLook.EMPTY
    if whole(cell).rstrip(".").isdecimal() and len(cell) < 8:
        return CellLook.NUMBER
    if find_building(cell, camp) or find_building((house_and_room(cell) or [""])[0], camp):
        return CellLook.BUILDING
    if names_in(cell)[1:] or is_full_name(BULLET.sub("", cell)):
        return CellLook.PERSON
    if _NAME_WORD.fullmatch(BULLET.sub("", cell[:MAX_NAME_LENGTH])):
        return CellLook.WORD
    return _look_of_figures(cell) if re.search(r"[\d@]", cell) else CellLook.TEXT


def usual(looks: Iterable[CellLook]) -> CellLook:
    """The look of most of the filled cells."""
    counts = Counter(look for look in looks if look is not CellLook.EMPTY)
    if not counts:
        return CellLook.EMPTY
    if counts[CellLook.BUILDING] > counts.total() / 5:  # a house is also written as its number
        counts[CellLook.BUILDING] += counts.pop(CellLook.NUMBER, 0)
    look, count = counts.most_common(1)[0]
    return look if count >= 0.6 * counts.total() else CellLook.TEXT


@lru_cache(maxsize=8192)
def is_full_name(text: str) -> bool:
    if _NOT_IN_NAMES.search(text[:MAX_NAME_LENGTH]):
        return False
    words = [word for word in text[:MAX_NAME_LENGTH].split() if word not in _PARTICLES]
    return 2 <= len(words) <= 4 and all(_NAME_WORD.fullmatch(w) and w[0].isupper() for w in words)


def names_in(cell: str) -> list[str]:
    """Room-mates may share a cell. “Finch, Ada” and a name that wraps are one person."""
    parts = [BULLET.sub("", part) for part in _BETWEEN_NAMES.split(cell[:2000]) if part]
    return parts if parts[1:] and all(map(is_full_name, parts)) else [" ".join(cell.split())]


def _look_of_figures(cell: str) -> CellLook:
    if undated(cell):
        return CellLook.DATE
    if _CONTACT.fullmatch(cell[:MAX_NAME_LENGTH]):
        return CellLook.CONTACT
    if is_degrees(cell):
        return CellLook.DEGREES
    with suppress(InputError):
        read_point(cell)
        return CellLook.POINT
    return CellLook.TEXT if decimal(cell) is None else CellLook.NUMBER
