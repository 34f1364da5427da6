"""A typed list of room numbers, such as “101-116, 201-216”."""

import re
from collections.abc import Collection

from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import room_key, room_name

LONGEST_RANGE = 100

_TO = re.compile(r"(?i) ?(?:\.\.+|…|[–—]) ?| (?:по|до|to|-) ")
_RANGE = re.compile(r"(|[^\W\d]-?|\d{1,2}[-./])(\d{1,4})(?:\.\.\1?|-\1)(\d{1,4})")
_FLOOR_AND_ROOM = re.compile(r"\d{1,2}-\d{1,3}")


def read_room_numbers(typed: str, known: Collection[str] = ()) -> list[str]:
    """Every room of the text. A `known` name is never taken for a range."""
    keys = set(map(room_key, known))
    names: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", typed))):
        words = _words(part) if room_key(part) not in keys else [part]
        for word in words:
            names += [word] if room_key(word) in keys else _expanded(word)
    return names


def _words(part: str) -> list[str]:
    """Spaces separate numbers and ranges, but not the words of a name."""
    bare = room_name(re.sub(r"(?i)^(?:с|от|from) (?=\d)", "", part))
    words = _TO.sub("..", bare).split()
    return words if all(re.match(r"[^\W\d]?-?\d", it) for it in words) else [part]


def _expanded(word: str) -> list[str]:
    found = _RANGE.fullmatch(word)
    if not found or _FLOOR_AND_ROOM.fullmatch(word):
        return [word]
    prefix, first, last = found.groups()
    if len(last) < len(first) and "-" in word[len(prefix) :]:  # 101-2 is a part of room 101
        return [word]
    low, high = sorted([int(first), int(last)])
    if high - low >= LONGEST_RANGE:
        cause = _(
            "“{text}” is over {limit} rooms. Give each floor a range of its own: 101-116, 201-216.",
            text=word,
            limit=LONGEST_RANGE,
        )
        raise InputError(cause)
    width = len(first) if first.startswith("0") else 0
    return [f"{prefix}{number:0{width}}" for number in range(low, high + 1)]
