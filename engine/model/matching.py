"""Who is meant by a name. One matcher serves every form, file and command."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from operator import is_
from typing import NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.model.name_keys import name_key
from engine.model.name_parts import (
    Words,
    sound,
    split,
    surnames,
    unqualified,
    without_patronymic,
    words,
)
from engine.model.pet_names import full_names
from engine.model.state import State
from engine.viewers import Id
from geo.base.names import natural_order, normalise, skeleton

MOST_SUGGESTED = 8

_Key = TypeVar("_Key", bound=Hashable)


class Known(NamedTuple):
    name: str
    nicknames: tuple[str, ...] = ()


class Match(NamedTuple):
    """Full names. With none found, `fits` and `near` are what to ask about."""

    found: str | None = None
    fits: tuple[str, ...] = ()
    """Several, who each go by that name."""
    near: tuple[str, ...] = ()
    """Those of whose name it is a part, a typo or a pet form."""
    kin: tuple[str, ...] = ()
    """Those with its surname."""

    @property
    def suggestions(self) -> tuple[str, ...]:
        return self.fits or self.near or self.kin


class Roll:
    """Some people, to be found by whatever they are called."""

    def __init__(self, people: Iterable[Known]) -> None:
        self._people = {name_key(person.name): person for person in people}

    def find(self, typed: str) -> str | None:
        """An exact name, or else the only person that the name fits."""
        if exact := self._people.get(name_key(typed)):
            return exact.name
        fits = self.spelt(typed) or self.fits(typed)
        return next(iter(fits)) if len(fits) == 1 else None

    def match(self, typed: str) -> Match:
        if found := self.find(typed):
            return Match(found)
        if fits := self.fits(typed):
            return Match(fits=tuple(sorted(fits, key=natural_order))[:MOST_SUGGESTED])
        if near := self.near(typed):
            return Match(near=tuple(near[:MOST_SUGGESTED]))
        return Match(kin=tuple(self.kin(typed)[:MOST_SUGGESTED]))

    @cached_property
    def short_names(self) -> dict[str, str]:
        """For each full name, the shortest that finds him and nobody else."""
        return {
            name: min((it for it in forms if self.find(it) == name), key=len)
            for name, nicknames in self._people.values()
            if (forms := (name, without_patronymic(name), *nicknames))
        }

    def spelt(self, typed: str) -> set[str]:
        """Those with this very name."""
        return self._by_spelling.get(normalise(typed), set())

    def fits(self, typed: str) -> set[str]:
        """All who go by this name."""
        given = words(typed)
        if not given:
            return set()
        fits = self._by_words.get(given, set())
        if len(given) == 1 and fits:
            # One child's nickname may be another's first name.
            return fits | self._by_word[given[0]]
        # The list may be the one that lacks the patronymic.
        shorter = words(without_patronymic(typed))
        return fits or {it for it in self._by_words.get(shorter, ()) if words(it) == shorter}

    def near(self, typed: str) -> list[str]:
        """Those with a word close to each typed word but the patronymic, the closest first."""
        needed = split(without_patronymic(unqualified(typed)))
        typos = [self._typos(word) for word in needed[:6]]
        common = set.intersection(*map(set, typos)) if typos else set()
        common |= self._by_letters.get(skeleton(typed), set())
        return sorted(common, key=lambda it: (sum(s[it] for s in typos), natural_order(it)))

    def kin(self, typed: str) -> list[str]:
        """Those with the same surname, first those who share most words."""
        found = {it for surname in surnames(typed) for it in self._by_surname.get(surname, ())}
        given = set(words(typed))
        return sorted(found, key=lambda it: (-len(given & {*words(it)}), natural_order(it)))

    def _typos(self, typed: str) -> Counter[str]:
        """For each person with a word like this one, how many letters are wrong.

        The start of a word counts as one, and so does another form of a first name.
        """
        word, sounds = sound(typed), list(self._by_sound)
        most = 0 if len(typed) < 3 or any(map(str.isdigit, word)) else 1 if len(typed) < 7 else 2
        close = process.extract(word, sounds, scorer=OSA.distance, score_cutoff=most, limit=None)
        wrong = {it: 1 for it in sounds if it.startswith(word) and not word.isdigit()}
        wrong |= {it: int(distance) for it, distance, _index in close}
        found = [(wrong[it], name) for it in wrong for name in self._by_sound[it]]
        found += [(1, name) for it in full_names(typed) for name in self._by_first.get(it, ())]
        return Counter({name: count for count, name in sorted(found, reverse=True)})

    def _index(self, keys: Callable[[Known], Iterable[_Key]]) -> dict[_Key, set[str]]:
        found = defaultdict(set)
        for person in self._people.values():
            for key in keys(person):
                found[key].add(person.name)
        return dict(found)

    @cached_property
    def _by_spelling(self) -> dict[str, set[str]]:
        return self._index(lambda person: [normalise(person.name)])

    @cached_property
    def _by_words(self) -> dict[Words, set[str]]:
        return self._index(lambda person: map(words, _forms(person)))

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        return self._index(lambda person: words(_all_names(person)))

    @cached_property
    def _by_sound(self) -> dict[str, set[str]]:
        return self._index(lambda person: map(sound, split(_all_names(person))))

    @cached_property
    def _by_first(self) -> dict[str, set[str]]:
        return self._index(lambda it: set().union(*map(full_names, split(_all_names(it)))))

    @cached_property
    def _by_surname(self) -> dict[str, set[str]]:
        return self._index(lambda person: surnames(person.name))

    @cached_property
    def _by_letters(self) -> dict[str, set[str]]:
        """For a name typed with a space left out."""
        return self._index(lambda person: [skeleton(without_patronymic(person.name))])


class _LatestRoll:
    """The roll of some of a state's people. Pages ask for it often, and it seldom changes."""

    def __init__(self, people: Callable[[State], Collection[Id]]) -> None:
        self._people = people
        self._latest: tuple[tuple[object, ...], Roll] | None = None

    def __call__(self, state: State) -> Roll:
        parts, latest = (state.names, state.listed, state.profiles), self._latest
        if latest is None or not all(map(is_, parts, latest[0])):
            latest = self._latest = parts, roll_of(known(state, self._people(state)))
        return latest[1]


roll_of = lru_cache(maxsize=4)(Roll)

public_roll = _LatestRoll(lambda state: state.listed)
"""The camp's list. All that a player is told about a name comes from it."""
whole_roll = _LatestRoll(lambda state: state.names)
"""Everybody that the game has heard of. For masters, and for what nobody is told."""


def known(state: State, people: Iterable[Id]) -> tuple[Known, ...]:
    return tuple(Known(state.names[it], state.profile(it).nicknames) for it in people)


def person_meant(state: State, typed: str) -> Id | None:
    """The id of whoever is surely meant, listed or not."""
    return state.named(typed) or state.named(whole_roll(state).find(typed) or "")


def _forms(person: Known) -> Iterator[str]:
    plain = unqualified(person.name)
    short = without_patronymic(plain)
    yield from (person.name, without_patronymic(person.name), plain, short, *person.nicknames)
    yield from (f"{nickname} {word}" for nickname in person.nicknames for word in short.split())


def _all_names(person: Known) -> str:
    return " ".join([person.name, *person.nicknames])
