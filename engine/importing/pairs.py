"""Pairs, from a row for each pair or a row for each player; and their ingredients."""

import re
from collections import Counter
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.importing.cells import (
    KIND_STEMS,
    ROLE_STEMS,
    TEAM_STEMS,
    choose,
    has,
    named,
    player_named,
)
from engine.importing.columns import GameColumn
from engine.importing.draft import Draft
from engine.model.labels import ROLE_TITLES, few_names
from engine.model.pairs import IngredientKind, Pair
from engine.model.players import Role
from engine.model.state import State
from engine.model.teams import TEAM_TITLES, TEAMS, Team
from engine.rules.magic import INGREDIENT_KIND_TITLES, GrantIngredient
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import MAX_NAME_LENGTH, normalise, without_marks
from geo.readers.cells.numbers import read_number
from geo.readers.columns import Column
from geo.readers.records import Record
from geo.readers.shapes import check_record

_TEAM_SHEET = re.compile(r"openers|closers|(от|за)крывающие")


class _Seat(NamedTuple):
    record: Record
    name: str
    role: Role
    team: Team | None


def load_pairs(draft: Draft, records: list[Record]) -> None:
    """The first caster and calculator under a pair's name form it, and any others are doubles."""
    pairs: dict[str, list[_Seat]] = {}
    records = [*map(_with_sheets_team, records)]
    for record in records:
        with draft.report.reading(record):
            if seats := _identified(_seats(record), draft):
                pairs.setdefault(normalise(record[GameColumn.PAIR]) or record.label, []).extend(
                    seats
                )
    new = [
        seat.name for seats in pairs.values() for seat in seats if not draft.state.named(seat.name)
    ]
    if new and draft.state.listed:
        note = _(
            "Not on the camp's list, and taken for somebody new: {names}.", names=few_names(new)
        )
        draft.report.warnings.append(note)
    in_turn = not has(records, GameColumn.TEAM) and draft.state.phase == "before"
    before = len(draft.state.pairs)
    for seats in pairs.values():
        with draft.report.reading(seats[0].record):
            _seat_all(draft, seats, in_turn=in_turn)
    if in_turn and len(draft.state.pairs) > before:
        note = _(
            "No teams are given, so pairs take them in turn. Draw the teams by lot afterwards."
        )
        draft.report.warnings.append(note)


def load_ingredients(draft: Draft, records: list[Record]) -> None:
    # By what was given, not by what is held: an ingredient handed on must not be given again.
    given = Counter(
        (action.pair, normalise(action.ingredient), action.power, action.kind)
        for _meta, action in draft.moment.journal.timeline
        if isinstance(action, GrantIngredient)
    )
    if not has(records, Column.KIND):
        draft.report.warnings.append(_("No kinds are given, so the ingredients are personal."))
    for record in records:
        with draft.report.reading(record):
            pair = _holder(record, draft)
            name, power, kind = _ingredient(record)
            key = pair.id, normalise(name), power, kind
            if given[key]:
                given[key] -= 1
                draft.unchanged += 1
                continue
            if any(other[:2] == key[:2] and other != key for other in given):
                note = _("The pair has one of that name with another power or kind. It gets both.")
                draft.report.warn(record, note)
            fields = {"pair": pair.name, "ingredient": name, "power": power, "kind": kind}
            draft.add("grant_ingredient", fields)


def _with_sheets_team(record: Record) -> Record:
    """A workbook may have a sheet for each team."""
    if record[GameColumn.TEAM] or not _TEAM_SHEET.fullmatch(normalise(record.sheet)):
        return record
    return replace(record, cells=record.cells | {GameColumn.TEAM: record.sheet})


def _identified(seats: list[_Seat], draft: Draft) -> list[_Seat]:
    """All of a row's seats or none, having asked about every name that is in doubt."""
    found = []
    for seat in seats:
        with draft.report.reading(seat.record):
            found.append(seat._replace(name=draft.person(seat.name) or without_marks(seat.name)))
    return found if len(found) == len(seats) else []


