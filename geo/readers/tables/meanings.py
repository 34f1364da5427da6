"""What each column is taken for: as chosen, by its title, or by what it holds."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import pairwise

from geo.base.language import N_, _
from geo.camp import Camp
from geo.readers.cells.houses import HOUSE_WORD, find_building, house_and_room
from geo.readers.cells.looks import WORDY, CellLook
from geo.readers.columns import (
    LOCATING,
    NAMING,
    POSITION,
    Column,
    Vocabulary,
    is_foreign,
    is_note,
    is_of_children,
)
from geo.readers.grid import GridRow
from geo.readers.tables.headings import is_subheading
from geo.readers.tables.layout import CHOSEN, LEFT_OUT, Choices, FileTable, TableColumn
from geo.readers.tables.spread import is_part

BY_TITLE = N_("By its title.")
BY_CELLS = N_("By what it holds.")
_BY_BOTH = N_("By a word of its title, and by what it holds.")
_CHILDS = N_("Of the columns of names, this one is the child's.")
_TAKEN = N_("Another column is taken for that.")
_IN_DOUBT = N_("Another column fits as well: choose one.")
_NO_USE = N_("The game has no use for it.")
UNKNOWN = N_("Its title is not known.")
MAYBE_HOUSES = N_("Its title is not known, but its numbers fit the plan's buildings.")

_ANY = set(CellLook) - {CellLook.EMPTY}
_FITTING: dict[StrEnum, set[CellLook]] = {
    **{column: WORDY | {CellLook.BUILDING} for column in NAMING},
    Column.LAT: {CellLook.DEGREES},
    Column.LON: {CellLook.DEGREES},
    Column.COORDINATES: {CellLook.POINT},
}
_STREET = re.compile(r"(?i)улица|ул\.?|street")
_FLAT = re.compile(r"(?i)квартира|кв\.?|flat|apt\.?|apartment")
_PRECISE = re.compile(r".*(?:[.,]\d{3}|[°:]).*")
_SURNAME = re.compile(r"(?i).+(?:[оеё]ва?|[иы]н|[кнлтхш]ина|[сц]к(?:ий|ая)|ко|[ую]к)")
_PATRONYMIC = re.compile(r"(?i).+(?:вич|ьич|вна|чна)")

_Claim = tuple[TableColumn, StrEnum]


def guess_columns(
    table: FileTable, body: list[GridRow], vocabulary: Vocabulary, camp: Camp, choices: Choices
) -> None:
    """Settle the columns from the surest claim down. `body` is a sample of the rows.

    A claim is granted as soon as it is made, so each sees what those before it have settled.
    """
    by_key = {column.key: column for column in table.columns}

    def grant(claims: Iterable[_Claim], reason: str) -> None:
        for column, meaning in claims:
            if column.reason in ("", _TAKEN):
                is_free = meaning in (Column.PART, Column.MORE_NAMES) or not table.column(meaning)
                column.meaning, column.reason = (meaning, reason) if is_free else (None, _TAKEN)

    for key, chosen in reversed(list(choices.items())):  # the latest choice wins
        if key in by_key and chosen in vocabulary.columns:
            grant([(by_key[key], vocabulary.columns[chosen])], CHOSEN)
        elif key in by_key and chosen == LEFT_OUT:
            by_key[key].reason = CHOSEN
    titled = _titled(table, vocabulary)
    grant(_childrens(table, vocabulary), _CHILDS)
    grant(_houses_with_rooms(table, body, vocabulary), _BY_BOTH)
    grant([claim for claim in titled if _fits(*claim)], BY_TITLE)
    grant(_hinted(table, body, vocabulary, camp), _BY_BOTH)
    # A title whose cells do not fit yields to a better column, or else its rows are refused.
    grant([claim for claim in titled if claim[1] is not Column.NAME], BY_TITLE)
    # In a table of pairs or weaknesses, a column of names or buildings may be anything.
    if not table.has(*vocabulary.special):
        grant(_places_by_cells(table, body, vocabulary), BY_CELLS)
        grant(_names_by_cells(table, body, vocabulary), BY_CELLS)
    grant(titled, BY_TITLE)
    grant(_parts(table), BY_TITLE)
    grant(_more_names(table, vocabulary), BY_CELLS)
    _withdraw_doubtful(table, vocabulary)
    for column in _free(table, vocabulary, CellLook.NUMBER) * (not table.has(*LOCATING)):
        cells = {row[column.at] for row in body} - {""}
        if column.title and all(find_building(it, camp) for it in cells):
            column.reason = MAYBE_HOUSES
    for column in table.columns:
        is_known = column.is_numbering or is_foreign(column.title)
        column.reason = column.reason or (_NO_USE if is_known else UNKNOWN if column.title else "")


def _titled(table: FileTable, vocabulary: Vocabulary) -> list[_Claim]:
    found = [(it, *meant) for it in table.columns if (meant := vocabulary.ranked(it.title))]
    surnames = [column.at for column, meaning, _rank in found if meaning is Column.SURNAME][:1]
    # After “Фамилия, Имя”, a column “ФИО” is somebody else's.
    found.sort(
        key=lambda it: (it[0].at - 1 not in surnames or it[0].look is not CellLook.WORD, it[2])
    )
    if not any(meaning in POSITION for _column, meaning, _rank in found):
        # On a map it is a label, but in a list it is where people sign.
        found = [it for it in found if it[0].title.casefold() != "подпись"]
    found = [it for it in found if it[1] is not Column.HOME or not _is_address(it[0], table)]
    notes = [(it, Column.NOTE) for it in table.columns if is_note(it.title)][:1]
    return [*((column, meaning) for column, meaning, _rank in found), *notes]


def _is_address(column: TableColumn, table: FileTable) -> bool:
    """Between a street and a flat, “Дом” and “Корпус” are where the family lives."""
    titles = ["", *(it.title for it in table.columns), ""]
    return bool(_STREET.fullmatch(titles[column.at]) or _FLAT.fullmatch(titles[column.at + 2]))


def _childrens(table: FileTable, vocabulary: Vocabulary) -> list[_Claim]:
    """In a form that parents fill in, “Your name” stands beside “Child's name”."""
    full = [it for it in table.columns if it.look is CellLook.PERSON]
    named = [it for it in full if vocabulary.meaning(it.title) is Column.NAME]
    own = [
        it for it in full if is_of_children(it.title) and vocabulary.guess(it.title) is Column.NAME
    ]
    return [(own[0], Column.NAME)] if len(own) == 1 and any(it not in own for it in named) else []


