"""Where a game's copies are: its backups, here or elsewhere, and the files that a restore kept."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.storage.disk import StoreError, beside, write_whole
from engine.storage.store import Store, folder_of

_ENDING = re.compile(r"_[0-9a-f]{6}\.game")
_HALF_WRITTEN = re.compile(r"\.(.+)\.\w{8}\.part")


class Copies(NamedTuple):
    files: list[Path]
    halves: list[Path]
    """What writers that were killed have left."""
    folders: list[Path]
    absent: list[Path]
    """Folders that were given backups and cannot be read now, as on a stick that is out."""


def note_folder(game: Path, folder: Path) -> None:
    """Remember a folder that holds backups, so that erasing the game can find them."""
    known, folder = _noted(game), folder.resolve()
    if folder not in (*known, folder_of(game)):
        lines = "".join(f"{it}\n" for it in (*known, folder))
        write_whole(list_of_folders(game), lines.encode(errors="surrogateescape"))


def list_of_folders(game: Path) -> Path:
    return beside(game, ".elsewhere")


def copies_of(game: Path, elsewhere: Iterable[Path] = ()) -> Copies:
    """All games in its own folder of backups. Another folder may hold other games' too."""
    game, own = game.resolve(), folder_of(game)
    replaced = re.compile(rf"{re.escape(game.name)}\.replaced-\d+")
    here = list(game.parent.iterdir())
    found = Copies(
        files=sorted(it for it in here if replaced.fullmatch(it.name)),
        halves=[it for it in here if _meant(it) == game.name or replaced.fullmatch(_meant(it))],
        folders=[],
        absent=[],
    )
    endings = tuple(_endings(game))
    for folder in dict.fromkeys([own, *_noted(game), *(it.resolve() for it in elsewhere)]):
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            if folder != own or own.exists():
                found.absent.append(folder)
            continue
        wanted = (".game",) if folder == own else endings
        found.folders.append(folder)
        found.files.extend(it for it in paths if it.name.endswith(wanted) and it != game)
        found.halves.extend(it for it in paths if _meant(it).endswith(wanted))
    return found


def _noted(game: Path) -> list[Path]:
    try:
        text = list_of_folders(game).read_bytes().decode(errors="surrogateescape")
    except FileNotFoundError:
        return []
    return [Path(it) for it in text.splitlines() if it]


def _meant(path: Path) -> str:
    half = _HALF_WRITTEN.fullmatch(path.name)
    return half[1] if half else ""


def _endings(game: Path) -> set[str]:
    """How the names of its automatic backups end. Those beside it tell even if it is damaged."""
    found = {it[0] for path in folder_of(game).glob("*.game") if (it := _ENDING.search(path.name))}
    with suppress(StoreError):
        store, held = Store.read(game)
        store.close()
        found.update(f"_{row.meta.id[:6]}.game" for row in held.rows[:1])
    return found
