"""What every template can call."""

from collections.abc import Callable, MutableMapping
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from babel.dates import format_date, format_datetime
from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.urls import iri_to_uri

from engine.model.evidence import QUESTION_TITLES
from engine.model.labels import ROLE_TITLES, figure_beside, point_label
from engine.model.teams import TEAM_TITLES
from engine.views.master.roster import PlayerCard
from engine.views.player.facts import fact_label
from engine.views.public import HomeView
from geo.base.language import _, figure, ngettext, spoken
from geo.base.names import MAX_NAME_LENGTH
from geo.formulas import METHODS
from geo.plane import Point
from web.http.audience import tabs
from web.http.auth import csrf_token
from web.http.bundles import page_styles
from web.http.replies import etag_of
from web.http.services import services
from web.http.visit import visit, visitor
from web.maps.page import grid, map_data, map_script_url
from web.ui.forms import basis_inputs, form_for, may, suggestion_lists
from web.ui.languages import LANGUAGES


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own wraps them in a `ChainMap`, which every `import` walks key by key."""
        return super().make_globals(d) if d else self.globals


def equip(app: Flask) -> None:
    app.jinja_environment = _Environment
    env = app.jinja_env
    env.undefined = StrictUndefined
    env.trim_blocks = env.lstrip_blocks = True
    env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    env.filters.update(
        when=when,
        day=day,
        where=where,
        in_fours=in_fours,
        short=lambda name: visit().short_names.get(name, name),
        team=lambda team: _(TEAM_TITLES[team]),
        role=lambda role: _(ROLE_TITLES[role]),
    )
    env.globals.update(
        _=_,
        url_for=_remembering_url_for(app),
        ngettext=ngettext,
        figure=figure,
        figure_beside=figure_beside,
        LANGUAGES=LANGUAGES,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        PUZZLES=[name for name, method in METHODS.items() if method.is_puzzle],
        QUESTION_TITLES=QUESTION_TITLES,
        fact_label=fact_label,
        csrf=lambda: csrf_token(visit().link),
        here=_here,
        etag_of=etag_of,
        clock_reading=lambda: visit().moment.now,
        page_styles=page_styles,
        tabs=tabs,
        basis_inputs=basis_inputs,
        form_for=form_for,
        may=may,
        suggestion_lists=suggestion_lists,
        sifted=sifted,
        has_rooms=lambda: visit().camp.has_rooms,
        grid=grid,
        map_data=map_data,
        map_script_url=map_script_url,
    )
    app.context_processor(_context)


def _remembering_url_for(app: Flask) -> Callable[..., str]:
    """A page builds some fifty addresses, and nearly all are the same for everybody."""
    known: dict[tuple[str, ...], str] = {}

    def url_for(endpoint: str, /, **values: Any) -> str:
        if endpoint == "static" and len(values) == 1:
            key = (request.script_root, values["filename"], endpoint)
        elif values or endpoint.startswith(".") or ((here := visitor()) and here.acting):
            return app.url_for(endpoint, **values)
        else:
            key = (request.script_root, "", endpoint)
        if key not in known:
            known[key] = app.url_for(endpoint, **values)
        return known[key]

    return url_for


def when(time: datetime) -> str:
    """A time on the game's wall clock, in the visitor's language."""
    zone = visit().zone
    return format_datetime(time, "EEE d MMM, HH:mm", tzinfo=zone, locale=spoken())


def day(when: date) -> str:
    return format_date(when, "EEE d MMM", locale=spoken())


def where(point: Point) -> str:
    return point_label(visit().camp, point)


def in_fours(code: str) -> str:
    """A secret code, spaced to be read off and typed."""
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def sifted(squad: str, home: HomeView | PlayerCard | None) -> Markup:
    """The attributes that a list's row is filtered by."""
    return _filtered_by(squad, *((home.building, home.room) if home else (None, None)))


@lru_cache(maxsize=4096)
def _filtered_by(*values: str | None) -> Markup:
    named = zip(("squad", "building", "room"), values, strict=True)
    return Markup().join(Markup(' data-{}="{}"').format(*it) for it in named if it[1])


def _context() -> dict[str, Any]:
    here = visitor()
    return {
        "language": spoken(),
        "theme": request.cookies.get("theme"),
        "view": here.view if here else None,
        "audience": here.viewer.kind if here else None,
        "acting": bool(here and here.acting),
        "demo": services().demo_bar,
    }


def _here() -> str:
    """This page's address, to come back to after a form."""
    return iri_to_uri(request.full_path.removesuffix("?")) if request.method == "GET" else "/"
