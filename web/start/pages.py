"""The start page's application."""

from collections.abc import Callable
from datetime import date, datetime
from functools import wraps
from pathlib import Path
from typing import TypeVar, cast

import msgspec
import segno
from babel.dates import format_datetime
from flask import Blueprint, Flask, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from engine.actions.field_types import read_time
from engine.refusals import Refusal
from engine.storage.disk import StoreError
from engine.storage.erasing import absent_label
from engine.storage.restoring import SavedGame, is_of_freeze
from geo.base.errors import InputError
from geo.base.language import _, spoken
from web.http.bundles import page_styles
from web.http.headers import security_headers
from web.http.replies import digest_of
from web.http.static_files import serve_static_files
from web.start import disks
from web.start.host import Host
from web.start.known_games import Phones, Port, backups_of, dated
from web.start.serving import LOOPBACK, BusyPort, free_port
from web.ui.languages import LANGUAGES
from web.ui.preferences import keep_choices

FORM_BYTES = 2**16

_Field = TypeVar("_Field")

pages = Blueprint("start", __name__)


class _StartApp(Flask):
    host: Host


def start_app(host: Host) -> Flask:
    """It checks nobody, so it must stand behind a `SecretGate`."""
    app = _StartApp("web", static_folder=None)
    app.host = host
    app.config["MAX_CONTENT_LENGTH"] = FORM_BYTES
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(when=_when, qr=_qr, holdings=_holdings, is_of_freeze=is_of_freeze)
    app.jinja_env.globals.update(
        _=_,
        spoken=spoken,
        LANGUAGES=LANGUAGES,
        LONGEST_NAME=disks.LONGEST_NAME,
        host=host,
        page_styles=page_styles,
    )
    serve_static_files(app)
    app.register_blueprint(pages)
    app.register_error_handler(Exception, _tell)
    app.after_request(_add_security_headers)
    return app


def _host() -> Host:
    return cast(_StartApp, current_app).host


@pages.get("/")
def home(**trouble: object) -> str:
    # First, so that a change while the page is drawn is noticed.
    digest = news()
    return render_template(
        "start/home.html",
        news=digest,
        opened=_host().opened,
        addresses=_addresses(),
        today=datetime.now().astimezone().date(),
        **trouble,
    )


@pages.get("/news")
def news() -> str:
    """It changes whenever the page would."""
    host, opened = _host(), _host().opened
    game = opened and (
        opened.known,
        opened.is_over,
        opened.lost_address,
        opened.serving.game.store.warning is None,
        opened.backups.latest,
        repr(opened.backups.failure),
    )
    return digest_of(repr((game, _addresses(), sorted(host.sandboxes))).encode())


@pages.get("/enter")
def enter() -> Response:
    """The master's link as it is now, since it can be reissued."""
    opened = _host().opened
    return redirect(opened.serving.masters_link if opened else url_for(".home"), 303)


@pages.get("/backups")
def backups() -> str:
    found = [(game, backups_of(game)) for game in _host().games()]
    return render_template("start/backups.html", games=[it for it in found if it[1]])


@pages.get("/restoring")
def restoring() -> str:
    backup, over = _path("backup"), _path("game") if "game" in request.args else None
    return render_template("start/restore.html", plan=_host().restoring(backup, over), over=over)


@pages.get("/choose/<any(game, backup, stick):what>")
def choose(what: str) -> str:
    places = disks.usual_places(_host().folders)
    folder = Path(request.args.get("in") or places[0])
    try:
        found, problem = disks.listing(folder), None
    except StoreError as error:
        found, problem = disks.FolderListing([], []), str(error)
    return render_template(
        "start/choose.html",
        what=what,
        places=[*places, *disks.drives()],
        folder=folder,
        folders=found.folders,
        files=list(filter(None, map(dated, found.games))),
        problem=problem,
    )


@pages.get("/erasing")
def erasing() -> str:
    game, person = Path(request.args["game"]), request.args.get("person")
    erasure, unknown = None, None
    if person is not None or "whole" in request.args:
        try:
            erasure = _host().erasure(game, person)
        except InputError as error:
            unknown = str(error)
    absent = map(absent_label, erasure.copies.absent if erasure else ())
    return render_template(
        "start/erase.html", game=game, erasure=erasure, unknown=unknown, absent=absent
    )


@pages.post("/preferences")
def preferences() -> Response:
    return keep_choices(redirect(url_for(".home"), 303))


