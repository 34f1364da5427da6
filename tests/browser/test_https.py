"""A week under a self-made certificate."""

import pytest
from playwright.sync_api import expect

from tests.benchmarks.cold_page import MOST_REQUESTS, cold_load
from tests.support.browser import PHONE
from tests.support.dormitories import CALCULATOR, late_in_the_week
from tests.support.driving import fill, go
from tests.support.table import MIDWEEK, Table
from web.server.tls import SelfMadeCertificates


@pytest.fixture
def tls(tmp_path):
    return SelfMadeCertificates(tmp_path)


def test_a_cold_first_page_takes_few_requests(serve, tls):
    table = late_in_the_week()
    served = serve(table.game, tls=tls)
    for name in (CALCULATOR, "master"):
        requests = cold_load(served, table.token(name)).requests
        assert 4 <= len(requests) <= MOST_REQUESTS, requests


def test_a_browser_that_forgets_the_certificate_has_a_way_to_the_warning(chromium, serve, tls):
    table = Table().at(MIDWEEK)
    served, browser = serve(table.game, tls=tls), chromium.new_context(viewport=PHONE)
    served.contexts.append(browser)
    fox = browser.new_page()
    security = browser.new_cdp_session(fox)
    security.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    fox.goto(f"{served.url}/k/{table.token('Fox')}")
    fox.goto(f"{served.url}/letters")
    form = fill(fox, "write_to_masters", text="Where do we meet?")

    security.send("Security.setIgnoreCertificateErrors", {"ignore": False})
    served.stop()
    served.start(served.app)
    form.locator(".send > button").click()
    with browser.expect_event("requestfailed", lambda it: it.is_navigation_request()) as warned:
        fox.get_by_role("link", name="Open a new tab").click()
    assert warned.value.failure == "net::ERR_CERT_AUTHORITY_INVALID"
    expect(fox.locator("#outbox")).to_contain_text("Waiting to be sent: 1")

    security.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    fox.evaluate("dispatchEvent(new Event('online'))")  # Cuts short the pause between tries.
    expect(fox.locator("#connection > :visible")).to_have_count(0)
    assert [it.text for it in table.state.pending.values()] == ["Where do we meet?"]
    go(fox, "Today")
