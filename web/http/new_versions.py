"""What a form's basis becomes once its own command is done, for the reply to that command.

A phone copies it into the commands that wait behind it in its outbox. Otherwise the second of two
changes made offline would be refused as stale because of the first.
"""

from contextlib import suppress
from threading import Lock

from engine.journal.entry import Command
from engine.journal.versions import version
from engine.refusals import Refusal
from web.http.basis import Basis, sent_basis
from web.http.services import services
from web.http.visit import visit

_REMEMBERED = 2_000

_lock = Lock()


def basis_after(command: Command, is_repeat: bool) -> Basis:
    seen, key = sent_basis().last_row, command.get("id")
    return Basis(_versions_after(command, is_repeat), f"{seen} {key}" if seen and key else "")


def _versions_after(command: Command, is_repeat: bool) -> dict[str, str]:
    """Call it right after the command. A repeat gets the first answer, or none after a restart.

    Today's versions will not do for a repeat: they may hold somebody else's change.
    """
    here, key, topics = visit(), command.get("id"), command.get("based_on")
    if not (key and topics):
        return {}
    told = services().new_versions
    found: dict[str, str] = {}
    if not is_repeat:
        moment = here.game.look()
        for topic in topics:
            # A master who names the player in the form has no version of that player's topics.
            with suppress(Refusal):
                found[topic] = version(moment, here.viewer, topic)
    with _lock:
        if is_repeat:
            return told.get((here.sender.id, key), {})
        if len(told) >= _REMEMBERED:
            del told[next(iter(told))]
        return told.setdefault((here.sender.id, key), found)
