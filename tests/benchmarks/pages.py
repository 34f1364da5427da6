"""What each page costs with 1,000 people: `python -m tests.benchmarks.pages [--houses]`

They have full names and squads, and live in 300 rooms of five dormitories; with `--houses`, in the
buildings themselves. That form uses only what releases promise, so an older release can run it.
"""

import json
import re
import sys
from datetime import datetime
from itertools import product
from random import Random
from statistics import median
from time import process_time

from engine.clock import Clock
from engine.game import Game
from engine.viewers import MASTER
from web.app import create_app

PEOPLE, PLAYERS, RUNS = 1000, 40, 9
BUILDINGS = [f"Корпус {number}" for number in range(1, 6)]
ROOMS = [f"{floor}{number:02}" for floor in (1, 2, 3) for number in range(1, 21)]
MASTERS_PAGES = [
    "map",
    "players",
    "setup",
    "final-game",
    "plan",
    "journal",
    "week",
    "story",
    "what-if",
    "sheets/map",
    "print?only=masters",
]
PLAYERS_PAGES = ["today", "home", "claim", "accuse", "notebook", "notebook/working"]


def box(name, kind, east_m, north_m, width_m, height_m):
    corners = [(0, 0), (width_m, 0), (width_m, height_m), (0, height_m), (0, 0)]
    ring = [[48.75 + (east_m + x) / 62_700, 55.73 + (north_m + y) / 111_300] for x, y in corners]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"name": name, "kind": kind}, "geometry": geometry}


def big_camp(in_rooms):
    game, lots = Game.open(None, Clock(datetime.fromisoformat("2003-06-25T12:00Z"))), Random(0)
    blocks = [box(name, "building", 150, 30 + 50 * n, 80, 14) for n, name in enumerate(BUILDINGS)]
    syllables = ["".join(it) for it in product("БВГДЖЗКЛМН", "аеиоу", "влмн")]
    names = [
        f"{stem}кова {first} Петровна"
        for stem in syllables
        for first in ("Анна", "Вера", "Зоя", "Майя", "Ольга")
    ]
    people = [{"name": name, "home": lots.choice(BUILDINGS)} for name in names[:PEOPLE]]
    commands = [
        {
            "do": "create_game",
            "starts": "2003-06-23",
            "timezone": "UTC",
            "calculator_aids": "place",
        },
        {"do": "set_camp", "plan": {"features": [box("", "boundary", 0, 0, 400, 300), *blocks]}},
    ]
    if in_rooms:
        commands += [{"do": "lay_out_rooms", "building": it, "rooms": ROOMS} for it in BUILDINGS]
        for person in people:
            person["home"] = {"building": person["home"], "room": lots.choice(ROOMS)}
            person["squad"] = str(lots.randint(1, 30))
    commands.append({"do": "add_people", "people": people})
    for n in range(0, PLAYERS, 2):
        pair = {"pair": str(n), "caster": names[n], "calculator": names[n + 1]}
        commands.append({"do": "form_pair", "team": ("openers", "closers")[n // 2 % 2], **pair})
    commands += [
        {"do": "note_person", "as": names[1], "name": it, "belief": "likely"} for it in names[2:30]
    ]
    game.submit(MASTER, *commands)
    return game, game.look().state.named(names[1])


def cost(client, path):
    """Median processor time in ms, and kB, of the page and its map's script."""
    times = []
    for _run in range(RUNS):
        began = process_time()
        replies = [client.get(path)]
        replies += map(client.get, re.findall(r'src="(/map\.js[^"]*)', replies[0].text))
        times.append(1000 * (process_time() - began))
    assert {reply.status_code for reply in replies} == {200}
    return round(median(times), 1), round(sum(len(reply.data) for reply in replies) / 1000)


def main():
    game, calculator = big_camp(in_rooms="--houses" not in sys.argv)
    app, costs = create_app(game), {}
    for holder, paths in (
        (MASTER.id, [f"master/{it}" for it in MASTERS_PAGES]),
        (calculator, PLAYERS_PAGES),
    ):
        client = app.test_client()
        client.get(f"/k/{game.links.of[holder].token}")
        costs |= {path: cost(client, f"/{path}") for path in paths}
    print(json.dumps(costs))


if __name__ == "__main__":
    main()
