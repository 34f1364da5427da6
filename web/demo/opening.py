"""Opening the demo or a rehearsal, for whoever serves it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.game import Game
from engine.journal.heartbeat import beating
from geo.base.language import spoken
from web.demo.invented import invent_to_rehearse
from web.demo.rehearsal import copy_to_rehearse
from web.demo.seats import Seat, seats
from web.demo.site import demo_app, rehearsal_app
from web.demo.week import midweek
from web.http.services import GameApp


class OpenSandbox(NamedTuple):
    app: GameApp
    """To be served on loopback only."""
    seats: dict[str, Seat]
    """The first is `master`."""


def demo() -> AbstractContextManager[OpenSandbox]:
    return _running(midweek(spoken()), demo_app)


def rehearsal(path: Path) -> AbstractContextManager[OpenSandbox]:
    """With invented pairs. Raises `StoreError` if the file is no game."""
    return _running(invent_to_rehearse(path), rehearsal_app)


def rehearsed_copy(path: Path) -> AbstractContextManager[OpenSandbox]:
    """With the real secrets. Raises `StoreError` if the file is no game."""
    return _running(copy_to_rehearse(path), partial(rehearsal_app, holds_secrets=True))


@contextmanager
def _running(game: Game, make_app: Callable[[Game], GameApp]) -> Iterator[OpenSandbox]:
    with game, beating(game.keep_time):
        yield OpenSandbox(make_app(game), seats(game))
