"""The workbench on the dormitory sample: `python -m tests.benchmarks.workbench`

How soon does a tap show new odds, are 15 pairs answered at once, and is anybody else delayed?
It reads the server's processor time from `/proc`, and so needs Linux.
"""

import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE
from tests.support.dormitories import dormitories
from tests.support.rituals import divine
from tests.support.served import serve
from tests.support.table import MIDWEEK

PAIRS, TAPS = 15, 15
COUNTED = ("Корпус 1", "Корпус 2", "Корпус 3", "Палатка 1")
SUSPECT = "Гость"
BELIEFS = ("likely", "doubtful")

TAP = """async (button) => {
  const redrawn = new Promise((go) => document.addEventListener("page:refreshed", go));
  const began = performance.now();
  button.click();
  await redrawn;
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  if (!document.querySelector("path.is-heat")) throw new Error("no odds");
  return performance.now() - began;
}"""


def make_game(path):
    """Each pair has 120 people in doubt and five counts. Gives the master's token, and theirs."""
    table = dormitories(path).at(MIDWEEK)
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
        for guest in (SUSPECT, "Повариха"):
            table.do(caster, "note_person", name=guest, home=COUNTED[0], new_people=[guest])
    tokens = [table.token(name) for name in ("master", *names["calculator"])]
    table.game.close()
    return tokens


def cpu_ms(served):
    user, system = Path(f"/proc/{served.process.pid}/stat").read_text().split()[13:15]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def spread(ms):
    return "median {:.0f} ms, p95 {:.0f} ms".format(*np.percentile(ms, [50, 95]))


def taps(served, page):
    page.goto(f"{served.url}/notebook")
    buttons = [page.get_by_label(f"{SUSPECT}: {it.title()}", exact=True) for it in BELIEFS]
    browser = page.context.new_cdp_session(page)
    browser.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = {
            it["name"]: it["value"] for it in browser.send("Performance.getMetrics")["metrics"]
        }
        return np.array([cpu_ms(served), 1000 * metrics["TaskDuration"]])

    times, costs = [], []
    for button in islice(cycle(buttons), TAPS + 1):
        before = spent()
        times.append(button.evaluate(TAP))
        costs.append(spent() - before)
        page.wait_for_timeout(150)
    page.wait_for_selector("#verdict:not([data-pending])")
    page.goto("about:blank")
    server, tab = np.median(costs[1:], axis=0)
    print(f"  A tap: {spread(times[1:])}; processor: server {server:.0f} ms, page {tab:.0f} ms")


def all_at_once(served, calculators, other):
    """Seconds until all have odds, the server's processor seconds, and until all are refined."""

    def tap(calculator):
        assert calculator.do("note_person", name=SUSPECT, belief="sure").status == 200
        assert b'id="chance"' in calculator.get("/notebook").body

    began, before, views = time.perf_counter(), cpu_ms(served), []
    with ThreadPoolExecutor(PAIRS) as phones:
        list(phones.map(tap, calculators))
    answered, cost = time.perf_counter() - began, (cpu_ms(served) - before) / 1000
    for calculator in calculators:
        while calculator.get("/notebook/status").json["pending"]:
            asked = time.perf_counter()
            assert other.get().status == 200
            views.append(1000 * (time.perf_counter() - asked))
            time.sleep(0.25)
    print(
        f"  {PAIRS} pairs: answered in {answered:.2f} s (processor {cost:.2f} s),",
        f"refined in {time.perf_counter() - began:.1f} s; another's view meanwhile {spread(views)}",
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "camp.game")
        tokens = make_game(path)
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport=PHONE)
        with serve(path, MIDWEEK) as served:
            master, *calculators = map(served.caller, tokens)
            page.goto(f"{served.url}/k/{tokens[1]}")
            for formula in ("remainder", "spiral"):
                assert master.do("set_formula", formula=formula).status == 200
                print(formula)
                taps(served, page)
                all_at_once(served, calculators, served.caller(tokens[1]))
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
