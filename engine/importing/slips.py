"""A slip, as a master copies it, turned into a command that is recorded late."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from msgspec import Struct

from engine.actions.people_fields import person_named, question
from engine.journal.moment import Moment
from engine.model.evidence import charges_left, latest_facts, subject_name
from engine.model.labels import time_label
from engine.model.matching import Match, Roll, known, public_roll
from engine.model.name_parts import same_letters
from engine.model.pairs import GivenSign
from engine.model.settings import in_zone
from engine.model.slips import QUESTION_DIGITS, SLIP_KINDS, numbered
from engine.model.state import State
from engine.model.week import day_of, does_casters_work, questions_left
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.decimals import decimal
from geo.base.language import _
from geo.base.names import tidy
from geo.camp import Camp
from geo.readers.cells.houses import find_building, house_and_room

_METRES = r"[-−]?\d+(?:[.,]\d{1,2})?"
"""With more decimals, a number is degrees."""
_ON_GRID = re.compile(rf"\(? ?({_METRES})(?: ?; ?|,? )({_METRES}) ?\)?")
_DAY = re.compile(r"(\d\d?)(?:[./ ](\d\d?))?")
_HOUR = re.compile(r"(\d\d?)[:.,\- ]?(\d\d)")
_AXES = {"e": "east", "в": "east", "n": "north", "с": "north"}


class CopiedSlip(Struct, frozen=True):
    who: str = ""
    """The slip's number, or a name."""
    day: str = ""
    time: str = ""
    kind: str = ""
    question: str = ""
    text: str = ""
    account: str = ""
    artifact: str = ""
    first: str = ""
    """With the two below, the names that a sign's slip asks about."""
    second: str = ""
    third: str = ""

    @property
    def names(self) -> dict[str, str]:
        """By field."""
        typed = {it: tidy(getattr(self, it)) for it in ("first", "second", "third")}
        return {field: name for field, name in typed.items() if name}


def slip_commands(slip: CopiedSlip, moment: Moment) -> list[dict[str, Any]]:
    """Raises a `Refusal` that names the slip's own field."""
    state, text = moment.state, tidy(slip.text)
    player = _player(tidy(slip.who), state)
    when = _when(tidy(slip.day), tidy(slip.time), moment)
    if slip.kind not in SLIP_KINDS:
        raise Refusal("malformed", _("Say which digit is circled."), "kind")
    start = state.settings.schedule.start
    if slip.kind != "report_home" and in_zone(when, state.settings.zone) < start:
        cause = _("That is before the start of the Game: {time}.", time=time_label(state, start))
        raise Refusal("too_early", cause, "day")
    fields: dict[str, Any]
    match slip.kind:
        case "give_sign":
            return _sign_and_names(slip, player, in_zone(when, state.settings.zone), moment)
        case "report_home":
            fields = {"home": _home(text, state.camp)}
        case "accuse":
            fields = {"name": text}
        case "claim_place":
            fields = {"where": _point(text)}
        case _:
            then = moment.back_at(in_zone(when, state.settings.zone)).state
            fields = _ritual(slip, player, state, then if player in then.players else state)
    return [{"do": slip.kind, "as": state.names[player], "when": when.isoformat(), **fields}]


def _sign_and_names(
    slip: CopiedSlip, player: Id, when: datetime, moment: Moment
) -> list[dict[str, Any]]:
    """The sign, its clue and its questions, less those that the game has already."""
    state, then = moment.state, moment.back_at(when).state
    pair, day = state.pair_of(player), day_of(state, when)
    sent = {"as": state.names[_asker(player, then)], "when": when.isoformat()}
    commands = []
    if day not in pair.signs:
        commands.append({"do": "give_sign", **sent})
        before = then.pairs.get(pair.id, pair)
        if questions_left(then, before.but(signs=before.signs | {day: GivenSign(0)})).cache:
            commands.append({"do": "perform_ritual", "question": "cache", **sent})
    since = (it.asked for it in latest_facts(pair, state).values() if it.at >= when)
    asked = {same_letters(subject_name(it, state)) for it in since}
    for typed in slip.names.values():
        if (key := same_letters(public_roll(state).find(typed) or typed)) not in asked:
            commands.append({"do": "perform_ritual", "question": "plays", "about": typed, **sent})
            asked.add(key)
    if not commands:
        raise Refusal("already_done", _("That pair's sign and these names are entered already."))
    return commands


