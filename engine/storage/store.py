"""A game's one SQLite file."""

import logging
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import reduce
from operator import or_
from os.path import samestat
from pathlib import Path
from threading import Lock
from typing import Self
from zlib import crc32

import msgspec
from msgspec import Struct

from engine.actions.base import Action, ActionMeta, Row
from engine.journal.batch import Receipts
from engine.journal.registry import ACTIONS
from engine.model.documents import DocumentKey
from engine.storage.disk import (
    DAMAGED,
    FOREIGN,
    IN_USE,
    PRIVATE,
    StoreError,
    beside,
    check_writable,
    explained,
    sole_writer,
    sqlite_uri,
    write_whole,
    writing_whole,
)
from engine.storage.links import Link
from engine.storage.migrations import FORMAT, format_of, upgrade, with_checksum
from geo.base.language import N_, _

APPLICATION_ID = int.from_bytes(b"GrGm")
COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite may keep beside a file. Left beside another file, they would corrupt it."""

# SQLite checks its own structure but not the values in it, so each value has a checksum.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE journal (number INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE links (holder TEXT PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE papers (drawer TEXT, key TEXT, json TEXT NOT NULL, crc INTEGER NOT NULL,
    PRIMARY KEY (drawer, key));
CREATE TABLE receipts (sender TEXT, key TEXT, digest TEXT NOT NULL, PRIMARY KEY (sender, key))
    WITHOUT ROWID;
"""

_NEWER = N_("{path} was made by a newer Great Game: upgrade to open it.")
_UNREADABLE = N_("{path} is damaged ({detail}). It was left as it is: restore a backup.")
_READERS_S = 1
"""How long a reader may keep a file from being taken over."""
_UNKNOWN_VERB = re.compile(r"Invalid value .* - at `\$\[1\]\.do`")

_AnyAction = reduce(or_, ACTIONS.values())
_ROW = msgspec.json.Decoder[tuple[ActionMeta, Action]](tuple[ActionMeta, _AnyAction])  # type: ignore[valid-type]


class StoredData(Struct, frozen=True):
    """What a file holds, or what is added to it at one stroke."""

    rows: Sequence[Row] = ()
    links: Sequence[Link] = ()
    receipts: Receipts = {}
    documents: Mapping[DocumentKey, object] = {}
    """Read back as `msgspec.Raw`, since only a collection knows its documents' type."""


