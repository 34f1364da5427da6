"""What the start page remembers of each game, from one start to the next."""

import logging
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from engine.storage.disk import StoreError, explained, write_whole
from engine.storage.store import folder_of
from web.start.disks import listing

Phones = Literal["off", "http", "https"]
Port = Annotated[int, Meta(ge=0, le=65535)]


class KnownGame(Struct, frozen=True):
    file: str
    port: Port
    """Cards carry it, so it changes only when a master says so."""
    phones: Phones = "off"
    scheme: Literal["http", "https"] = "http"
    """What phones used last, to be offered again."""
    stick: str | None = None
    """The backups' folder, if it is not the one beside the file."""

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def backups(self) -> Path:
        return Path(self.stick) if self.stick else folder_of(self.path)


class BackupFile(NamedTuple):
    at: datetime
    path: Path


class KnownGames:
    """Kept in a JSON file, the latest first."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.all: list[KnownGame] = []
        try:
            self.all = msgspec.json.decode(path.read_bytes(), type=list[KnownGame])
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            # It must not shut a master out of his games.
            logging.getLogger(__name__).warning("%s is ignored: %s", path, error)

    def find(self, path: Path) -> KnownGame | None:
        return next((game for game in self.all if game.path == path), None)

    def remember(self, game: KnownGame) -> None:
        self._save([game, *(other for other in self.all if other.path != game.path)])

    def forget(self, path: Path) -> None:
        self._save([game for game in self.all if game.path != path])

    def _save(self, games: list[KnownGame]) -> None:
        self.all = games
        with explained(self._path):
            write_whole(self._path, msgspec.json.encode(self.all))


def backups_of(game: KnownGame) -> list[BackupFile]:
    """The newest first, with the files that a restore has set aside."""
    paths = [it for it in game.path.parent.glob("*.replaced-*") if it.stem == game.path.name]
    paths = [it for it in paths if it.suffix[-1].isdecimal()]
    for folder in {game.backups, folder_of(game.path)}:
        try:
            paths += listing(folder).games
        except StoreError:  # Such as a stick that is not in.
            continue
    return sorted(filter(None, map(dated, paths)), reverse=True)


def dated(path: Path) -> BackupFile | None:
    """None if it has gone, as a running game's old backups do."""
    try:
        return BackupFile(datetime.fromtimestamp(path.stat().st_mtime).astimezone(), path)
    except OSError:
        return None
