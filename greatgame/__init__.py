"""The Python names that Great Game promises to programs. See `docs/api.md`.

Each is imported when first used, so that `locate` does not wait for Flask and Folium.
"""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING

__version__ = version("greatgame")

# These paths are promised too.
_MODULE_OF = {
    "Count": "geo.odds",
    "Formula": "geo.formulas",
    "Game": "engine.game",
    "InputError": "geo.base.errors",
    "MASTER": "engine.viewers",
    "NO_CAMP": "geo.camp",
    "Point": "geo.plane",
    "Refusal": "engine.refusals",
    "SPECTATOR": "engine.viewers",
    "chances_given": "geo.odds",
    "create_app": "web.app",
    "explain": "geo.working",
    "folium_map": "web.jupyter",
    "locate": "geo.place",
    "map_frame": "web.jupyter",
    "read_camp": "geo.readers",
    "summary": "engine.views.summary",
    "weigh": "geo.odds",
}

if TYPE_CHECKING:
    from engine.game import Game as Game
    from engine.refusals import Refusal as Refusal
    from engine.viewers import MASTER as MASTER
    from engine.viewers import SPECTATOR as SPECTATOR
    from engine.views.summary import summary as summary
    from geo.base.errors import InputError as InputError
    from geo.camp import NO_CAMP as NO_CAMP
    from geo.formulas import Formula as Formula
    from geo.odds import Count as Count
    from geo.odds import chances_given as chances_given
    from geo.odds import weigh as weigh
    from geo.place import locate as locate
    from geo.plane import Point as Point
    from geo.readers import read_camp as read_camp
    from geo.working import explain as explain
    from web.app import create_app as create_app
    from web.jupyter import folium_map as folium_map
    from web.jupyter import map_frame as map_frame
else:
    # Hidden from type checkers, which would take any misspelt name for one of these.
    __all__ = list(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
