"""A throw-away copy of a master's own game, with none of its links or codes."""

import re
from pathlib import Path
from random import SystemRandom

from engine.actions.field_types import MAX_TEXT_LENGTH
from engine.model.codes import draw_code, read_code
from engine.model.place import census_in_force
from engine.rules.caches import HideCache
from engine.rules.dealing import DealStory
from engine.storage.links import Link
from engine.storage.store import Store, StoredData
from web.demo.sandbox import Rewording, Sandbox, reworded
from web.demo.stages import stop_before


def copy_to_rehearse(path: Path) -> Sandbox:
    """The game as of its last action. The file is only read, and may be being served."""
    store, real = Store.read(path)
    store.close()
    lots = SystemRandom()
    links = [Link.draw(link.holder, lots) for link in real.links]
    # From the rows, since a voided cache may be brought back.
    tags = [row.action.code for row in real.rows if isinstance(row.action, HideCache)]
    deals = (row.action for row in real.rows if isinstance(row.action, DealStory))
    tags += [cache.code for deal in deals for cache in deal.caches]
    codes, tokens = {code: draw_code(lots) for code in tags}, {}
    for old, new in zip(real.links, links, strict=True):
        codes[old.code], tokens[old.token] = new.code, new.token
    copy = StoredData(real.rows, links, documents=real.documents)
    game = Sandbox.holding(reworded(copy, _replacing(codes, tokens)))
    if not game.look().state.made_with or not census_in_force(game.look().state).homes:
        stop_before(game, "freeze")
    return game


def _replacing(codes: dict[str, str], tokens: dict[str, str]) -> Rewording:
    """Inside any text too, since a letter or a note may quote one."""
    typed = (f"(?i:{'[- ]?'.join(code)})" for code in codes)
    secret = re.compile("|".join((*map(re.escape, tokens), *typed)) or "(?!)")

    def replaced(text: str) -> str:
        # Only a picture is longer.
        if len(text) > MAX_TEXT_LENGTH:
            return text
        return secret.sub(lambda it: tokens.get(it[0]) or codes[read_code(it[0])], text)

    return replaced
