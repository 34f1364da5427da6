"""How a stored game tells names apart."""

import re
import unicodedata
from functools import lru_cache

# A copy, so that `geo.base.names` is free to change.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Two names with one key are one name.

    Loading a game uses it, so it is part of the stored format and must not change: a looser key
    would make two stored people one. Looser matching belongs where a command is read.
    """
    visible = unicodedata.normalize("NFC", _UNSEEN.sub("", name))
    return "".join(visible.casefold().split()).replace("ё", "е")
