"""Every route belongs to a `Pages`, and every `Pages` says whom it is for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, current_app

from engine.views.view import View
from web.http.visit import Visit, visitor

Audience = Callable[[Visit | None], bool]


def of_kind(*kinds: str) -> Audience:
    """These kinds of viewer, once the game has been made."""
    return lambda v: v is not None and v.viewer.kind in kinds and v.is_made


def _anyone(visit: Visit | None) -> bool:
    return True


def _is_signed_in(visit: Visit | None) -> bool:
    return visit is not None


def _is_master(visit: Visit | None) -> bool:
    return visit is not None and visit.viewer.kind == "master"


ANYONE: Audience = _anyone
SIGNED_IN: Audience = _is_signed_in
MASTERS_FROM_THE_START: Audience = _is_master
"""Masters, even before the game has been made."""
MASTERS = of_kind("master")
PLAYERS = of_kind("player")


class Tab(NamedTuple):
    order: int
    endpoint: str
    title: str
    shown: Callable[[View], bool]


class Pages(Blueprint):
    """To anybody outside its audience, its routes do not exist."""

    def __init__(self, name: str, audience: Audience, url_prefix: str | None = None) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.audience = audience
        self.tabs: list[Tab] = []

    def tab(
        self, order: int, function: str, title: str, shown: Callable[[View], bool] = lambda _: True
    ) -> None:
        """Put one of its pages in the navigation."""
        self.tabs.append(Tab(order, f"{self.name}.{function}", title, shown))


def tabs(endpoint: str) -> list[tuple[Tab, bool]]:
    """The visitor's tabs, each with whether `endpoint` is under it.

    Tabs of one order stand in for each other, as the Notebook and the Hunt do.
    """
    here = visitor()
    groups = [pages for pages in current_app.blueprints.values() if isinstance(pages, Pages)]
    mine = [tab for pages in groups if pages.tabs and pages.audience(here) for tab in pages.tabs]
    current = [tab.order for tab in mine if tab.endpoint == endpoint]
    return [(tab, tab.order in current) for tab in sorted(mine) if here and tab.shown(here.view)]


def local_path(wanted: str | None) -> str:
    """Where to go after a form: only ever a page of this server."""
    return wanted if wanted and re.fullmatch(r"/(?![/\\])[!-~]*", wanted) else "/"
