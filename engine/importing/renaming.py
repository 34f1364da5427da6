"""The renames that a corrected list needs, in an order that never gives two people one name."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from engine.model.name_parts import qualified, unqualified
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import _
from geo.base.names import normalise


class Renaming:
    """Whoever has a name that the file gives to another gets a number after his own."""

    def __init__(self, state: State, in_file: Iterable[str]) -> None:
        self.commands: list[tuple[str, dict[str, Any]]] = []
        self._state = state
        self._in_file = set(map(normalise, in_file))
        self._names = dict(state.names)
        self._holders = {normalise(name): who for who, name in state.names.items()}
        self._wanted: dict[Id, str] = {}
        self._for_newcomers: list[str] = []
        self._untold: set[Id] = set()

    def of(self, who: Id) -> str:
        """His name after the commands."""
        return self._names[who]

    def merge(self, who: Id, into: Id) -> None:
        self.commands.append(("merge_people", {"name": self.of(who), "into": self.of(into)}))
        self._set(who, self._names.pop(into))

    def give(self, name: str, who: Id | None, *, told: bool = True) -> None:
        """With no `who`, keep the name free for somebody new."""
        if who is None:
            self._for_newcomers.append(name)
        elif name != self.of(who):
            self._wanted[who] = name
        if who and not told:
            self._untold.add(who)

    def carry_out(self) -> list[str]:
        """Work out the commands, and tell of the renames that are not told elsewhere."""
        wanted = self._wanted
        while wanted:
            ready = (it for it in wanted if self._holders.get(normalise(wanted[it]), it) == it)
            who = next(ready, next(iter(wanted)))
            self._rename(who, wanted.pop(who))
        for name in self._for_newcomers:
            self._free(name)
        return [
            _("A name is corrected: {was} → {to}.", was=was, to=name)
            for who, name in self._names.items()
            if name != (was := self._state.names[who]) and who not in self._untold
        ]

    def _rename(self, who: Id, name: str) -> None:
        if self._holders.get(normalise(name)) != who:
            self._free(name)
        self.commands.append(("rename", {"name": self.of(who), "to": name}))
        self._set(who, name)

    def _free(self, name: str) -> None:
        holder, listed = self._holders.get(normalise(name)), self._state.listed
        if holder is None:
            return

        def is_free(key: str) -> bool:
            # A listed person's number must not depend on who is known off the list.
            other = self._holders.get(key)
            gives_way = other is None or (holder in listed and other not in listed)
            return gives_way and key not in self._in_file

        numbered = (qualified(unqualified(self.of(holder)), str(it)) for it in count(1))
        self._rename(holder, next(it for it in numbered if is_free(normalise(it))))

    def _set(self, who: Id, name: str) -> None:
        self._holders.pop(normalise(self.of(who)), None)
        self._names[who], self._holders[normalise(name)] = name, who
