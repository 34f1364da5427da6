"""A reply's length must not say whether a guess at a secret in it is right."""

import gzip
import re

import pytest
from flask import request

from tests.support.site import Site
from tests.support.table import MIDWEEK, Table
from web.http import compression
from web.http.auth import csrf_token
from web.http.visit import visit

GZIP = {"Accept-Encoding": "gzip"}
SECRET = "The Place is behind the boathouse, by the third birch"


@pytest.fixture
def site(monkeypatch):
    """`/mirror` shows a secret and the token beside a guess. Padding would hide a small leak."""
    monkeypatch.setattr(compression, "STEP", 1)
    site = Site(Table().at(MIDWEEK))

    @site.app.get("/mirror")
    def mirror():
        token = csrf_token(visit().link)
        return f"{'<p>Notes</p>' * 100} {token} {SECRET} {request.headers['Guess']} {token}"

    return site


def gain(site, name, secret, url="/mirror", **headers):
    """How much shorter the page is with the secret guessed than with its letters reversed."""
    right, wrong = (
        site.client(name).get(url, headers=GZIP | headers | {"Guess": guess})
        for guess in (secret, secret[::-1])
    )
    assert secret in gzip.decompress(right.data).decode()
    return len(wrong.data) - len(right.data)


def test_the_check_sees_a_leak_where_repeats_are_found(site):
    assert gain(site, "Owl", SECRET) > 20


def test_nothing_is_matched_against_the_csrf_token(site):
    token = csrf_token(site.table.game.links.of[site.table.viewer("Owl").id])
    assert abs(gain(site, "Owl", token[:-1])) <= 2


@pytest.mark.parametrize(
    ("name", "url", "headers"),
    [
        ("master", "/mirror", {}),
        ("Owl", "/mirror", {"Sec-Fetch-Site": "cross-site"}),
        ("Owl", "/mirror", {"Sec-Fetch-Site": "same-site"}),
        ("Owl", "https://localhost/mirror?from=an-old-browser", {}),
    ],
)
def test_where_a_rival_can_put_a_guess_a_right_one_gains_nothing(site, name, url, headers):
    assert gain(site, name, SECRET, url, **headers) == 0


def test_a_letter_that_guesses_at_a_weakness_leaves_the_masters_page_as_long(monkeypatch):
    def length(guess):
        table = Table().at(MIDWEEK)
        table.do("master", "set_weakness", name="Fox", method=SECRET)
        table.do("Owl", "write_to_masters", text=guess)
        page = Site(table).client("master").get("/master/journal", headers=GZIP).data
        assert gzip.decompress(page).decode().count(SECRET) >= 1 + (guess == SECRET)
        return len(page)

    monkeypatch.setattr(compression, "STEP", 1)
    # Blocks end at whole bytes, so the same letters in another order may round differently.
    assert abs(length(SECRET) - length(SECRET[::-1])) <= 4


@pytest.mark.parametrize(("name", "path"), [("Fox", "/notebook"), ("master", "/master/players")])
def test_a_page_arrives_whole_and_padded(name, path):
    client = Site(Table().at(MIDWEEK)).client(name)
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) < 0.75 * len(plain.data)
    assert len(packed.data) % compression.STEP == 0
    assert not client.get(path, headers={"Accept-Encoding": "gzip;q=0"}).content_encoding


def test_all_that_a_page_loads_is_compressed_and_kept_for_good():
    client = Site(Table().at(MIDWEEK)).client("master")
    page = client.get("/master/map").text
    urls = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(/[^"]*)', page)
    assert len(urls) == 6
    for url in urls:
        reply = client.get(url, headers=GZIP)
        assert "immutable" in reply.headers["Cache-Control"], url
        assert gzip.decompress(reply.data) == client.get(url).data
        assert reply.mimetype == ("text/css" if ".css" in url else "text/javascript")


@pytest.mark.parametrize("url", ["/static/site.css", "/static/0ld/site.css", "/map.js?v=0ld"])
def test_an_address_that_names_other_content_is_not_kept_for_good(url):
    reply = Site(Table()).client("Fox").get(url)
    assert (reply.status_code, reply.headers["Cache-Control"]) == (200, "private, no-cache")
