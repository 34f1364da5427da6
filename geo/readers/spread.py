"""A coordinate that is spread over its column's title and the columns after it."""

import re
from contextlib import suppress

from geo.base.errors import InputError
from geo.readers.columns import NAMES_AND_PLACES, Column
from geo.readers.numbers import read_lat_lon

_AXIS = r"(?:lat|lon|lng|шир|долг)\w*\W*"
_PART = re.compile(
    rf"(?:{_AXIS})?(?:min|minutes|sec|seconds|мин|минуты|сек|секунды|hemisphere|полушарие"
    rf"|n\W?s|e\W?w|с\W?ю|в\W?з)\W*|{_AXIS}(?:ref|dir)"
)
# Only beside the axis's own name, and alone: “N/S” says that either may come.
_SIDE = {
    Column.LAT: ("S", re.compile(r"(?:lat|шир)[^\W_]*\W+(?:s|south|ю|ю\W*ш|южная)\W*")),
    Column.LON: ("W", re.compile(r"(?:lon|lng|долг)[^\W_]*\W+(?:w|west|з|з\W*д|западная)\W*")),
}


def join_spread(titles: list[str], cells: list[str], at: int, column: Column) -> str:
    """The whole of a latitude or a longitude, as it would be typed in one cell."""
    text = " ".join(cells[at : at + 1 + parts_after(titles, at)]).strip()
    text = re.sub(r"  (?=\d)", " 0 ", text)  # or seconds after no minutes would pass for minutes
    side, says_so = _SIDE[column]
    if says_so.fullmatch(_plain(titles[at])) and not re.search(r"[^\W\d]", text):
        return f"{text} {side}"
    return text


def parts_after(titles: list[str], at: int) -> int:
    """How many columns of minutes, seconds and hemisphere follow this one of degrees."""
    following = map(_is_part, titles[at + 1 : at + 4])
    return [*following, False].index(False)


def are_units(titles: list[str]) -> bool:
    """Whether these are a header's second row: degrees, minutes and seconds, twice."""
    return sum(map(_is_part, titles)) > 1 and not re.search(r"\d", "".join(titles))


def join_halves(titles: list[str], cells: list[str], at: int) -> list[str]:
    """A pair left without quotes, or put in two cells under one merged title."""
    if any(cells[at + 1 : at + 2]) and not any(titles[at + 1 : at + 2]):
        with suppress(InputError):
            read_lat_lon(cells[at], cells[at + 1])
            return [*cells[:at], f"{cells[at]}; {cells[at + 1]}", "", *cells[at + 2 :]]
    return cells


def _is_part(title: str) -> bool:
    return bool(_PART.fullmatch(_plain(title))) and not NAMES_AND_PLACES.meaning(title)


def _plain(title: str) -> str:
    return title[:60].lower().replace("_", " ")
