"""What runs on the laptop: one real game, its rehearsal, and the demo."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Event, RLock
from urllib.parse import urlsplit

from msgspec.structs import replace

from engine.game import Game
from engine.importing.season import keep_for_next_season, new_season
from engine.journal.heartbeat import beating
from engine.model.hosting import LATEST, PRINTED_ADDRESS
from engine.refusals import Refusal
from engine.rules.hosting import RememberAddress
from engine.storage.backups import Backups, write_game
from engine.storage.disk import StoreError, beside
from engine.storage.erasing import Erasure
from engine.storage.restoring import Restoring, restore
from engine.storage.store import folder_of, log_warning
from engine.viewers import MASTER
from engine.views.master.care import has_ended
from geo.base.errors import InputError
from geo.base.language import N_, _
from web.app import create_app
from web.demo import opening
from web.server.address import phones_origins
from web.server.tls import SelfMadeCertificates
from web.start.disks import OwnFolders
from web.start.known_games import KnownGame, KnownGames, Phones
from web.start.serving import BusyPort, Serving, free_port

USUAL_PORT = 8000


@dataclass
class OpenGame:
    known: KnownGame
    serving: Serving
    backups: Backups

    @property
    def is_over(self) -> bool:
        return has_ended(self.serving.game.look())

    @property
    def addresses(self) -> list[str]:
        is_shut = self.known.phones == "off"
        return [] if is_shut else phones_origins(self.known.port, self.serving.tls)

    @property
    def lost_address(self) -> str | None:
        """The one that the cards carry, if phones are let in and it does not lead here."""
        printed, addresses = _printed_address(self.serving.game), self.addresses
        return printed if printed and addresses and printed not in addresses else None

    def remember_address(self) -> None:
        if addresses := self.addresses:
            self.serving.game.perform(MASTER, RememberAddress(addresses[0]))

    def listen(self, wanted: KnownGame) -> None:
        is_secure = wanted.phones == "https"
        tls = SelfMadeCertificates(beside(wanted.path, ".tls")) if is_secure else None
        self.serving.listen(wanted.port, lan=wanted.phones != "off", tls=tls)
        self.known = replace(wanted, port=self.serving.port)
        if not _printed_address(self.serving.game):
            # Neither a full disk nor a game that has no dates yet may shut phones out.
            with suppress(Refusal, StoreError):
                self.remember_address()


class Host:
    """Hold `turn` while changing anything. A change that names a game is refused for another."""

    def __init__(
        self,
        folders: OwnFolders,
        usual_port: int = USUAL_PORT,
        after_loading: Callable[[], None] = lambda: None,
    ) -> None:
        self.folders = folders
        self.known = KnownGames(folders.private / "games.json")
        self.opened: OpenGame | None = None
        self.sandboxes: dict[str, Serving] = {}
        """`demo` and `rehearsal`, while they run."""
        self.turn = RLock()
        self.stopped = Event()
        self._usual_port, self._after_loading = usual_port, after_loading

    def games(self) -> list[KnownGame]:
        """Those that were opened here, the latest first, and then the rest of its folder."""
        others = (it.resolve() for it in sorted(self.folders.games.glob("*.game")))
        return [*self.known.all, *(self._as_new(it) for it in others if not self.known.find(it))]

    def recent(self) -> list[Path]:
        return [game.path for game in self.games() if game.path.is_file()]

    def warnings(self) -> list[str]:
        """Of each game whose file must not be copied without its log."""
        running = {self.opened.known.path: self.opened.serving.game.store} if self.opened else {}
        found = (running[it].warning if it in running else log_warning(it) for it in self.recent())
        return list(filter(None, found))

    def make(self, name: str) -> None:
        path = self._unused(name)
        self._check_none_open()
        with Game.open() as blank:
            write_game(blank.backup(), path)
        self._open(KnownGame(str(path), free_port(self._usual_port)))

    def open(self, path: Path, port: int | None = None) -> None:
        path = path.resolve()
        if self.opened and self.opened.known.path == path:
            return
        self._check_none_open()
        if not path.is_file():
            raise StoreError(N_("There is no game file {path}."), path)
        known = self.known.find(path) or self._as_before(path)
        self._open(known if port is None else replace(known, port=port))

    def let_in(self, path: Path, phones: Phones, port: int | None = None) -> None:
        """If the new way fails, the game goes on in the old."""
        opened = self._the_open(path)
        before = opened.known
        wanted = replace(before, phones=phones, port=before.port if port is None else port)
        if phones != "off":
            wanted = replace(wanted, scheme=phones)
        if wanted == before:
            return
        try:
            opened.listen(wanted)
        except BusyPort:
            opened.listen(before)
            raise
        self.known.remember(opened.known)

    def back_up_to(self, path: Path, place: Path | None) -> None:
        """Into a folder of the game's own in that place or, with none, beside the game."""
        opened = self._the_open(path)
        own = folder_of(path)
        folder = own if place is None else place if place.name == own.name else place / own.name
        opened.backups.move_to(folder)
        opened.known = replace(opened.known, stick=None if folder == own else str(folder))
        self.known.remember(opened.known)

    def cards_reprinted(self, path: Path) -> None:
        self._the_open(path).remember_address()

    def restoring(self, backup: Path, over: Path | None) -> Restoring:
        known = self.known.find(over) if over else None
        return Restoring.of(backup, over, [known.backups] if known else [])

    def restore(self, backup: Path, over: Path | None) -> None:
        """Open a backup in place of a game, whose file is kept beside it, or as a new game."""
        # A backup that cannot be opened must not stop the game that runs.
        Game.read(backup).close()
        if over and self.opened and self.opened.known.path == over:
            self.close(over)
        self._check_none_open()
        path = over or self._named_after(backup)
        restore(backup, path, replace=over is not None)
        self.open(path)

    def start_season(self, path: Path, name: str, starts: str) -> None:
        opened, new = self._the_open(path), self._unused(name)
        new_season(opened.serving.game, new, starts)
        self.close(path)
        self._open(KnownGame(str(new), opened.known.port))

    def erasure(self, path: Path, person: str | None) -> Erasure:
        known = next((it for it in self.games() if it.path == path), None)
        if known is None:
            raise StoreError(N_("There is no game file {path}."), path)
        return Erasure.of(path, person, [known.backups])

    def erase(self, path: Path, person: str | None, keep_as: str) -> tuple[Erasure, list[str]]:
        """Gives the copies that were not reached, too. A game that is left is opened again."""
        # What can be refused comes first, so that it does not stop the game that runs.
        self.erasure(path, person)
        if keep_as:
            keep_for_next_season(path, self._unused(keep_as))
        was_open = self.opened is not None and self.opened.known.path == path
        if was_open:
            self.close(path)
        try:
            # Again, as closing has taken one more backup.
            erasure = self.erasure(path, person)
            return erasure, erasure.carry_out()
        finally:
            if not path.exists():
                self.known.forget(path)
            elif was_open:
                self.open(path)

    def start_demo(self) -> Serving:
        return self._sandbox("demo", opening.demo)

    def rehearse(self, path: Path) -> Serving:
        self._the_open(path)
        return self._sandbox("rehearsal", lambda: opening.rehearsal(path))

    def end_sandbox(self, name: str) -> None:
        if serving := self.sandboxes.pop(name, None):
            serving.close()

    def close(self, path: Path) -> None:
        """Its last backup is taken on the way."""
        opened, self.opened = self._the_open(path), None
        opened.serving.close()
        self.end_sandbox("rehearsal")

    def stop(self) -> None:
        """The real game goes first, as Windows allows a closing window only a few seconds."""
        with self.turn:
            try:
                if self.opened:
                    self.close(self.opened.known.path)
                self.end_sandbox("demo")
            finally:
                self.stopped.set()

    def _open(self, known: KnownGame) -> None:
        with ExitStack() as held:
            game = held.enter_context(Game.open(known.path))
            held.enter_context(beating(game.keep_time))
            backups = held.enter_context(Backups(game, known.backups))
            app = create_app(game, backups)
            app.config.update(FROM_START_PAGE=True)
            serving = Serving(app, held.pop_all())
        opened = OpenGame(known, serving, backups)
        try:
            opened.listen(known)
        except BaseException:
            serving.close()
            raise
        self.opened = opened
        self._after_loading()
        self.known.remember(opened.known)

    def _sandbox(
        self, name: str, opener: Callable[[], AbstractContextManager[opening.OpenSandbox]]
    ) -> Serving:
        if name not in self.sandboxes:
            with ExitStack() as held:
                serving = Serving(held.enter_context(opener()).app, held.pop_all())
            serving.listen(0)
            self.sandboxes[name] = serving
        return self.sandboxes[name]

    def _as_new(self, path: Path) -> KnownGame:
        return KnownGame(str(path), self._usual_port)

    def _as_before(self, path: Path) -> KnownGame:
        """A game from another laptop, with the port and the scheme that its cards carry."""
        with Game.read(path) as game:
            printed = urlsplit(_printed_address(game))
        known = KnownGame(str(path), printed.port or self._usual_port)
        return replace(known, scheme="https") if printed.scheme == "https" else known

    def _the_open(self, path: Path) -> OpenGame:
        if self.opened is None or self.opened.known.path != path:
            raise InputError(_("“{name}” is not open any more.", name=path.stem))
        return self.opened

    def _check_none_open(self) -> None:
        if self.opened:
            raise InputError(
                _("“{name}” is open. Close it first.", name=self.opened.known.path.stem)
            )

    def _unused(self, name: str) -> Path:
        path = self.folders.for_game(name)
        if _is_taken(path):
            raise InputError(_("There is a game named “{name}” already.", name=path.stem))
        return path.resolve()

    def _named_after(self, backup: Path) -> Path:
        folder = backup.parent.name
        name = folder.removesuffix(".game.backups") if folder.endswith(".game.backups") else ""
        name = name[:50] or _("Restored game")
        paths = (self.folders.for_game(name if n == 1 else f"{name} {n}") for n in count(1))
        return next(it for it in paths if not _is_taken(it))


def _printed_address(game: Game) -> str:
    return game.look().documents.get(PRINTED_ADDRESS, LATEST)


def _is_taken(path: Path) -> bool:
    """A deleted game's backups keep its name, or two games' would lie in one folder."""
    return path.exists() or folder_of(path).exists()
