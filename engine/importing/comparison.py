"""A file's list of people beside the game's: who is added, moved, respelt or gone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from engine.importing.answers import Answers
from engine.model.labels import home_label
from engine.model.matching import Known, Roll, known
from engine.model.name_parts import unqualified
from engine.model.players import Home, Profile
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import N_, _
from geo.readers.columns import Column
from geo.readers.records import Record

ChangeKind = Literal["added", "moved", "respelt", "details", "gone", "left"]

CHANGE_TITLES: dict[ChangeKind, str] = {
    "respelt": N_("Respelt"),
    "added": N_("Added"),
    "gone": N_("No longer in the file"),
    "left": N_("Has left the Game too"),
    "moved": N_("Moved"),
    "details": N_("Another squad or nickname"),
}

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


class Change(Struct, frozen=True):
    key: str
    kind: ChangeKind
    name: str
    old: str
    new: str
    ticked: bool
    plays: bool


class ListComparison:
    """The changes, and the commands that make those which are ticked."""

    def __init__(self, people: Sequence[FilePerson], state: State, answers: Answers) -> None:
        self.changes: list[Change] = []
        self.unchanged = 0
        self.renames: list[dict[str, Any]] = []
        self.entries: list[dict[str, Any]] = []
        self.removals: list[dict[str, Any]] = []
        self.leavings: list[dict[str, Any]] = []
        self._state, self._ticks = state, answers.ticks
        same = _surely_same(people, state)
        found = len(state.listed.keys() & set(same.values()))
        sync = found >= _WHOLE * len(state.listed) if answers.sync is None else answers.sync
        likely = _likely_same(
            [it for it in people if it.name not in same], set(same.values()), state
        )
        for person in people:
            who = same.get(person.name)
            if other := likely.get(person.name):
                who = other if self._respells(other, person.name, usual=sync) else None
            before = len(self.changes)
            self._compare(person, who, asked=other is not None)
            self.unchanged += len(self.changes) == before and other is None
            same[person.name] = who or ""
        in_file = set(same.values())
        for who in (it for it in state.listed if it not in in_file):
            # A player may live at his listed house, so his going would move the Place.
            usual = answers.sync or (sync and who not in state.players)
            if self._change("gone", state.names[who], usual=usual, who=who):
                self.removals.append({"name": state.names[who]})
            may_leave = sync and _is_in_play(state, who)
            if may_leave and self._change("left", state.names[who], usual=False, who=who):
                self.leavings.append({"name": state.names[who]})

    def _compare(self, person: FilePerson, who: Id | None, *, asked: bool) -> None:
        state, name = self._state, person.name
        if (
            who
            and state.names[who] != name
            and not (asked or self._respells(who, name, usual=True))
        ):
            name = state.names[who]
        if who is None or who not in state.listed:
            if self._change("added", name, new=self._label(person.home)):
                given = {
                    "home": person.given_home,
                    "squad": person.squad,
                    "nicknames": person.nicknames,
                }
                self.entries.append({"name": name} | {k: v for k, v in given.items() if v})
            return
        entry: dict[str, Any] = {}
        old = state.listed[who]
        if has_moved(old, person) and self._change(
            "moved", name, self._label(old), self._label(person.home), who=who
        ):
            entry["home"] = person.given_home
        was = state.profile(who)
        now = Profile(
            was.squad if person.squad is None else person.squad,
            was.nicknames if person.nicknames is None else person.nicknames,
        )
        if now != was and self._change(
            "details", name, _profile_label(was), _profile_label(now), who=who
        ):
            entry |= {"squad": now.squad, "nicknames": now.nicknames}
        self.entries += [{"name": name} | entry] if entry else []

    def _respells(self, who: Id, name: str, *, usual: bool) -> bool:
        old = self._state.names[who]
        if ticked := self._change("respelt", name, old, name, usual=usual, who=who):
            self.renames.append({"name": old, "to": name})
        return ticked

    def _change(
        self,
        kind: ChangeKind,
        name: str,
        old: str = "",
        new: str = "",
        *,
        usual: bool = True,
        who: Id = "",
    ) -> bool:
        """Note a change, and say whether it is ticked."""
        key = blake2b(f"{kind} {who or name}".encode(), digest_size=5).hexdigest()
        ticked = self._ticks.get(key, usual)
        self.changes.append(Change(key, kind, name, old, new, ticked, who in self._state.players))
        return ticked

    def _label(self, home: Home | None) -> str:
        return home_label(self._state.camp, home) if home else ""


def _is_in_play(state: State, who: Id) -> bool:
    is_on = state.phase != "over" and not state.revealed
    return is_on and who in state.players and not state.players[who].death


def has_moved(old: Home | None, person: FilePerson) -> bool:
    new = person.home
    if person.given_home is None or old is None or new is None:
        return person.given_home is not None and old != new
    if old.room and new.building == old.building and Column.ROOM not in person.record.cells:
        return False
    return (old.shape, old.room) != (new.shape, new.room)


def _profile_label(profile: Profile) -> str:
    squad = profile.squad and _("squad {squad}", squad=profile.squad)
    return ", ".join(filter(None, [squad, *profile.nicknames]))


def _surely_same(people: Sequence[FilePerson], state: State) -> dict[str, Id]:
    """The game's person for each name of the file: exactly, or as the only fit on both sides."""
    same = {it.name: who for it in people if (who := state.named(it.name))}
    roll = Roll(known(state, state.names.keys() - same.values()))
    fits = {it.name: roll.find(it.name) for it in people if it.name not in same}
    return same | dict(_one_to_one(fits, state))


def _likely_same(people: Sequence[FilePerson], taken: set[Id], state: State) -> dict[str, Id]:
    """Of those who seem added and those who seem gone, the pairs that differ by a typo."""
    roll = Roll(Known(state.names[it]) for it in state.listed if it not in taken)
    matches = {it.name: roll.match(unqualified(it.name)) for it in people}
    near = {
        name: it.found or (it.suggestions[0] if len(it.suggestions) == 1 else None)
        for name, it in matches.items()
    }
    return dict(_one_to_one(near, state))


def _one_to_one(found: dict[str, str | None], state: State) -> Iterator[tuple[str, Id]]:
    wanted = Counter(found.values())
    for name, other in found.items():
        if other and wanted[other] == 1 and (who := state.named(other)):
            yield name, who