def _seats(record: Record) -> list[_Seat]:
    check_record(record)
    team = (
        choose(record[GameColumn.TEAM], TEAM_STEMS, TEAM_TITLES)
        if record[GameColumn.TEAM]
        else None
    )
    names: dict[Role, str] = {
        "caster": record[GameColumn.CASTER],
        "calculator": record[GameColumn.CALCULATOR],
    }
    if any(names.values()):
        return [_Seat(record, name, role, team) for role, name in names.items() if name]
    if not record[GameColumn.PAIR] or GameColumn.CASTER in record.cells:
        raise _not_whole()
    return [
        _Seat(record, named(record), choose(record[GameColumn.ROLE], ROLE_STEMS, ROLE_TITLES), team)
    ]


def _seat_all(draft: Draft, seats: list[_Seat], *, in_turn: bool) -> None:
    name, teams = seats[0].record[GameColumn.PAIR], {seat.team for seat in seats if seat.team}
    if len(teams) > 1:
        raise InputError(_("The rows of this pair give different teams."))
    pair = draft.state.pair_named(name) if name else _pair_of(seats[0].name, draft.state)
    if pair is None:
        turn = TEAMS[len(draft.state.pairs) % len(TEAMS)] if in_turn else ""
        team = choose(next(iter(teams), turn), TEAM_STEMS, TEAM_TITLES)
        founders = {seat.role: seat for seat in reversed(seats)}
        if len(founders) < len(ROLE_TITLES):
            raise _not_whole()
        caster, calculator = founders["caster"].name, founders["calculator"].name
        name = name or f"{caster} + {calculator}"[:MAX_NAME_LENGTH]
        fields: dict[str, Any] = {
            "pair": name,
            "team": team,
            "caster": caster,
            "calculator": calculator,
        }
        draft.add("form_pair", fields | {"new_people": [caster, calculator]})
        pair = draft.state.pair_of(player_named(caster, draft).id)
        seats = [seat for seat in seats if seat not in founders.values()]
    elif teams - {pair.team}:
        raise InputError(_("This pair is on the other team in the game."))
    for seat in seats:
        with draft.report.reading(seat.record):
            player = draft.state.players.get(draft.state.named(seat.name) or "")
            if player and (player.pair, player.role) == (pair.id, seat.role):
                draft.unchanged += 1
            else:
                fields = {"pair": pair.name, "name": seat.name, "role": seat.role}
                draft.add("add_double", fields | {"new_people": [seat.name]})


def _not_whole() -> InputError:
    return InputError(_("A pair needs a caster and a calculator."))


def _ingredient(record: Record) -> tuple[str, int, IngredientKind]:
    name = record.cells.get(GameColumn.INGREDIENT, record.name)
    if not name:
        raise InputError(_("The ingredient has no name."))
    if not record[GameColumn.POWER] or (power := read_number(record[GameColumn.POWER])) not in (
        1,
        2,
        3,
    ):
        raise InputError(_("The power must be 1, 2 or 3."))
    kind = record.cells.get(Column.KIND, "personal")
    return name, int(power), choose(kind, KIND_STEMS, INGREDIENT_KIND_TITLES)


def _holder(record: Record, draft: Draft) -> Pair:
    state = draft.state
    check_record(record)
    if record[GameColumn.PAIR]:
        if pair := state.pair_named(record[GameColumn.PAIR]):
            return pair
        raise InputError(
            _("No pair is named “{name}”.", name=record[GameColumn.PAIR][:MAX_NAME_LENGTH])
        )
    player = record[GameColumn.CASTER] or (
        record.name if GameColumn.INGREDIENT in record.cells else ""
    )
    if not player:
        raise InputError(_("It names neither a pair nor a caster."))
    return state.pair_of(player_named(player, draft).id)


def _pair_of(name: str, state: State) -> Pair | None:
    player = state.players.get(state.named(name) or "")
    return state.pairs[player.pair] if player else None
