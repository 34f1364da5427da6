"""The laptop's folders, as a master who types no paths sees them."""

import os
import re
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple, Self

import platformdirs

from engine.storage.disk import MISSING, StoreError, explained
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import natural_order, tidy

LONGEST_NAME = 60

_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_BACKUP = re.compile(r"((\d{5,}|freeze|undone|backup)_\d{4}-\d\d-\d\d_|format-\d+_).*\.game")


class OwnFolders(NamedTuple):
    games: Path
    """Where new games go."""
    private: Path
    """Where the start page keeps what it remembers."""

    @classmethod
    def find(cls) -> Self:
        if home := os.environ.get("GREATGAME_HOME"):
            return cls(Path(home).resolve(), Path(home).resolve() / ".start")
        documents = platformdirs.user_documents_path()
        # Not “Great Game”: the program's own folder is called so, and an upgrade replaces it.
        games = (Path.home() if _is_synced(documents) else documents) / "Great Game camps"
        return cls(games, platformdirs.user_state_path("greatgame", appauthor=False))

    def for_game(self, name: str) -> Path:
        """The file for a new game of this name, on any system's disk."""
        stem = _NOT_IN_NAMES.sub("-", tidy(name)).strip(". ").removesuffix(".game")
        if not stem or len(stem) > LONGEST_NAME or _WINDOWS_DEVICE.fullmatch(stem):
            raise InputError(_("A file cannot have that name. Choose a short, plain one."))
        with explained(self.games):
            self.games.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.games / f"{stem}.game"


def _is_synced(documents: Path) -> bool:
    """A cloud would upload the children's names, and may swap a file under the server."""
    # iCloud leaves Documents and Desktop where they are, and links to them from its own folder.
    icloud = Path.home() / "Library/Mobile Documents/com~apple~CloudDocs/Documents"
    return os.path.lexists(icloud) or any(it.startswith("OneDrive") for it in documents.parts)


class FolderListing(NamedTuple):
    folders: list[Path]
    games: list[Path]
    """The newest first."""


def listing(folder: Path) -> FolderListing:
    folders, games = [], {}
    try:
        paths = list(folder.iterdir())
    except (OSError, ValueError):
        raise StoreError(N_("The folder {path} cannot be read."), folder) from None
    for path in paths:
        with suppress(OSError):
            found = path.stat()
            hidden = getattr(found, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
            if hidden or path.name.startswith(".") or path.name.endswith(".game.tls"):
                continue
            if stat.S_ISDIR(found.st_mode):
                folders.append(path)
            elif path.suffix.lower() == ".game":
                games[path] = (found.st_mtime, path.name)
    folders.sort(key=lambda it: natural_order(it.name))
    return FolderListing(folders, sorted(games, key=games.__getitem__, reverse=True))


def is_backup(path: Path) -> bool:
    """Running such a file would change it, and newer backups would push it out."""
    return bool(_BACKUP.fullmatch(path.name))


def drives() -> list[Path]:
    """Sticks and other disks."""
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [Path(f"{it}:/") for bit, it in enumerate(ascii_uppercase) if present >> bit & 1]
    mounted = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")
    return sorted(it for where in mounted for it in Path("/").glob(where) if os.path.ismount(it))


def usual_places(own: OwnFolders) -> list[Path]:
    folders = (
        own.games,
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_downloads_path(),
    )
    return [*dict.fromkeys(filter(Path.is_dir, folders))] or [Path.home()]


def show_in_file_manager(folder: Path) -> None:
    if not folder.is_dir():
        raise StoreError(MISSING, folder)
    try:
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", folder])
    except OSError:
        raise StoreError(N_("No program here can show the folder {path}."), folder) from None
