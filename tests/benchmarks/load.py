"""Does it bear ten times a usual game? `python -m tests.benchmarks.load [ROW…] [--tls]`

Each phone shows a page and makes that page's requests: it holds one for its news, and fetches the
page again unless the answer brings it, or the duel's board. A second visit is counted in Chromium.
"""

import argparse
import asyncio
import os
import shutil
import sys
import time
from contextlib import asynccontextmanager
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from flask import request

from engine.game import Game
from engine.viewers import MASTER
from tests.support import rite
from tests.support.crowd import ACTIONS, AFTERWARDS, PLAYERS, crowded_table, everyday_commands
from tests.support.crowd import names as player_names
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.phones import HOLD_S, PATIENCE_S, Connection, Network, Phone, visit_every_page
from tests.support.served import serve
from tests.support.table import LAST_NIGHT, Table
from web.app import create_app

MASTERS = 3
SUSPECTS = 8
WATCHERS = 100
TRIES = 20
ANNOUNCEMENTS = 5
COMMANDS_A_SECOND = 10
WEEK = ("idle", "announcement", "commands")
ROWS = ("opening", "visit", "try", *WEEK, "memory")
GOALS = {
    f"opening {ACTIONS} actions s": 1,
    "files asked for on a second visit": 0,
    "announcement, last phone s": 1.5,
    "  p95 ms": 200,
    "try, last spectator s": 0.25,
    "try, last player s": 0.25,
    "idle, % of a core": 5,
    "peak MB": 600,
    "errors": 0,
}


class Meter:
    """The processor's time that a server takes from now on."""

    def __init__(self, server):
        self._process = psutil.Process(server.process.pid)
        self._began, self._used = time.perf_counter(), self._read()

    def _read(self):
        return sum(self._process.cpu_times()[:2])

    @property
    def seconds(self):
        return self._read() - self._used

    @property
    def percent(self):
        return 100 * self.seconds / (time.perf_counter() - self._began)


@asynccontextmanager
async def following(phones):
    """Open every page, wait for the odds in the notebooks, and keep them all up to date."""
    for phone in phones:
        await phone.draw()
    for phone in phones:
        await phone.wait_for_odds()
    # A connection that was closed during that wait must not be opened again in a measurement.
    for phone in phones:
        await phone.draw()
    # Real phones were not all opened in one second, so their requests do not run out together.
    tasks = [asyncio.create_task(it.follow(1 + n % HOLD_S)) for n, it in enumerate(phones)]
    await asyncio.sleep(1)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def spread(server, phones, sender, command):
    """Seconds from sending a command until the last phone has its new page, and the server's."""
    for phone in phones:
        phone.redrawn.clear()
    meter, began = Meter(server), time.perf_counter()
    await sender.do(command)
    async with asyncio.timeout(PATIENCE_S):
        for phone in phones:
            await phone.redrawn.wait()
    last_s = max(phone.redrawn_at for phone in phones) - began
    # They all ask to be held again.
    await asyncio.sleep(0.3 + last_s / 2)
    return last_s, meter.seconds


def crowd_of(network, links):
    """Calculators are in the notebook, and casters and masters on their first page."""
    players = [link for name, link in links.items() if name != "master"]
    phones = [Phone(network, it, "/notebook" if n % 2 else "/") for n, it in enumerate(players)]
    return phones, [Phone(network, links["master"], "/") for _each in range(MASTERS)]


async def week(server, network, links, seconds, announcements=ANNOUNCEMENTS, rows=WEEK):
    phones, masters = crowd_of(network, links)
    began = time.perf_counter()
    async with following(phones + masters):
        figures = {"all pages open, all odds refined s": time.perf_counter() - began}
        # Also for the rows that follow: news finds most phones idle.
        meter = Meter(server)
        await asyncio.sleep(seconds)
        if "idle" in rows:
            figures["idle, % of a core"] = meter.percent
        if "announcement" in rows:
            figures |= await announce(server, network, links["master"], phones, announcements)
        if "commands" in rows:
            figures |= await stream_of_commands(server, network, links, seconds)
    return figures


