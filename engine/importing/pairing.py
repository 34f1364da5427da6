"""Which row of a corrected list is which person of the game, by name, squad and home together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from typing import Any, NamedTuple

from engine.actions.people_fields import listed_as, listing_label
from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.model.matching import MOST_SUGGESTED, Known, Roll, known
from engine.model.name_parts import (
    Words,
    differ_in_patronymic,
    differ_in_sex,
    unqualified,
    without_patronymic,
    words,
)
from engine.model.players import Home, Profile
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import _
from geo.base.names import normalise
from geo.readers.columns import Column
from geo.readers.records import Record

_WHOLE = 0.7
"""A file with this share of the list is taken for the whole list, and not for an addition."""


class FilePerson(NamedTuple):
    """What the file says of one person. None is for what it has no column for."""

    record: Record
    name: str
    home: Home | None
    given_home: str | dict[str, Any] | None
    """As `add_people` takes it. An empty text says that he has none."""
    squad: str | None
    nicknames: tuple[str, ...] | None
    is_tagged: bool = False
    """The brackets in his name are not the file's: they tell him from a namesake."""


class RowInDoubt(NamedTuple):
    """A row that may or may not be somebody whom the game knows."""

    name: str
    about: str
    people: dict[str, str]
    """Who it may be, each with what the list says of him."""
    answer: str
    """One of them or `SOMEBODY_NEW`: the master's answer, or else the likeliest."""


class _Likeness(IntEnum):
    KIN = 0
    NEAR = 1
    FITS = 2
    EXACT = 3


class _Option(NamedTuple):
    row: str
    who: Id
    likeness: _Likeness
    agreed: int
    """How many of squad, home and nickname are the same."""
    differed: int
    """How many of squad and home are not."""
    is_listed: bool

    @property
    def rank(self) -> tuple[int, ...]:
        # The listed go first, so that the list comes out the same whoever else is known.
        return self.is_listed, self.agreed - self.differed, self.likeness


class Pairing:
    """Nothing that decides who is on the list afterwards may depend on who plays."""

    def __init__(self, people: Sequence[FilePerson], state: State, answers: Answers) -> None:
        self._state, self._answers = state, answers
        self.problems: list[str] = []
        self.who = _unmistakable(people, state)
        """The game's person for each row that has one, by the row's name."""
        rows = {it.name: it for it in people if it.name not in self.who}
        others = state.names.keys() - self.who.values()
        options = sorted(_options(rows, others, state), key=lambda it: it.rank, reverse=True)
        found = {it.row for it in options if it.is_listed and it.likeness >= _Likeness.NEAR}
        looks_whole = len(self.who) + len(found) >= _WHOLE * len(state.listed)
        self.is_whole = looks_whole if answers.sync is None else answers.sync
        answered = self._take_answers(rows, others)
        self._guess([it for it in options if it.row not in answered and self._is_likely(it)])
        self.doubts = list(self._doubts(rows, options, answered))

    def _take_answers(self, rows: Collection[str], others: Collection[Id]) -> set[str]:
        answers = {row: said for row in rows if (said := self._answers.people.get(row))}
        taken: dict[Id, str] = {}
        for row, said in answers.items():
            who = self._state.named(said) or ""
            if who in taken:
                cause = _(
                    "“{one}” and “{other}” cannot both be “{name}”.",
                    one=taken[who],
                    other=row,
                    name=said,
                )
                self.problems.append(cause)
            elif who in others:
                self.who[row], taken[who] = who, row
            elif said != SOMEBODY_NEW:
                cause = _(
                    "“{row}” cannot be “{name}”, who is unknown or has another row.",
                    row=row,
                    name=said,
                )
                self.problems.append(cause)
        return set(answers)

    def _is_likely(self, option: _Option) -> bool:
        if option.likeness != _Likeness.NEAR or not option.is_listed:
            return option.likeness >= _Likeness.FITS
        names = unqualified(option.row), unqualified(self._state.names[option.who])
        is_in_his_bed = option.agreed >= 2 and not option.differed
        new, old = (set(words(without_patronymic(it))) for it in names)
        changed = max(len(new - old), len(old - new))
        if changed > 1 and differ_in_sex(*names):
            return False
        if not self.is_whole:
            return is_in_his_bed and self._answers.sync is None
        if differ_in_patronymic(*names):
            return is_in_his_bed and not differ_in_sex(*names)
        return not option.differed or (option.differed == 1 and changed <= 1)

    def _guess(self, options: list[_Option]) -> None:
        """The best pairs first. Where two are equally good, neither is taken."""
        closed = set(self.who.values())
        for _rank, group in groupby(options, key=lambda it: it.rank):
            free = [it for it in group if not closed & {it.row, it.who}]
            wanted = Counter(key for it in free for key in (it.row, it.who))
            self.who |= {it.row: it.who for it in free if wanted[it.row] == wanted[it.who] == 1}
            closed |= wanted.keys()

    def _doubts(
        self, rows: dict[str, FilePerson], options: list[_Option], answered: set[str]
    ) -> Iterator[RowInDoubt]:
        state, by_row = self._state, defaultdict(list)
        fitting = Counter(
            key for it in options if it.likeness >= _Likeness.FITS for key in (it.row, it.who)
        )
        sure = {
            it.row: it.who
            for it in options
            if it.likeness >= _Likeness.FITS
            and fitting[it.row] == fitting[it.who] == 1
            and (it.is_listed or not state.listed)
            and not (it.differed or it.row in answered)
            and self.who.get(it.row) == it.who
        }
        taken = set(sure.values())
        for option in options:
            if option.row not in sure and option.who not in taken:
                by_row[option.row].append(option)
        for name, row in rows.items():
            if name not in by_row and name not in answered:
                continue
            closest = sorted(by_row[name], key=lambda it: it.likeness, reverse=True)
            chosen = [self.who[name]] if name in self.who else []
            names = [
                state.names[it] for it in (*(it.who for it in closest[:MOST_SUGGESTED]), *chosen)
            ]
            profile = Profile(row.squad or "", row.nicknames or ())
            yield RowInDoubt(
                name,
                listing_label(profile, row.home, state),
                {it: _about(it, state) for it in names},
                names[-1] if chosen else SOMEBODY_NEW,
            )


