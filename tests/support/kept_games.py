"""Plays the games that `tests/kept/` holds for each release, and notes what the release shows.

It uses only names that releases promise, so any release can run it. From that release's checkout:

    PYTHONPATH=. python PATH/TO/kept_games.py PATH/TO/tests/kept
"""

import json
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import msgspec

from engine.clock import Clock
from engine.game import Game
from engine.refusals import Refusal
from engine.viewers import MASTER
from engine.views.summary import summary
from web.app import create_app

SET_UP = Path(__file__).parents[1] / "samples" / "main-job.jsonl"
CYRILLIC, LATIN = "Сова", "Cова"
"""They look alike."""
_NOTEBOOK_KINDS = ("suspect", "likely", "doubtful", "guess")


class Script:
    """The sample camp's six pairs, in mid-week. A master sends every command."""

    def __init__(self, game):
        self.game = game
        for line in map(json.loads, SET_UP.read_text(encoding="utf-8").splitlines()[:21]):
            self.at(line.pop("at"))
            by = line.pop("by")
            self.do(**line, as_=None if by == "master" else by)
        self.at("2003-06-25T12:00")

    def at(self, time):
        self.game.clock.set(datetime.fromisoformat(f"{time}+04:00"))

    def do(self, do, **fields):
        self.game.clock.set(self.game.clock.now() + timedelta(seconds=1))
        self.game.submit(MASTER, {"do": do} | {k.rstrip("_"): v for k, v in fields.items()})

    def attempt(self, do, **fields):
        with suppress(Refusal):
            self.do(do, **fields)

    def view(self, name):
        holder = self.game.look().state.named(name)
        return _get(create_app(self.game), self.game.links.of[holder].token, "view")


def overflow(s):
    s.do("penalise", team="openers", cards=12, reason="Noise")
    s.do("accuse", as_="Owl", name="Bee", id="dismissed")
    s.do("dismiss", action="dismissed")
    s.do("accuse", as_="Fox", name="Carp", id="approved")
    s.do("approve", action="approved")
    s.do("reward", team="closers", cards=60, reason="To the floor")
    s.do("penalise", team="closers", cards=51, reason="To the brim")
    s.do("accuse", as_="Raven", name="Crane")


def corrections(s):
    s.do("penalise", team="closers", cards=5, reason="Noise", id="penalty")
    s.do("penalise", team="closers", cards=3, reason="Noise", corrects="penalty", id="first")
    s.do("penalise", team="closers", cards=1, reason="A whisper", corrects="first")
    s.do("reward", team="openers", cards=2, reason="Voided", id="reward")
    s.do("void", action="reward", ground="mistake")
    s.do("reward", team="openers", cards=4, reason="Brought back", id="prize")
    s.do("void", action="prize", ground="mistake", id="void")
    s.do("void", action="void", ground="mistake")
    s.do("accuse", as_="Fox", name="Ravn", id="slip")
    s.do("match_accusation", action="slip", name="Bee", id="match")
    s.do("match_accusation", action="slip", name="Raven", corrects="match")
    s.do("join_final_masters", name="Heron")
    s.do("report_home", as_="Owl", home="House 2", id="move")
    s.do("report_home", as_="Owl", home="House 4", corrects="move", when="2003-06-24T09:00")
    s.do("report_home", as_="Hare", home="House 7", when="2003-06-24T10:00")
    s.do("sentence", name="Lynx", reason="Told a stranger", when="2003-06-25T08:00")


def round_in_play(s):
    s.at("2003-06-29T21:00")
    place = msgspec.to_builtins(summary(s.game.look().state).place)
    for name in ("Fox", "Raven"):
        s.do("claim_place", as_=name, where=place)
    s.do("open_rite")
    s.do("start_round")
    s.at("2003-06-29T21:40")  # Twenty turns lapse, which is a deadlock.
    s.do("start_round")
    rng = Random(0)
    for _turn in range(25):
        name = "Fox" if s.view("Fox")["rite"]["turn"] == "openers" else "Raven"
        s.do("play_card", as_=name, card=rng.choice(s.view(name)["rite"]["hand"]))


