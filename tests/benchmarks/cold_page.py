"""A first page with nothing cached, under HTTPS: `python -m tests.benchmarks.cold_page`"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.benchmarks.workbench import LINK
from tests.support.browser import Served
from tests.support.chromium import launch
from tests.support.dormitories import CALCULATOR, CASTER, late_in_the_week
from web.app import create_app
from web.server.polls import POLL
from web.server.tls import SelfMadeCertificates

MOST_REQUESTS = 8
MOST_S = 2.5
TRIES = 5

_LOADED_S = "() => performance.getEntriesByType('navigation')[0].loadEventEnd / 1000"
_BYTES = "() => performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)"


class Load(NamedTuple):
    requests: list[str]
    """As far as the one that the page then holds for its news."""
    seconds: float
    kb: float


def cold_load(served, token, link=None):
    """In a browser that has the cookie, and nothing else."""
    signed_in = served.open(token, ignore_https_errors=True)
    page = served.open(ignore_https_errors=True, locale="ru")
    page.context.add_cookies(signed_in.context.cookies())
    signed_in.close()
    if link:
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", link)
    requests = []
    page.on("request", lambda request: requests.append(request.url.removeprefix(served.url)))
    with page.expect_request(served.url + POLL):
        page.goto(served.url)
    page.wait_for_function(_LOADED_S)
    loading = requests[: requests.index(POLL) + 1]
    found = Load(loading, page.evaluate(_LOADED_S), page.evaluate(_BYTES) / 1000)
    page.close()
    return found


def main():
    table, missed = late_in_the_week(), False
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        tls = SelfMadeCertificates(Path(folder))
        served = Served(launch(playwright), create_app(table.game), tls=tls)
        for role, name in {"caster": CASTER, "calculator": CALCULATOR, "master": "master"}.items():
            loads = [cold_load(served, table.token(name), LINK) for _try in range(TRIES)]
            requests = max(len(it.requests) for it in loads)
            seconds = median(it.seconds for it in loads)
            print(f"{role:12}{requests:3} requests{loads[-1].kb:6.0f} kB{seconds:6.2f} s")
            missed |= requests > MOST_REQUESTS or seconds > MOST_S
        served.stop()
    return "Over the goal" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