def _button(change: Callable[[Host], ResponseReturnValue | None]) -> None:
    """A form's route. Changes take turns, and lead back to the start page unless they answer."""

    @pages.post(f"/{change.__name__.replace('_', '-')}")
    @wraps(change)
    def pressed() -> ResponseReturnValue:
        with _host().turn:
            if _host().stopped.is_set():
                return render_template("start/stopped.html")
            return change(_host()) or redirect(url_for(".home"), 303)


@_button
def new_game(host: Host) -> Response:
    host.make(request.form["name"])
    return enter()


@_button
def open_game(host: Host) -> Response | None:
    path = _path("game")
    if disks.is_backup(path):
        return redirect(url_for(".restoring", backup=path), 303)
    host.open(path, _port())
    return None


@_button
def close_game(host: Host) -> None:
    host.close(_path("game"))


@_button
def let_in(host: Host) -> None:
    phones: Phones = _read("phones", Phones)  # type: ignore[arg-type]
    host.let_in(_path("game"), phones, _port())


@_button
def cards_reprinted(host: Host) -> None:
    host.cards_reprinted(_path("game"))


@_button
def back_up_to(host: Host) -> None:
    host.back_up_to(_path("game"), _path("place") if "place" in request.form else None)


@_button
def show_backups(host: Host) -> None:
    if opened := host.opened:
        folder = opened.backups.folder
        # The folder beside the game comes with the first backup.
        disks.show_in_file_manager(
            folder if opened.known.stick or folder.exists() else folder.parent
        )


@_button
def restore(host: Host) -> None:
    host.restore(_path("backup"), _path("game") if "game" in request.form else None)


@_button
def new_season(host: Host) -> None:
    starts = request.form["starts"]
    if read_time(starts).date() < date.today():  # noqa: DTZ011 (the master's own today)
        raise InputError(_("That day is past. Look at the year."))
    host.start_season(_path("game"), request.form["name"], starts)


@_button
def erase(host: Host) -> str:
    game, keep_as = _path("game"), request.form.get("keep", "").strip()
    erasure, missed = host.erase(game, request.form.get("person"), keep_as)
    return render_template("start/erase.html", game=game, erasure=erasure, missed=missed)


@_button
def demo(host: Host) -> Response:
    return redirect(host.start_demo().masters_link, 303)


@_button
def rehearse(host: Host) -> Response:
    return redirect(host.rehearse(_path("game")).masters_link, 303)


@_button
def end_rehearsal(host: Host) -> None:
    host.end_sandbox("rehearsal")


@_button
def stop(host: Host) -> str:
    host.stop()
    return render_template("start/stopped.html")


def _read(name: str, kind: type[_Field]) -> _Field:
    try:
        return msgspec.convert(request.form[name], kind, strict=False)
    except msgspec.ValidationError:
        abort(400)


def _port() -> int | None:
    return _read("port", Port) if request.form.get("port") else None


def _path(name: str) -> Path:
    path = Path((request.form if request.method == "POST" else request.args)[name])
    return path if path.is_absolute() and "\0" not in str(path) else abort(400)


def _addresses() -> list[str]:
    opened = _host().opened
    return opened.addresses if opened else []


def _tell(error: Exception) -> tuple[str, int]:
    """On the start page, with a way out where there is one."""
    if isinstance(error, BusyPort):
        return home(problem=str(error), busy=error, spare_port=free_port(error.port + 1)), 409
    if isinstance(error, InputError | Refusal | StoreError):
        return home(problem=str(error)), 409
    if isinstance(error, HTTPException):
        return home(problem=_("The request cannot be read.")), error.code or 400
    current_app.logger.error("The start page failed.", exc_info=error)
    problem = _("Something went wrong. Look whether it was done before you try again.")
    return home(problem=problem), 500


def _add_security_headers(response: Response) -> Response:
    headers = security_headers()
    # A form may lead on into a game. With no referrer at all, its `Origin` would be null.
    headers["Referrer-Policy"] = "same-origin"
    headers["Content-Security-Policy"] = headers["Content-Security-Policy"].replace(
        "form-action 'self'", f"form-action 'self' http://{LOOPBACK}:*"
    )
    if request.endpoint == "static":
        # The last page is drawn when the server has gone.
        del headers["Cache-Control"]
    response.headers.update(headers)
    return response


def _when(time: datetime) -> str:
    return format_datetime(time.astimezone(), "EEE d MMM y, HH:mm", locale=spoken())


def _holdings(path: Path) -> str:
    try:
        saved = SavedGame(path)
    except StoreError as error:
        return str(error)
    if saved.last_action is None:
        return _("It holds no actions.")
    return _("Actions: {n}. The last: {time}.", n=saved.actions, time=_when(saved.last_action))


def _qr(address: str) -> Markup:
    code = segno.make_qr(address)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, title=address))