def notebooks(s):
    for name, belief in {"Raven": "sure", "Hare": "likely", "Bee": "doubtful"}.items():
        s.do("note_person", as_="Fox", name=name, belief=belief, note=f"About {name}")
    s.do("save_hypothesis", as_="Owl", name="First")
    s.do("note_person", as_="Owl", name="The cook", belief="sure", home="House 3")
    s.do("note_person", as_="Fox", name="Hare", home={"east_m": 120, "north_m": 80})
    s.do("note_person", as_="Ёжик", name="Owl", belief="sure")
    s.do("rename", name="Raven", to="Ворон")


def look_alikes(s):
    """Format 1 told these names apart. Later ones take some for one person, and refuse."""
    s.attempt("form_pair", pair="А", team="closers", caster=LATIN, calculator="О'Нил")
    s.attempt("add_people", people=[{"name": LATIN, "home": "House 1"}, {"name": "О’Нил"}])
    s.attempt("report_home", as_="О'Нил", home="House 5")
    for name in (CYRILLIC, LATIN, "О'Нил", "О’Нил"):
        s.attempt("accuse", as_="Owl", name=name)
    s.attempt("note_person", as_="Fox", name=CYRILLIC, belief="ruled_out")
    s.attempt("note_person", as_="Fox", name=LATIN, belief="sure")
    s.attempt("note_person", as_="Fox", name="Вee", belief="likely", home="House 2")
    s.attempt("note_person", as_="Fox", name="Bee", belief="doubtful")


def revealed(s):
    """Format 1 let players act after the reveal."""
    s.do("reward", team="openers", reason="Early", id="early")
    s.at("2003-06-29T21:00")
    s.do("open_rite")
    s.do("reveal_game")
    if "allowed" not in s.view("Owl"):
        s.do("accuse", as_="Owl", name="Raven")


def shown(game):
    """What a game's people are shown through the API, which every later release must show too."""
    app, state = create_app(game), game.look().state
    tokens = {state.names[who]: game.links.of[who].token for who in state.players}
    master = game.links.of[MASTER.id].token
    return {
        "summary": msgspec.to_builtins(summary(state)),
        "tokens": {"master": master} | tokens,
        "waiting": [[it["kind"], it["player"]] for it in _get(app, master, "view")["waiting"]],
        "people": sorted(
            [it["name"], it["house"] and it["house"]["point"]] for it in _get(app, master, "people")
        ),
        "players": {name: _shown_to(app, token) for name, token in tokens.items()},
    }


def _shown_to(app, token):
    view, features = _get(app, token, "view"), _get(app, token, "map.geojson")["features"]
    return {
        **{key: view[key] for key in ("name", "team", "partners", "dead", "team_out", "accused")},
        "home": view["home"] and [view["home"]["label"], view["home"]["point"]],
        "rite": {key: view["rite"][key] for key in ("status", "turn", "hand")},
        "notebook": sorted(
            [it["properties"]["kind"], it["properties"]["name"], it["geometry"]["coordinates"]]
            for it in features
            if it["properties"]["kind"] in _NOTEBOOK_KINDS
        ),
    }


def _get(app, token, route):
    headers = {"Authorization": f"Bearer {token}"}
    return app.test_client().get(f"/api/v1/{route}", headers=headers).json


def _keep(play, folder):
    path = folder / "new.game"
    with Game.open(path, Clock(datetime.fromisoformat("2003-06-01T00:00Z")), Random(0)) as game:
        play(Script(game))
    with closing(sqlite3.connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
    path = path.rename(folder / f"format-{version}.{play.__name__}.game")
    with Game.read(path) as game:
        noted = json.dumps(shown(game), ensure_ascii=False)
    path.with_suffix(".json").write_text(f"{noted}\n", encoding="utf-8")
    print(path)


if __name__ == "__main__":
    for each in (overflow, corrections, round_in_play, notebooks, look_alikes, revealed):
        _keep(each, Path(sys.argv[1]))
