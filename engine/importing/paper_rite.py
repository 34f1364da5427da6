"""A Rite held on paper, as commands. Only what the game lacks is sent, so twice is once."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from msgspec import Struct

from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.model.course import favoured_by_grail
from engine.model.rite.round import winner_by
from engine.model.state import State
from engine.model.teams import TEAM_TITLES, TEAMS, Team
from engine.refusals import Refusal
from engine.rules.final_game import GrailState
from engine.viewers import Id
from engine.views.master.rite_sheet import has_right_claim
from geo.base.language import _
from geo.base.names import visible


class PaperRound(Struct, frozen=True):
    left: dict[Team, int] | None
    """None if it was not played."""
    burnt: list[Id]
    incidents: list[dict[str, Any]]
    """The fields of each `cause_incident`."""
    by_rule: bool | None = None
    """Whether it was played by the rule that the game has. Unsaid: if masters had set that."""


class FilledSheet(Struct, frozen=True):
    present: list[Id]
    first: Team | None
    grail: GrailState | None
    bearer: str
    rounds: list[PaperRound]


def in_time(moment: Moment, command: Command) -> Command:
    """Once the Game is over, what happened at the Place is recorded as of its last instant."""
    if moment.state.phase != "over":
        return command
    last_instant = moment.state.settings.schedule.end - timedelta.resolution
    return {**command, "when": last_instant.isoformat()}


def paper_commands(sheet: FilledSheet, moment: Moment) -> list[Command]:
    """Raises `Refusal` if the sheet is incomplete, or disagrees with what is recorded."""
    state, seats = moment.state, moment.state.rite.seating
    first = seats.first if seats else _first_mover(sheet, state)
    if seats and sheet.first not in (None, first):
        cause = _("The Rite is recorded with another first move: {team}.", team=_title(first))
        raise Refusal("too_late", cause)
    if seats and sheet.present and set(sheet.present) != set(state.rite.admitted):
        raise Refusal("too_late", _("The Rite has begun with other players at the table."))
    present = list(state.rite.admitted) if seats else sheet.present
    opening = () if seats else _opening(sheet, first, state)
    commands = [*opening, *_rounds(sheet.rounds, first, present, state)]
    return [in_time(moment, command) for command in commands]


def _title(team: Team) -> str:
    return _(TEAM_TITLES[team])


def _first_mover(sheet: FilledSheet, state: State) -> Team:
    by_grail = favoured_by_grail(state)
    if sheet.grail:
        by_grail = "openers" if sheet.grail == "whole" else "closers"
    if by_grail and sheet.first not in (None, by_grail):
        cause = _(
            "The Grail gives the first move to the other side: {team}.", team=_title(by_grail)
        )
        raise Refusal("malformed", cause)
    if first := by_grail or sheet.first:
        return first
    raise Refusal("malformed", _("Say which side moved first: it wins a tie."))


def _opening(sheet: FilledSheet, first: Team, state: State) -> Iterator[Command]:
    rite, grail = state.rite, state.grail
    if not all(who in state.players for who in sheet.present):
        raise Refusal("unknown_name", _("Somebody who was admitted does not play."))
    if not sheet.present:
        raise Refusal("malformed", _("Tick those who came to the Place."))
    if sheet.grail:
        known = (state.names[grail.bearer], grail.whole) if grail else None
        if known != (sheet.bearer, sheet.grail == "whole"):
            yield {"do": "bring_grail", "bearer": sheet.bearer or None, "state": sheet.grail}
    elif sheet.bearer and not grail:
        raise Refusal("malformed", _("Say whether the Grail was whole or broken."))
    if not rite.is_opened:
        yield {"do": "open_rite", "first": first}
    for who in state.players:
        name, expected = state.names[who], has_right_claim(state, who)
        if who in sheet.present and who not in rite.admitted:
            yield {"do": "mark_present" if expected else "admit", "name": name}
        elif who not in sheet.present and (expected or who in rite.invited):
            yield {"do": "mark_present", "name": name, "present": False}
    if rite.opening and rite.opening.lot != first:
        yield {"do": "record_lot", "first": first}


def _rounds(
    rounds: list[PaperRound], first: Team, present: list[Id], state: State
) -> Iterator[Command]:
    rite = state.rite
    winners = [result.winner for result in rite.results]
    for number, played in enumerate(rounds, start=1):
        if number <= len(rite.results):
            if not _is_recorded(played, number, state):
                cause = _(
                    "Round {number} is recorded differently. Correct it in the journal.",
                    number=number,
                )
                raise Refusal("too_late", cause)
        elif played.left and number == len(winners) + 1:
            burnt = (it for it in played.burnt if rite.burnt_for(it) != number)
            yield from (_burn(it, number, present, state) for it in burnt)
            yield from ({**it, "do": "cause_incident", "round": number} for it in played.incidents)
            own = not _is_by_known_rule(played, number, state)
            yield {"do": "record_round", "left": played.left, "round": number, "own_rule": own}
            winners.append(winner_by(played.left, first))
        elif played.left or played.burnt or played.incidents:
            cause = _("Give the cards left after round {number}.", number=len(winners) + 1)
            raise Refusal("malformed", cause)
    is_won = any(winners.count(seat) > len(rounds) / 2 for seat in TEAMS)
    if is_won and len(winners) < len(rounds) and not rite.ended:
        yield {"do": "end_rite"}


def _is_by_known_rule(played: PaperRound, number: int, state: State) -> bool:
    if any(it.get("rule") for it in played.incidents):
        return True
    if number not in state.rite.rules:
        return False
    return not state.rite.is_by_lot(number) if played.by_rule is None else played.by_rule


def _is_recorded(played: PaperRound, number: int, state: State) -> bool:
    rite = state.rite
    told = {it.text for it in rite.incidents if it.round == number}
    return (
        played.left in (None, rite.results[number - 1].left)
        and all(rite.burnt_for(it) == number for it in played.burnt)
        and all(visible(it["text"] or "") in told for it in played.incidents)
    )


def _burn(ingredient: Id, number: int, present: list[Id], state: State) -> Command:
    held = state.ingredients.get(ingredient)
    if held is None:
        raise Refusal("unknown_name", _("An ingredient on this page is not in the Game any more."))
    owners = (who for who in state.pairs[held.pair].members if who in present)
    owner = next((who for who in owners if state.is_standing(who)), None)
    if owner is None:
        cause = _("Nobody came from the pair that holds “{name}”.", name=held.name)
        raise Refusal("malformed", cause)
    name = state.names[owner]
    return {"do": "use_ingredient", "ingredient": held.name, "as": name, "round": number}
