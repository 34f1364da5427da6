"""Slows and notes a player's guesses at the True Numbers. A master knows them anyway."""

from collections.abc import Sequence
from math import ceil

from engine.journal.batch import BatchRefusal
from engine.journal.entry import Command
from engine.journal.moment import Moment
from engine.model.documents import DocumentChanges
from engine.model.rite.guesses import GUESSES, Guess
from engine.refusals import Refusal
from engine.rules.rite.wand import GiveNumbers, holds_wand
from engine.viewers import Viewer
from geo.base.language import _


def check_pace(commands: Sequence[Command], sender: Viewer, moment: Moment) -> None:
    """Comes before the guess is judged, so that a hasty one learns nothing."""
    guessing = [n for n, it in enumerate(commands) if it.get("do") == GiveNumbers.verb()]
    if not guessing or not holds_wand(moment.state, sender.id):
        return
    guesses = moment.documents.get(GUESSES, moment.state.team_of(sender.id))
    if seconds := ceil(guesses.wait(moment.now).total_seconds()):
        cause = _("Too many wrong guesses. The Wand listens again in {seconds} s.", seconds=seconds)
        raise BatchRefusal(Refusal("too_early", cause), guessing[0])


def noted(refusal: Refusal, command: Command, sender: Viewer, moment: Moment) -> DocumentChanges:
    """What is kept of a refused command: nothing, unless it was a wrong guess."""
    if refusal.code != "wrong_numbers" or sender.kind != "player":
        return {}
    team = moment.state.team_of(sender.id)
    guess = Guess(moment.now, sender.id, int(command["east"]), int(command["north"]))
    return GUESSES.put(team, moment.documents.get(GUESSES, team).including(guess))
