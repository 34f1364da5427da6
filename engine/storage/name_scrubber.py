"""Finds one person's name in free text: in any order, case or Russian ending."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from engine.model.name_keys import name_key
from engine.model.name_parts import unqualified
from geo.base.names import skeleton

_WORD = re.compile(r"[^\W\d_]+")
_JOINT = re.compile(r"[ \-‐'’]+")
_CYRILLIC = re.compile(r"(?i)[а-яё]")
_ENDINGS = (*"аяуюеыиойь", "ой", "ей", "ом", "ем", "ым", "им", "ую", "ая", "ий", "ый", "ого", "ому")
_SHORTEST_PART = 3
"""A shorter word is taken for him only if it is a whole name of his."""

_Run = list[re.Match[str]]


class NameScrubber:
    """Puts a label in place of his names, and leaves those of the `others`."""

    def __init__(self, names: Collection[str], others: Collection[str], label: str) -> None:
        self._label = label
        self._theirs = {name_key(it) for it in others}
        self._own = {name_key(it) for it in names} - self._theirs
        self._stems = {stem for name in names for stem in _all_stems(name)}
        self._namesakes = [it for it in map(_all_stems, set(others)) if it & self._stems]

    def __call__(self, text: str) -> str:
        if name_key(text) in self._theirs:
            return text
        if name_key(text) in self._own:
            return self._label
        words = list(_WORD.finditer(text))
        for start, end in reversed(list(self._runs(words))):
            beside = words[max(start - 1, 0) : start] + words[end : end + 1]
            if self._means_him(words[start:end], beside):
                text = text[: words[start].start()] + self._label + text[words[end - 1].end() :]
        return text

    def _runs(self, words: _Run) -> Iterator[tuple[int, int]]:
        """Where words of his names stand next to each other."""
        start = None
        for at, word in enumerate(words):
            is_his = bool(_stems(word[0]) & self._stems)
            if start is not None and not (is_his and _are_joined(words[at - 1], word)):
                yield start, at
                start = None
            if is_his and start is None:
                start = at
        if start is not None:
            yield start, len(words)

    def _means_him(self, run: _Run, beside: _Run) -> bool:
        """A name that fits a namesake too is taken for his, unless it is one shared word."""
        key = name_key(run[0].string[run[0].start() : run[-1].end()])
        alike = [it for it in self._namesakes if all(_stems(word[0]) & it for word in run)]
        goes_on = any(
            _stems(word[0]) & namesake
            for word in beside
            for namesake in alike
            if _are_joined(word, run[0]) or _are_joined(run[-1], word)
        )
        if key in self._theirs or goes_on:
            return False
        return len(run) > 1 or key in self._own or (not alike and len(key) >= _SHORTEST_PART)


def _are_joined(first: re.Match[str], second: re.Match[str]) -> bool:
    return bool(_JOINT.fullmatch(first.string[first.end() : second.start()]))


@lru_cache(maxsize=8192)
def _stems(word: str) -> frozenset[str]:
    """The word, and what is left of it without each ending that it may have."""
    whole = skeleton(word)
    endings = map(skeleton, _ENDINGS) if _CYRILLIC.search(word) else ()
    stems = (whole.removesuffix(it) for it in endings)
    return frozenset({whole, *(it for it in stems if len(it) > 1)})


def _all_stems(name: str) -> set[str]:
    return {stem for word in _WORD.findall(unqualified(name)) for stem in _stems(word)}
