"""The notebook on camp Wi-Fi: `python -m tests.benchmarks.workbench [ROW…]`

Chromium taps through a link of 500 kbit/s and 100 ms, with 120 people listed and with 1,000. Then
15 calculators tap at once. The pages are in Russian, and the bytes are those on the wire, headers
included.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE
from tests.support.chromium import launch
from tests.support.dormitories import dormitories
from tests.support.rituals import divine
from tests.support.served import serve
from tests.support.table import MIDWEEK

PAIRS = 15
COUNTED = ("Корпус 1", "Корпус 2", "Корпус 3", "Палатка 1")
SUSPECT = "Гость"
LINK = {"offline": False, "latency": 100, "downloadThroughput": 62_500, "uploadThroughput": 62_500}
ROWS = ("page", "tap", "refresh", "pairs")
FORMULAS = ("remainder", "spiral")
GOALS = {
    120: {"a tap, ms": 500, "a tap, kB": 10},
    1000: {"a tap, ms": 1000, "the page, kB": 60},
}

TAP = """async (button) => {
  const redrawn = new Promise((go) => document.addEventListener("page:refreshed", go));
  const began = performance.now();
  button.click();
  await redrawn;
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  if (button.closest("li").dataset.belief !== button.value) throw new Error("not marked");
  if (!document.querySelector("path.is-heat")) throw new Error("no odds");
  return performance.now() - began;
}"""


def more_people(state, listed, lots):
    """The sample's surnames, names and patronymics, mixed anew, and housed in its rooms."""
    known = {state.names[who] for who in state.listed}
    parts = list(
        zip(*(name.split() for name in sorted(known) if name.count(" ") == 2), strict=True)
    )
    homes = [home for home in state.listed.values() if home and home.room]
    while len(known) < listed:
        name, home = " ".join(map(lots.choice, parts)), lots.choice(homes)
        if name not in known:
            known.add(name)
            room = {"building": home.building, "room": home.room}
            yield {"name": name, "home": room, "squad": str(lots.randint(1, 30))}


def make_game(path, listed):
    """Each pair has five counts, and the first has marked 60 people. Gives the tokens."""
    table, lots = dormitories(path).at(MIDWEEK), Random(0)
    if people := list(more_people(table.state, listed, lots)):
        table.do("master", "add_people", people=people)
    state = table.state
    free = [state.names[who] for who in state.listed if who not in state.players]
    for number in range(len(state.pairs), PAIRS):
        members = {"caster": free.pop(), "calculator": free.pop()}
        team = ("openers", "closers")[number % 2]
        table.do("master", "form_pair", pair=f"Pair {number}", team=team, **members)
    names = {role: [] for role in ("caster", "calculator")}
    for player in table.state.players.values():
        names[player.role].append(table.state.names[player.id])
    for caster in names["caster"]:
        divine(table, "head_count", caster=caster)
        for building in COUNTED:
            divine(table, "building_count", building, caster)
        table.do(caster, "note_person", name=SUSPECT, home=COUNTED[0], new_people=[SUSPECT])
    for name, belief in zip(lots.sample(free, 60), cycle(("likely", "doubtful", "ruled_out"))):
        table.do(names["calculator"][0], "note_person", name=name, belief=belief)
    tokens = [table.token(name) for name in ("master", *names["calculator"])]
    table.game.close()
    return tokens


def cpu_ms(served):
    return 1000 * sum(psutil.Process(served.process.pid).cpu_times()[:2])


class Wire:
    """Throttles a page's link, and counts the bytes that cross it."""

    def __init__(self, page):
        self.sent = self.received = 0
        browser = page.context.new_cdp_session(page)
        browser.send("Network.enable")
        browser.send("Network.emulateNetworkConditions", LINK)
        browser.on("Network.requestWillBeSent", self._asked)
        browser.on("Network.requestWillBeSentExtraInfo", self._headed)
        browser.on("Network.loadingFinished", self._answered)

    def _asked(self, event):
        request = event["request"]
        self.sent += len(request["url"]) + len(request.get("postData", "").encode())

    def _headed(self, event):
        self.sent += sum(len(f"{name}: {it}\r\n") for name, it in event["headers"].items())

    def _answered(self, event):
        self.received += event["encodedDataLength"]

    @property
    def kb(self):
        return np.array([self.received, self.sent]) / 1000


