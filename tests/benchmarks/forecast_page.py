"""Whether a forecast delays other pages: `python -m tests.benchmarks.forecast_page`"""

import os
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.support.dormitories import CASTER, dormitories
from tests.support.served import GREATGAME, Caller, ServerProcess
from tests.support.table import MIDWEEK

PAGE = "/master/formulas"
FORM = "application/x-www-form-urlencoded"


def waits_ms(player):
    """For about half a second, which is how often the forecast's page asks for its progress."""
    for _turn in range(5):
        time.sleep(0.1)
        began = time.perf_counter()
        assert player.get("/today").status == 200
        yield 1000 * (time.perf_counter() - began)


def report(title, waits):
    cuts = quantiles(waits, n=20)
    print(f"| {title} | {cuts[9]:.1f} ms | {cuts[18]:.1f} ms | {len(waits)} |", flush=True)


def measure(master, player):
    master.get(PAGE)
    player.get("/today")
    print("| A player's first page | Median | p95 | Requests |")
    report("With no forecast", [wait for _turn in range(20) for wait in waits_ms(player)])
    began, waits = time.perf_counter(), []
    assert master.ask("POST", PAGE, b"players=20", Content_Type=FORM).status == 303
    while b'id="running"' in (page := master.get(PAGE).body):
        waits += waits_ms(player)
    assert b'id="recommended"' in page
    report("During one", waits)
    print(f"From the tap to the result: {time.perf_counter() - began:.1f} s.")


def main():
    with TemporaryDirectory() as folder:
        table = dormitories(path := Path(folder) / "camp.game")
        tokens = table.token("master"), table.token(CASTER)
        table.game.close()
        with ServerProcess(*GREATGAME, "serve", path, "--now", MIDWEEK) as server:
            measure(*(Caller(server.port, token) for token in tokens))
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
