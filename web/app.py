"""The Flask application around one game."""

from functools import partial
from importlib import import_module
from pkgutil import walk_packages

from engine.game import Game
from engine.storage.backups import Backups
from web import pages
from web.api import routes
from web.http import auth, compression, replies, static_files
from web.http.audience import Pages
from web.http.services import GameApp, Services
from web.pages.shared.board import board_for
from web.ui import preferences, templating


def create_app(game: Game, backups: Backups | None = None) -> GameApp:
    """A WSGI application that serves the game. It must be the game's only process."""
    app = GameApp(__name__, static_folder=None)
    app.services = Services(game, preferences.words_for, partial(board_for, app))
    app.wsgi_app = preferences.in_the_visitors_language(app.wsgi_app)  # type: ignore[method-assign,assignment]
    # First, so that it is the last to see a reply.
    compression.compress_replies(app)
    auth.guard(app)
    static_files.serve_static_files(app)
    replies.explain_failures(app)
    templating.equip(app)
    app.jinja_env.globals.update(
        backups=backups,
        file_warning=lambda: game.store.warning,
        clock_is_behind=game.clock_is_behind,
    )
    found = [import_module(it.name) for it in walk_packages(pages.__path__, f"{pages.__name__}.")]
    for module in (routes, auth, preferences, *found):
        for group in vars(module).values():
            if isinstance(group, Pages) and group.name not in app.blueprints:
                app.register_blueprint(group)
    return app