def _asker(player: Id, then: State) -> Id:
    """The slip is the pair's, whichever of them hands it in."""
    members = then.pair_of(player).members if player in then.players else ()
    able = (it for it in members if does_casters_work(then, it) and then.is_standing(it))
    return next(able, player)


def _player(typed: str, state: State) -> Id:
    if found := numbered(state, typed):
        if len(found) == 1:
            return found[0]
        match = Match(fits=tuple(state.names[it] for it in found))
    elif state.named(typed) in state.players:
        return person_named(typed, state)
    elif typed.replace(" ", "").isdigit():
        raise Refusal("unknown_name", _("No player has the number {number}.", number=typed), "who")
    else:
        match = Roll(known(state, state.players)).match(typed)
    if match.found:
        return person_named(match.found, state)
    if not match.suggestions:
        raise Refusal("unknown_name", _("No player is named “{name}”.", name=typed), "who")
    asked = question(typed, match, state)
    asked.field = "who"
    raise asked


def _when(day: str, hour: str, moment: Moment) -> datetime:
    """On the camp's wall clock. A day with no month or year is the nearest such day."""
    today, days = moment.now.astimezone(moment.state.settings.zone).date(), []
    if given := _DAY.fullmatch(day):
        for year in range(today.year - 1, today.year + 2):
            for month in [int(given[2])] if given[2] else range(1, 13):
                with suppress(ValueError):
                    days.append(date(year, month, int(given[1])))
    if not days:
        raise Refusal("malformed", _("Write the date like 25, or like 25.06."), "day")
    clock = _HOUR.fullmatch(hour)
    if not clock or int(clock[1]) > 23 or int(clock[2]) > 59:
        raise Refusal("malformed", _("Write the time like 14:30, or like 1430."), "time")
    nearest = min(days, key=lambda it: abs(it - today))
    return datetime.combine(nearest, time(int(clock[1]), int(clock[2])))


def _point(text: str) -> str | dict[str, float | None]:
    metres = _ON_GRID.fullmatch(text)
    return {"east_m": decimal(metres[1]), "north_m": decimal(metres[2])} if metres else text


def _home(text: str, camp: Camp) -> str | dict[str, Any]:
    """Two bare numbers are metres, unless they are also a building and one of its rooms."""
    if building := camp.building(text):
        return building.name
    house, room = house_and_room(text) or text.rpartition(" ")[::2]
    building, point = find_building(house, camp), _point(text)
    is_room = building and camp.room(building, room)
    if isinstance(point, dict) and (";" in text or not is_room):
        return point
    if not is_room and (whole := find_building(text, camp)):
        return whole.name
    return {"building": building.name, "room": room} if building else text


def _ritual(slip: CopiedSlip, player: Id, state: State, then: State) -> dict[str, Any]:
    """With no artifact named, it is the first that could answer then."""
    asked = next((it for it in QUESTION_DIGITS if it == slip.question), None)
    pair, about = then.pair_of(player), tidy(slip.text)
    able = [it for it in pair.artifacts if not asked or asked in it.answers]
    able.sort(key=lambda it: bool(asked) and not charges_left(then, pair, it))
    artifact = tidy(slip.artifact) or (able[0].name if able else None)
    if artifact is None and not (asked and state.settings.is_daily):
        raise Refusal("malformed", _("The pair had no artifact for this at that time."), "question")
    fields = {"artifact": artifact, "question": slip.question or None}
    account = tidy(slip.account if asked else f"{about} {slip.account}")
    match asked:
        case "building_count" if building := find_building(about, state.camp):
            about = building.name
        case "plays" | "weakness":
            about = public_roll(state).find(about) or about
        case "numbers":
            about = _AXES.get(about[:1].lower(), about)
        case "head_count" | "cache" | None:
            about = ""
    return fields | {"about": about or None, "account": account or _("Handed in on a slip.")}
