"""The demo's application: the real one, with a bar for changing seats and skipping ahead."""

from typing import NamedTuple

from flask import Flask, abort, redirect, request
from werkzeug import Response

from engine.game import Game
from engine.storage.links import Link
from engine.viewers import MASTER, SPECTATOR
from geo.base.language import N_
from web.app import create_app
from web.demo.week import STAGES, ahead, skip_to
from web.http.audience import MASTERS, SIGNED_IN, Pages, local_path
from web.http.auth import let_in
from web.http.visit import the_game, visit

seat_pages = Pages("demo_seats", SIGNED_IN, "/demo")
skip_pages = Pages("demo_skips", MASTERS, "/demo")

# What to try before each stage.
_HINTS = {
    "freeze": N_(
        "Ask a question as the caster, approve it here, and see the calculator's odds change."
    ),
    "rite": N_("The Place is frozen. Press play under “Week” to see how it got there."),
    "wand": N_("Take the calculator's seat, and play a few cards against the bot."),
    "morning": N_("Take the calculator's seat, and aim the Wand."),
    None: N_("Take any player's seat, and read the story."),
}


class Seat(NamedTuple):
    title: str
    link: Link


def seats(game: Game) -> dict[str, Seat]:
    """A seat for each kind of user. The caster and the calculator go on to win."""
    state, links = game.look().state, game.links.of
    # The first pair, however the visitor has renamed it.
    caster, calculator, *_doubles = next(iter(state.pairs.values())).members
    return {
        "master": Seat(N_("Master"), links[MASTER.id]),
        "calculator": Seat(N_("Calculator"), links[calculator]),
        "caster": Seat(N_("Caster"), links[caster]),
        "spectator": Seat(N_("Spectator"), links[SPECTATOR.id]),
    }


def demo_app(game: Game) -> Flask:
    """Anybody who is signed in may take the master's seat, so it is for loopback only."""
    app = create_app(game)
    app.register_blueprint(seat_pages)
    app.register_blueprint(skip_pages)
    app.extensions["demo"] = _bar
    return app


def _bar() -> dict[str, object]:
    here = visit()
    stages = ahead(here.moment.state)
    return {
        "seats": [(name, s.title, s.link == here.link) for name, s in seats(here.game).items()],
        "stages": stages,
        "hint": _HINTS[next(iter(stages), None)],
    }


@seat_pages.post("/seat")
def take_seat() -> Response:
    seat = seats(the_game()).get(request.form.get("seat", "")) or abort(404)
    return let_in(seat.link)


@skip_pages.post("/skip")
def skip() -> Response:
    stage = request.form.get("stage", "")
    if stage not in STAGES:
        abort(404)
    skip_to(the_game(), stage)
    return redirect(local_path(request.form.get("back")), 303)
