"""The system's Chromium. A test fails if any page errs, or asks anybody but our server."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Served
from tests.support.chromium import PATH, launch
from web.app import create_app

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium():
    if PATH is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("NO BROWSER TESTS: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def serve(chromium):
    """`serve(game)` or `serve(app=app)` gives a `Served`."""
    running = []

    def start(game=None, app=None, tls=None):
        running.append(Served(chromium, app or create_app(game), tls=tls))
        return running[-1]

    yield start
    for served in running:
        for context in served.contexts:
            context.close()
        served.stop()
    assert [fault for served in running for fault in served.faults] == []
