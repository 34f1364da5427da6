"""The camp's public list: its people, their namesakes and their rooms."""

import re
from collections import defaultdict

from msgspec.structs import asdict, replace

from engine.actions.people_fields import check_not_reserved
from engine.importing.cells import home_in, named
from engine.importing.columns import GameColumn
from engine.importing.comparison import ListComparison
from engine.importing.draft import Draft, Houseless, RoomsToLay
from engine.importing.pairing import FilePerson, has_moved
from engine.model.labels import few_names
from engine.model.name_parts import qualified, same_letters
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.people import MAX_NICKNAMES
from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.base.names import (
    check_length,
    normalise,
    room_key,
    skeleton,
    tidy,
    without_marks,
)
from geo.camp import Feature
from geo.plane import with_swap_hint
from geo.readers.columns import LOCATING, Column
from geo.readers.records import Record, Report
from geo.readers.shapes import lacks_room, named_building
from geo.readers.tables.layout import key_of
from geo.rooms import ends_of, layout_of

_MOST_NAMED = 20
_TELLING_APART = (GameColumn.NICKNAMES, GameColumn.SQUAD, Column.HOME, Column.ROOM)
"""Only what the list makes public anyway may go into a namesake's name."""


def load_people(draft: Draft, records: list[Record], *, with_homes: bool = True) -> None:
    if with_homes:
        _lay_out_rooms(draft, records)
    people, as_given = [], {record.name for record in records}
    for record in _distinct(records, draft.report):
        with draft.report.reading(record):
            person = _person(record, draft.state, draft.report, with_home=with_homes)
            people.append(person._replace(is_tagged=record.name not in as_given))
    draft.show_homes([(it.record, it.home) for it in people if it.home])
    if draft.report.problems:
        return
    had_list, found = bool(draft.state.listed), ListComparison(people, draft.state, draft.answers)
    draft.unchanged += found.unchanged
    draft.comparison = found.changes if had_list else []
    draft.doubts = found.pairing.doubts
    draft.report.problems += found.pairing.problems
    if draft.report.problems:
        return
    for verb, fields in found.commands:
        draft.add(verb, fields, told=verb == "mark_left" or (verb == "add_people" and not had_list))
    draft.changes += found.notes
    if with_homes and draft.camp.of_kind("building"):
        _see_to_the_houseless(people, draft)
    if added := [it.name for it in found.changes if it.kind == "added" and it.ticked]:
        draft.changes.append(
            _("Every player will see these names: {names}.", names=few_names(added))
        )


def _see_to_the_houseless(people: list[FilePerson], draft: Draft) -> None:
    """Mark those who are ticked as living off site, and warn of the rest."""
    state, ticks = draft.state, draft.answers.ticks
    lacking = {who for who, home in state.listed.items() if not home} - state.off_site
    for person in (it for it in people if not it.home and state.named(it.name) in lacking):
        key = key_of("off-site", person.name)
        is_off_site = ticks.get(key, ticks.get("off-site", False))
        draft.houseless.append(Houseless(key, person.name, is_off_site))
        if is_off_site:
            draft.add("mark_off_site", {"name": person.name})
    if names := [it.name for it in draft.houseless if not it.is_off_site]:
        note = ngettext(
            "{n} person has no house: {names}.",
            "{n} people have no house: {names}.",
            len(names),
            names=", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED),
        )
        draft.report.warnings.append(note)


