"""The state that one game's application shares between requests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import NamedTuple, cast

from flask import Flask, current_app
from markupsafe import Markup
from werkzeug import Request

from engine.game import Game
from engine.viewers import Id
from geo.readers.source import Source
from web.http.allowances import Limits
from web.http.visit import Visit
from web.jobs.best_spots import BestSpots
from web.jobs.forecast_runs import ForecastRuns
from web.jobs.odds_jobs import OddsJobs
from web.jobs.race_advice import RaceAdvice


class Board(NamedTuple):
    """The duel's board, ready to send."""

    html: bytes
    gzip: bytes


@dataclass(slots=True)
class Services:
    game: Game
    words_for: Callable[[Request], NullTranslations]
    board_for: Callable[[Visit, str], Board | None]
    limits: Limits = field(default_factory=Limits)

    odds_jobs: OddsJobs = field(default_factory=OddsJobs)
    best_spots: BestSpots = field(default_factory=BestSpots)
    forecasts: ForecastRuns = field(default_factory=ForecastRuns)
    race_advice: RaceAdvice = field(default_factory=RaceAdvice)

    uploads: dict[str, Source] = field(default_factory=dict)
    """The latest few, in memory only: a file that is never applied leaves no trace."""
    new_versions: dict[tuple[Id, str], dict[str, str]] = field(default_factory=dict)
    """By sender and command id, for answering a repeat."""
    boards: dict[object, Board] = field(default_factory=dict)
    macro_outputs: dict[object, Markup] = field(default_factory=dict)

    demo_bar: Callable[[], dict[str, object]] | None = None
    is_rehearsal: bool = False


class GameApp(Flask):
    services: Services


def services() -> Services:
    """Those of the application that is answering this request."""
    return cast(GameApp, current_app).services


def the_game() -> Game:
    return services().game