class Store:
    """Adds to one file. Whoever opens it is also given all that it holds."""

    def __init__(
        self, db: sqlite3.Connection, path: Path | None = None, held: ExitStack | None = None
    ) -> None:
        self.path = path
        """None for a game that lives in memory."""
        self.writes = 0
        self._fold_failed = False
        self._db = db
        self._held = held or ExitStack()
        self._inode = path.stat() if path else None
        self._turn = Lock()

    @classmethod
    def in_memory(cls) -> tuple[Self, StoredData]:
        return cls(_blank()), StoredData()

    @classmethod
    def read(cls, path: Path) -> tuple[Self, StoredData]:
        """A file as it is at this instant, running or not, in any format. Writing is refused."""
        with explained(path):
            db = _snapshot(path)
            contents = _contents(db, path)
            db.execute("PRAGMA query_only = ON")
            return cls(db), contents

    @classmethod
    def open(cls, path: Path) -> tuple[Self, StoredData]:
        """Become a file's only writer, making it if it is new. A bad file is not touched.

        A file of an older format is copied to its backups, and then upgraded.
        """
        with explained(path), ExitStack() as held:
            check_writable(path)
            held.enter_context(taken_over(path))
            if _is_new(path):
                _make(path)
            with closing(_snapshot(path)) as snapshot:
                version = format_of(snapshot)
                outdated = snapshot.serialize() if version < FORMAT else None
                contents = _contents(snapshot, path)
            if outdated:
                _keep_before_upgrade(path, version, outdated)
            # A copy that came on a stick is open to all. Some disks cannot change that.
            with suppress(OSError):
                path.chmod(PRIVATE)
            db = held.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA busy_timeout = 0;"
            )
            upgrade(db)
            store = cls(db, path, held.pop_all())
        store._fold_in_log()
        return store, contents

    def close(self) -> None:
        with self._turn, self._held:
            self._db.close()
            if warning := self.warning:
                logging.getLogger(__name__).error(warning)

    @property
    def warning(self) -> str | None:
        """What to copy, while the disk has no room to make the file whole by itself."""
        return log_warning(self.path) if self.path and self._fold_failed else None

    def write(self, news: StoredData, *, after: int) -> None:
        """Put all of it on disk or none, `after` that many rows of the journal."""
        rows = [(number, *with_checksum(row)) for number, row in enumerate(news.rows, after + 1)]
        for _number, json, _crc in rows:
            # Structs are not validated when made, and one unreadable row would shut the file.
            _ROW.decode(json)
        with self._turn, explained(self.path or ":memory:"):
            self._check_in_place()
            with self._db as db:
                # Numbered here, so that a writer who got round the lock fails instead of mixing in.
                db.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)
                db.executemany(
                    "REPLACE INTO links VALUES (?, ?, ?)",
                    [(link.holder, *with_checksum(link)) for link in news.links],
                )
                _put(db, news.documents)
                db.executemany(
                    "INSERT INTO receipts VALUES (?, ?, ?)",
                    [(*address, digest) for address, digest in news.receipts.items()],
                )
            self.writes += 1
            self._fold_in_log()

    def copy(self) -> bytes:
        """The whole file at one instant. Writing goes on meanwhile."""
        if self.path:
            return copy_of(self.path)
        with self._turn:
            return self._db.serialize()

    def _check_in_place(self) -> None:
        """SQLite would go on writing to a deleted file, and report success."""
        path, inode = self.path, self._inode
        if path and inode and not (path.exists() and samestat(path.stat(), inode)):
            raise StoreError(N_("{path} has been moved or deleted. Nothing was saved."), path)

    def _fold_in_log(self) -> None:
        """Keep the file whole by itself, for one who copies it from a dead laptop without its log.

        What was committed is safe in the log already, so a failure waits for the next write.
        """
        try:
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error:
            self._fold_failed = True
        else:
            self._fold_failed = False


@contextmanager
def taken_over(path: Path) -> Iterator[None]:
    """Be a game's only writer. A log that a dead server left is folded in, if there is room."""
    with sole_writer(path):
        if beside(path, "-wal").exists() and is_readable(path):
            # A lock file can be deleted. The lock that SQLite holds on a running game cannot.
            try:
                with closing(sqlite3.connect(path, timeout=_READERS_S)) as db:
                    db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA wal_checkpoint;")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise StoreError(IN_USE, path) from None
        yield


def is_readable(path: Path) -> bool:
    try:
        copy_of(path)
    except StoreError:
        return False
    return True


def log_warning(path: Path) -> str | None:
    """What a master must know of a game whose last actions are only in its log."""
    log = beside(path, "-wal")
    with suppress(OSError):
        if log.stat().st_size:
            return _(
                "{path} is not whole by itself: its last actions are in {log}. Never delete that "
                "file, and copy the two together. To mend it, free some space and open the game.",
                path=path,
                log=log.name,
            )
    return None


def copy_of(path: Path, adding: Mapping[DocumentKey, object] | None = None) -> bytes:
    """A game's file at one instant, running or not, and checked to be whole. Its format stays."""
    with explained(path), closing(_snapshot(path)) as db:
        if adding:
            with db:
                _put(db, adding)
        return db.serialize()


def _put(db: sqlite3.Connection, documents: Mapping[DocumentKey, object]) -> None:
    db.executemany(
        "REPLACE INTO papers VALUES (?, ?, ?, ?)",
        [(*address, *with_checksum(document)) for address, document in documents.items()],
    )


