"""Does any input give a 500, a hang or a file that will not open?

`python -m tests.benchmarks.bad_input [SPOILT_VALUES] [SCHEMATHESIS_EXAMPLES]`

Random input seldom gets past the first check, so most of this spoils one value of a request that
would have been accepted: each command of a whole game, and each link and form of its pages.
"""

import json
import subprocess
import sys
import time
import traceback
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, quote, urlsplit

from engine.clock import Clock
from engine.game import Game
from engine.journal.entry import command_fields
from engine.journal.registry import COMMANDS
from tests.support.every_verb import play_every_verb
from tests.support.served import serve
from tests.support.table import MIDWEEK, Table
from web.app import create_app
from web.http.allowances import Limits

HANG_S = 30
TEXTS = [
    *("", " ", "\x00", "\r\n", "\u202e", "\uffff", "²", "🦉" * 120, "x" * 2001, "9" * 5000),
    *("-1", "0", "1", "0.5", "1e308", "1e-320", "nan", "-inf", "9" * 20, "true", "null", "{}"),
    *("{x}", "{{7*7}}", "%s", "<b>'\"", "../x", "[" * 2000, "master", "Owl", "Bee", "House 1"),
    *("1971-01-01", "2003-06-22T12:00", "2003-06-28T00:00", "2199-12-31T23:59-23:59", "0001-01-01"),
]
VALUES = [
    *TEXTS,
    *(None, True, 0, 1, -1, 0.5, 90, -180, 2**63, 10**400, 1e308, -1e308, 5e-324, "\ud800"),
    *([], [[]], [None], {}, {"type": []}, {"lat": 90, "lon": 180}, {"east_m": 1e5, "north_m": 0}),
    {"type": "Polygon", "coordinates": [[[0, 0]] * 4]},
]
STAGES = ("add_people", "wait", "refreeze", "open_rite", "pause_round", "shift_place")
"""The pages are tried just before each of these, and at the end."""


def spoilt(value, lots):
    """The value with one part of it, or all, replaced."""
    if isinstance(value, dict | list) and value and lots.random() < 0.85:
        copy = value.copy()
        part = lots.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[part] = spoilt(value[part], lots)
        return copy
    return lots.choice(VALUES)


def _place_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "site-packages" not in frame.filename]
    return f"{ours[-1].filename}:{ours[-1].lineno}"


