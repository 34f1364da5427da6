"""Signing in and out, and what guards every request and every response."""

import hmac
import re
from logging import LogRecord
from typing import Any

from flask import Flask, abort, current_app, g, redirect, render_template, request
from werkzeug import Request, Response
from werkzeug.urls import iri_to_uri

from engine.game import Game
from engine.journal.moment import Moment
from engine.model.codes import read_code
from engine.storage.links import Link
from engine.views.identity import viewer_for
from web.http.audience import ANYONE, SIGNED_IN, Pages, local_path
from web.http.cookies import give_key, has_flag, keys_in, take_keys
from web.http.headers import security_headers
from web.http.limits import InMemoryRequest, limit_body, limit_rate
from web.http.services import services, the_game
from web.http.visit import COMPARED, Visit, visitor

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_ASKED = "asked"
"""The cookie that keeps a tag's address while its finder signs in."""
_ASKED_LIFE_S = 3600
_LONGEST_ASKED = 200

pages = Pages("auth", ANYONE)


def guard(app: Flask) -> None:
    app.request_class = InMemoryRequest
    app.logger.addFilter(hide_tokens)
    app.before_request(_admit)
    app.url_defaults(_keep_acting)
    app.after_request(_add_security_headers)
    app.after_request(_keep_scanned_address)


def csrf_token(link: Link) -> str:
    return hmac.new(link.key.encode(), b"csrf", "sha256").hexdigest()[:32]


def hide_tokens(record: LogRecord) -> bool:
    """A logging filter. Flask names the path that failed, and a link is a path."""
    record.msg, record.args = re.sub(r"/k/\S+", "/k/…", record.getMessage()), ()
    return True


@pages.get("/k/<token>")
def follow_link(token: str) -> Response | tuple[str, int]:
    return _sign_in(the_game().links.by_token.get(token))


@pages.post("/k")
def type_code() -> Response | tuple[str, int]:
    code = read_code(request.form.get("code", ""))
    return _sign_in(the_game().links.by_code.get(code))


@pages.post("/sign-out")
def sign_out() -> Response:
    response = redirect("/", 303)
    take_keys(request, response, the_game().links)
    return response


def let_in(link: Link, to: str = "/") -> Response:
    """Sign a browser in and move it on, so that the token leaves its address bar."""
    response = redirect(to, 303)
    give_key(request, response, the_game().links, link)
    return response


def _sign_in(link: Link | None) -> Response | tuple[str, int]:
    if link and viewer_for(the_game().look(), link.holder):
        response = let_in(link, local_path(request.cookies.get(_ASKED)))
        if _ASKED in request.cookies:
            response.delete_cookie(_ASKED, httponly=True, samesite="Lax")
        return response
    # Only after the key is tried: children share an address, and none may shut the others out.
    services().limits.wrong_keys.take(request.remote_addr or "")
    return render_template("blank.html", wrong=True), 404


def _admit() -> None:
    g.visit = here = identify(the_game(), request)
    if request.endpoint is None:
        return
    group = current_app.blueprints.get(request.blueprint or "")
    # Even a script or a stylesheet would tell a stranger what this is.
    audience = group.audience if isinstance(group, Pages) else SIGNED_IN
    if not audience(here) and request.path != "/static/blank.css":
        abort(404)
    limit_body(here)
    if here is None:
        return
    if compared := request.environ.get(COMPARED):
        here.take_view_from(compared)
    if request.blueprint != pages.name:
        limit_rate(here)
    if request.method not in _SAFE_METHODS and request.endpoint != "auth.type_code":
        _check_csrf(here.link)


def _check_csrf(link: Link) -> None:
    # A browser sends its cookie for any site that asks, but never a bearer's token.
    if _bearer(request.headers.get("Authorization", "")) is None:
        given = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
        if not hmac.compare_digest(given.encode(errors="replace"), csrf_token(link).encode()):
            abort(403)


def identify(game: Game, asking: Request, moment: Moment | None = None) -> Visit | None:
    link = link_in(game, asking)
    if link is None:
        return None
    moment = moment or game.look()
    sender = viewer_for(moment, link.holder)
    if sender is None:
        return None
    through = viewer_for(moment, asking.args.get("as", "")) if sender.kind == "master" else None
    viewer = through if through and through.kind == "player" else sender
    return Visit(game, moment, link, sender, viewer)


def link_in(game: Game, asking: Request) -> Link | None:
    if (token := _bearer(asking.headers.get("Authorization", ""))) is not None:
        return game.links.by_token.get(token)
    held = list(keys_in(asking, game.links).values())
    # A page sets this flag when it signs out, which it may do with no connection.
    return held[-1] if held and not has_flag(asking, held[-1], "left") else None


def _bearer(authorization: str) -> str | None:
    scheme, _space, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _is_asset(endpoint: str | None) -> bool:
    """The same for all who are signed in, and so fit to stay in a browser's cache."""
    return endpoint in ("static", "maps.photo", "maps.rooms", "maps.script")


def _keep_acting(endpoint: str, values: dict[str, Any]) -> None:
    here = visitor()
    if here and here.acting and not _is_asset(endpoint):
        values.setdefault("as", here.viewer.id)


def _keep_scanned_address(response: Response) -> Response:
    """For any address with a code, so that a stranger cannot tell which of them exists."""
    if visitor() is None and request.method == "GET" and "code" in request.args:
        address = iri_to_uri(request.full_path)[:_LONGEST_ASKED]
        response.set_cookie(_ASKED, address, _ASKED_LIFE_S, httponly=True, samesite="Lax")
    return response


def _add_security_headers(response: Response) -> Response:
    headers = security_headers(g.get("image_origins", ()))
    if _is_asset(request.endpoint) and "Cache-Control" in response.headers:
        del headers["Cache-Control"]
    response.headers.update(headers)
    if request.is_secure and (cookies := response.headers.getlist("Set-Cookie")):
        secured = [it if "; Secure" in it else f"{it}; Secure" for it in cookies]
        response.headers.setlist("Set-Cookie", secured)
    return response