async def announce(server, network, link, phones, times):
    master, sent = Connection(network, link), network.bytes
    told = [{"do": "announce", "text": f"Supper {it}"} for it in range(times)]
    last_s, cpu_s = zip(*[await spread(server, phones, master, it) for it in told], strict=True)
    master.hang_up()
    return {
        "announcement, last phone s": median(last_s),
        "  the slowest of them s": max(last_s),
        "  server's CPU s": median(cpu_s),
        "  kB a phone": (network.bytes - sent) / times / len(phones) / 1000,
    }


async def stream_of_commands(server, network, links, seconds):
    """A command's time runs from when it was due, so a stall counts against all who waited."""
    meter, began = Meter(server), time.perf_counter()

    async def send(number, name, command):
        due, sender = began + number / COMMANDS_A_SECOND, Connection(network, links[name])
        await asyncio.sleep(due - time.perf_counter())
        await sender.do(command | {"id": f"load {number}"})
        sender.hang_up()
        return 1000 * (time.perf_counter() - due)

    commands = islice(everyday_commands(len(links) - 1, Random(1)), seconds * COMMANDS_A_SECOND)
    times = await asyncio.gather(*(send(number, *it) for number, it in enumerate(commands)))
    return {
        f"{COMMANDS_A_SECOND} commands a second, median ms": median(times),
        "  p95 ms": quantiles(times, n=20)[18],
        "  % of a core": meter.percent,
    }


async def every_page(network, links):
    routes = create_app(Game.open()).url_map.bind("127.0.0.1")
    visitors = [Connection(network, links[name]) for name in ("master", *player_names(2))]
    return {"pages and files visited": sum([await visit_every_page(it, routes) for it in visitors])}


def duel_with_a_crowd():
    """A round in play, and as many admitted players as there are to be watchers."""
    table = rite.claimed("Fox", "Ёжик")
    for number in range(WATCHERS):
        pair = "AB"[number % 2]
        table.do("master", "add_double", pair=pair, name=f"Watcher {number}", role="caster")
    table.do("master", "bring_grail", bearer="Bee", state="whole").do("master", "open_rite")
    return table.do("master", "start_round")


async def duel(server, network, table, who):
    """`table` is the served game's twin, which says what card to try."""
    links = table.game.links.of
    if who == "spectator":
        phones = [Phone(network, links["spectator"], "/watch") for _each in range(WATCHERS)]
    else:
        holders = [table.viewer(f"Watcher {number}").id for number in range(WATCHERS)]
        phones = [Phone(network, links[holder], "/rite") for holder in holders]
    runs = []
    async with following(phones):
        for number in range(TRIES):
            mover = rite.DUELLISTS[table.state.rite.duel.round.turn]
            card = rite.a_card(table, accepted=number % 3 == 0)
            table.do(mover, "play_card", card=card)
            sender = Connection(network, links[table.viewer(mover).id])
            runs.append(await spread(server, phones, sender, {"do": "play_card", "card": card}))
            sender.hang_up()
    last_s, cpu_s = zip(*runs, strict=True)
    return {f"try, last {who} s": median(last_s), f"  server's CPU s, {who}s": median(cpu_s)}


def second_visit():
    """What Chromium asks of the server on a tap to a page that it has shown before.

    The request that the page then holds for its news never reaches the application.
    """
    from playwright.sync_api import sync_playwright

    from tests.support.browser import Served
    from tests.support.chromium import launch

    table, asked, again = dormitories(), [], []
    app = create_app(table.game)
    app.before_request_funcs[None].insert(0, lambda: asked.append(request.path))
    visits = {CALCULATOR: ["/notebook", "/today"], "master": ["/master/players", "/master/map"]}
    with sync_playwright() as playwright:
        served = Served(launch(playwright), app)
        for name, paths in visits.items():
            page = served.open(table.token(name))
            for _visit in ("first", "second"):
                asked.clear()
                for path in paths:
                    page.click(f'nav.tabs a[href="{path}"]')
                    page.wait_for_url(served.url + path)
                    page.wait_for_selector("#verdict[data-pending]", state="detached")
                    page.wait_for_timeout(500)
            again += asked
        served.stop()
    pages = [path for paths in visits.values() for path in paths]
    return {
        "requests for a second visit": len(again) / len(pages),
        "  of them, asking if it is in reach": again.count("/address") / len(pages),
        "files asked for on a second visit": sum(it not in (*pages, "/address") for it in again),
    }


