"""The notebook's list of people: whom it opens on, and pieces that let a mark send a few rows."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from engine.model.notebook import CHANCES
from engine.views.player.notebook import Suspect
from engine.views.player.workbench import Workbench
from geo.camp import Camp
from web.ui.pieces import is_held, version_of

_OPENING_ROWS = 8
"""Others who are marked are only named, so the page is as short on the last day as on the first."""

_ROWS_IN_A_PIECE = 12
"""On average."""

Group = Literal["players", "suspects", "cleared"]


class PersonRow(Struct, frozen=True):
    person: Suspect
    disputed: bool
    put_aside: bool | None
    """An answer about him that is switched off."""

    @property
    def group(self) -> Group | None:
        """None for one whom the pair has not marked, asked about or written about."""
        if self.person.known or self.person.chance == CHANCES["sure"]:
            return "players"
        if self.person.chance or self.person.wanted or self.put_aside:
            return "suspects"
        if self.person.is_marked or self.put_aside is False:
            return "cleared"
        return "suspects" if self.person.note else None

    @property
    def is_faulty(self) -> bool:
        return self.disputed or bool(self.person.chance and not self.person.home)


class Piece(NamedTuple):
    id: str
    version: str
    """It leaves out the chances, which one mark may change for all. They travel apart."""
    rows: list[PersonRow] | None
    """None if the browser has them."""


class PeopleList:
    def __init__(self, bench: Workbench, camp: Camp) -> None:
        building_at = cache(camp.building_at)

        def row(person: Suspect) -> PersonRow:
            home, answer = person.home, bench.notebook.answer_about(person)
            # A home that is a point in a building makes him one of its residents.
            if home and not home.building and (building := building_at(home.point)):
                person = replace(person, home=replace(home, building=building.name))
            put_aside = bool(answer.answer) if answer and not answer.used else None
            return PersonRow(person, person.name in bench.weighing.disputed, put_aside)

        self.rows = list(map(row, bench.notebook.people))
        marked = [at for at, it in enumerate(self.rows) if it.group]
        marked.sort(key=lambda at: _urgency(self.rows[at]), reverse=True)
        self.opening = sorted(marked[:_OPENING_ROWS])
        """Indices into `rows`."""
        self._named = [self.rows[at] for at in marked[_OPENING_ROWS:]]

    def only_named(self, group: Group) -> list[str]:
        return [it.person.short_name for it in self._named if it.group == group]

    def pieces(self) -> Iterator[Piece]:
        for rows in _runs(self.rows):
            version = version_of(rows)
            name = f"rows-{version_of(rows[0].person.name)}"
            yield Piece(name, version, None if is_held(version) else rows)


def _urgency(row: PersonRow) -> tuple[float, ...]:
    """What needs mending comes first, then what is still open, then what is settled."""
    person = row.person
    is_open = not person.is_settled and 0 < person.chance < CHANCES["sure"]
    return row.is_faulty, person.wanted, is_open, person.chance, not person.is_reader


def _runs(rows: list[PersonRow]) -> Iterator[list[PersonRow]]:
    """The names decide where a run starts, so that adding somebody changes only his own run."""
    run: list[PersonRow] = []
    for row in rows:
        if run and crc32(row.person.name.encode()) % _ROWS_IN_A_PIECE == 0:
            yield run
            run = []
        run.append(row)
    if run:
        yield run
