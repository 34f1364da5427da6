"""The words of a person's name, and which of them are his patronymic and his surname."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA

from engine.model.name_keys import name_key
from engine.model.pet_names import is_first_name, is_russian_first_name
from geo.base.names import CHILD_OF, MAX_NAME_LENGTH, skeleton, without_marks

Words = tuple[str, ...]

_WORD = re.compile(r"[^\s,.()\-‐–—]+")
_QUALIFIER = re.compile(r" ?\([^()]*\)$")
_LABEL = re.compile(r"\d|\s\w$")
"""“Camper 12” and “Player B” have no surname."""

_SLAVIC = re.compile(r"(?i)\w{2,}(ич|віч|[вў]на|[иі]чна|v[iy]ch|vna|[iy]chna)")
_CHILD_OF = re.compile("|".join(sorted(CHILD_OF)), re.IGNORECASE)
_TURKIC = re.compile(rf"(?i)\w{{3,}}-?({_CHILD_OF.pattern})")

# The tables below are of skeletons, in which some Russian letters are Latin ones.
_IN_RUSSIAN = str.maketrans("әөүұңҗһғқҡҙҫіiїєґў", skeleton("аоуунжхгккзсиииегу"))
_SOUNDS = str.maketrans(skeleton("яэюыıə"), skeleton("аеуииа"), "ьъ'")
_DAUGHTER = tuple(map(skeleton, ("на", "зи", "na", "zy", "zi")))
"""How the `sound` of a girl's patronymic ends."""
_FEMININE = {
    skeleton(hers): skeleton(his)
    for hers, his in {
        "ова": "ов",
        "ева": "ев",
        "ина": "ин",
        "ына": "ын",
        "кая": "кий",
        "ая": "ой",
        "ova": "ov",
        "eva": "ev",
        "ina": "in",
        "ska": "ski",
    }.items()
}


def split(name: str) -> list[str]:
    return _WORD.findall(without_marks(name))


@lru_cache(maxsize=16384)
def words(name: str) -> Words:
    """As they are compared: in any order, with Tatar, Kazakh and other letters as Russian ones."""
    return tuple(sorted(skeleton(word).translate(_IN_RUSSIAN) for word in split(name)))


def same_letters(name: str) -> Words:
    """A key that two spellings of one full name share, in whatever order its words are."""
    return tuple(sorted(map(skeleton, split(name)))) or (name_key(name),)


@lru_cache(maxsize=16384)
def sound(word: str) -> str:
    """A word without what people spell by ear, so that «Әлфия» is «Альфия» and José is Jose."""
    letters = unicodedata.normalize("NFD", skeleton(word).translate(_IN_RUSSIAN))
    bare = "".join(it for it in letters if not unicodedata.combining(it))
    return bare.replace("дж", "ж").translate(_SOUNDS).translate(_IN_RUSSIAN) or word


@lru_cache(maxsize=16384)
def without_patronymic(name: str) -> str:
    """A patronymic is never the first word, and leaves at least two."""
    parts = without_marks(name).split()
    for pattern, length in ((_CHILD_OF, 2), (_CHILD_OF, 1), (_SLAVIC, 1), (_TURKIC, 1)):
        ends = [at for at in range(length, len(parts)) if pattern.fullmatch(parts[at])]
        if ends and len(parts) - length >= 2:
            # «Айсулы» is a first name that ends as «Серікұлы» does.
            end = ends[-1] if pattern is _TURKIC else ends[0]
            return " ".join(parts[: end + 1 - length] + parts[end + 1 :])
    return name


def unqualified(name: str) -> str:
    """“Anna Lee”, for “Anna Lee (squad 2)”."""
    return _QUALIFIER.sub("", name) or name


def qualified(name: str, tag: str) -> str:
    """“Anna Lee (squad 2)”, no longer than a name may be."""
    return f"{name[: MAX_NAME_LENGTH - 43]} ({tag[:40]})"


@lru_cache(maxsize=16384)
def surnames(name: str) -> frozenset[str]:
    """The words that may be his surname, as a brother and a sister would share them."""
    plain = without_patronymic(unqualified(name))
    parts = split(plain)
    if len(parts) < 2 or _LABEL.search(plain):
        return frozenset()
    found = [word for word in parts if not is_first_name(word)]
    # Many English surnames are first names too.
    found += [word for word in parts[-1:] if not (found and is_russian_first_name(word))]
    return frozenset(_masculine(word) for word in found if len(word) > 1)


def differ_in_patronymic(one: str, other: str) -> bool:
    """Whether both have one, and they differ by more than a typo."""
    his, hers = _patronymic(one), _patronymic(other)
    return bool(his and hers) and OSA.distance(his, hers) > 1


def differ_in_sex(one: str, other: str) -> bool:
    """Whether one is a boy's name and the other a girl's, by patronymic or else by surname."""
    if all(patronymics := [_patronymic(one), _patronymic(other)]):
        return len({it.endswith(_DAUGHTER) for it in patronymics}) > 1
    forms = {sound(word): _masculine(word) for word in split(f"{one} {other}")}
    return any(his != hers and his in forms for hers, his in forms.items())


def _patronymic(name: str) -> str:
    rest = split(without_patronymic(name))
    return "".join(sound(word) for word in split(name) if word not in rest)


def _masculine(surname: str) -> str:
    word = skeleton(surname)
    ending = next((it for it in _FEMININE if word.endswith(it)), "")
    return sound(word.removesuffix(ending) + _FEMININE.get(ending, ""))
