"""Is anything answered ever lost? `python -m tests.benchmarks.kills [KILLS]`

Four senders write without a pause while the server is killed at a random moment. After each
restart they send again, with the same id, the command whose answer never came.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from engine.game import Game
from engine.storage.store import folder_of
from tests.support.served import serve
from tests.support.table import MIDWEEK, Table

SENDERS = ("Owl", "Fox", "Raven", "Heron")


class Writer:
    def __init__(self, name, token):
        self.name, self.token = name, token
        self.answered = 0

    def text(self, number):
        return f"{self.name} {number}"

    def write_until_cut_off(self, server, under_way):
        caller = server.caller(self.token)
        while True:
            text = self.text(self.answered)
            try:
                reply = caller.do("write_to_masters", text=text, id=text)
            except (OSError, HTTPException):
                return
            finally:
                under_way.set()
            assert reply.status == 200, reply
            self.answered += 1


def letters_in(path):
    with Game.read(path) as game:
        players = game.look().state.players.values()
        return Counter(letter.text for player in players for letter in player.letters)


def run(folder, kills):
    """Fails at the first command lost or doubled. Gives what was seen."""
    path, lots, seen = folder / "camp.game", Random(0), Counter()
    table = Table(path)
    table.game.close()
    writers = [Writer(name, table.token(name)) for name in SENDERS]
    for _kill in range(kills):
        under_way = Event()
        with ThreadPoolExecutor(len(writers)) as threads, serve(path, MIDWEEK) as server:
            writing = [threads.submit(w.write_until_cut_off, server, under_way) for w in writers]
            under_way.wait()
            time.sleep(lots.uniform(0, 0.2))
        for each in writing:
            each.result()

        seen["kills that left a write in the log"] += Path(f"{path}-wal").stat().st_size > 0
        stored = letters_in(path)
        answered = {w.text(number) for w in writers for number in range(w.answered)}
        unanswered = {w.text(w.answered) for w in writers}
        assert answered <= stored.keys(), f"Lost: {answered - stored.keys()}"
        assert stored.keys() <= answered | unanswered
        assert set(stored.values()) <= {1}, f"Doubled: {stored.most_common(1)}"
        seen["commands stored whose answer was cut off"] += len(unanswered & stored.keys())
    for backup in folder_of(path).glob("*.game"):
        assert letters_in(backup).keys() <= stored.keys()
        seen["backups, all whole"] += 1
    return {"kills": kills, "commands answered, none lost or doubled": len(answered), **seen}


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for what, number in run(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 200).items():
            print(f"{number:7} {what}")
