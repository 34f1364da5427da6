"""Classifies each row of a table as a person, a heading or a row to skip, with the reason."""

import re
from enum import StrEnum

from geo.base.language import N_
from geo.base.names import normalise
from geo.camp import Camp
from geo.readers.cells.houses import find_building
from geo.readers.cells.looks import is_full_name, names_in
from geo.readers.columns import NAMING, POSITION, Column, Vocabulary, is_of_the_gone
from geo.readers.grid import BULLET, GridRow
from geo.readers.tables.headers import is_titles
from geo.readers.tables.headings import is_squad, is_subheading, told_by
from geo.readers.tables.layout import CHOSEN, ROW_TITLES, Choices, FileTable, RowRole

ABOVE = N_("It is above the header.")
_PERSON_ABOVE = N_("Skipped, as it is above the header, though it looks like a person.")
BLANK = N_("It holds nothing but a number or a line.")
AGAIN = N_("The header again.")
_NOTE = N_("Skipped, as it looks like a note or a total.")
_SIGNATURE = N_("Skipped, as it looks like a signature.")
_NO_NAME = N_("Skipped, as it names nobody.")
_OTHER_TABLE = N_("Skipped, as it seems to be in another table. To load that, give it a sheet.")
_HEADING = N_("Taken for a heading, which gives its squad or house to the rows under it.")
_SUBHEADING = N_("Taken for a heading that names no squad or house.")
_UNLIKE = N_("Read as a person, though it is unlike its neighbours.")
_HIDDEN = N_("Read, though it is hidden.")
_STRUCK = N_("Read, though it is struck out.")
_GONE = N_("Read, though it seems to be of somebody who has left.")
_REMARK = N_("Read with a remark in the name, which will be shown as part of it.")
_SEVERAL = N_("Read as several people.")

NO_PATRONYMIC = {"-", "–", "—", "нет", "отсутствует", "none"}
SHEET_ERROR = re.compile(
    r"#(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|ДЕЛ/0|ССЫЛКА|ЗНАЧ|ЧИСЛО|ПУСТО)!"
    r"|#(NAME|ИМЯ)\?|#N/A|#Н/Д|Err:\d+"
)
_TOTAL = re.compile(
    r"(?is)(grand total|total|average|итого|всего|среднее)\b[\s:]*(\d.*)?|(#|//) .*|//.*"
)
_NOTE_WORD = re.compile(
    r"(?i)\W*(итог[ои]?|всего|количество|кол-во|примечани[ея]|список|total|note)\b"
)
_OF_MARKS = re.compile(
    r"(?i)((max|maximum|total|class|possible|макс|максимальн..|средн..|проходной)\.? )?"
    r"(points?|scores?|average|mean|median|weight|балл(ы|ов)?|оценка)( possible)?:?"
    r"|test student|student, test"
)
"""What a gradebook has among its pupils."""
_SIGNED = re.compile(
    r"(?i)___|^м\. ?п\.$|\b(начальника?|директора?|заведующ..|подпись|утверждаю|согласовано"
    r"|составила?|исполнитель|ответственн..|вожат(ый|ая)|воспитатель"
    r"|signed|signature|director|prepared by)\b"
)
_ID = re.compile(r"(?i)(\w+ ){0,2}id")
_RULE = re.compile(r"[-=:+_ ]*")
_LETTER = re.compile(r"[^\W\d]")
_VACANT = re.compile(r"(?i)свободн(о|ое место)|бронь|пусто|vacant|reserved|tba|tbd")
_PARENTS = re.compile(r"(?i)(родители|parents|guardians)\b.{0,30}")
_INITIALS = re.compile(r"\.")
_MARKS = (_INITIALS, re.compile(","), re.compile(r"\d"), re.compile(r"^(\S+ ){3}"))
"""What a name may have, but is odd in a list whose other names lack it."""
_FUSED = re.compile(r"\n|[,;].*[,;]|:|^[^\W\d]+ [^\W\d]+ \D{0,30}\d+$")
_REMARKED = re.compile(r" [-–—] |[(@]|\d\d")
_MOST = 0.5
_SAMPLE = 200

_Verdict = tuple[RowRole, str]


def guess_rows(
    table: FileTable, start: int, vocabulary: Vocabulary, camp: Camp, choices: Choices
) -> None:
    """`start` is the first row under the header, which is marked already."""
    neighbours = _Neighbours(table, table.grid.rows[start:], vocabulary, camp)
    for at, row in enumerate(table.rows):
        if at >= start:
            row.role, row.reason = neighbours.verdict(row.source, is_last=row is table.rows[-1])
        elif row.role != "header":
            row.role, row.reason = neighbours.above(row.source)
        if chosen := next((it for it in ROW_TITLES if it == choices.get(row.key)), None):
            row.role, row.reason = chosen, CHOSEN
        if row.role == "heading":
            row.told = neighbours.heading(row.source)
            row.reason = row.reason if row.told or chosen else _SUBHEADING


