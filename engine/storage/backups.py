"""Copies of a game: taken on request, or by themselves while it runs. Each is a whole game."""

import logging
import os
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic
from typing import Protocol, Self

from engine.journal.journal import Journal
from engine.journal.moment import Moment
from engine.model.documents import DocumentChanges
from engine.model.freeze import Frozen
from engine.rules.time import Freeze
from engine.storage.copies import note_folder
from engine.storage.disk import (
    MISSING,
    StoreError,
    beside,
    check_writable,
    explained,
    write_whole,
    writing_whole,
)
from engine.storage.store import (
    COMPANIONS,
    Store,
    copy_of,
    folder_of,
    is_readable,
    log_warning,
    taken_over,
)
from geo.base.language import N_

EVERY_S = 300
RETRY_S = 30
KEPT = {1: 12, 12: 12, 144: 7}
"""How many are kept of every copy, every 12th and every 144th. No clock can upset that."""

_log = logging.getLogger(__name__)


def copy_game(
    source: Path, target: Path, *, replace: bool = False, adding: DocumentChanges | None = None
) -> Path | None:
    """Copy a game, running or not. A file that is replaced is kept, under the name returned."""
    data = copy_of(source, adding)
    with explained(target):
        if target.exists() and target.samefile(source):
            raise StoreError(N_("{path} cannot be copied onto itself."), target)
    return write_game(data, target, replace=replace)


def write_game(data: bytes, target: Path, *, replace: bool = False) -> Path | None:
    """Like `copy_game`, from a game's bytes."""
    with explained(target):
        check_writable(target)
        with taken_over(target):
            if target.exists() and not replace:
                raise StoreError(N_("{path} exists already. It was left as it is."), target)
            with writing_whole(target, data):
                return _set_aside(target)


def _set_aside(path: Path) -> Path | None:
    """Copied, not moved: the name holds the old game until the new one takes it."""
    if not path.exists():
        for suffix in COMPANIONS:
            beside(path, suffix).unlink(missing_ok=True)
        return None
    if log_warning(path) and is_readable(path):
        raise StoreError(N_("The disk with {path} is full or failing. Nothing was saved."), path)
    names = (beside(path, f".replaced-{number}") for number in count(1))
    aside, was = next(name for name in names if not name.exists()), path.stat()
    write_whole(aside, path.read_bytes())
    os.utime(aside, ns=(was.st_atime_ns, was.st_mtime_ns))
    # Only a file that cannot be read still has anything in its log.
    for suffix in COMPANIONS:
        if beside(path, suffix).exists():
            beside(path, suffix).replace(beside(aside, suffix))
    return aside


def stamp(moment: Moment, time: datetime | None = None) -> str:
    """A time on the game's wall clock, fit for a file's name."""
    settings = moment.state.made_with
    return f"{(time or moment.now).astimezone(settings.zone if settings else None):%Y-%m-%d_%H-%M}"


class RunningGame(Protocol):
    store: Store

    def look(self) -> Moment: ...


