"""Caches and their tags, and what a master is shown before he approves."""

import re

import pytest

from tests.support.site import Site
from tests.support.table import MIDWEEK, Table, grid


@pytest.fixture
def site():
    table = Table(approve_moves=True).at(MIDWEEK)
    for name, east in (("Pearl", 90), ("<b>Seal</b>", 200)):
        where = grid(east, 90)
        table.do("master", "hide_cache", ingredient=name, power=1, kind="opening", where=where)
    return Site(table)


def printed(site):
    page = site.page("master", "/master/print?only=tags")
    codes = re.findall("<code>(.*?)</code>", page.partition('class="tags"')[2])
    return [code.replace(" ", "") for code in codes]


@pytest.mark.slow
def test_a_master_enters_a_code_for_a_player_and_that_tag_is_printed_no_more(site):
    first, second = printed(site)
    form = {"as": "Fox", "code": first.lower()}
    assert site.client("master").post("/do/find_cache", data=form).status_code == 303
    assert printed(site) == [second]
    assert "found by pair A" in site.page("master", "/master/caches")


@pytest.mark.slow
def test_opening_a_tags_link_takes_nothing_and_tells_nothing(site):
    right, wrong = printed(site)[0], "A" * 12

    def page(code):
        """Less the code, which the page repeats in plain and in its enciphered address."""
        return re.sub(rf"{code}|/tag\?s=[\w-]+", "", site.page("Fox", f"/tag?code={code}"))

    assert page(right) == page(wrong)
    assert len(printed(site)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("path", ["caches", "print", "print?only=masters"])
def test_an_ingredients_name_stays_text(site, path):
    page = site.page("master", f"/master/{path}")
    assert "&lt;b&gt;Seal" in page
    assert "<b>Seal" not in page


def test_a_waiting_move_says_how_far_the_place_would_go(site):
    site.table.do("Owl", "report_home", home=grid(30, 200))
    [move] = site.table.view("master").waiting
    assert move.shift_m > 1
    assert f"shift the Place by {move.shift_m:.0f} m" in site.page("master", "/master/map")


@pytest.mark.parametrize("way", ["link", "code"])
def test_a_tag_scanned_while_signed_out_keeps_its_code_for_one_sign_in(site, way):
    phone, tag = site.client(), f"/tag?code={printed(site)[0]}"
    link = site.table.game.links.of[site.table.viewer("Fox").id]

    def sign_in():
        if way == "link":
            return phone.get(f"/k/{link.token}")
        return phone.post("/k", data={"code": link.code})

    real, other = phone.get(tag), site.client().get(tag.replace("tag", "nag"))
    assert (real.status_code, real.text) == (other.status_code, other.text)
    assert dict(real.headers).keys() == dict(other.headers).keys()
    phone.post("/k", data={"code": "mistyped"})
    assert [sign_in().location, sign_in().location] == [tag, "/"]