def peak_mb(process):
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        return process.memory_info().rss / 1e6
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def stored_crowd(path, players, actions):
    """Write a game in which every calculator has suspects, and give each sender's link."""
    table, lots = crowded_table(None, players, actions), Random(3)
    for name in player_names(players)[1::2]:
        for suspect in lots.sample(player_names(players), min(SUSPECTS, players)):
            table.do(name, "note_person", name=suspect, belief="likely")
    path.write_bytes(table.game.store.copy())
    links = table.game.links.of
    return {name: links[table.viewer(name).id] for name in ["master", *player_names(players)]}


def _seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def costs(folder, crowd):
    """What opening a file takes, and a command with no server between: usually, and in the crowd.

    The games take each command in turn, so that a busy moment falls on them alike.
    """
    paths = {size: folder / f"{size}.game" for size in (ACTIONS // 10, ACTIONS)}
    stored_crowd(paths[ACTIONS // 10], PLAYERS, ACTIONS // 10)
    shutil.copy(crowd, paths[ACTIONS])
    figures, tables, times = {}, {}, {size: [] for size in paths}
    for size, path in paths.items():
        figures[f"opening {size} actions s"] = median(_seconds(_open, path) for _time in range(5))
        tables[size] = Table(path, lines=[], seed=1).at(AFTERWARDS)
    for name, command in islice(everyday_commands(PLAYERS, Random(2)), 500):
        for size, table in tables.items():
            times[size].append(_seconds(table.game.submit, table.viewer(name), command))
    for size, table in tables.items():
        table.do("master", "wait", id="mistake")
        void = {"do": "void", "action": "mistake", "ground": "mistake"}
        figures[f"a command after {size} ms"] = 1000 * median(times[size])
        figures[f"a void after {size} ms"] = 1000 * _seconds(table.game.submit, MASTER, void)
        table.game.close()
    return figures


def _open(path):
    Game.open(path).close()


def measure(folder, rows, seconds, tls):
    """Gives the figures of each part as soon as it ends."""
    flags, networks = ["--tls"] * tls, []

    def network_of(server, path):
        networks.append(Network(server.port, f"{path}.tls/127.0.0.1.pem" if tls else None))
        return networks[-1]

    if "visit" in rows:
        yield second_visit()
    for who in ("spectator", "player") if "try" in rows else ():
        table, path = duel_with_a_crowd(), folder / f"{who}.game"
        path.write_bytes(table.game.store.copy())
        with serve(path, LAST_NIGHT, *flags) as server:
            yield asyncio.run(duel(server, network_of(server, path), table, who))
    path = folder / "load.game"
    links = stored_crowd(path, PLAYERS, ACTIONS) if rows - {"visit", "try"} else None
    if "opening" in rows:
        yield costs(folder, path)
    # The peak is that of a server which has been through everything.
    if parts := WEEK if "memory" in rows else rows.intersection(WEEK):
        with serve(path, AFTERWARDS, *flags) as server:
            network = network_of(server, path)
            if "memory" in rows:
                yield asyncio.run(every_page(network, links))
            yield asyncio.run(week(server, network, links, seconds, rows=parts))
            if "memory" in rows:
                yield {"peak MB": peak_mb(psutil.Process(server.process.pid))}
    yield {"errors": sum(it.errors for it in networks), "load average": os.getloadavg()[0]}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--seconds", type=int, default=25, help="of idling, and of commands")
    parser.add_argument("--tls", action="store_true")
    given, missed = parser.parse_args(), []
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    with TemporaryDirectory() as folder:
        for figures in measure(Path(folder), set(given.rows or ROWS), given.seconds, given.tls):
            for name, figure in figures.items():
                print(f"{name:40}{round(figure, 2):10g}", flush=True)
            missed += [it for it in figures if figures[it] > GOALS.get(it, figures[it])]
    return f"Over the goal: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
