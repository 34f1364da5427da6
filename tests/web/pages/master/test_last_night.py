"""The masters' “Last night” tab."""

import re

import pytest

from tests.support.marks import HALL, HOUR, at_the_wand, find, gathering, marked
from tests.support.rite import record
from tests.support.site import Site
from tests.support.table import END, FINAL


@pytest.mark.slow
def test_the_tab_opens_on_what_is_due_and_the_rest_is_one_tap_away():
    table = marked()
    site = Site(table)

    def due():
        page = site.page("master", "/master/last-night")
        parts = page.partition('id="parts"')[2].partition("</nav>")[0]
        links = re.findall('href="(.*?)"', parts)
        assert [bool(site.page("master", it)) for it in links] == [True] * 5
        return re.search("aria-current=step>(.*?)<", parts)[1]

    seen = [due()]
    for step in (
        lambda: gathering(table).at(HOUR),
        lambda: table.do("master", "open_rite"),
        lambda: record(table, "openers", "openers").at(END),
        lambda: table.do("Owl", "shift_place", east_m=0, north_m=0),
    ):
        step()
        seen.append(due())
    assert seen == ["Final Game", "Gathering", "Duel", "Wand", "Morning"]
    assert site.client("master").get("/master/last-night/supper").status_code == 404


def test_a_gathering_is_offered_first_and_walking_alone_is_a_choice():
    page = Site(marked().at(FINAL)).page("master", "/master/last-night/gathering")
    assert re.search('<option selected value="[^"]', page)
    assert "each walks alone" in page


def test_the_dead_are_told_where_to_gather_and_the_briefing_allows_sharing():
    table = gathering(marked()).do("master", "sentence", name="Hare", reason="Told")
    site = Site(table)
    assert f"Everybody gathers here: {HALL}" in site.page("Hare", "/")
    assert "The way to the gathering" in site.page("Hare", "/way")
    assert "may share the Place" in site.page("Owl", "/briefing")
    assert 'href="/rite"' in Site(table.at(HOUR).do("master", "open_rite")).page("Hare", "/")


@pytest.mark.slow
def test_the_story_tells_who_found_which_number_and_the_grade():
    table = at_the_wand(find(marked(), "Heron", "north"))
    site = Site(table)
    for typed in ("9" * 400, "x", "-99999999"):
        assert 'id="wand"' in site.page("Owl", f"/rite?heard_east={typed}")
    table.do("Owl", "shift_place", east_m=0, north_m=0).do("master", "reveal_game")
    for name, path in (("Lynx", "/notebook"), ("Heron", "/hunt")):
        assert "Mark: Openers" in site.page(name, path)
    told = site.page("Lynx", "/story")
    assert re.search(r"\(east\).*Nobody found its tag.*\(north\).*Pair D.*gone astray", told, re.S)
