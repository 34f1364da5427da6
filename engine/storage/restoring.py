"""Takes a game back to a backup, and says beforehand what that would lose."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from engine.actions.base import CLOCK
from engine.journal.journal import Journal
from engine.model.hosting import LATEST, RESTORES, Restore
from engine.model.labels import name_of, time_label
from engine.model.notebook import NOTEBOOKS
from engine.model.place import is_moved, place
from engine.storage.backups import copy_game
from engine.storage.copies import copies_of
from engine.storage.disk import StoreError
from engine.storage.store import Store
from engine.viewers import Id
from geo.base.language import _, figure
from geo.plane import distance_m


class SavedGame:
    """A game's file as it was read. Its journal is worked out only if that is asked for."""

    def __init__(self, path: Path) -> None:
        store, self.held = Store.read(path)
        store.close()
        self.path = path
        rows = self.held.rows
        self.game = rows[0].meta.id if rows else None
        """The same in every copy of one game."""
        self.last_action = rows[-1].meta.at if rows else None
        self.actions = sum(row.meta.by != CLOCK for row in rows)

    @cached_property
    def journal(self) -> Journal:
        return Journal.of(self.held.rows)

    @property
    def progress(self) -> tuple[datetime | None, int, int]:
        """Orders the copies of one game. A notebook's edit leaves a receipt, and no row."""
        return self.last_action, len(self.held.rows), len(self.held.receipts)

    def time_label(self) -> str:
        return time_label(self.journal.state, self.journal.time)


class Loss(NamedTuple):
    """What a backup lacks, beside a later state of the same game."""

    beside: Path
    sentences: list[str]
    actions: list[str]


class Restoring(NamedTuple):
    """What a restore would do. Making one changes nothing."""

    backup: SavedGame
    replaced: SavedGame | None
    """None if there is no such file, or it cannot be read."""
    later: list[SavedGame]
    """The latest copy and the freeze's, if they are later than the backup."""

    @classmethod
    def of(cls, backup: Path, over: Path | None, folders: Iterable[Path] = ()) -> Self:
        chosen = SavedGame(backup)
        # Automatic copies of one game end alike, wherever they lie.
        paths = {*backup.parent.glob(f"*_{(chosen.game or '')[:6]}.game")}
        if over:
            with suppress(OSError):
                paths.update(copies_of(over, folders).files)
        later = [
            it
            for it in _readable(sorted({it.resolve() for it in paths}))
            if it.game and it.game == chosen.game and it.progress > chosen.progress
        ]
        later.sort(key=lambda it: it.progress, reverse=True)
        at_freeze = [it for it in later if is_of_freeze(it.path)]
        replaced = next(_readable([over] if over else []), None)
        return cls(chosen, replaced, list(dict.fromkeys(later[:1] + at_freeze[:1])))

    def in_words(self) -> list[str]:
        said = []
        if self.backup.game:
            said.append(_("The backup's last action: {time}.", time=self.backup.time_label()))
        if self.replaced and self.replaced.game not in (None, self.backup.game):
            said.append(_("It is of another game than {path}.", path=self.replaced.path))
        elif not (self.replaced or self.later):
            said.append(_("No later state can be read here, so what it lacks is not known."))
        return said

    def loss(self) -> Loss | None:
        """Beside the game that it replaces or, if that has nothing more, the latest copy."""
        for other in (self.replaced, *self.later[:1]):
            if other and other.game and other.game == self.backup.game:
                found = _loss(self.backup, other)
                if found.sentences:
                    return found
        return None


def is_of_freeze(path: Path) -> bool:
    return path.name.startswith("freeze_")


def restore(backup: Path, target: Path, *, replace: bool = False) -> Path | None:
    """Like `copy_game`, and the game that it makes knows that it was restored."""
    now = datetime.now(UTC).replace(second=0, microsecond=0)
    to = SavedGame(backup).last_action
    note = RESTORES.put(LATEST, Restore(now, to)) if to else {}
    return copy_game(backup, target, replace=replace, adding=note)


def _readable(paths: Iterable[Path]) -> Iterator[SavedGame]:
    for path in paths:
        with suppress(StoreError):
            yield SavedGame(path)


def _loss(backup: SavedGame, later: SavedGame) -> Loss:
    rows = [it for it in later.held.rows if it.meta.id not in backup.journal.by_id]
    actions = [later.journal.cite(it) for it in rows if it.meta.by != CLOCK]
    sentences = [*_of_place(backup, later), *_of_people(backup, later)]
    if actions:
        sentences.insert(0, _("Actions that it lacks: {n}.", n=len(actions)))
    return Loss(later.path, sentences, actions)


def _of_place(backup: SavedGame, later: SavedGame) -> Iterator[str]:
    was, would_be = later.journal.state, backup.journal.advance(later.journal.time).state
    old, new = place(was), place(would_be)
    # The freeze's own copy has no row of it yet, and comes to the same freeze by itself.
    if was.frozen != would_be.frozen and not backup.journal.state.frozen:
        yield _("It is from before the freeze, so the game would freeze again.")
    if old and new and is_moved(old, new):
        yield _("The Place would move by {metres} m.", metres=figure(distance_m(old, new), 1))
    elif old and not new:
        yield _("There would be no Place.")


def _of_people(backup: SavedGame, later: SavedGame) -> Iterator[str]:
    def named(ids: Iterable[Id]) -> str:
        return ", ".join(sorted(filter(None, (name_of(later.journal.state, it) for it in ids))))

    old = {link.holder: link for link in backup.held.links}
    changed = [link.holder for link in later.held.links if old.get(link.holder) != link]
    if names := named(it for it in changed if it not in old):
        yield _("These people's links would stop working: {names}.", names=names)
    if names := named(it for it in changed if it in old):
        yield _("These people's old links would work, and not their new: {names}.", names=names)
    if names := named(
        pair
        for (collection, pair), notebook in later.held.documents.items()
        if collection == NOTEBOOKS.name
        and backup.held.documents.get((collection, pair)) != notebook
    ):
        yield _("These pairs' notebooks would go back: {names}.", names=names)