def folder_of(game: Path) -> Path:
    """Where a game's automatic copies go, unless they are sent elsewhere."""
    return beside(game, ".backups")


def _blank() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.executescript(_SCHEMA)
    return db


def _is_new(path: Path) -> bool:
    if not path.exists():
        return True
    if path.stat().st_size == 0 and (beside(path, "-wal").exists() or folder_of(path).exists()):
        raise StoreError(DAMAGED, path)
    return path.stat().st_size == 0


def _make(path: Path) -> None:
    with closing(_blank()) as db, writing_whole(path, db.serialize()):
        for suffix in COMPANIONS:
            beside(path, suffix).unlink(missing_ok=True)


def _keep_before_upgrade(path: Path, version: int, data: bytes) -> None:
    """Named for its contents, so that it replaces no other copy and a second try adds none."""
    backup = folder_of(path) / f"format-{version}_{crc32(data):08x}.game"
    with explained(backup):
        backup.parent.mkdir(mode=0o700, exist_ok=True)
        write_whole(backup, data)


def _snapshot(path: Path) -> sqlite3.Connection:
    """A checked copy in memory. Taking it changes nothing, and leaves nothing behind."""
    if not path.is_file():
        raise StoreError(N_("There is no game file {path}."), path)
    with _reading(path, "immutable=1") as file:
        # Lets the header be read even if the file is cut short.
        file.execute("PRAGMA writable_schema = ON")
        if file.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(FOREIGN, path)
    db = _loaded(path)
    try:
        _check(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _loaded(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    while True:
        # A plain reader would make a log, and could not remove it. An immutable one takes no
        # locks, so its copy counts only if no server started meanwhile.
        logged, changed = beside(path, "-wal").exists(), path.stat().st_mtime_ns
        with _reading(path, "mode=ro" if logged else "immutable=1") as file:
            file.backup(db)
        if logged or changed == path.stat().st_mtime_ns:
            return db


@contextmanager
def _reading(path: Path, how: str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(f"{sqlite_uri(path.resolve())}?{how}", uri=True)) as file:
        yield file


def _check(db: sqlite3.Connection, path: Path) -> None:
    version = format_of(db)
    if version > FORMAT:
        raise StoreError(_NEWER, path)
    try:
        whole = version > 0 and _is_whole(db)
    except (sqlite3.DatabaseError, TypeError, UnicodeError):
        whole = False
    if not whole:
        raise StoreError(DAMAGED, path)


def _is_whole(db: sqlite3.Connection) -> bool:
    db.execute("SELECT sender, key, digest FROM receipts LIMIT 1")
    count, last = db.execute("SELECT count(*), max(number) FROM journal").fetchone()
    return (
        db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
        and count == (last or 0)
        and all(
            crc32(json) == crc
            for table in ("journal", "links", "papers")
            for json, crc in db.execute(f"SELECT CAST(json AS BLOB), crc FROM {table}")
        )
    )


def _contents(db: sqlite3.Connection, path: Path) -> StoredData:
    """All that a snapshot holds. It upgrades the snapshot, which is only in memory."""

    def texts(query: str) -> Iterable[str]:
        return (text for (text,) in db.execute(query))

    try:
        upgrade(db)
        return StoredData(
            [Row(*_ROW.decode(text)) for text in texts("SELECT json FROM journal ORDER BY number")],
            [msgspec.json.decode(text, type=Link) for text in texts("SELECT json FROM links")],
            {(by, key): digest for by, key, digest in db.execute("SELECT * FROM receipts")},
            {
                (collection, key): msgspec.Raw(json)
                for collection, key, json in db.execute("SELECT drawer, key, json FROM papers")
            },
        )
    except sqlite3.DatabaseError as error:
        raise StoreError(DAMAGED, path) from error
    except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        if _UNKNOWN_VERB.fullmatch(str(error)):
            raise StoreError(_NEWER, path) from error
        raise StoreError(_UNREADABLE, path, error) from error
