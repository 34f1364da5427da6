"""What each table of a file is about, and the order in which they are loaded."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import groupby
from pathlib import PurePosixPath

from engine.game import Game
from engine.importing.answers import Answers
from engine.importing.camp_list import is_listed, load_people
from engine.importing.cells import find_player, has, names_a_part
from engine.importing.columns import GAME_TITLES, GameColumn
from engine.importing.draft import Draft, Subject
from engine.importing.pairs import load_ingredients, load_pairs
from engine.importing.plan import load_plan
from engine.importing.players import load_homes, load_weaknesses
from engine.importing.tables import read_records, with_houses
from engine.journal.moment import Moment
from engine.model.homes import rooms_taken
from engine.model.state import State
from engine.viewers import Viewer
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import normalise
from geo.readers.columns import LOCATING, Column
from geo.readers.homes import home_records
from geo.readers.kinds import draws_a_plan, is_ground, is_plan_row, names_houses
from geo.readers.records import Record
from geo.readers.source import Source

SUBJECT_TITLES: dict[Subject, str] = {
    "plan": N_("The camp plan"),
    "people": N_("The camp's public list, with houses"),
    "names": N_("The camp's public list, names only"),
    "pairs": N_("Pairs"),
    "homes": N_("Players' secret homes"),
    "weaknesses": N_("Weaknesses"),
    "ingredients": N_("Ingredients"),
}
"""In the order of loading: each may refer to those before it."""

_TITLED: dict[str, Subject] = {
    **dict.fromkeys(("homes", "players'homes", "дома", "домаигроков"), "homes"),
    **dict.fromkeys(("camplist", "списоклагеря"), "people"),
}
_NEEDED: dict[Subject, tuple[Collection[StrEnum], Sequence[StrEnum]]] = {
    "plan": (LOCATING, (Column.NAME, Column.KIND, Column.LAT, Column.LON)),
    "people": ((Column.NAME,), (Column.NAME, Column.HOME)),
    "names": ((Column.NAME,), (Column.NAME,)),
    "pairs": (
        (GameColumn.CASTER, GameColumn.ROLE),
        (GameColumn.PAIR, GameColumn.TEAM, GameColumn.CASTER, GameColumn.CALCULATOR),
    ),
    "homes": (LOCATING, (Column.NAME, Column.HOME)),
    "weaknesses": ((GameColumn.WEAKNESS,), (Column.NAME, GameColumn.WEAKNESS)),
    "ingredients": (
        (GameColumn.POWER,),
        (GameColumn.PAIR, GameColumn.INGREDIENT, GameColumn.POWER, Column.KIND),
    ),
}
"""The columns of which a table must have one, and those that it has as a rule."""


def draft_of(
    source: Source,
    game: Game,
    master: Viewer,
    subject: Subject | None = None,
    answers: Answers | None = None,
    start: Moment | None = None,
) -> Draft:
    """What loading the file would do. With no `subject`, each table's columns tell it."""
    draft = Draft(game, master, answers or Answers(), start)
    before = draft.state
    try:
        found = _by_subject(source, draft, subject)
        draft.subjects = list(found)
        for turn, records in found.items():
            _load(draft, turn, records, guessed=subject is None)
    except InputError as error:
        draft.report.problems.append(str(error))
    draft.report.warnings += rooms_taken(before, draft.state)
    # A row that is read for its pair, its home and its weakness would fail three times.
    draft.report.problems = list(dict.fromkeys(draft.report.problems))
    return draft


def in_loading_order(sources: Sequence[Source], game: Game, master: Viewer) -> list[Source]:
    """Files that came together, each after those that it may refer to. Doubtful ones go last."""

    def subjects(source: Source, start: Moment) -> list[Subject]:
        with suppress(InputError):
            return list(_by_subject(source, Draft(game, master, Answers(), start), None))
        return []

    # Judged once the players are known, or a table of their homes would pass for the public list.
    paired = game.look()
    for source in sources:
        if "pairs" in subjects(source, paired):
            paired = draft_of(source, game, master, start=paired).moment
    turns = list(SUBJECT_TITLES)
    return sorted(
        sources, key=lambda it: min(map(turns.index, subjects(it, paired)), default=len(turns))
    )


def usual_columns(subject: Subject) -> Sequence[StrEnum]:
    return _NEEDED[subject][1]


def _by_subject(source: Source, draft: Draft, given: Subject | None) -> dict[Subject, list[Record]]:
    if draft.state.made_with is None:
        raise InputError(_("The game has not been made yet."))
    tables = [list(rows) for _sheet, rows in groupby(read_records(source, draft), _table_of)]
    subjects = _subjects(tables, given, PurePosixPath(source.name).stem, draft.state)
    return {
        turn: [r for s, t in zip(subjects, tables, strict=True) if s == turn for r in t]
        for turn in SUBJECT_TITLES
        if turn in subjects
    }


def _table_of(record: Record) -> tuple[str, bool]:
    return record.sheet, record.is_row


