"""The real application, with a bar for changing seats and skipping in time.

Anybody who is signed in may take the master's seat, so it is for loopback only.
"""

import re

from flask import abort, render_template, request
from werkzeug import Response

from engine.game import Game
from geo.base.language import N_, spoken
from web.app import create_app
from web.demo.hints import hint_for
from web.demo.sandbox import Sandbox
from web.demo.seats import seats
from web.demo.stages import STAGES, ahead, go_back_to, seat_bots, skip_to
from web.demo.week import retell
from web.http.audience import SIGNED_IN, Pages, local_path
from web.http.auth import let_in
from web.http.services import GameApp, services, the_game
from web.http.visit import visit

pages = Pages("demo", SIGNED_IN, "/demo")

_MIDWEEK = "midweek"
"""In the demo, going back to where it began stands in for the start."""


def demo_app(game: Game) -> GameApp:
    app = _with_bar(game)
    # Ahead of signing in, which takes the request's one look at the game.
    app.before_request_funcs[None].insert(0, _speak_the_visitors_language)
    return app


def rehearsal_app(game: Game, *, holds_secrets: bool = False) -> GameApp:
    app = _with_bar(game)
    app.jinja_env.globals["holds_secrets"] = holds_secrets
    app.jinja_env.globals["rehearsal"] = app.services.is_rehearsal = True
    app.after_request(_mark_download)
    return app


def _with_bar(game: Game) -> GameApp:
    app = create_app(game)
    app.register_blueprint(pages)
    app.services.demo_bar = _bar
    return app


def _speak_the_visitors_language() -> None:
    game = the_game()
    names_one = "language" in request.cookies or "Accept-Language" in request.headers
    # Not as a page redraws itself, or two browsers would turn the game back and forth for ever.
    is_opened = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    if names_one and is_opened and isinstance(game, Sandbox):
        retell(game, spoken())


def _mark_download(response: Response) -> Response:
    """So that no file of a rehearsal, least of all a backup, is taken for the real game's."""
    if given := response.headers.get("Content-Disposition"):
        marked = re.sub(r"""(; filename(?:="?|\*=UTF-8''))""", r"\1rehearsal-", given)
        response.headers["Content-Disposition"] = marked
        if response.mimetype == "text/html":
            # Not at the top: it loads Folium, which would nearly double the time to start.
            from web.maps.standalone import inlined

            response.direct_passthrough = False
            mark = render_template("rehearsal.html", styles=inlined("rehearsal.css"))
            response.set_data(response.get_data(as_text=True).replace("<body>", f"<body>{mark}", 1))
    return response


def _stops() -> dict[str, str]:
    """Where the bar leads, with the titles."""
    titles = {name: stage.title for name, stage in STAGES.items()}
    if services().is_rehearsal:
        return titles
    del titles["start"]
    return {_MIDWEEK: N_("mid-week"), **titles}


def _bar() -> dict[str, object]:
    here = visit()
    state = here.moment.state
    return {
        "seats": [(name, s.title, s.link == here.link) for name, s in seats(here.game).items()],
        "stops": _stops(),
        "ahead": ahead(state),
        "hint": hint_for(here.view, is_revealed=state.revealed),
    }


@pages.post("/seat")
def take_seat() -> Response:
    seat = seats(the_game()).get(request.form.get("seat", "")) or abort(404)
    seat_bots(the_game(), seat.link.holder)
    return let_in(seat.link)


@pages.post("/skip")
def skip() -> Response:
    """`stage` only ever goes ahead, so that a second tap or a stale page undoes nothing."""
    game, link = the_game(), visit().link
    taken = next((name for name, seat in seats(game).items() if seat.link == link), "")
    stage, earlier = request.form.get("stage"), request.form.get("earlier")
    if stage in STAGES:
        skip_to(game, stage)
    elif earlier not in _stops() or not isinstance(game, Sandbox):
        abort(404)
    elif earlier == _MIDWEEK:
        game.rewind(game.rows_at_first)
    else:
        go_back_to(game, earlier)
    # The seat may be somebody else's by now, or nobody's. An earlier day may lack the page.
    now = seats(game)
    keeps_his_own = not taken and (stage or link.holder in game.look().state.players)
    link = link if keeps_his_own else now.get(taken, now["master"]).link
    seat_bots(game, link.holder)
    return let_in(link, local_path(request.form.get("back")) if stage else "/")
