"""How a stored game tells names apart."""

from functools import lru_cache

from geo.base.names import visible


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Two names with one key are one name.

    Loading a game uses it, so it is part of the stored format and must not change: a looser key
    would make two stored people one. Looser matching belongs where a command is read.
    """
    return "".join(visible(name).casefold().split()).replace("ё", "е")
