"""The odds, beside a loop over pointpats and shapely: `python -m tests.benchmarks.odds`

The whole command is timed on 2^20 lists. A loop would take up to an hour over those, so it is
timed on a sample of them and scaled up. It finds only the Places, and pays for no start-up.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from statistics import median

import numpy as np
import shapely
from pointpats import centrography

from geo.camp import NO_CAMP
from geo.formulas import TITLES, Formula
from geo.place import Site
from tests.support.ground import scattered
from tests.support.paths import SAMPLES

SURE, DOUBTFUL, LOOPED, RUNS = 14, 20, 2000, 3
HOMES = scattered(SURE + DOUBTFUL)
CHANCES = [1.0] * SURE + [(0.3, 0.5, 0.8)[i % 3] for i in range(DOUBTFUL)]

# A process inherits the peak memory of the one that starts it, so a small one does the measuring.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def spiral(homes):
    bearing = math.radians(len(homes) * 137.5)
    heading = np.array([math.sin(bearing), math.cos(bearing)])
    return centrography.mean_center(homes) + centrography.std_distance(homes) * heading


def circle(homes):
    return shapely.minimum_bounding_circle(shapely.multipoints(homes)).centroid.coords[0]


def hull(homes):
    return shapely.multipoints(homes).convex_hull.centroid.coords[0]


LOOPS = {
    "spiral": spiral,
    "mean": centrography.mean_center,
    "median": centrography.euclidean_median,
    "circle": circle,
    "hull": hull,
}


def answered(*arguments):
    """The answer of a fresh `greatgame odds`, its median wall and CPU seconds, and its peak MB."""
    program = [sys.executable, "-c", "from web.cli import main; main()", "odds", "--json"]
    runs = []
    for _run in range(RUNS):
        out = subprocess.check_output([sys.executable, "-c", MEASURE, *program, *arguments])
        answer, _newline, figures = out.strip().rpartition(b"\n")
        runs.append(map(float, figures.split()))
    wall, cpu, memory = zip(*runs, strict=True)
    megabytes = max(memory) / (2**20 if sys.platform == "darwin" else 2**10)
    return json.loads(answer), median(wall), median(cpu), megabytes


def command(*arguments):
    answer, *figures = answered(*arguments)
    assert answer["lists"] == 2**DOUBTFUL
    return figures


def loop(name):
    """CPU seconds for 2^20 lists, and the most by which it differs from the batch, in metres."""
    site = Site.of(HOMES, Formula(name), NO_CAMP)
    plays = np.random.default_rng(0).random((DOUBTFUL, LOOPED)) < 0.5
    xy = site.plane.xys(HOMES)
    lists = [np.concatenate([xy[:SURE], xy[SURE:][playing]]) for playing in plays.T]
    seconds = []
    for _run in range(RUNS):
        began = time.thread_time()
        places = [LOOPS[name](homes) for homes in lists]
        seconds.append(time.thread_time() - began)
    gap = np.linalg.norm(site.results(HOMES, plays) - places, axis=1).max()
    return min(seconds) * 2**DOUBTFUL / LOOPED, gap


def row(name, file):
    on_plan = command(file, "--formula", name, "--camp", SAMPLES / "camp.geojson")
    cells = ["–"] * 4
    if name in LOOPS:
        (wall, cpu, memory), (looped, gap) = command(file, "--formula", name), loop(name)
        timing = f"{wall:.2f} s ({cpu:.2f}), {memory:.0f} MB"
        cells = [timing, f"{looped:.0f} s", f"{looped / wall:.0f}×", f"{gap * 1000:.2f} mm"]
    cells += ["{:.2f} s ({:.2f}), {:.0f} MB".format(*on_plan)]
    print(f"| `{name}`", *cells, sep=" | ", end=" |\n", flush=True)


def main():
    warnings.simplefilter("ignore")  # pointpats announces changes to its interface.
    print("| Formula | Command (CPU) | Loop | Ratio | Gap | With a plan (CPU) |")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hunches.csv")
        rows = [f"P{i},{home.lat},{home.lon},{CHANCES[i]}" for i, home in enumerate(HOMES)]
        file.write_text("\n".join(["name,lat,lon,chance", *rows]), encoding="utf-8")
        for name in sys.argv[1:] or TITLES:
            row(name, file)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