def on_the_link(served, page, taps):
    def settle():
        page.wait_for_selector("#verdict:not([data-pending])", timeout=120_000)
        page.wait_for_timeout(700)

    page.goto(f"{served.url}/notebook")
    settle()
    wire = Wire(page)
    page.goto(f"{served.url}/notebook")
    settle()
    figures, rows = {"the page, kB": wire.kb.sum()}, []
    if not taps:
        return figures
    page.locator("#search").fill(SUSPECT)
    row = page.locator(f'li[data-person="{SUSPECT}"]')
    buttons = [row.locator(f'button[value="{it}"]') for it in ("likely", "doubtful")]
    # A tap on the mark that is there would take it off.
    buttons.sort(key=lambda it: it.get_attribute("aria-pressed") == "true")
    for button in islice(cycle(buttons), taps):
        before, cpu = wire.kb, cpu_ms(served)
        ms = button.evaluate(TAP)
        cpu = cpu_ms(served) - cpu
        page.wait_for_timeout(300)
        quick = wire.kb - before
        settle()
        rows.append([ms, quick.sum(), quick[1], (wire.kb - before - quick).sum(), cpu])
    titles = (
        "a tap, ms",
        "a tap, kB",
        "  of them sent, kB",
        "refining, kB",
        "a tap's server CPU, ms",
    )
    figures |= dict(zip(titles, np.median(rows, axis=0), strict=True))
    return figures | {"the slowest tap, ms": max(row[0] for row in rows)}


def after_an_announcement(served, master, calculator, times=200):
    """What it costs the server to refresh an open notebook that has not changed."""
    calculator.get("/notebook")
    while calculator.get("/notebook/status").json["pending"]:
        time.sleep(0.25)
    held = " ".join(re.findall(r'data-version="(.*?)"', calculator.get("/notebook").body.decode()))
    assert master.do("announce", text="Supper is late.").status == 200
    before = cpu_ms(served)
    for _time in range(times):
        assert b"data-same" in calculator.get("/notebook", X_Have=held).body
    return {"a refresh's server CPU, ms": (cpu_ms(served) - before) / times}


def all_at_once(served, tokens):
    def tap(token):
        calculator = served.caller(token)
        assert calculator.do("note_person", name=SUSPECT, belief="sure").status == 200
        assert b'id="chance"' in calculator.get("/notebook").body

    other, calculators = served.caller(tokens[0]), tokens[1:]
    began, views = time.perf_counter(), [0]
    with ThreadPoolExecutor(PAIRS) as phones:
        list(phones.map(tap, calculators))
    answered = time.perf_counter() - began
    for calculator in map(served.caller, calculators):
        while calculator.get("/notebook/status").json["pending"]:
            asked = time.perf_counter()
            assert other.get().status == 200
            views.append(1000 * (time.perf_counter() - asked))
            time.sleep(0.25)
    return {
        f"{PAIRS} answered, s": answered,
        f"{PAIRS} refined, s": time.perf_counter() - began,
        "a view meanwhile, p95 ms": np.percentile(views, 95),
    }


def measure(browser, path, listed, given):
    tokens, rows = make_game(path, listed), given.rows or ROWS
    with serve(path, MIDWEEK) as served:
        for formula in [given.formula] if given.formula else FORMULAS:
            master, figures = served.caller(tokens[0]), {}
            assert master.do("set_formula", formula=formula).status == 200
            if "page" in rows or "tap" in rows:
                with browser.new_page(viewport=PHONE, locale="ru-RU") as page:
                    page.goto(f"{served.url}/k/{tokens[1]}")
                    figures |= on_the_link(served, page, given.taps if "tap" in rows else 0)
            if "refresh" in rows:
                figures |= after_an_announcement(served, *map(served.caller, tokens[:2]))
            if "pairs" in rows:
                figures |= all_at_once(served, tokens)
            yield formula, figures


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--listed", type=int, choices=GOALS)
    parser.add_argument("--formula", choices=FORMULAS)
    parser.add_argument("--taps", type=int, default=9)
    given, missed = parser.parse_args(), []
    if unknown := set(given.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        for listed in [given.listed] if given.listed else GOALS:
            for formula, figures in measure(browser, Path(folder, f"{listed}.game"), listed, given):
                print(f"{listed} listed, {formula}")
                for title, figure in figures.items():
                    print(f"  {title:28}{figure:8.1f}", flush=True)
                over = [it for it, most in GOALS[listed].items() if figures.get(it, 0) > most]
                missed += [f"{it} ({listed}, {formula})" for it in over]
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    return f"Over the goal: {'; '.join(missed)}" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
