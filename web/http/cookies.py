"""A browser's cookies for one game, among those of the machine's other games.

Browsers keep cookies by host and not by port, so a game, its rehearsal and the demo all get each
other's. A game reads, replaces and deletes only those that belong to its own links.
"""

import hmac
from functools import lru_cache
from typing import Literal

from werkzeug import Request, Response

from engine.storage.links import Link, Links

KEY = "key"
"""How the name of a cookie that holds a link's key begins."""
_LIFE_S = 100 * 24 * 3600

PageFlag = Literal["covered", "left"]
"""The cookies that a page sets: while its screen is hidden, and on signing out."""


@lru_cache(maxsize=4096)
def owner_tag(link: Link) -> str:
    """Names this link's share of a browser's cookies and storage, and hides whose it is."""
    return hmac.digest(link.key.encode(), b"storage", "sha256").hex()[:12]


def keys_in(asking: Request, links: Links) -> dict[str, Link]:
    """This game's links that the browser holds, by their cookies' names. The newest is last."""
    return {
        name: links.by_key[key]
        for name, key in asking.cookies.items()
        if name.startswith(KEY) and key in links.by_key
    }


def has_flag(asking: Request, link: Link, flag: PageFlag) -> bool:
    return f"{flag}-{owner_tag(link)}" in asking.cookies


def give_key(asking: Request, response: Response, links: Links, link: Link) -> None:
    """Sign the browser in by this link, and out of any other of this game's."""
    held = keys_in(asking, links)
    if asking.is_secure:
        # Plain HTTP may not replace a Secure cookie, and the game may be served that way later.
        name = f"{KEY}-{owner_tag(link)}-tls"
    elif KEY in held or KEY not in asking.cookies:
        name = KEY
    else:
        name = f"{KEY}-{owner_tag(link)}"
    # Lax, since a scanned link comes from outside the site.
    response.set_cookie(name, link.key, _LIFE_S, httponly=True, samesite="Lax")
    _delete(asking, response, held.keys() - {name}, {link, *held.values()})


def take_keys(asking: Request, response: Response, links: Links) -> None:
    """Sign the browser out of this game."""
    held = keys_in(asking, links)
    _delete(asking, response, set(held), set(held.values()))


def sets_key(set_cookie: str) -> bool:
    """Whether this header signs a browser in or out."""
    return set_cookie.startswith(KEY)


def _delete(asking: Request, response: Response, keys: set[str], flagged: set[Link]) -> None:
    flags = {f"{flag}-{owner_tag(link)}" for link in flagged for flag in ("covered", "left")}
    for name in sorted(keys | (flags & asking.cookies.keys())):
        response.delete_cookie(name, httponly=name in keys, samesite="Lax")