class _Neighbours:
    """What most rows of a table are like."""

    def __init__(
        self, table: FileTable, rows: list[GridRow], vocabulary: Vocabulary, camp: Camp
    ) -> None:
        self._table, self._vocabulary, self._camp = table, vocabulary, camp
        self._naming = [it.at for it in table.columns if it.meaning in NAMING]
        self._used = [it.at for it in table.columns if it.meaning not in (None, Column.NOTE)]
        self._more = [it.at for it in table.columns if it.meaning is Column.MORE_NAMES]
        self._placing = [it.at for it in table.columns if it.meaning in POSITION]
        self._numbering = [it.at for it in table.columns if it.is_numbering][:1]
        full = [row for row in rows if len(self._said(row)) > 1]
        names = self._names(rows)
        self._rare = [
            mark
            for mark in _MARKS
            if sum(bool(mark.search(it)) for it in names)
            <= min(len(names) / 2, 1 + len(names) / 10)
        ]
        self._have_lines = sum("___" in "".join(row.cells) for row in rows) > len(rows) / 2
        self._of_people = any(  # notes can outnumber the people of a short sheet
            sum(map(_is_person, it)) >= _MOST * len(it) > 0 for it in (names, self._names(full))
        )
        self._is_plain_list = self._of_people and not table.has(*vocabulary.special)
        self._are_full = len(full) > sum(not self._is_lone_label(row) for row in rows) / 2
        # A list that is divided by headings starts with one.
        self._has_headings = any(self._is_lone_label(row) for row in rows[:1]) and self._are_full
        self._starts_bare = any(len(self._said(row)) == 1 for row in rows[:1])
        self._ids = [
            it.at
            for it in table.columns
            if _ID.fullmatch(it.title) and sum(not row[it.at] for row in full) < len(full) / 2
        ]
        self._header, self._is_past_end = table.header, False

    def verdict(self, row: GridRow, *, is_last: bool) -> _Verdict:
        said = self._said(row)
        if all(map(_RULE.fullmatch, said)):
            return "skip", BLANK
        if self._repeats_header(row):
            self._is_past_end = False
            return "header", AGAIN
        if self._header and self._of_people and not _is_person(self._name(row)):
            self._is_past_end |= is_titles(row, self._vocabulary)
        if len(said) == 1 and (is_squad(said[0]) or _PARENTS.fullmatch(said[0])):
            self._is_past_end = bool(_PARENTS.fullmatch(said[0]))
        if self._is_past_end:
            return "skip", _OTHER_TABLE
        if _TOTAL.fullmatch(row.filled[0]) and (len(said) == 1 or row.filled[0][0] not in "#/"):
            return "skip", _NOTE
        if not any(row[at] for at in self._placing) and (found := self._unlike(row, is_last)):
            return found
        if not any(row[at] for at in self._used):
            return "skip", _NOTE
        if row.hidden or row.struck:
            return "person", _STRUCK if row.struck else _HIDDEN
        if self._is_plain_list and any(map(is_of_the_gone, said)):
            return "person", _GONE
        return "person", self._doubt(row)

    def above(self, row: GridRow) -> _Verdict:
        if len(self._said(row)) <= 2 and self._tells(", ".join(self._said(row))):
            return "heading", _HEADING
        is_entry = len(row.filled) > 1 and _is_person(self._name(row))
        return "skip", _PERSON_ABOVE if is_entry else ABOVE

    def heading(self, row: GridRow) -> dict[StrEnum, str]:
        text, squad = ", ".join(self._said(row)), self._vocabulary.squad
        if told := told_by(text, self._camp, squad):
            return told
        own = {it.meaning: row[it.at] for it in self._table.columns if it.meaning and row[it.at]}
        if own and not own.keys() & set(NAMING) and not row.merged:
            return {it: own[it] for it in (squad, Column.HOME, Column.ROOM) if it and it in own}
        name = text.strip(':«»"“” ')[:60]
        return {squad: name} if squad and not is_subheading(text) else {}

    def _unlike(self, row: GridRow, is_last: bool) -> _Verdict | None:
        """The verdict on a row that is plainly no person."""
        said, name = self._said(row), self._name(row)
        is_lone, text = len(said) == 1, ", ".join(said)
        if any(map(SHEET_ERROR.fullmatch, said)):
            return None  # which is a problem in its row
        is_house = is_lone and name and not self._placing and self._tells(name)
        if is_lone and (is_squad(text) or is_house) and not _NOTE_WORD.match(text):
            return "heading", _HEADING
        if any(row[at] for at in self._more):
            return None
        if _OF_MARKS.fullmatch(name) and self._of_people:
            return "skip", _NOTE
        if _VACANT.fullmatch(name):
            return "skip", _NO_NAME
        if not self._of_people:
            return _by_its_words(text) if is_lone else None
        is_unnumbered = bool(self._numbering) and not row[self._numbering[0]][:1].isdigit()
        remarks = [name, *row.filled[: is_unnumbered or not name]]
        if any(map(_NOTE_WORD.match, remarks)):
            return "skip", _NOTE
        if not is_last and self._is_heading(row, is_unnumbered):
            return "heading", _HEADING
        if any(_SIGNED.search(it.partition("(")[0]) for it in remarks) or self._is_signed(row):
            return "skip", _SIGNATURE
        if not _LETTER.search(name):
            return "skip", _NO_NAME
        if not _is_person(name) and is_lone and not _starts_as_name(name):
            return "skip", _NOTE
        return None

    def _is_signed(self, row: GridRow) -> bool:
        """Such as “Директор | ______ | Громов И. И.”, whichever column the name falls in."""
        has_post = any(_SIGNED.search(cell) for cell in row.cells if "___" not in cell)
        has_line = not self._have_lines and "___" in "".join(row.cells)
        has_initials = _INITIALS in self._rare and "." in self._name(row)
        home = self._table.column(Column.HOME)
        is_housed = home and find_building(row[home.at], self._camp, home.title)
        return has_post + has_line + has_initials > 1 and not is_housed

    def _is_heading(self, row: GridRow, is_unnumbered: bool) -> bool:
        said, name = self._said(row), self._name(row)
        text = ", ".join(said)
        if len(said) > 1:
            # Such as “2 отряд | вожатая Иванова”. An empty bed has a house too, and is no heading.
            return not _is_person(name) and bool(is_squad(said[0]) or self._tells(name))
        if self._tells(text) or is_subheading(text):
            return not self._placing
        if _SIGNED.search(text) or len(text) > 40:
            return False
        if row.merged and self._are_full:
            return True
        is_marked = text.endswith(":") or text[0] in '«"“' or is_unnumbered or not name
        return self._is_lone_label(row) and (is_marked or self._has_headings)

    def _doubt(self, row: GridRow) -> str:
        cells = [row[at] for at in self._naming]
        if any(names_in(cell)[1:] for cell in cells):
            return _SEVERAL
        if any(row[at] for at in self._placing) or not any(cells):
            return ""
        name = self._name(row)
        is_odd = (self._of_people and not _is_person(name)) or any(
            mark.search(name) for mark in self._rare
        )
        # With a column of houses, those who have none are named anyway.
        is_bare = self._are_full and len(self._said(row)) == 1
        is_bare &= self._starts_bare or not self._table.has(Column.HOME)
        is_fused = any(
            _FUSED.search(cell[:500]) or self._vocabulary.meaning(cell) for cell in cells
        )
        if is_odd or is_bare or is_fused or not all(row[at] for at in self._ids):
            return _UNLIKE
        return _REMARK if _has_remark(name) else ""

    def _tells(self, text: str) -> bool:
        return bool(told_by(text, self._camp, self._vocabulary.squad))

    def _is_lone_label(self, row: GridRow) -> bool:
        said = self._said(row)
        return len(said) == 1 and not _is_person(said[0]) and bool(re.search(r"\w", said[0]))

    def _repeats_header(self, row: GridRow) -> bool:
        """Lists joined from several pages repeat it, perhaps in other words."""
        cells = [*map(normalise, row.filled)]
        if any(cells == [*map(normalise, it.source.filled)] for it in self._header):
            return True
        return len(self._used) > 1 and all(
            self._vocabulary.meaning(row[at]) is self._table.columns[at].meaning
            for at in self._used
        )

    def _names(self, rows: list[GridRow]) -> list[str]:
        """Those of a sample of the rows, without headings and notes."""
        names = map(self._name, rows[:: len(rows) // _SAMPLE + 1])
        worded = (it for it in names if _LETTER.search(it) and not _by_its_words(it))
        return [it for it in worded if not self._tells(it)]

    def _name(self, row: GridRow) -> str:
        first, *others = [row[at] for at in self._naming] or [""]
        parts = [first, *(it for it in others if it.lower() not in NO_PATRONYMIC)]
        return BULLET.sub("", " ".join(filter(None, parts)))

    def _said(self, row: GridRow) -> list[str]:
        """Its cells but its number, and without the copies that an unmerged heading leaves."""
        cells = (
            cell
            for at, cell in enumerate(row.cells)
            if cell and not (at in self._numbering and cell.rstrip(".").isdigit())
        )
        return list(dict.fromkeys(cells))


def _by_its_words(text: str) -> _Verdict | None:
    """For a lone cell in a list of nicknames or first names, where its look tells nothing."""
    if _NOTE_WORD.match(text) and " " in text:
        return "skip", _NOTE
    if _SIGNED.search(text) and " " in text:
        return "skip", _SIGNATURE
    return ("heading", _HEADING) if text.endswith(":") else None


def _is_person(name: str) -> bool:
    return is_full_name(names_in(name)[0])


def _starts_as_name(text: str) -> bool:
    """“Мадонна”, “ёлкина майя” and “Ёлкина Майя (новенькая)” may well be people."""
    words = text.split()
    is_short = len(words) <= 3 and not re.search(r":|\d\d", text)
    return is_short or is_full_name(" ".join(words[:2]))


def _has_remark(name: str) -> bool:
    """Such as a phone number or “(вожатая)” after a full name."""
    return bool(_REMARKED.search(name[:500])) and is_full_name(" ".join(name.split()[:2]))
