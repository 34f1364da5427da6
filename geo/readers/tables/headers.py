"""Finding a table's header, by its titles and by how it differs from the rows under it."""

import re
from collections.abc import Sequence

from geo.readers.cells.looks import WORDY, CellLook, usual
from geo.readers.columns import NAMING, Column, Vocabulary, is_foreign, is_serial, is_somebody_else
from geo.readers.grid import HEADER_WITHIN, GridRow
from geo.readers.tables.headings import is_squad
from geo.readers.tables.spread import is_part

Looks = Sequence[Sequence[CellLook]]
"""Of each cell, for a table's first rows."""


def find_header(rows: list[GridRow], looks: Looks, vocabulary: Vocabulary) -> list[int]:
    """Which of the rows are the header: none, one, or two."""
    scores = [_score(at, rows, looks, vocabulary) for at in range(min(len(rows), HEADER_WITHIN))]
    if max(scores, default=0) <= 0:
        return []
    # Of several tables on one sheet, the first is read.
    sure = (at for at, row in enumerate(rows[: len(scores)]) if is_titles(row, vocabulary))
    best = next(sure, scores.index(max(scores)))
    below = rows[best + 1 : best + 2]
    if below and len(rows[best].filled) == 1 and any(map(vocabulary.guess, below[0].filled)):
        # “Players” above “Name” is the list's title.
        best += scores[best + 1 : best + 2] >= [scores[best]]
    if best + 1 < len(rows) and _continues(rows[best], rows[best + 1], vocabulary):
        return [best, best + 1]
    if best and _groups(rows[best - 1], rows[best]):
        return [best - 1, best]
    return [best]


def is_titles(row: GridRow, vocabulary: Vocabulary) -> bool:
    """Whether it has several known titles, and little else that could be data."""
    known = len(vocabulary.match(row.cells))
    return known > 1 and known > sum(bool(re.search(r"\d", cell)) for cell in row.cells)


def titles_of(header: Sequence[GridRow], width: int, vocabulary: Vocabulary) -> list[str]:
    """One title to a column. Under “Родитель”, “ФИО” is “Родитель: ФИО”."""
    titles, group = [], ""
    for at in range(width):
        *upper, lower = [" ".join(row[at].split()) for row in header] or [""]
        above = next(filter(None, reversed(upper)), "")
        group = above or group
        over, own = map(vocabulary.meaning, (above, lower))
        if lower != group and is_somebody_else(group) and vocabulary.guess(lower) in NAMING:
            titles.append(f"{group}: {lower}")
        elif over and over not in NAMING and own in (None, Column.NAME):
            titles.append(above)  # “Корпус” above “название”, or “Широта” above “град”
        else:
            titles.append(lower if own or (lower and not over) else above)
    return titles


def _score(at: int, rows: list[GridRow], looks: Looks, vocabulary: Vocabulary) -> int:
    """Each title counts for the row, and each cell that is like those below counts against it."""
    row, below = rows[at], looks[at + 1 : at + 21]
    if (known := len(vocabulary.match(row.cells))) > 1 and is_titles(row, vocabulary):
        return 2 * known
    fullest = max(len(it.filled) for it in rows[: len(looks)])
    is_lone = len(row.filled) == 1
    if (is_lone and is_squad(row.filled[0])) or sum(len(it.filled) > 1 for it in rows[:at]) > 4:
        return 0
    is_first = not any(len(it.filled) >= len(row.filled) for it in rows[:at])
    # A column for each house or squad, with its people under it.
    over = [(it, look) for it, look in zip(row.cells, looks[at], strict=False) if it]
    if len(over) > 1 and all(is_squad(it) or look is CellLook.BUILDING for it, look in over):
        firsts = (look for look in (below or [[]])[0] if look is not CellLook.EMPTY)
        return int(is_first and set(firsts) == {CellLook.PERSON})
    score = least = 0
    for column, (cell, look) in enumerate(zip(row.cells, looks[at], strict=False)):
        under = usual(it[column] for it in below or looks[:at])
        repeats = any(it[column] == cell and it.cells != row.cells for it in rows[: len(looks)])
        if not cell or repeats:
            continue
        if vocabulary.meaning(cell):
            score += 2 * (at < 5 or not is_lone)
            # “Name” above names is a title, even beside “House 1” above a column of ticks.
            least |= is_first and vocabulary.meaning(cell) in NAMING and under is CellLook.PERSON
        elif look not in WORDY:
            score += 1 if is_serial(cell) else -3
        elif (is_lone and fullest > 1) or (is_lone and at > 4) or re.search(r"\d", cell):
            continue
        elif is_serial(cell) or vocabulary.hint(cell) or (is_foreign(cell) and look is not under):
            score += 1
        elif look is under is CellLook.PERSON:
            score -= 1 if is_first else 2
        elif under not in (CellLook.WORD, CellLook.TEXT, CellLook.EMPTY):
            score += is_first and len(below) > 2 * is_lone
    return max(score, least)


def _continues(above: GridRow, below: GridRow, vocabulary: Vocabulary) -> bool:
    """Whether the row below divides the titles above: “latitude, longitude”, or “deg, min”."""
    own = [cell for at, cell in enumerate(below.cells) if cell and cell != above[at]]
    if len(above.filled) < 2 or re.search(r"\d", "".join(own)):
        return False
    if own and all(vocabulary.meaning(it) or vocabulary.hint(it) in NAMING for it in own):
        return True
    titles = sum(bool(vocabulary.meaning(it) or is_foreign(it) or is_part(it)) for it in own)
    divides = any(cell and not above[at] for at, cell in enumerate(below.cells))
    return titles > 1 and titles > len(own) / 2 and (divides or titles == len(own))


def _groups(above: GridRow, below: GridRow) -> bool:
    """Whether the row above gathers the titles into groups, and is not the list's own title."""
    is_wordy = not re.search(r"[\d:_]", "".join(above.cells))
    is_spread = len(above.filled) > 1 or any(map(is_somebody_else, above.cells[1:]))
    return is_wordy and is_spread and above.number + 1 == below.number
