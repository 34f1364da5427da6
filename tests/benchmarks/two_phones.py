"""Do two phones on bad Wi-Fi lose or double an edit? `python -m tests.benchmarks.two_phones`"""

from collections import Counter

import click
from playwright.sync_api import sync_playwright

from tests.support.browser import Served
from tests.support.chromium import launch
from tests.support.table import MIDWEEK, Table
from tests.support.two_phones import edit_together
from web.app import create_app


@click.command()
@click.option("--seeds", default=5)
@click.option("--steps", default=200, type=click.IntRange(1, 400))
def main(seeds, steps):
    happened = Counter()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for seed in range(seeds):
            table = Table(calculator_aids="place").at(MIDWEEK)
            served = Served(browser, create_app(table.game))
            try:
                happened += edit_together(served, table, seed, steps)
            finally:
                for context in served.contexts:
                    context.close()
                served.stop()
            assert not served.faults, served.faults
    print(
        "Nothing was doubled, or lost unseen:",
        ", ".join(f"{n} × {it}" for it, n in happened.items()),
    )


if __name__ == "__main__":
    main()
