"""The server's side of Hide, of signing out with no connection, and of the outbox."""

import re
from html import unescape

import pytest

from tests.support.site import Site, raise_flags
from tests.support.table import MIDWEEK, Table
from web.app import create_app

JSON = {"Accept": "application/json"}


@pytest.fixture
def site():
    return Site(Table().at(MIDWEEK))


def browser(site, name):
    client = site.client()
    client.get(f"/k/{site.table.token(name)}")
    return client


def attribute(page, name):
    return unescape(re.search(f' {name}="([^"]*)"', page)[1])


def test_a_browser_that_has_left_is_a_stranger_and_loses_its_key(site):
    fox = browser(site, "Fox")
    flags = raise_flags(fox, "left", "covered")
    reply = fox.get("/letters")
    assert (reply.status_code, reply.text) == (404, site.client().get("/letters").text)
    assert [fox.get_cookie(name) for name in ("key", *flags)] == [None] * 3


@pytest.mark.parametrize("name", ["Owl", "Fox"])
def test_the_next_person_signs_in_though_the_last_never_finished_leaving(site, name):
    phone = browser(site, "Fox")
    raise_flags(phone, "left", "covered")
    page = phone.get(f"/k/{site.table.token(name)}", follow_redirects=True).text
    assert name in page
    assert "data-covered" not in page


def test_under_hide_pages_come_covered_and_no_letter_is_read(site):
    site.table.do("master", "write_to_player", name="Fox", text="At dusk")
    fox = browser(site, "Fox")
    [covered] = raise_flags(fox, "covered")
    assert '<html lang="en" data-covered>' in fox.get("/letters").text
    assert site.table.view("Fox").unread == 1
    fox.delete_cookie(covered)
    assert "data-covered" not in fox.get("/letters").text
    assert site.table.view("Fox").unread == 0


def test_reading_a_letter_is_no_news_to_the_page_that_shows_it(site):
    site.table.do("master", "write_to_player", name="Fox", text="At dusk")
    fox = site.client("Fox")
    page = fox.get("/letters").text
    assert re.search(r'class="letter\s+unread"', page)
    held = {"If-None-Match": f'"{attribute(page, "data-etag")}"'}
    assert fox.get("/api/v1/view", headers=held).status_code == 304


@pytest.mark.parametrize(
    ("name", "plain", "secret"),
    [
        ("Fox", "/notebook/person?name=Raven", "Raven"),
        ("master", "/master/journal?q=Raven&page=1", "Raven"),
        ("master", "/master/what-if?event=dies&who=Raven", "Raven"),
        ("Fox", "/tag?code=ABCD", "ABCD"),
    ],
)
def test_an_encrypted_address_hides_its_secret_and_opens_the_same_page(site, name, plain, secret):
    client = site.client(name)
    address = client.get("/address", query_string={"to": plain}).json["address"]
    assert re.fullmatch(rf"{plain.partition('?')[0]}\?s=[\w-]+", address)
    assert secret not in address
    assert attribute(site.page(name, plain), "data-address") == address
    page = site.page(name, address)
    assert secret in page
    assert attribute(page, "data-address") == ""


def test_an_encrypted_address_opens_for_no_other_link(site):
    asked = {"to": "/notebook/person?name=Raven"}
    address = site.client("Fox").get("/address", query_string=asked).json["address"]
    assert site.client("Owl").get(address).status_code == 404
    for broken in (address[:-3], "/notebook?s=", "/notebook?s=я", "/notebook?s=a"):
        assert site.client("Fox").get(broken).status_code == 404


def test_a_master_keeps_looking_through_the_same_player(site):
    fox = site.table.viewer("Fox").id
    asked = {"to": f"/notebook/person?name=Raven&as={fox}"}
    address = site.client("master").get("/address", query_string=asked).json["address"]
    assert "Raven" not in address
    assert "Raven" in site.page("master", address)


@pytest.mark.parametrize(
    ("asked", "given"), [("/master/journal?page=2",) * 2, ("//elsewhere.example/?q=a", "/")]
)
def test_other_addresses_stay_as_they_are_and_on_this_server(site, asked, given):
    assert site.client("master").get("/address", query_string={"to": asked}).json == {
        "address": given
    }


@pytest.mark.parametrize("path", ["/", "/home", "/claim", "/letters", "/notebook", "/rite"])
def test_what_lies_over_a_page_shares_no_id_with_it(site, path):
    ids = re.findall(r' id="([^"]+)"', site.page("Fox", path))
    assert "outbox" in ids
    assert len(ids) == len(set(ids))


def test_each_link_has_its_own_share_of_a_phones_storage(site):
    owners = [attribute(site.page(name, "/"), "data-owner") for name in ("Fox", "Fox", "Owl")]
    assert owners[0] == owners[1] != owners[2]


def test_a_command_tells_the_versions_that_it_left_and_never_somebody_elses(site):
    def version():
        return {"based_on.home": site.client("Fox").get("/api/v1/versions?of=home").json["home"]}

    form = {"id": "one", "home": "House 3"} | version()
    first = site.client("Fox").post("/do/report_home", data=form, headers=JSON).json
    assert first == {"ok": True, "basis": version()}

    site.table.do("Fox", "report_home", home={"building": "House 5"})
    assert site.client("Fox").post("/do/report_home", data=form, headers=JSON).json == first
    site.app = create_app(site.table.game)
    assert site.client("Fox").post("/do/report_home", data=form, headers=JSON).json == {"ok": True}
