"""Finding a table's header among title rows, or doing without one."""

import re
from contextlib import suppress
from itertools import zip_longest

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.columns import Vocabulary
from geo.readers.numbers import read_lat_lon, read_pair
from geo.readers.spread import are_units

TableRow = tuple[int, list[str]]
"""A row's number and its cells. Readers leave empty rows out."""

HEADER_WITHIN = 30

_BULLET = re.compile(r"(\d{1,4}[.)]|[-–—•*]) +(?=\S)")


def find_header(rows: list[TableRow], vocabulary: Vocabulary) -> int | None:
    """The first row with the most known titles. A lone one must not be a cell among data."""
    known = [len(vocabulary.match(cells)) for _number, cells in rows[:HEADER_WITHIN]]
    if not any(known):
        return None
    best = known.index(max(known))
    if known[best] > 1:
        return best
    if best > 4 or _is_point(rows[best][1][1:]):
        return None
    # “Players”, alone on its row above “Name”, is the list's title.
    is_title = sum(map(bool, rows[best][1])) == 1 and known[best + 1 : best + 2] == [1]
    return best + 1 if is_title else best


def split_header(
    rows: list[TableRow], warnings: list[str], vocabulary: Vocabulary
) -> tuple[list[str], list[TableRow]]:
    """The columns' titles, and the rows under them."""
    start = find_header(rows, vocabulary)
    if start is None:
        rows = _without_numbering(rows)
        return _guess_titles(rows, warnings), rows
    # A header may take two rows: “Name, Coordinates” above “latitude, longitude”.
    for top in start, start - 1:
        if 0 <= top < len(rows) - 1 and _continues(rows[top][1], rows[top + 1][1], vocabulary):
            stacked = zip_longest(rows[top][1], rows[top + 1][1], fillvalue="")
            titles = [
                below if vocabulary.meaning(below) or not above else above
                for above, below in stacked
            ]
            return titles, rows[top + 2 :]
    return rows[start][1], rows[start + 1 :]


def _continues(above: list[str], below: list[str], vocabulary: Vocabulary) -> bool:
    titles = [cell for cell in below if cell]
    is_all_titles = len(vocabulary.match(titles)) > 1 and all(map(vocabulary.meaning, titles))
    return (is_all_titles or are_units(titles)) and len(vocabulary.match(above)) > 1


def _without_numbering(rows: list[TableRow]) -> list[TableRow]:
    """A list copied from a document comes with its numbers or bullets."""
    if all(_BULLET.match(cells[0]) for _number, cells in rows):
        return [(n, [_BULLET.sub("", first, count=1), *rest]) for n, (first, *rest) in rows]
    counted = enumerate(rows, start=1)
    is_serial = all(
        cells[0].rstrip(".") == str(at) and any(cells[1:]) for at, (_n, cells) in counted
    )
    if is_serial and not any(_is_point(cells[1:]) for _number, cells in rows):
        return [(number, cells[1:]) for number, cells in rows]
    return rows


def _guess_titles(rows: list[TableRow], warnings: list[str]) -> list[str]:
    """With no header, a row is a name and perhaps where that person lives."""
    width = max((at for _n, cells in rows for at, cell in enumerate(cells, 1) if cell), default=1)
    first = rows[0][1] if rows else []
    if width <= 2 and _is_point(first):
        warnings.append(_("There is no header: read as latitude and longitude."))
        return ["lat", "lon"] if width == 2 else ["coordinates"]
    if width == 3 and _is_point(first[1:]):
        warnings.append(_("There is no header: read as name, latitude and longitude."))
        return ["name", "lat", "lon"]
    if width == 2 and not all(cells[0].rstrip(".").isdigit() for _number, cells in rows):
        warnings.append(_("There is no header: read as name and home."))
        return ["name", "home"]
    if width == 1:
        return ["name"]
    raise InputError(
        _(
            "No header was found. The table starts with “{row}”, and needs a row of titles such "
            "as: name, lat, lon.",
            row=", ".join(first)[:80],
        )
    )


def _is_point(cells: list[str]) -> bool:
    with suppress(InputError, IndexError):
        return bool(read_lat_lon(cells[0], cells[1]))
    with suppress(InputError, IndexError):
        return bool(read_pair(cells[0]))
    return False