def _houses_with_rooms(
    table: FileTable, body: list[GridRow], vocabulary: Vocabulary
) -> list[_Claim]:
    """A column such as “Корпус/комната” gives both, unless another gives the house."""
    guesses = [(it, vocabulary.guess(it.title)) for it in table.columns]
    if any(meaning is Column.HOME for _column, meaning in guesses):
        return []
    return [
        (it, Column.HOME)
        for it, meaning in guesses
        if meaning is Column.ROOM
        and (it.look is CellLook.BUILDING or re.search(HOUSE_WORD, it.title.casefold()))
        and _mostly(it, body, house_and_room)
    ]


def _more_names(table: FileTable, vocabulary: Vocabulary) -> Iterator[_Claim]:
    """Only columns that are plainly alike, as others with full names may be the parents'."""
    if not (first := table.column(Column.NAME)):
        return

    def kind(column: TableColumn) -> object:
        return (
            column.told.keys() or is_subheading(column.title) or re.sub(r"\d+", "0", column.title)
        )

    for column in _free(table, vocabulary, CellLook.PERSON):
        is_alike = column.title != first.title and kind(column) == kind(first)
        if is_alike or len(table.rows) == 1:
            yield column, Column.MORE_NAMES


def _fits(column: TableColumn, meaning: StrEnum) -> bool:
    return column.look in _FITTING.get(meaning, _ANY)


def _hinted(
    table: FileTable, body: list[GridRow], vocabulary: Vocabulary, camp: Camp
) -> Iterator[_Claim]:
    for column in table.columns:
        meaning = None if vocabulary.meaning(column.title) else vocabulary.hint(column.title)
        if meaning is Column.HOME and column.look is not CellLook.BUILDING:
            if any(find_building(row[column.at], camp, column.title) for row in body):
                yield column, meaning
        elif meaning and not is_part(column.title) and _fits(column, meaning):
            yield column, meaning