class Requests(HTMLParser):
    """The (method, path, fields) of a page's links and forms."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.found, self.fields, self.select = path, [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if tag == "a" and attrs.get("href", "").startswith(("/", "?")):
            self.add("GET", attrs["href"])
        elif tag == "form":
            self.fields = self.add(attrs.get("method", "GET").upper(), attrs.get("action", ""))
        elif tag == "option" and self.select:
            self.fields[self.select] = attrs.get("value", "")
        elif tag in ("input", "select", "textarea", "button") and "name" in attrs:
            self.select = attrs["name"] if tag == "select" else None
            self.fields[attrs["name"]] = attrs.get("value") or "1" * ("required" in attrs)

    def add(self, method, address):
        url = urlsplit(address)
        self.found.append((method, url.path or self.path, dict(parse_qsl(url.query))))
        return self.found[-1][2]


class Meddler(Table):
    """A table that first tries each command, spoilt, on a copy of the game."""

    def __init__(self, folder, tries, stages, most_fields=None):
        super().__init__(lines=[])
        self.path, self.tries, self.stages = folder / "copy.game", tries, set(stages)
        self.lots, self.seen, self.faults, self.tried = Random(0), Counter(), {}, set()
        self.slowest, self.most_fields = (0, ""), most_fields
        self.copy = Game.open()
        self.app = create_app(self.copy)
        self.app.testing = True

    def do(self, by, do, /, **fields):
        command = {"do": do} | {name.rstrip("_"): value for name, value in fields.items()}
        if do not in self.tried:
            self.tried.add(do)
            self.spoil_command(by, command)
            if do in self.stages:
                self.spoil_pages()
        return super().do(by, do, **fields)

    def spoil_command(self, by, command):
        self.copy_afresh()
        for field in command_fields(COMMANDS[command["do"]]):
            for _try in range(self.tries):
                value = spoilt(command.get(field.name), self.lots)
                body = json.dumps(command | {field.name: value})
                self.change(by, "/api/v1/commands", body, f"{command['do']} {field.name}={value!r}")

    def spoil_pages(self):
        self.copy_afresh()
        players = [name for name in ("Owl", "Fox", "Сова") if self.state.named(name)]
        for name in ("master", "spectator", *players):
            for method, path, fields in self.crawl(name):
                chosen = self.lots.sample(list(fields), len(fields))[: self.most_fields]
                for field in [None, *chosen]:
                    for text in self.lots.sample(TEXTS, min(len(TEXTS), self.tries) // 4 + 1):
                        self.spoil_request(name, method, path, fields, field, text)

    def spoil_request(self, name, method, path, fields, field, text):
        if field is None:
            path = f"{path.rpartition('/')[0]}/{quote(text, safe='')}"
        fields = fields | {field: text} if field else fields
        what = f"{method} {path[:80]} {field}={text!r}"
        if method == "POST":
            self.change(name, path, fields, what)
        else:
            self.ask(name, what, path, query_string=fields)

    def crawl(self, name):
        """One request of each route and set of fields that this viewer's pages lead to."""
        routes, waiting, found = self.app.url_map.bind(""), [("GET", "/", {})], {}
        while waiting:
            method, path, fields = request = waiting.pop()
            if not routes.test(path, method):
                continue
            endpoint, _values = routes.match(path, method)
            kind = (path if endpoint == "commands.send" else endpoint, *sorted(fields))
            through_a_player = method == "GET" and "as" in fields
            if kind not in found and not through_a_player:
                found[kind] = request
                reply = method == "GET" and self.ask(name, path, path, query_string=fields)
                if reply and reply.mimetype == "text/html":
                    waiting += Requests(reply.request.path, reply.text).found
        return found.values()

    def change(self, name, path, data, what):
        """If it is accepted, the game must still open and be shown."""
        writes = self.copy.store.writes
        self.ask(name, what, path, method="POST", data=data)
        if self.copy.store.writes > writes:
            self.seen["spoilt, yet accepted"] += 1
            assert Game.read(self.path).last_action == self.copy.last_action, what
            for viewer, page in ((name, "/"), (name, "/api/v1/map.geojson"), ("master", "/")):
                self.ask(viewer, f"{page} after {what}", page)
            self.ask("master", f"the journal after {what}", "/master/journal")
            self.copy_afresh()

    def ask(self, name, what, path, **request):
        self.seen["requests"] += 1
        self.app.services.limits = Limits()
        headers = {"Authorization": f"Bearer {self.token(name)}"}
        start = time.perf_counter()
        try:
            reply = self.app.test_client().open(
                path, headers=headers, follow_redirects=True, **request
            )
            assert reply.status_code < 500, reply.text
            self.slowest = max(self.slowest, (time.perf_counter() - start, what[:200]))
        except Exception as error:
            self.faults.setdefault(_place_of(error), f"{name}: {what[:200]}: {error!r:.200}")
            return None
        return reply

    def copy_afresh(self):
        self.copy.close()
        self.path.write_bytes(self.game.store.copy())
        self.copy = Game.open(self.path, Clock(self.game.clock.now()), Random(1))
        self.app.services.game = self.copy


def meddle(folder, tries, stages=STAGES, at_the_end=True):
    table = play_every_verb(Meddler(folder, tries, stages))
    if at_the_end:
        table.spoil_pages()
    table.copy.close()
    return table


def schemathesis(folder, name, examples, phases):
    """Run it against our own OpenAPI document on a real server. Gives the finished process."""
    table = Table(folder / f"{name}.game")
    table.game.close()
    with serve(folder / f"{name}.game", MIDWEEK) as server:
        done = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run"),
                f"{server.url}/api/v1/openapi.json",
                f"--header=Authorization: Bearer {table.token(name)}",
                *(f"--max-examples={examples}", f"--phases={phases}", "--seed=0"),
                *("--suppress-health-check=all", f"--request-timeout={HANG_S}"),
                # A command of the right shape may still break a rule of the game.
                *("--checks=all", "--exclude-checks=positive_data_acceptance"),
            ],
            cwd=folder,
            capture_output=True,
            text=True,
        )
    assert "Traceback" not in server.output, server.output
    return done


def main(folder, tries=8, examples=500):
    table = meddle(folder, tries)
    print(dict(table.seen))
    for fault, what in table.faults.items():
        print(f"FAULT {fault}\n      {what}")
    print("The slowest request took {:.2f} s: {}".format(*table.slowest))
    failed = bool(table.faults) or table.slowest[0] >= HANG_S
    # A player's rate limit would turn most of the coverage phase away unread.
    for name, phases in (("master", "coverage,fuzzing"), ("Owl", "fuzzing")):
        done = schemathesis(folder, name, examples, phases)
        failed |= bool(done.returncode)
        print(name, done.stdout if done.returncode else done.stdout.partition("SUMMARY")[2])
    return failed


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(main(Path(folder), *map(int, sys.argv[1:])))
