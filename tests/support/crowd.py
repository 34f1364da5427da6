"""A game ten times the usual size: 300 players and 20,000 actions."""

from datetime import timedelta
from itertools import count, islice
from random import Random

from engine.model.teams import TEAMS
from engine.viewers import MASTER
from tests.support.table import SET_UP, START, Table, moscow

PLAYERS = 300
ACTIONS = 20_000
AFTERWARDS = "2003-06-27T12:00"
"""A time after the last action, and before the freeze."""

WORDS = "The owl was seen behind the dining hall with a lantern and a long list. "


def names(players):
    return [f"Player {number}" for number in range(players)]


def everyday_commands(players, lots):
    """An endless mix of (sender's name, command) that the rules accept in mid-week."""
    everybody = names(players)
    for number in count():
        name, team = lots.choice(everybody), lots.choice(TEAMS)
        point = {"east_m": lots.uniform(150, 250), "north_m": lots.uniform(100, 150)}
        kind = number % 10
        if kind < 3:
            yield name, {"do": "report_home", "home": f"House {lots.randint(1, 8)}"}
        elif kind < 5:
            yield name, {"do": "claim_place", "where": point}
        elif kind < 7:
            yield name, {"do": "write_to_masters", "text": WORDS}
        elif kind < 9:
            yield "master", {"do": "write_to_player", "name": name, "text": WORDS}
        elif number % 200 == 9:
            yield "master", {"do": "announce", "text": WORDS}
        elif number % 50 == 19:
            yield "master", {"do": "reward", "team": team, "reason": WORDS}
        else:
            yield name, {"do": "accuse", "name": f"Player {(int(name[7:]) + 2) % players}"}


def crowded_table(path=None, players=PLAYERS, actions=ACTIONS):
    table, lots = Table(path, lines=SET_UP[:2]), Random(0)
    everybody = names(players)
    people = [{"name": name, "home": f"House {lots.randint(1, 8)}"} for name in everybody]
    table.do("master", "add_people", people=people)
    for pair in range(players // 2):
        caster, calculator = everybody[2 * pair : 2 * pair + 2]
        command = {"do": "form_pair", "pair": f"Pair {pair}", "team": TEAMS[pair % 2]}
        table.game.submit(MASTER, command | {"caster": caster, "calculator": calculator})
    left = actions - len(table.at(START).game.look().journal.rows)
    for number, (name, command) in enumerate(islice(everyday_commands(players, lots), left)):
        table.at(moscow(START) + timedelta(days=4) * number / left)
        table.game.submit(table.viewer(name), command | {"id": f"{lots.getrandbits(96):x}"})
    return table
