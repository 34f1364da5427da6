"""The few questions that make a game, and the settings that follow from their answers."""

from contextlib import suppress
from datetime import date, time, timedelta

from werkzeug.datastructures import MultiDict

from engine.journal.entry import Command
from engine.model.quiet_hours import RITE_TAKES
from engine.rules.setup import CreateGame
from geo.base.errors import InputError
from geo.base.language import _
from web.ui.forms import command_from

RECOMMENDED = {
    "daily_questions": 3,
    "wand_marks": True,
    "withhold_secrets": True,
    "roll_call": True,
    "longest_run": 3,
    "margin_m": 15,
    "outdoors": True,
}
USUAL_QUIET_HOURS = ("22:30", "07:30")

_USUAL_RITE_HOURS = 6
_SHORTEST_WITH_TWO_FINAL_DAYS = 5


def creation(answers: MultiDict[str, str]) -> Command:
    """The Game runs from midnight to midnight, so that the Rite falls on its last evening."""
    try:
        first, last = (date.fromisoformat(answers.get(it, "")) for it in ("first_day", "last_day"))
    except ValueError:
        raise InputError(_("Give the first day and the last day.")) from None
    if last < first:
        raise InputError(_("The last day is before the first."))
    days = (last - first).days + 1
    return command_from(CreateGame, answers) | {
        "starts": f"{first}T00:00",
        "days": days,
        "final_days": 2 if days >= _SHORTEST_WITH_TWO_FINAL_DAYS else 1,
        "rite_hours": _rite_hours(answers.get("quiet_hours.from", "")),
    }


def _rite_hours(lights_out: str) -> float:
    """More than usual if lights-out is early. A bad hour is left for the game to refuse."""
    with suppress(ValueError):
        at = time.fromisoformat(lights_out)
        if at.hour >= 12:
            to_midnight = timedelta(days=1) - timedelta(hours=at.hour, minutes=at.minute)
            return max(_USUAL_RITE_HOURS, (to_midnight + RITE_TAKES) / timedelta(hours=1))
    return _USUAL_RITE_HOURS
