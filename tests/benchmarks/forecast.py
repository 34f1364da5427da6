"""How long a forecast takes, and what it finds: `python -m tests.benchmarks.forecast`"""

import json
import os
import time

from engine.advice.forecast import Lodger, Scenario, forecast
from geo.formulas import Formula
from geo.plan import read_plan
from tests.support.ground import lodgers
from tests.support.paths import ROOT

CAMP = read_plan(json.loads((ROOT / "data" / "camp.geojson").read_text(encoding="utf-8")))
SIZES = [(24, 80, 10, 10), (20, 120, 45, 8), (200, 1000, 300, 20)]
"""Players, people, homes and buildings."""


def main():
    print("| Players | Homes | CPU | Games a row | Recommended | Both teams | Idle admitted |")
    for players, people, homes, houses in SIZES:
        others = tuple(Lodger(*it) for it in lodgers(people, homes, CAMP, houses))
        began = time.process_time()
        best = forecast(Scenario(CAMP, 15, (), others, players, Formula(), 0)).recommended
        cells = [
            f"{homes} in {houses} buildings",
            f"{time.process_time() - began:.1f} s",
            best.games,
            f"`{best.formula.name}`, divisor {best.formula.divisor:g}, charges {best.charges}",
            f"{best.rows[-1].both_teams:.0%}",
            f"{best.rows[0].admitted:.0%}",
        ]
        print(f"| {players} of {people:,}", *cells, sep=" | ", end=" |\n", flush=True)
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
