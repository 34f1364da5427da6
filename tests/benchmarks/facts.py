"""The odds under counts, beside rejection sampling: `python -m tests.benchmarks.facts`

Rejection would take minutes to find its lists, so it is timed on a fraction of its tries and
scaled up. It finds only the lists, and pays for no start-up.
"""

import json
import os
import tempfile
import time
from functools import reduce
from pathlib import Path

import numpy as np

from geo.formulas import TITLES, Formula
from geo.odds import Count, Hunch, weigh
from geo.place import Site
from geo.plan import read_plan
from geo.plane import Point
from tests.benchmarks.odds import RUNS, answered
from tests.support.ground import lodgers
from tests.support.paths import ROOT

PLAN = ROOT / "data" / "camp.geojson"
CAMP = read_plan(json.loads(PLAN.read_text(encoding="utf-8")))
LISTS, BATCH, BATCHES, CHECKED = 2**17, 2**11, 1000, 2**19
TOLERANCE = 15

HOMES, BUILDINGS = zip(*lodgers(120, 45, CAMP), strict=True)
CHANCES = np.resize([0.1, 0.2, 0.2, 0.2, 0.1, 0.2, 0.5], 120)
PLAYERS, COUNTS = 24, dict(zip(BUILDINGS, (1, 5, 3, 4), strict=False))
GROUPS = [(np.equal(BUILDINGS, name), players) for name, players in COUNTS.items()]
GROUPS.append((~np.isin(BUILDINGS, list(COUNTS)), PLAYERS - sum(COUNTS.values())))


def exactly(chances, players):
    """The chance that just so many play."""
    return reduce(np.convolve, ([1 - chance, chance] for chance in chances))[players]


def true_chances():
    """By Bayes' rule, with a convolution that leaves each person out in turn."""
    result = np.empty(len(CHANCES))
    for among, players in GROUPS:
        chances = CHANCES[among]
        rest = [exactly(np.delete(chances, i), players - 1) for i in range(len(chances))]
        result[among] = chances * rest / exactly(chances, players)
    return result


def rejection(fitting):
    """CPU seconds to find all the lists, when this share of random ones fits."""
    rng, chances = np.random.default_rng(0), CHANCES.astype("f4")[:, None]
    members, players = (np.array(column, dtype="f4") for column in zip(*GROUPS, strict=True))
    seconds = []
    for _run in range(RUNS):
        began, kept = time.process_time(), []
        for _batch in range(BATCHES):
            plays = rng.random((len(chances), BATCH), dtype="f4") < chances
            kept.append(plays[:, (members @ plays == players[:, None]).all(axis=0)])
        seconds.append(time.process_time() - began)
    return min(seconds) * LISTS / fitting / (BATCH * BATCHES)


def independent_lists():
    """Rejection within each group, which is quick enough to check the answer with."""
    rng, plays = np.random.default_rng(1), np.empty((len(CHANCES), CHECKED), dtype=bool)
    for among, players in GROUPS:
        kept = []
        while sum(map(len, kept)) < CHECKED:
            tries = rng.random((2**15, among.sum()), dtype="f4") < CHANCES[among]
            kept.append(tries[tries.sum(axis=1) == players])
        plays[among] = np.concatenate(kept)[:CHECKED].T
    return plays


def whole_command(file):
    fitting = np.prod([exactly(CHANCES[among], players) for among, players in GROUPS])
    peer, plays = rejection(fitting), independent_lists()
    print(f"One list in {1 / fitting:,.0f} fits. Rejection takes {peer:.0f} s.")
    print("| Formula | Command (CPU) | Ratio | Chances off by | Best spot | Checked |")
    facts = [f"--players={PLAYERS}", *(f"--count={name}={n}" for name, n in COUNTS.items())]
    for name in "remainder", "spiral":
        answer, wall, cpu, memory = answered(file, "--formula", name, "--camp", PLAN, *facts)
        site, best = Site.of(HOMES, Formula(name), CAMP), answer["best"]
        away = site.onto_allowed(site.results(HOMES, plays))
        away -= site.plane.xy(Point(best["lat"], best["lon"]))
        cells = [
            f"{wall:.2f} s ({cpu:.2f}), {memory:.0f} MB",
            f"{peer / cpu:.0f}×",
            f"{abs(list(answer['people'].values()) - true_chances()).max():.0e}",
            f"{best['chance']:.2%} ± {100 * best['error']:.2f}",
            f"{(np.linalg.norm(away, axis=1) <= TOLERANCE).mean():.2%}",
        ]
        print(f"| `{name}`", *cells, sep=" | ", end=" |\n", flush=True)


def milliseconds(name, people, rooms, quick):
    """The slower of a notebook with no counts and one with five."""
    hunches = [Hunch(home, 0.2, house) for home, house in lodgers(people, rooms, CAMP)]
    counts = [Count(None, people // 5), *(Count(house, people // 40) for house in COUNTS)]

    def once(counts):
        began = time.process_time()
        weigh(hunches, Formula(name), CAMP, TOLERANCE, counts=counts, quick=quick)
        return 1000 * (time.process_time() - began)

    return max(min(once(it) for _run in range(RUNS if quick else 1)) for it in ([], counts))


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hunches.csv")
        people = enumerate(zip(HOMES, BUILDINGS, CHANCES, strict=True))
        rows = [f"P{i},{at.lat},{at.lon},{house},{chance}" for i, (at, house, chance) in people]
        file.write_text("\n".join(["name,lat,lon,home,chance", *rows]), encoding="utf-8")
        whole_command(file)
    print("| Formula | 120, quick | 120, full | 1,000, quick | 1,000, full |")
    for name in TITLES:
        sizes = (120, 45), (1000, 300)
        cells = (milliseconds(name, *size, quick) for size in sizes for quick in (True, False))
        print(f"| `{name}`", *(f"{ms:,.0f} ms" for ms in cells), sep=" | ", end=" |\n", flush=True)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
