"""Erases a whole game, or one person from it, with all of its copies that can be reached."""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.journal.journal import Journal
from engine.model.course import winning_team
from engine.model.place import place
from engine.model.state import State
from engine.storage.anonymising import anonymised
from engine.storage.copies import Copies, copies_of, list_of_folders
from engine.storage.disk import (
    FOREIGN,
    StoreError,
    beside,
    check_writable,
    explained,
    writing_whole,
)
from engine.storage.identity import Identity, identify
from engine.storage.store import (
    APPLICATION_ID,
    COMPANIONS,
    Store,
    StoredData,
    folder_of,
    is_readable,
    taken_over,
)
from geo.base.language import N_, _

_RESULTS_DIFFER = N_("Erasing that person would change the results in {path}. Nothing was erased.")


class Erasure(NamedTuple):
    """What would be erased. Making one changes nothing."""

    game: Path
    copies: Copies
    who: Identity | None = None

    @classmethod
    def of(cls, game: Path, name: str | None = None, elsewhere: Iterable[Path] = ()) -> "Erasure":
        game = game.resolve()
        with explained(game):
            copies = copies_of(game, elsewhere)
            if name is None:
                _check_is_game(game, copies)
                return cls(game, copies)
        held = [_read(game)]
        for copy in copies.files:
            with suppress(StoreError):
                held.append(_read(copy))
        return cls(game, copies, identify(name, Journal.of(held[0].rows).state, held))

    @property
    def files(self) -> list[Path]:
        return [*[self.game] * self.game.exists(), *self.copies.files]

    def carry_out(self) -> list[str]:
        """Gives a line for each copy that it could not reach.

        The game's own file goes last, so after a kill it is whole, and this can be run again.
        """
        missed = [absent_label(it) for it in self.copies.absent]
        with explained(self.game):
            check_writable(self.game)
            with taken_over(self.game):
                # First, so that nothing is touched if the game itself cannot be done.
                rewritten = self.who and _without(self.who, self.game)
                for copy in self.copies.files:
                    with _noting(missed, copy):
                        self._erase(copy, self.who and _without(self.who, copy))
                for half in self.copies.halves:
                    with _noting(missed, half):
                        half.unlink(missing_ok=True)
                self._erase(self.game, rewritten)
                if not self.who:
                    self._tidy_up()
        return missed

    def _erase(self, path: Path, rewritten: bytes | None) -> None:
        if rewritten:
            _replace(path, rewritten)
        else:
            for suffix in ("", *COMPANIONS):
                Path(f"{path}{suffix}").unlink(missing_ok=True)

    def _tidy_up(self) -> None:
        list_of_folders(self.game).unlink(missing_ok=True)
        shutil.rmtree(beside(self.game, ".tls"), ignore_errors=True)
        for folder in self.copies.folders:
            if folder.name == folder_of(self.game).name:
                with suppress(OSError):  # It holds something that is not ours.
                    folder.rmdir()

    def in_words(self) -> str:
        if not self.who:
            return _("These files will be deleted for good:")
        return _(
            "{name} becomes “{label}”. Names, nicknames, squad, room, letters, and notes by or "
            "about this person are erased for good, with all notes of their own pair, in:",
            name=self.who.name,
            label=self.who.label,
        )

    def limits(self) -> list[str]:
        """What it cannot do."""
        anywhere = _(
            "It cannot reach paper, files saved on phones, the tables that you loaded, or exports "
            "and copies that you made yourself. Special tools may recover old data from a disk."
        )
        of_one = _(
            "In other people's free text it cannot find a hint, a typo, a nickname that is not on "
            "the list, or a name that somebody else has too. The plan and the story pack stay as "
            "they are. The spot where the person lived stays, unnamed, since the Place rests on it."
        )
        return [of_one, anywhere] if self.who else [anywhere]


def absent_label(folder: Path) -> str:
    return _("{path}: not found. If it is on a stick, the copies are still there.", path=folder)


def _check_is_game(game: Path, copies: Copies) -> None:
    """A damaged game is deleted, and so are the backups of one that has gone."""
    if not game.exists():
        if not copies.files:
            raise StoreError(N_("There is no game file {path}."), game)
        return
    # Closing a file that this program is running would drop SQLite's locks on it.
    if is_readable(game):
        return
    with game.open("rb") as file:
        if int.from_bytes(file.read(72)[68:]) != APPLICATION_ID:
            raise StoreError(FOREIGN, game)


@contextmanager
def _noting(missed: list[str], path: Path) -> Iterator[None]:
    try:
        with explained(path):
            yield
    except StoreError as error:
        missed.append(str(error))


def _read(path: Path) -> StoredData:
    store, held = Store.read(path)
    store.close()
    return held


def _without(who: Identity, path: Path) -> bytes:
    """A new file, built from nothing, so that no free page of the old one is in it."""
    held = _read(path)
    state = Journal.of(held.rows).state
    data = anonymised(held, state, who)
    if _results(Journal.of(data.rows).state) != _results(state):
        raise StoreError(_RESULTS_DIFFER, path)
    store, _empty = Store.in_memory()
    with closing(store):
        store.write(data, after=0)
        return store.copy()


def _results(state: State) -> object:
    decks = {team: (deck.cards, deck.out) for team, deck in state.decks.items()}
    living = [it.id for it in state.living]
    return state.made_with and place(state), decks, living, winning_team(state)


def _replace(path: Path, data: bytes) -> None:
    """It keeps the file's time, by which the start page orders backups."""
    was = path.stat()
    if any(beside(path, it).exists() for it in COMPANIONS):
        # A crash may have left rows in the log alone, and the log goes before the file does.
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with writing_whole(path, data):
        for suffix in COMPANIONS:
            beside(path, suffix).unlink(missing_ok=True)
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