def _about(name: str, state: State) -> str:
    who = state.named(name)
    told = listed_as(name, state) if who in state.listed else _("not on the list")
    return " · ".join(filter(None, [told, _("plays") if who in state.players else ""]))


def has_moved(old: Home | None, person: FilePerson) -> bool:
    new = person.home
    if person.given_home is None or old is None or new is None:
        return person.given_home is not None and old != new
    if old.room and new.building == old.building and Column.ROOM not in person.record.cells:
        return False
    return (old.shape, old.room) != (new.shape, new.room)


def _unmistakable(people: Sequence[FilePerson], state: State) -> dict[str, Id]:
    """Rows with a listed person's very name, unless all else differs or a namesake has changed."""
    spelt = {normalise(state.names[it]): it for it in state.listed}
    namesakes: dict[Words, set[Id]] = defaultdict(set)
    for who in state.listed:
        namesakes[words(unqualified(state.names[who]))].add(who)
    alike: dict[Words, list[FilePerson]] = defaultdict(list)
    for row in people:
        alike[words(unqualified(row.name))].append(row)
    found: dict[str, Id] = {}
    for key, rows in alike.items():
        exact = [
            _option(row, listed, _Likeness.EXACT, state)
            for row in rows
            if (listed := state.named(row.name) or spelt.get(normalise(row.name))) in state.listed
        ]
        is_as_it_was = len(exact) == len(rows) == len(namesakes[key])
        if any(row.is_tagged for row in rows) and (
            not is_as_it_was or any(it.differed for it in exact)
        ):
            continue
        allowed = 1 if is_as_it_was else 0
        found |= {it.row: it.who for it in exact if it.differed <= allowed}
    return found


def _options(
    rows: dict[str, FilePerson], people: Collection[Id], state: State
) -> Iterator[_Option]:
    """Each row with each person whom it may be. Of the unlisted, only a player is worth a doubt."""
    listed = [it for it in state.names if it in people and it in state.listed]
    unlisted = [it for it in state.names if it in people and it not in state.listed]
    for group in (listed, unlisted):
        for (name, who), likeness in _likenesses(rows, group, state).items():
            if likeness >= _Likeness.FITS or who in state.listed or who in state.players:
                yield _option(rows[name], who, likeness, state)


def _likenesses(
    rows: dict[str, FilePerson], people: list[Id], state: State
) -> dict[tuple[str, Id], _Likeness]:
    if not people:
        return {}
    roll, file = Roll(known(state, people)), Roll(map(Known, rows))
    ids = {state.names[it]: it for it in people}
    by_bed = defaultdict(list)
    for name, who in ids.items():
        if home := state.listed.get(who):
            by_bed[state.profile(who).squad, home.point, home.room].append(name)
    found: dict[tuple[str, Id], _Likeness] = {}
    for row in rows.values():
        plain, home = unqualified(row.name), row.home
        # His surname may have changed.
        in_bed = (
            by_bed[row.squad or "", home.point, home.room]
            if home and (row.squad or home.room)
            else []
        )
        sharing = [it for it in in_bed if set(words(it)) & set(words(plain))]
        for likeness, names in (
            (_Likeness.KIN, [*roll.kin(plain), *sharing]),
            (_Likeness.NEAR, roll.near(plain)),
            (_Likeness.FITS, sorted(roll.fits(plain if row.is_tagged else row.name))),
            (_Likeness.EXACT, roll.spelt(row.name)),
        ):
            found |= {(row.name, ids[it]): likeness for it in names}
    # The row may be the longer name: «Борисов-Ким» for «Борисов».
    for name, who in ids.items():
        for longer in file.near(name):
            found[longer, who] = max(found.get((longer, who), _Likeness.NEAR), _Likeness.NEAR)
    return found


def _option(row: FilePerson, who: Id, likeness: _Likeness, state: State) -> _Option:
    profile, home = state.profile(who), state.listed.get(who)
    same = []
    if row.squad and profile.squad:
        same.append(normalise(row.squad) == normalise(profile.squad))
    if row.home and home:
        same.append(not has_moved(home, row))
    if set(row.nicknames or ()) & set(profile.nicknames):
        same.append(True)
    return _Option(row.name, who, likeness, sum(same), same.count(False), who in state.listed)