def _subjects(
    tables: list[list[Record]], given: Subject | None, file_title: str, state: State
) -> list[Subject]:
    told = [_told(table) if table[0].is_row else None for table in tables]
    if given and len(set(told)) == 1 and not _titled(tables[0][0].sheet):
        return [given] * len(tables)
    # Sheets that speak for themselves are believed, or a whole workbook offered as the public
    # list would publish its sheet of secret homes.
    if given == "names":
        told = [given if own == "people" else own for own in told]
    return [
        own or given or _guess(table, file_title, state)
        for own, table in zip(told, tables, strict=True)
    ]


def _titled(title: str) -> Subject | None:
    return _TITLED.get(normalise(title))


def _told(table: list[Record]) -> Subject | None:
    """What a table is about, if its columns or its sheet's title leave no doubt."""
    if any(map(is_plan_row, table)):
        return "plan"
    if has(table, GameColumn.INGREDIENT, GameColumn.POWER):
        return "ingredients"
    if has(table, GameColumn.CASTER) or (
        has(table, GameColumn.PAIR) and has(table, GameColumn.ROLE)
    ):
        return "pairs"
    return "weaknesses" if has(table, GameColumn.WEAKNESS) else _titled(table[0].sheet)


def _guess(table: list[Record], file_title: str, state: State) -> Subject:
    players = sum(find_player(record.name, state) is not None for record in table)
    if not table[0].is_row:
        return "homes" if players > len(table) / 2 else _plan_if_it_looks_it(table)
    if titled := _titled(file_title):
        return titled
    if all(is_listed(record, state) for record in table):
        return "people"
    if players == len(table) and has(table, *LOCATING) and players != len(state.listed):
        return "homes"
    # The list is public, so a table of players must never land on it by a guess.
    players = max(players, sum(map(names_a_part, table)))
    if players > len(table) / 2 or has(table, GameColumn.PAIR, GameColumn.TEAM, Column.CHANCE):
        raise InputError(
            _(
                "This may be a table of players, which must not go on the public list by mistake. "
                "Say what the file holds."
            )
        )
    if draws_a_plan(table):
        return "plan"
    if len(table) > 1 and names_houses(table):
        raise InputError(
            _("These names are like those of houses, not of people. Say what the file holds.")
        )
    return "people"


def _plan_if_it_looks_it(shapes: list[Record]) -> Subject:
    """The plan is public too, and pins alone are more likely homes than the whole of it."""
    if not any(map(is_ground, shapes)):
        raise InputError(
            _(
                "This map has no outlines, so it may be people's homes and not the camp plan. "
                "Say what the file holds."
            )
        )
    return "plan"


def _load(draft: Draft, subject: Subject, records: list[Record], *, guessed: bool) -> None:
    needed, usual = _NEEDED[subject]
    if records[0].is_row and not has(records, *needed):
        titles = ", ".join(map(GAME_TITLES.label, usual))
        raise InputError(_("The table needs columns such as: {titles}.", titles=titles))
    if subject not in ("plan", "names", "ingredients") and has(records, Column.NAME):
        records = with_houses(records, draft)
    match subject:
        case "plan":
            load_plan(draft, records)
        case "people" | "names":
            if all(
                find_player(r.name, draft.state) or r[GameColumn.PAIR] or r[GameColumn.WEAKNESS]
                for r in records
            ):
                note = _(
                    "Everybody here seems to be a player. The public list would give them away."
                )
                draft.report.warnings.append(note)
            load_people(draft, records, with_homes=subject == "people")
        case "pairs":
            _load_players(draft, records)
        case "homes":
            load_homes(draft, home_records(records, draft.report))
        case "weaknesses":
            load_weaknesses(draft, records)
            if guessed and has(records, *LOCATING):
                load_homes(draft, records, required=False)
        case "ingredients":
            load_ingredients(draft, records)


def _load_players(draft: Draft, records: list[Record]) -> None:
    """A row for each person may also hold his home and weakness, or show that he does not play."""
    playing = [
        r
        for r in records
        if GameColumn.CASTER in r.cells or r[GameColumn.PAIR] or r[GameColumn.ROLE]
    ]
    if len(playing) < len(records):
        note = _(
            "Rows with no pair were skipped. If the table is the whole camp, load it as the "
            "public list too."
        )
        draft.report.warnings.append(note)
    load_pairs(draft, playing)
    people = [r for r in playing if GameColumn.CASTER not in r.cells and _plays(r.name, draft)]
    if has(people, *LOCATING):
        load_homes(draft, people, required=False)
    if has(people, GameColumn.WEAKNESS):
        load_weaknesses(draft, people)
    if has([r for r in playing if GameColumn.CASTER in r.cells], GameColumn.WEAKNESS, *LOCATING):
        draft.report.warnings.append(_("Homes and weaknesses need a row for each player: skipped."))


def _plays(name: str, draft: Draft) -> bool:
    """False also for a name in doubt, which was reported with its pair."""
    with suppress(InputError):
        return find_player(draft.person(name) or name, draft.state) is not None
    return False
