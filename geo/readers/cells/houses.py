"""The building and the room that a cell means."""

import re
from functools import lru_cache
from typing import NamedTuple

from geo.base.decimals import decimal
from geo.base.names import MAX_NAME_LENGTH, skeleton
from geo.camp import Camp, Feature

HOUSE_WORD = r"корпус|корп|домик|дом|коттедж|палатка|здание|общежитие"
HOUSE_WORD += r"|house|building|cabin|dormitory|dorm|tent"

_HOUSE_WORDS = {skeleton(word) for word in HOUSE_WORD.split("|")}
_NUMBER = re.compile(
    r"(?:(?<![^\W\d])(?:no?|номер)\.? ?)?0*(\d+(?:[-.,/]\d+)*)"
    r"(?:-?(?:[ыои]?й|а?я|st|nd|rd|th)\b|[- ]?[«\"]?([^\W\d])\b(?!\.))?"
)
_LETTER = re.compile(
    rf"(?:\bлит(?:ера?)?\.? ?)?(?<![\w'’])([^\W\d_])(?=[»\"”.]*(?: ?\(.*| (?:{HOUSE_WORD}))?$)"
)
_ROOM = r"(?:комната|комн|ком|к|палата|room|rm)\.? ?№? ?(\d[\w-]*)"
_WITH_ROOM = re.compile(
    rf"(?i)(.+?)(?:[,;/ ]+\(?{_ROOM}\)?|(?:[,;/-] ?| |(?<=^[^\W\d]))(\d{{3}}\w?))"
)
_ROOM_FIRST = re.compile(rf"(?i){_ROOM}[,;/ ]+\(?((?:{HOUSE_WORD})\b[^)]+)\)?")
_PLACEHOLDER = re.compile(
    r"(?i)(?:(?:untitled|unnamed|new|нов(?:ый|ая)|безымянн\w+|без названия|без имени"
    r"|polygon|shape|area|rectangle|feature|layer|line|path|placemark|point|marker"
    r"|многоугольник|прямоугольник|полигон|фигура|область|объект|слой|линия|метка|точка)"
    r"\b[\W\d_]*)+"
)
_NOT_LIVED_IN = re.compile(
    r"(?i)\b(туалет|душ|душевая|умывальник|баня|склад|сарай|гараж|котельная|столовая|беседка|кпп"
    r"|toilets?|wc|restrooms?|showers?|shed|store|storage|garage|canteen|gazebo)\b"
)


class _Parts(NamedTuple):
    numbers: tuple[str, ...]
    """Or the letter that stands in place of one."""
    words: frozenset[str]


def find_building(text: str, camp: Camp, title: str = "") -> Feature | None:
    """The only building that fits `3`, `№3`, `3 корпус` or `Б`. A column's title breaks a tie."""
    if not text or len(text) > MAX_NAME_LENGTH:
        return None
    if exact := camp.building(text):
        return exact
    typed = _parts(text)
    # A Latin B looks like В, and stands for Б.
    readings = {typed, _parts(re.sub(r"(?i)(?<![^\W\d])b\b", "б", text))}
    like = [it for it in camp.of_kind("building") if any(_fits(one, it) for one in readings)]
    if len(like) > 1:
        # Under “Корпус”, 1 is Корпус 1 and not Палатка 1.
        said = {word[:5] for word in typed.words or _parts(title).words}
        like = [it for it in like if {word[:5] for word in _parts(it.name).words} <= said]
    return like[0] if len(like) == 1 else None


def house_and_room(text: str) -> tuple[str, str] | None:
    """The halves of a cell such as `Корпус 2, комн. 14` or `2-214`."""
    if len(text) > MAX_NAME_LENGTH:
        return None
    if found := _ROOM_FIRST.fullmatch(text):
        return found[2], found[1]
    found = _WITH_ROOM.fullmatch(text)
    return found and (found[1], found[2] or found[3])


@lru_cache(maxsize=8192)
def is_placeholder(name: str) -> bool:
    """Whether it is what a map editor calls any new shape, such as «Многоугольник 1»."""
    return bool(_PLACEHOLDER.fullmatch(name))


def whole(text: str) -> str:
    """Programs that take a column for numbers write 3 as 3.0, or even as 3E+00."""
    if re.fullmatch(r"[\d.,]{1,12}[Ee]\+0\d", text) and (number := decimal(text)):
        return f"{number:.10g}"
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


@lru_cache(maxsize=8192)
def _parts(name: str) -> _Parts:
    name = name.casefold()
    numbers = [
        whole(digits).replace(",", ".") + skeleton(letter)
        for digits, letter in _NUMBER.findall(name)
    ]
    words = re.findall(r"[^\W\d_]+", (_NUMBER if numbers else _LETTER).sub(" ", name))
    letters = map(skeleton, _LETTER.findall(name))
    return _Parts(tuple(numbers or letters), frozenset(map(skeleton, words)))


def _fits(typed: _Parts, building: Feature) -> bool:
    if building.unnamed or is_placeholder(building.name):
        return False
    name = _parts(building.name)
    if not typed.numbers:
        own = typed.words - _HOUSE_WORDS
        return bool(own) and own == name.words - _HOUSE_WORDS
    if typed.numbers != name.numbers or (not typed.words and _NOT_LIVED_IN.search(building.name)):
        return False
    return all(any(it.startswith(w) for it in name.words or _HOUSE_WORDS) for w in typed.words)