def _places_by_cells(
    table: FileTable, body: list[GridRow], vocabulary: Vocabulary
) -> Iterable[_Claim]:
    if table.has(*LOCATING):
        return []
    numbers = _free(table, vocabulary, CellLook.DEGREES)
    degrees = [it for it in numbers if not it.title or _mostly(it, body, _PRECISE.fullmatch)]
    if len(degrees) == 2:
        return [(degrees[0], Column.LAT), (degrees[1], Column.LON)]
    places = {CellLook.POINT: Column.COORDINATES, CellLook.BUILDING: Column.HOME}
    return [(it, places[it.look]) for it in _free(table, vocabulary, *places)][:1]


def _names_by_cells(
    table: FileTable, body: list[GridRow], vocabulary: Vocabulary
) -> Iterator[_Claim]:
    def free(*looks: CellLook) -> list[TableColumn]:
        return _free(table, vocabulary, *looks)

    if not table.has(Column.NAME, Column.SURNAME):
        surnames = [
            (it, Column.SURNAME)
            for it in free(CellLook.WORD)
            if _mostly(it, body, _SURNAME.fullmatch)
        ]
        yield from [*((it, Column.NAME) for it in free(CellLook.PERSON)), *surnames][:1]
    if surname := table.column(Column.SURNAME):
        endings = [it for it in free(CellLook.WORD) if _mostly(it, body, _PATRONYMIC.fullmatch)]
        yield from [(it, Column.PATRONYMIC) for it in endings[:1]]
        beside = [it for it in free(CellLook.WORD, CellLook.PERSON) if abs(it.at - surname.at) == 1]
        yield from [(it, Column.NAME) for it in beside if not table.has(Column.NAME)][-1:]
    if table.header:
        return
    # With no header, the first words are the names, and a lone column more says where they live.
    if not table.has(*NAMING):
        labels = free(*_ANY) if table.has(*POSITION) else free(*WORDY)
        yield from [(it, Column.NAME) for it in labels][:1]
        for first, second in pairwise(labels[:2]):
            if _are_halves_of_names(first, second, body):
                yield second, Column.SURNAME
    if table.has(*NAMING) and not table.has(*LOCATING) and len(free(*_ANY)) == 1:
        yield from [(it, Column.HOME) for it in free(CellLook.NUMBER, CellLook.WORD, CellLook.TEXT)]


def _are_halves_of_names(first: TableColumn, second: TableColumn, body: list[GridRow]) -> bool:
    """Surnames seldom repeat, which tells them from houses and squads."""
    cells = [row[second.at] for row in body if row[second.at]]
    are_words = first.look is second.look is CellLook.WORD and second.at == first.at + 1
    same_case = _mostly(first, body, str.islower) == _mostly(second, body, str.islower)
    return are_words and same_case and len(set(cells)) > len(cells) / 2


def _free(table: FileTable, vocabulary: Vocabulary, *looks: CellLook) -> list[TableColumn]:
    """The columns with these looks about which nothing is known yet."""
    return [
        it
        for it in table.columns
        if it.look in looks
        and not (it.reason or it.is_numbering or is_foreign(it.title) or is_part(it.title))
        and not vocabulary.meaning(it.title)
    ]


def _mostly(column: TableColumn, body: list[GridRow], fits: Callable[[str], object]) -> bool:
    cells = [row[column.at] for row in body if row[column.at]]
    return sum(bool(fits(cell[:100])) for cell in cells) >= 0.6 * len(cells)


def _parts(table: FileTable) -> Iterator[_Claim]:
    for before, column in pairwise(table.columns):
        if before.meaning in (Column.LAT, Column.LON, Column.PART) and is_part(column.title):
            yield column, Column.PART


def _withdraw_doubtful(table: FileTable, vocabulary: Vocabulary) -> None:
    """Of two columns that fit equally neither is taken: one may be the parents', or a secret."""
    doubtful = []
    for column in (it for it in table.columns if it.reason == _TAKEN):
        taken, rank = (
            table.column(vocabulary.meaning(column.title)),
            vocabulary.ranked(column.title),
        )
        if taken and taken.reason == BY_TITLE and vocabulary.ranked(taken.title) == rank:
            table.problem = _("Two columns are both titled “{title}”.", title=taken.title)
            doubtful += [taken, column]
    names, rivals = table.column(Column.NAME), _free(table, vocabulary, CellLook.PERSON)
    if names and names.reason == BY_CELLS and rivals:
        doubtful += [names, *rivals]
        table.problem = _(
            "Several columns hold names: {titles}. Say which to read.",
            titles=", ".join(it.name for it in [names, *rivals][:10]),
        )
    for column in doubtful:
        column.meaning, column.reason = None, _IN_DOUBT
