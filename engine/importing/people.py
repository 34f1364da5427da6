"""The camp's public list, and what is secret about each player: his home and his weakness."""

from collections.abc import Iterator
from typing import Any

from engine.importing.cells import home_in, named, player_named
from engine.importing.columns import GameColumn
from engine.importing.draft import Draft
from engine.model.state import State
from engine.views.map_feature import MapFeature
from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.base.names import normalise
from geo.camp import Camp
from geo.plane import with_swap_hint
from geo.readers.homes import check_together
from geo.readers.records import Record, Report
from geo.shapes import Shape, centre


def load_people(draft: Draft, records: list[Record], *, with_homes: bool = True) -> None:
    state, report = draft.state, draft.report
    people: list[dict[str, Any]] = []
    housed = []
    for record in _once_each(draft, records):
        with report.reading(record):
            home = home_in(record, state, report) if with_homes else None
            entry = {"name": record.name} | ({"home": home[1]} if home else {})
            if home and not state.camp.holds(home[0]):
                swapped = state.camp.looks_swapped(centre(home[0]))
                raise InputError(with_swap_hint(_("It is outside the camp."), swapped))
            draft.check("add_people", {"people": [{"name": record.name}]})
            housed += [(record, home[0])] if home else []
            if _lists(state, record.name, home[0] if home else None):
                draft.unchanged += 1
            else:
                people.append(entry)
    _show(draft, housed, state.camp)
    if people:
        draft.add("add_people", {"people": people})
        names = ", ".join(entry["name"] for entry in people)
        draft.changes.append(_("Every player will see these names: {names}.", names=names))


def load_homes(draft: Draft, records: list[Record], *, required: bool = True) -> None:
    housed = []
    for record in _once_each(draft, records):
        with draft.report.reading(record):
            player = player_named(record.name, draft.state)
            home = home_in(record, draft.state, draft.report)
            if home is None and required:
                raise InputError(_("It has no coordinates."))
            if home is None:
                continue
            if player.home and player.home.shape == home[0]:
                draft.unchanged += 1
            else:
                draft.add("report_home", {"as": record.name, "home": home[1]})
            housed.append((record, home[0]))
    _show(draft, housed, draft.state.camp)


def load_weaknesses(draft: Draft, records: list[Record]) -> None:
    if blank := sum(not record[GameColumn.WEAKNESS] for record in records):
        note = ngettext("{n} row has no weakness.", "{n} rows have no weakness.", blank)
        draft.report.warnings.append(note)
    for record in _once_each(draft, [record for record in records if record[GameColumn.WEAKNESS]]):
        with draft.report.reading(record):
            method = record[GameColumn.WEAKNESS]
            if player_named(record.name, draft.state).weakness == method:
                draft.unchanged += 1
            else:
                draft.add("set_weakness", {"name": record.name, "method": method})


def is_listed(record: Record, state: State) -> bool:
    """Whether the record tells nothing that the public list does not."""
    try:
        home = home_in(record, state, Report())
    except InputError:
        return False
    return _lists(state, record.name, home[0] if home else None)


def _lists(state: State, name: str, home: Shape | None) -> bool:
    person = state.named(name) or ""
    house = state.listed.get(person)
    return person in state.listed and home in (None, house and house.shape)


def _once_each(draft: Draft, records: list[Record]) -> Iterator[Record]:
    """Named records, one to a person. Namesakes must not be taken for one child."""
    seen: dict[str, Record] = {}
    for record in records:
        with draft.report.reading(record):
            first = seen.setdefault(normalise(named(record)), record)
            if first is record:
                yield record
            elif (first.cells, first.parts) == (record.cells, record.parts):
                note = _("The same as number {number}, so it counts once.", number=first.number)
                draft.report.warn(record, note)
            else:
                cause = _(
                    "Number {number} has the same name. Add a surname or an initial.",
                    number=first.number,
                )
                raise InputError(cause)


def _show(draft: Draft, housed: list[tuple[Record, Shape]], camp: Camp) -> None:
    check_together(housed, camp, draft.report)
    draft.homes += [MapFeature("home", shape, record.name) for record, shape in housed]
