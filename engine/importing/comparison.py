"""A file's list of people beside the game's: who is added, moved, respelt or gone."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.importing.answers import Answers
from engine.importing.pairing import FilePerson, Pairing, has_moved
from engine.importing.renaming import Renaming
from engine.model.homes import is_adrift
from engine.model.labels import home_label
from engine.model.name_parts import unqualified
from engine.model.players import Home, Profile
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import N_, _

ChangeKind = Literal["added", "moved", "home", "respelt", "merged", "details", "gone", "left"]

CHANGE_TITLES: dict[ChangeKind, str] = {
    "respelt": N_("Respelt"),
    "merged": N_("One person with the player of that name"),
    "added": N_("Added"),
    "gone": N_("No longer in the file"),
    "left": N_("Has left the Game too"),
    "moved": N_("Moved"),
    "home": N_("The reported home moves too"),
    "details": N_("Another squad or nickname"),
}


class Change(Struct, frozen=True):
    key: str
    kind: ChangeKind
    name: str
    old: str
    new: str
    ticked: bool
    plays: bool


class ListComparison:
    """The changes, and the commands that make those which are ticked.

    What is offered for the public list is the same for players and for others.
    """

    def __init__(self, people: Sequence[FilePerson], state: State, answers: Answers) -> None:
        self.changes: list[Change] = []
        self.notes: list[str] = []
        """What follows from the ticks, in words."""
        self.unchanged = 0
        self.pairing = Pairing(people, state, answers)
        self._state, self._answers = state, answers
        self._names = Renaming(state, [it.name for it in people])
        self._entries: list[tuple[Id | None, dict[str, Any]]] = []
        self._homes: dict[Id, str | dict[str, Any]] = {}
        self._leaving: list[Id] = []
        self._gone: list[Id] = []
        self._in_file = set(self.pairing.who.values())
        for person in people:
            before, who = len(self.changes), self.pairing.who.get(person.name)
            if who in state.listed:
                self._compare(person, who)
            else:
                self._add(person, who)
            self.unchanged += len(self.changes) == before
        for who in state.listed:
            if who not in self._in_file:
                self._drop(who)
        self.notes += self._names.carry_out()

    @property
    def commands(self) -> list[tuple[str, dict[str, Any]]]:
        name = self._names.of
        entries = [it | {"name": name(who)} if who else it for who, it in self._entries]
        return [
            *self._names.commands,
            *(("report_home", {"as": name(who), "home": it}) for who, it in self._homes.items()),
            *(("mark_left", {"name": name(who)}) for who in self._leaving),
            *(("remove_person", {"name": name(who)}) for who in self._gone),
            *[("add_people", {"people": entries})] * bool(entries),
        ]

    def _add(self, person: FilePerson, who: Id | None) -> None:
        if not self._change("added", person.name, new=self._label(person.home)):
            return
        given = {"home": person.given_home, "squad": person.squad, "nicknames": person.nicknames}
        self._entries.append((None, {"name": person.name} | {k: v for k, v in given.items() if v}))
        # The file's own spelling, or the list would show who was known to the game before.
        self._names.give(person.name, who)
        if who and self._state.listed:
            self._ask_about_home(person, who)

    def _compare(self, person: FilePerson, who: Id) -> None:
        state, name = self._state, person.name
        was_called = state.names[who]
        if was_called != name and self._change("respelt", name, was_called, name, who=who):
            self._respell(who, name)
        entry: dict[str, Any] = {}
        old = state.listed[who]
        if has_moved(old, person) and self._change(
            "moved", name, self._label(old), self._label(person.home), who=who
        ):
            entry["home"] = person.given_home
            self._ask_about_home(person, who)
        was = state.profile(who)
        now = Profile(
            was.squad if person.squad is None else person.squad,
            was.nicknames if person.nicknames is None else person.nicknames,
        )
        if now != was and self._change(
            "details", name, _profile_label(was), _profile_label(now), who=who
        ):
            entry |= {"squad": now.squad, "nicknames": now.nicknames}
        self._entries += [(who, entry)] if entry else []

    def _respell(self, who: Id, name: str) -> None:
        """A player may have been entered by the right name while the list had a wrong one."""
        state, old = self._state, self._state.names[who]
        player = state.named(name) or ""
        may_be_one = (
            player in state.players
            and not (player in state.listed or player in self._in_file or who in state.players)
            and unqualified(old) != unqualified(name)
        )
        if may_be_one and self._change("merged", name, old, name, who=player):
            self._names.merge(who, player)
        self._names.give(name, who, told=False)

    def _ask_about_home(self, person: FilePerson, who: Id) -> None:
        """The home that a player has reported does not follow the list by itself."""
        state, answers = self._state, self._answers
        home = state.players[who].home if _is_in_play(state, who) else None
        if home is None or not has_moved(home, person):
            return
        lived_there = _is_at(home, state.listed.get(who), state)
        usual = answers.move_homes or (lived_there and answers.sync is None)
        old, new = self._label(home), self._label(person.home)
        if person.given_home and self._change("home", person.name, old, new, usual=usual, who=who):
            self._homes[who] = person.given_home
        else:
            self._say_home_stays(person.name, home)

    def _drop(self, who: Id) -> None:
        state, name, is_whole = self._state, self._state.names[who], self.pairing.is_whole
        is_gone = self._change("gone", name, usual=is_whole, who=who)
        self._gone += [who] * is_gone
        if not _is_in_play(state, who):
            return
        if is_whole and self._change("left", name, usual=False, who=who):
            self._leaving.append(who)
            return
        # He lives at his listed house, so taking him off the list would move the Place.
        house = None if state.players[who].home or state.waiting("move", who) else state.listed[who]
        if is_gone and house and self._answers.sync is None and state.is_standing(who):
            self._homes[who] = _as_given(house, state)
            self._say_home_stays(name, house)

    def _say_home_stays(self, name: str, home: Home) -> None:
        note = _("{name}: the home in the Game stays {home}.", name=name, home=self._label(home))
        self.notes.append(note)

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
        ticked = self._answers.ticks.get(key, usual)
        self.changes.append(Change(key, kind, name, old, new, ticked, who in self._state.players))
        return ticked

    def _label(self, home: Home | None) -> str:
        return home_label(self._state.camp, home) if home else ""


def _is_in_play(state: State, who: Id) -> bool:
    is_on = state.phase != "over" and not state.revealed
    return is_on and who in state.players and not state.players[who].death


def _is_at(home: Home, house: Home | None, state: State) -> bool:
    """Whether a reported home is the listed house, or the same building with no other room."""
    if house is None or (home.room and house.room and home.room != house.room):
        return False
    building = state.camp.building_for(home.point)
    return home.point == house.point or bool(
        building and building is state.camp.building_for(house.point)
    )


def _as_given(home: Home, state: State) -> dict[str, Any]:
    if home.building and not is_adrift(home, state.camp):
        return {"building": home.building} | ({"room": home.room} if home.room else {})
    shape: dict[str, Any] = msgspec.to_builtins(home.shape)
    return shape


def _profile_label(profile: Profile) -> str:
    squad = profile.squad and _("squad {squad}", squad=profile.squad)
    return ", ".join(filter(None, [squad, *profile.nicknames]))
