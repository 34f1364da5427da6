"""How names are tidied and matched."""

import re
import unicodedata
from functools import lru_cache

from geo.base.errors import InputError
from geo.base.language import _

MAX_NAME_LENGTH = 120

_SON_OF = "оглы оглу оғлы огли угли ўғли улы ұлы уулу ogly oglu oğlu ogli o'g'li ugli uly uulu"
_DAUGHTER_OF = "кызы қызы гызы кизи қизи kyzy qyzy qizi qızı kizi gizi"
CHILD_OF = frozenset(f"{_SON_OF} {_DAUGHTER_OF}".split())
"""The words that follow a father's name in a Turkic patronymic."""

# Control characters, lone surrogates, zero-width spaces and direction overrides.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
_JOINERS = "\u200d\ufe00-\ufe0f"
# Direction marks, joiners, fillers and variation selectors. An emoji keeps its own.
_MARKS = re.compile(
    "[\u034f\u061c\u115f\u1160\u180e\u200c\u200e\u200f\u2060-\u2065\u206a-\u206f\u3164\uffa0]"
    f"|(?<![{_EMOJI}])[{_JOINERS}]+(?![{_JOINERS}{_EMOJI}\u20e3])"
)
_ALIKE = str.maketrans("авекмнорстухі’‘`´ʼ′", "abekmhopctyxi''''''")
_ROOM_WORD = re.compile(
    r"(?i)^(?:(?:комната|комн|ком|к|палата|номер|room|rm|no)\.? ?)?[№#]? ?(?=\d)"
)


def visible(text: str) -> str:
    """The text without characters that nobody can see or that no file can hold."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text)).strip()


def tidy(name: str) -> str:
    """The name as it is kept: on one line, with single spaces."""
    return " ".join(visible(name).split())


def without_marks(name: str) -> str:
    """`tidy`, and without the invisible marks that come along when a name is copied.

    `tidy` must keep them, since stored games have names with them, which commands must still find.
    """
    return tidy(_MARKS.sub("", name))


def check_length(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(_("A name may have at most {limit} letters.", limit=MAX_NAME_LENGTH))


@lru_cache(maxsize=8192)
def normalise(name: str) -> str:
    """The name as it is compared: whatever its letter case, its spacing, or е for ё."""
    return "".join(without_marks(name).casefold().split()).replace("ё", "е")


@lru_cache(maxsize=8192)
def skeleton(name: str) -> str:
    """`normalise`, and also blind to look-alike letters and to the kind of apostrophe."""
    return normalise(name).translate(_ALIKE)


def room_name(typed: str) -> str:
    """A room's number without the word or sign before it."""
    return _ROOM_WORD.sub("", tidy(typed))


@lru_cache(maxsize=8192)
def room_key(typed: str) -> str:
    return skeleton(room_name(typed))


@lru_cache(maxsize=8192)
def natural_order(name: str) -> tuple[str, ...]:
    """A sort key that puts House 2 before House 10."""
    parts = re.split(r"(\d+)", normalise(name))
    return tuple(part.zfill(12) if part.isdigit() else part for part in parts)
