"""Signing in, and what guards every request and every response."""

import logging
import re
from base64 import urlsafe_b64decode
from math import log2

import pytest

from engine.model.codes import CODE_ALPHABET, CODE_LENGTH
from engine.viewers import MASTER
from tests.support.site import Site
from tests.support.table import MIDWEEK, Table

ACCUSE = {"do": "accuse", "name": "Raven"}


@pytest.fixture
def site():
    return Site(Table().at(MIDWEEK))


def link_of(site, name):
    return site.table.game.links.of[site.table.viewer(name).id]


def browser(site, name):
    client = site.client()
    client.get(f"/k/{site.table.token(name)}")
    return client


def csrf_in(client):
    return re.search(r'data-csrf="(\w+)"', client.get("/", follow_redirects=True).text)[1]


def test_tokens_and_cookies_have_more_than_128_bits(site):
    link = link_of(site, "Owl")
    assert link.token != link.key
    assert min(len(urlsafe_b64decode(secret)) for secret in (link.token, link.key)) * 8 > 128


def test_no_code_can_be_guessed_in_a_week_at_ten_thousand_tries_a_second():
    tries, holders = 10_000 * 7 * 24 * 3600, 300
    assert CODE_LENGTH * log2(len(set(CODE_ALPHABET))) > log2(tries * holders * 100_000)


def test_a_link_signs_in_with_a_guarded_cookie_and_leaves_the_address_bar(site):
    client = site.client()
    reply = client.get(f"/k/{site.table.token('Owl')}")
    cookie = client.get_cookie("key")
    assert (reply.status_code, reply.location) == (303, "/")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert site.table.token("Owl") not in cookie.value
    assert client.get("/api/v1/view").json["name"] == "Owl"


def test_a_code_may_be_typed_in_any_case_and_with_gaps(site):
    client, code = site.client(), link_of(site, "Owl").code.lower()
    client.post("/k", data={"code": f" {code[:4]}-{code[4:8]} {code[8:]}"})
    assert client.get("/api/v1/view").json["name"] == "Owl"


def test_each_secret_opens_only_its_own_door(site):
    link, client = link_of(site, "Owl"), site.client()
    assert client.get(f"/k/{link.key}").status_code == 404
    assert client.get(f"/k/{link.code}").status_code == 404
    bearer = {"Authorization": f"Bearer {link.code}"}
    assert client.get("/api/v1/view", headers=bearer).status_code == 401


def test_signing_out_and_a_new_link_both_end_a_visit(site):
    left, lost = browser(site, "Owl"), browser(site, "Fox")
    left.post("/sign-out", data={"csrf": csrf_in(left)})
    site.table.game.reissue(MASTER, site.table.viewer("Fox").id)
    assert [client.get("/api/v1/view").status_code for client in (left, lost)] == [401, 401]


@pytest.mark.slow
def test_a_cookie_alone_changes_nothing_on_any_route(site):
    checked = 0
    for name in ("master", "Owl", "Fox"):
        client, routes = browser(site, name), site.app.url_map
        for rule in routes.iter_rules():
            if "POST" in rule.methods and rule.rule != "/k":
                path = re.sub("<.*?>", "accuse", rule.rule)
                status = client.post(path, json=ACCUSE).status_code
                assert status in (403, 404), path
                checked += status == 403
    assert checked > 10
    assert site.table.summary.decks["openers"] == 40


def test_only_the_browsers_own_csrf_token_passes(site):
    owl, fox = browser(site, "Owl"), browser(site, "Fox")
    statuses = [
        owl.post("/api/v1/commands", json=ACCUSE, headers={"X-CSRF-Token": token}).status_code
        for token in (csrf_in(fox), "é", csrf_in(owl))
    ]
    assert statuses == [403, 403, 200]


def test_a_wrong_bearer_is_not_let_in_by_a_cookie(site):
    headers = {"Authorization": "Bearer wrong"}
    reply = browser(site, "Owl").post("/api/v1/commands", json=ACCUSE, headers=headers)
    assert reply.status_code == 401


@pytest.mark.parametrize("name", [None, "Owl", "master"])
@pytest.mark.parametrize("path", ["/", "/api/v1/view", "/master/backup", "/k/wrong", "/nowhere"])
def test_every_answer_has_the_security_headers(site, name, path):
    headers = site.client(name).get(path).headers
    policy = headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_a_stranger_cannot_tell_which_routes_exist(site):
    client = site.client()
    for method in ("GET", "POST", "OPTIONS", "DELETE"):
        replies = [
            client.open(path, method=method)
            for path in ("/nowhere", "/master/backup", "/do/accuse", "/static/site.css", "/master/")
        ]
        assert len({(it.status_code, it.text, it.headers.get("Allow")) for it in replies}) == 1


def test_a_failure_on_a_link_logs_no_token(site, caplog, monkeypatch):
    token = site.table.token("Owl")
    site.app.testing = False
    monkeypatch.setattr("web.http.auth.viewer_for", None)
    with caplog.at_level(logging.ERROR):
        assert site.client().get(f"/k/{token}").status_code == 500
    assert "/k/…" in caplog.text
    assert token not in caplog.text
