"""Slips: the paper on which a player hands in a command, with digits in the place of words."""

from hashlib import blake2b

from engine.model.evidence import QUESTION_TITLES
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import N_

SLIP_KINDS = {
    "report_home": N_("A move"),
    "accuse": N_("An accusation"),
    "perform_ritual": N_("A ritual"),
    "claim_place": N_("A claim"),
    "give_sign": N_("The sign and its names"),
}
"""By verb. A slip counts them from 1, so the order is on paper and must not change."""

QUESTION_DIGITS = {question: str(digit) for digit, question in enumerate(QUESTION_TITLES, 1)}


def slip_number(player: Id) -> str:
    """Six digits that stand for his name. They depend on nobody else, so they tell nothing."""
    digits = int.from_bytes(blake2b(player.encode(), digest_size=8).digest()) % 900_000 + 100_000
    return f"{digits // 1000} {digits % 1000:03}"


def numbered(state: State, typed: str) -> list[Id]:
    """The players whose slips bear this number. It outlasts a merging of two records."""
    records = {**state.merged, **{it: it for it in state.players}}
    digits = "".join(typed.split())
    found = (now for was, now in records.items() if slip_number(was).replace(" ", "") == digits)
    return [it for it in dict.fromkeys(found) if it in state.players]