class Backups:
    """Copies a running game into a folder, from a thread of its own, while used in `with`."""

    def __init__(self, game: RunningGame, folder: Path) -> None:
        self.folder = folder
        self.latest: datetime | None = None
        """The game's time at the last copy."""
        self.failure: StoreError | None = None
        """Why the last try failed, until one succeeds."""
        self._game = game
        self._disk: Path | None = None
        """Where the folder's disk was mounted, once a folder elsewhere has been made or found."""
        self._copied_writes: int | None = None
        self._freeze_in_folder: tuple[Frozen, ...] | None = None
        """The freeze, or none, that the folder was last checked against."""
        self._next_copy = self._next_try = 0.0
        self._turn = Lock()
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="backups", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.tend(max(self._next_copy, self._next_try))

    def move_to(self, folder: Path) -> None:
        """Copy into another folder from now on, and at once. One that cannot be used is refused."""
        with self._turn, explained(folder):
            disk = self._make(folder)
            check_writable(folder / "any.game")
            self._disk = disk
            self.folder, self.latest, self.failure = folder, None, None
            self._copied_writes = self._freeze_in_folder = None
            self._next_copy = self._next_try = 0.0
            self._tend(monotonic())

    def tend(self, elapsed_s: float) -> None:
        """Take whichever copies are due at this reading of a steady clock."""
        with self._turn:
            self._tend(elapsed_s)

    def _tend(self, elapsed_s: float) -> None:
        moment = self._game.look()
        if elapsed_s < self._next_try:
            return
        try:
            with explained(self.folder):
                if not self._is_own(self.folder):
                    self._check_elsewhere()
                if not moment.state.made_with:
                    self.failure = None
                    return
                self._keep_freeze(moment)
                if elapsed_s >= self._next_copy and self._copied_writes != self._game.store.writes:
                    self._keep_next(moment)
                    self._next_copy = elapsed_s + EVERY_S
        except StoreError as error:
            _log.warning("Backups are failing: %s", error)
            self.failure, self._next_try = error, elapsed_s + RETRY_S
        else:
            self.failure = None

    def _is_own(self, folder: Path) -> bool:
        game = self._game.store.path
        return game is not None and folder.resolve() == folder_of(game)

    def _make(self, folder: Path) -> Path:
        """Gives the place where its disk is mounted. Missing parents mean a stick that is out."""
        # On Windows a private folder is closed to other accounts, and so to the spare laptop.
        folder.mkdir(mode=0o700 if self._is_own(folder) else 0o777, exist_ok=True)
        disk = folder.resolve()
        while not (os.path.ismount(disk) or disk == disk.parent):
            disk = disk.parent
        return disk

    def _check_elsewhere(self) -> None:
        """It is made only once: with the stick pulled out, the same path is on the laptop."""
        if self._disk is None:
            self._disk = self._make(self.folder)
        elif not (self.folder.is_dir() and os.path.ismount(self._disk)):
            raise StoreError(MISSING, self.folder)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.tend(monotonic())
            self._stopping.wait(1)

    def _keep_freeze(self, moment: Moment) -> None:
        """Have one copy of the freeze that stands, and none of a freeze that came by mistake."""
        if moment.clock_jumped:
            return
        frozen = moment.state.frozen[:1]
        if frozen != self._freeze_in_folder:
            for path in list(self.folder.glob(f"freeze_*{_ending(moment)}")):
                if not (frozen and _holds_freeze(path, moment.journal)):
                    path.replace(path.with_name(path.name.replace("freeze", "undone", 1)))
            self._freeze_in_folder = frozen
        if frozen:
            name = f"freeze_{stamp(moment, frozen[0].at)}{_ending(moment)}"
            if not (self.folder / name).exists():
                self._keep(name)

    def _keep_next(self, moment: Moment) -> None:
        writes = self._game.store.writes
        copies = self._numbered(moment)
        number = max(copies, default=0) + 1
        self._keep(f"{number:05}_{stamp(moment)}{_ending(moment)}")
        self._copied_writes, self.latest = writes, moment.now
        for old, path in copies.items():
            if not any(old % step == 0 and number - old < step * n for step, n in KEPT.items()):
                path.unlink(missing_ok=True)

    def _keep(self, name: str) -> None:
        if self._is_own(self.folder):
            self._make(self.folder)
        write_whole(self.folder / name, self._game.store.copy())
        if game := self._game.store.path:
            note_folder(game, self.folder)

    def _numbered(self, moment: Moment) -> dict[int, Path]:
        mine = {path.name.split("_")[0]: path for path in self.folder.glob(f"*{_ending(moment)}")}
        return {int(number): path for number, path in mine.items() if number.isdecimal()}


def _holds_freeze(path: Path, journal: Journal) -> bool:
    """Whether a copy has this journal's freeze, or would come to it by itself."""
    try:
        store, held = Store.read(path)
    except StoreError:
        return False
    store.close()
    # A tick's id follows from the row before it, so the same id means the same record until then.
    freeze = next(row.meta for row in journal.timeline if isinstance(row.action, Freeze))
    return freeze.id in Journal.of(held.rows).advance(freeze.at).by_id


def _ending(moment: Moment) -> str:
    """Tells this game's copies from those of another, such as a rehearsal, in the same folder."""
    return f"_{moment.journal.rows[0].meta.id[:6]}.game"