def _lay_out_rooms(draft: Draft, records: list[Record]) -> None:
    """The rooms that the records name and the plan lacks, if the master wants them."""
    lacking: dict[Feature, dict[str, str]] = defaultdict(dict)
    for record in records:
        if lacks_room(record, draft.camp) and (building := named_building(record, draft.camp)):
            lacking[building].setdefault(room_key(record[Column.ROOM]), record[Column.ROOM])
    draft.lacking_rooms += sum(map(len, lacking.values()))
    if lacking and not draft.answers.rooms:
        note = ngettext(
            "{n} room is not on the plan: its building counts instead.",
            "{n} rooms are not on the plan: their buildings count instead.",
            sum(map(len, lacking.values())),
        )
        draft.report.warnings.append(note)
        return
    for building, rooms in lacking.items():
        try:
            layout = draft.answers.layouts.get(building.id) or layout_of(building)
            fields = {"building": building.name, "rooms": list(rooms.values()), "keep": True}
            draft.add("lay_out_rooms", fields | asdict(layout))
        except InputError as error:
            draft.report.warnings.append(
                _("{cause} The whole building counts instead.", cause=error)
            )
        else:
            draft.layouts.append(RoomsToLay(building.name, layout, ends_of(building)))


def is_listed(record: Record, state: State) -> bool:
    """Whether the record tells nothing that the public list does not."""
    try:
        person = _person(record, state, Report(), with_home=True)
    except InputError:
        return False
    who = state.named(record.name) or ""
    return who in state.listed and not (person.home and has_moved(state.listed[who], person))


def _person(record: Record, state: State, report: Report, *, with_home: bool) -> FilePerson:
    try:
        check_not_reserved(named(record))
    except Refusal as refusal:
        raise InputError(refusal.message) from None
    home, given = (home_in(record, state, report) if with_home else None) or (None, None)
    if home and not state.camp.holds(home.shape):
        swapped = state.camp.looks_swapped(home.point)
        raise InputError(with_swap_hint(_("It is outside the camp."), swapped))
    if with_home and home is None and record.is_row and record.cells.keys() & LOCATING:
        given = ""
    cell = record.cells.get(GameColumn.NICKNAMES)
    nicknames = (
        None
        if cell is None
        else tuple(dict.fromkeys(filter(None, map(tidy, re.split("[,;/]", cell)))))
    )
    squad = record.cells.get(GameColumn.SQUAD)
    if len(nicknames or ()) > MAX_NICKNAMES:
        raise InputError(_("A person may have at most {limit} nicknames.", limit=MAX_NICKNAMES))
    for text in (squad or "", *(nicknames or ())):
        check_length(text)
    return FilePerson(record, without_marks(record.name), home, given, squad, nicknames)


def _distinct(records: list[Record], report: Report) -> list[Record]:
    """One record to a person. Rows with one name are namesakes if they differ in any other cell."""
    by_name: dict[tuple[str, ...], dict[object, Record]] = defaultdict(dict)
    for record in records:
        with report.reading(record):
            first = by_name[same_letters(named(record))].setdefault(_the_rest(record), record)
            if first is not record:
                note = _("The same as number {number}, so it counts once.", number=first.number)
                report.warn(record, note)
    return [it for alike in by_name.values() for it in _told_apart(list(alike.values()), report)]


def _the_rest(record: Record) -> object:
    names = (Column.NAME, Column.SURNAME, Column.PATRONYMIC)
    cells = [text for column, text in record.cells.items() if column not in names]
    return repr(record.parts), *map(skeleton, (*cells, *record.other_cells))


def _told_apart(namesakes: list[Record], report: Report) -> list[Record]:
    if len({normalise(it.name) for it in namesakes}) == len(namesakes):
        return namesakes
    tags = [str(number) for number in range(1, len(namesakes) + 1)]
    for column in reversed(_TELLING_APART):
        cells = [it[column] for it in namesakes]
        if all(cells) and len(set(map(skeleton, cells))) == len(cells):
            is_squad = column is GameColumn.SQUAD and all(map(str.isdigit, cells))
            tags = [_("squad {squad}", squad=it) for it in cells] if is_squad else cells
    renamed = []
    for record, tag in zip(namesakes, tags, strict=True):
        name = qualified(record.name, tag)
        report.warn(record, _("Somebody else has this name, so this one is “{name}”.", name=name))
        renamed.append(replace(record, cells=record.cells | {Column.NAME: name}))
    return renamed
