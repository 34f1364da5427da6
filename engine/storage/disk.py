"""Files that hold secrets: private, written whole or not at all, and by one program at a time."""

import errno
import os
import re
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from secrets import token_hex

from filelock import FileLock, Timeout

from geo.base.language import N_, _

PRIVATE = 0o600

_PART = re.compile(r"\.(.+)\.[a-z0-9_]{8}\.part")

DAMAGED = N_("{path} is damaged. It was left as it is: restore a backup.")
FOREIGN = N_("{path} is not a Great Game file.")
IN_USE = N_("Another program is running {path}. Stop it first.")
MISSING = N_("{path} cannot be found. If it is on a stick, put the stick back.")
READ_ONLY = N_("{path} is read-only, or so is its folder. Nothing was saved.")
_FULL = N_("The disk with {path} is full. Nothing was saved: free some space and try again.")

_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: IN_USE,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: N_("The disk with {path} is full or failing. Nothing was saved."),
    sqlite3.SQLITE_NOTADB: N_("{path} is not a Great Game file, or its start is damaged."),
    sqlite3.SQLITE_CONSTRAINT: N_("Another program has written to {path}. Nothing was saved."),
    sqlite3.SQLITE_READONLY: READ_ONLY,
}
_SYSTEM_CAUSES: dict[int | None, str] = {
    errno.EACCES: READ_ONLY,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.ENOENT: MISSING,
    errno.ENOSPC: _FULL,
    errno.EROFS: READ_ONLY,
}


class StoreError(Exception):
    """A game's file cannot be read or written. The message names the cause."""

    def __init__(self, cause: str, path: object, detail: object = "") -> None:
        super().__init__(cause, path, detail)

    def __str__(self) -> str:
        # Translated when shown: a backup fails in the background, where nobody has a language.
        cause, path, detail = self.args
        return _(cause, path=path, detail=detail)


@contextmanager
def explained(path: object) -> Iterator[None]:
    """Turn whatever SQLite or the system says of this file into a `StoreError`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if isinstance(error, OSError):
            cause, detail = _SYSTEM_CAUSES.get(error.errno), error.strerror
        else:
            # The low byte of an extended result code is its primary code.
            primary = getattr(error, "sqlite_errorcode", 0) & 0xFF
            cause, detail = _SQLITE_CAUSES.get(primary), str(error)
        raise StoreError(cause or N_("{path} cannot be used: {detail}."), path, detail) from error


def beside(path: Path, suffix: str) -> Path:
    """The name of a companion file. Like SQLite's own, it follows symbolic links."""
    return Path(f"{path.resolve()}{suffix}")


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share's goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def check_writable(path: Path) -> None:
    """Refuse a file that cannot be written or made, before anything is put beside it."""
    folder = path.resolve().parent
    if not folder.is_dir():
        raise StoreError(N_("There is no folder {path}."), folder)
    if path.exists() and not path.is_file():
        raise StoreError(FOREIGN, path)
    # Windows marks folders such as Documents read-only just to give them an icon.
    guarded = [path] if sys.platform == "win32" else [folder, path]
    for each in filter(Path.exists, guarded):
        # An administrator may write anywhere, but a file marked read-only was meant to stay.
        if not (os.access(each, os.W_OK) and each.stat().st_mode & stat.S_IWUSR):
            raise StoreError(READ_ONLY, path)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other programs from writing a file. The system lets go if this one dies."""
    lock_file = beside(path, ".lock")
    lock = FileLock(lock_file, mode=PRIVATE, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StoreError(IN_USE, path) from None
    try:
        yield
    finally:
        # While it is still held: filelock starts again if the file that it locked has gone.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


def write_whole(path: Path, data: bytes) -> None:
    """The file has all of the data, or stays as it was."""
    with writing_whole(path, data):
        pass


@contextmanager
def writing_whole(path: Path, data: bytes) -> Iterator[None]:
    """Put data on disk, run the block, and only then give it the name.

    A kill leaves nothing on Linux. Elsewhere, the next write to the folder clears what it left.
    """
    path = path.resolve()
    _clear_parts(path)
    part = path.with_name(f".{path.name}.{token_hex(4)}.part")
    nameless = _open_nameless(path.parent)
    try:
        with open(nameless or part, "wb" if nameless else "xb", opener=_privately) as file:
            _claim(file.fileno())
            file.write(data)
            file.flush()
            _sync(file.fileno())
            yield
            if nameless:
                # A folder is given only so that Python follows the link.
                os.link(f"/proc/self/fd/{nameless}", part, src_dir_fd=nameless)
            if sys.platform == "win32":
                file.close()
            part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, PRIVATE)


def _open_nameless(folder: Path) -> int | None:
    """A file that vanishes with the process unless it is linked, if the disk can make one."""
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, PRIVATE)
    return None


def _claim(descriptor: int) -> bool:
    """Lock an open file, unless a living writer has. Windows never deletes an open one anyway."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


def _clear_parts(path: Path) -> None:
    """Delete the halves of files whose writers were killed. They hold secrets, and fill disks."""
    for part in path.parent.glob(".*.part"):
        meant = _PART.fullmatch(part.name)
        if meant and (meant[1] == path.name or meant[1].endswith(".game")) and part.is_file():
            with suppress(OSError):
                with part.open("rb") as file:
                    is_left = _claim(file.fileno())
                if is_left:
                    part.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some disks cannot do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced, where that can be done."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
