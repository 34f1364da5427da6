import html
import re

import pytest

from engine.views.master.standings import best_spot
from geo.plane import Plane
from tests.support.site import Site
from tests.support.table import LAST_NIGHT, MIDWEEK, SET_UP, Table
from web.jobs import best_spots

pytestmark = pytest.mark.slow

PAGE = "/master/standings"
DAY_BEFORE_THE_FREEZE = "2003-06-27T00:00"


@pytest.fixture
def site():
    return Site(Table(formula="remainder").at(MIDWEEK))


def words(site):
    page = site.page("master", PAGE)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def knows_everything(table, calculator):
    for person, name in table.state.names.items():
        if person in table.state.players:
            home = table.state.home_of(person)
            spot = {"lat": home.point.lat, "lon": home.point.lon}
            table.do(calculator, "note_person", name=name, belief="sure", home=spot)
        elif person in table.state.listed:
            table.do(calculator, "note_person", name=name, belief="ruled_out")


def claim(table, calculator, east_m):
    point = Plane(table.summary.place).point(east_m, 0)
    table.do(calculator, "claim_place", where={"lat": point.lat, "lon": point.lon})


def test_a_row_gives_the_best_spot_the_claim_the_facts_and_the_charges(site):
    table = site.table.do("master", "equip_casters", charges=3, artifact="Rod")
    table.do("Owl", "perform_ritual", artifact="Rod", account="Spun it", question="head_count")
    table.do("master", "approve", action=table.last)
    knows_everything(table, "Fox")
    claim(table, "Fox", -15.4)
    assert "Unspent charges: 17." in words(site)
    assert "Openers A ✓ 0 m chance 100% 15.4 m 1 / 2" in words(site)
    assert re.search(r"Closers B \d+ m chance [\d.]+% — 0 / 3", words(site))


def test_the_warning_comes_a_day_before_the_freeze_and_heeds_best_spots(site):
    table = site.table
    assert "If that lasts, the Rite will be cancelled." in words(site)
    assert "card grim" not in site.page("master", PAGE)
    table.at(DAY_BEFORE_THE_FREEZE)
    assert "The Rite is heading for cancellation" in words(site)
    assert 'card grim" id="prospect"' in site.page("master", PAGE)
    knows_everything(table, "Fox")
    assert "be cancelled. Openers: a pair's best spot is close enough, but" in words(site)
    claim(table, "Fox", -3)
    assert "Only one team has a claim that is close enough: Openers. No pair has" in words(site)
    claim(table, "Lynx", -3)
    assert "Both teams have a claim that is close enough." in words(site)
    table.at(LAST_NIGHT).do("master", "open_rite")
    assert 'id="prospect"' not in site.page("master", PAGE)


def test_many_pairs_are_worked_a_few_at_a_time_and_only_when_they_change(site, monkeypatch):
    worked = []
    monkeypatch.setattr(best_spots, "PAIRS_A_REQUEST", 4)
    monkeypatch.setattr(best_spots, "best_spot", lambda it: worked.append(it) or best_spot(it))

    def look():
        page = site.page("master", PAGE)
        return len(worked), 'id="working"' in page, 'id="prospect"' in page

    assert [look(), look(), look()] == [(4, True, False), (6, False, True), (6, False, True)]
    site.table.do("Fox", "note_person", name="Bee", belief="likely")
    assert look() == (7, False, True)


def test_it_opens_in_an_empty_game():
    assert "There is no Place yet." in words(Site(Table(lines=SET_UP[:1])))


def test_the_page_is_told_when_only_a_notebook_has_changed(site):
    status = re.search('data-pending="(.*?)"', site.page("master", PAGE))[1]
    assert site.client("master").get(status).json == {"pending": True}
    site.table.do("Fox", "note_person", name="Bee", belief="sure")
    assert site.client("master").get(status).json == {"pending": False}
