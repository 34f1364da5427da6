"""What is secret about each player: his home and his weakness."""

from collections.abc import Iterator

from engine.importing.cells import home_in, named, player_named
from engine.importing.columns import GameColumn
from engine.importing.draft import Draft
from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.readers.records import Record
from geo.readers.shapes import lacks_room


def load_homes(draft: Draft, records: list[Record], *, required: bool = True) -> None:
    housed = []
    for record in _once_each(draft, records):
        with draft.report.reading(record):
            player = player_named(record.name, draft)
            home = home_in(record, draft.state, draft.report)
            if home is None and required:
                raise InputError(_("It has no coordinates."))
            if home is None:
                continue
            if lacks_room(record, draft.camp):
                draft.report.warn(
                    record, _("The plan has no such room, so the whole building counts.")
                )
            if player.home and (player.home.shape, player.home.room) == (
                home[0].shape,
                home[0].room,
            ):
                draft.unchanged += 1
            else:
                draft.add("report_home", {"as": draft.state.names[player.id], "home": home[1]})
            housed.append((record, home[0]))
    draft.show_homes(housed)


def load_weaknesses(draft: Draft, records: list[Record]) -> None:
    if blank := sum(not record[GameColumn.WEAKNESS] for record in records):
        note = ngettext("{n} row has no weakness.", "{n} rows have no weakness.", blank)
        draft.report.warnings.append(note)
    for record in _once_each(draft, [record for record in records if record[GameColumn.WEAKNESS]]):
        with draft.report.reading(record):
            method = record[GameColumn.WEAKNESS]
            if (player := player_named(record.name, draft)).weakness == method:
                draft.unchanged += 1
            else:
                draft.add("set_weakness", {"name": draft.state.names[player.id], "method": method})


def _once_each(draft: Draft, records: list[Record]) -> Iterator[Record]:
    """Named records, one to a person. Namesakes must not be taken for one child."""
    seen: dict[str, Record] = {}
    for record in records:
        with draft.report.reading(record):
            first = seen.setdefault(draft.person(named(record)) or record.name, record)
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
