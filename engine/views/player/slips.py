"""What is printed on one player's page of slips."""

from msgspec import Struct

from engine.model.evidence import QUESTION_TITLES
from engine.model.slips import QUESTION_DIGITS, slip_number
from engine.viewers import Id
from engine.views.player.view import PlayerView
from geo.base.language import _


class SlipKey(Struct, frozen=True):
    number: str
    is_caster: bool
    questions: dict[str, str]
    """Those that he knows his artifacts to answer, by digit."""


def slip_key(who: Id, own: PlayerView) -> SlipKey:
    caster = own.caster
    known = {it for artifact in caster.artifacts for it in artifact.answers} if caster else set()
    questions = {
        digit: _(QUESTION_TITLES[it]) for it, digit in QUESTION_DIGITS.items() if it in known
    }
    return SlipKey(slip_number(who), caster is not None, questions)
