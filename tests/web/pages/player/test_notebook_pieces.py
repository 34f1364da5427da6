"""What a refresh of an open notebook sends, and what a save of a person's page does."""

import gzip
import json
import re

import pytest

from engine.views.player.notebook import notebook_view
from engine.views.player.odds import Question
from geo.odds import Hunch
from tests.support.dormitories import CALCULATOR, OPPONENT, dormitories
from tests.support.rituals import divine
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, Table, grid
from tests.support.week import asks, daily, signed
from web.http.basis import Basis
from web.jobs.odds_jobs import OddsJobs
from web.pages.player import workbench

LEAVES = ["", "/counts", "/working", "/new", "/person?name=Bee"]
UNCHANGED = '<main id="main" data-same>'


def holding(page):
    return {"X-Have": " ".join(re.findall('data-version="(.*?)"', page))}


def test_a_first_page_is_refreshed_without_its_names_until_they_change():
    site = Site(signed(daily(), 1))
    have = holding(site.page("Owl", "/today"))
    site.table.do("master", "announce", text="Supper is late.")
    page = site.page("Owl", "/today", **have)
    assert ("1 unread letter" in page, "Badger" in page) == (True, False)
    asks(site.table, "plays", "Bee")
    assert "Badger" in site.page("Owl", "/today", **have)


@pytest.mark.slow
def test_news_that_is_not_the_notebooks_sends_only_the_frame(monkeypatch):
    site = Site(Table().at(MIDWEEK))
    have = {leaf: holding(site.page("Fox", f"/notebook{leaf}")) for leaf in LEAVES}
    site.table.do("master", "announce", text="Supper is late.")
    site.table.do("Raven", "note_person", name="Bee", belief="sure")
    site.table.do("master", "add_double", pair="B", name="An unlisted cook", role="caster")
    monkeypatch.delattr(workbench, "workbench")
    for leaf in LEAVES:
        page = site.page("Fox", f"/notebook{leaf}", **have[leaf])
        assert UNCHANGED in page
        assert '<span class="count">1</span>' in page


@pytest.mark.slow
def test_a_mark_sends_the_maps_people_but_neither_its_plan_nor_the_frame():
    site = Site(Table().at(MIDWEEK))
    have = holding(site.page("Fox", "/notebook"))
    site.table.do("Fox", "note_person", name="Bee", belief="sure", home="House 1")
    same = re.findall('id="([a-z-]+)" data-same', site.page("Fox", "/notebook", **have))
    assert {"frame", "plan-marks", "people-marks"} & set(same) == {"frame", "plan-marks"}


@pytest.mark.slow
def test_a_notebook_of_hundreds_is_refined_on_a_sample_of_bounded_size():
    state = Table().state
    hunches = tuple(Hunch(state.home_of(who).point, 0.1) for who in list(state.players)[:4]) * 128
    odds = Question(hunches, state.settings.chosen_formula, state.camp, 15).answer()
    assert odds.lists * len(hunches) == 2**24


CHANGES = {
    "a mark": lambda t: t.do("Owl", "note_person", name="Bee", belief="sure"),
    "a count": lambda t: t.do("Owl", "note_count", players=12),
    "a fact": lambda t: divine(t, "plays", "Bee"),
    "a claim": lambda t: t.do("Owl", "claim_place", where=grid(200, 150)),
    "a new name": lambda t: t.do("master", "rename", name="Carp", to="Zander"),
    "a newcomer": lambda t: t.do("master", "add_people", people=[{"name": "Ant"}]),
    "a squad": lambda t: t.do("master", "add_people", people=[{"name": "Bee", "squad": "3"}]),
    "a house": lambda t: t.do("master", "add_people", people=[{"name": "Bee", "home": "House 1"}]),
    "a partner": lambda t: t.do("master", "add_double", pair="A", name="Cook", role="caster"),
    "the formula": lambda t: t.do("master", "set_formula", formula="mean"),
    "the aids": lambda t: t.do("master", "change_settings", calculator_aids="place"),
    "the freeze": lambda t: t.at(FINAL),
}


@pytest.mark.slow
def test_whatever_a_notebook_shows_redraws_it():
    site = Site(Table().at(MIDWEEK))
    page = site.page("Fox", "/notebook")
    for what, change in CHANGES.items():
        change(site.table)
        page = site.page("Fox", "/notebook", **holding(page))
        assert UNCHANGED not in page, what


@pytest.mark.slow
@pytest.mark.refines
def test_refined_odds_redraw_it():
    site = Site(Table().at(MIDWEEK))
    site.app.services.odds_jobs = OddsJobs(settle_s=60)
    have = holding(site.page("Fox", "/notebook"))
    site.app.services.odds_jobs._jobs[site.table.viewer("Fox").id].settled.set()
    page = site.page("Fox", "/notebook", **have)
    assert 'id="chance"' in page
    assert "data-pending" not in page


@pytest.mark.slow
def test_a_mark_sends_one_run_of_rows_and_every_chance_in_under_7_kb():
    site = Site(dormitories().at(MIDWEEK).do(CALCULATOR, "note_count", players=20))
    have = holding(site.page(CALCULATOR, "/notebook"))
    site.table.do(CALCULATOR, "note_person", name=OPPONENT, belief="sure")
    page = site.page(CALCULATOR, "/notebook", **have)
    [rows] = re.findall(r'<template id="rows-[^"]*" data-version(.*?)</template>', page, re.DOTALL)
    assert re.search(f'data-person="{OPPONENT}"[^>]* data-belief="sure"', rows)
    assert len(json.loads(re.search('id="figures">(.*?)</script>', page)[1])["chances"]) == 120
    assert len(gzip.compress(page.encode())) < 7000


def bee_after(table, note_was="", **form):
    drawn = Basis(fields={"belief": "unmarked", "note": note_was}).inputs()
    form = {"name": "Bee", "belief": "unmarked"} | drawn | form
    assert Site(table).client("Fox").post("/notebook/person", data=form).status_code == 303
    people = notebook_view(table.moment, table.viewer("Fox").id).people
    return next((it.belief, it.home.label, it.note) for it in people if it.name == "Bee")


@pytest.mark.parametrize(
    ("changed", "stored"),
    [
        ({"home": "House 1", "note": ""}, ("sure", "House 1", "A bell")),
        ({"belief": "sure", "note": ""}, ("sure", "House 2", "A bell")),
        ({"note": "A hat\r\nA cane"}, ("sure", "House 2", "A bell\nA hat\nA cane")),
    ],
)
def test_a_save_spares_what_the_partner_changed_meanwhile(changed, stored):
    table = Table().at(MIDWEEK)
    table.do("Owl", "note_person", name="Bee", belief="sure", home="House 2", note="A bell")
    assert bee_after(table, **changed) == stored


def test_a_joined_note_that_is_over_the_limit_does_not_bar_other_changes():
    table = Table().at(MIDWEEK).do("Owl", "note_person", name="Bee", note="a" * 500)
    joined = bee_after(table, note="b" * 500)[2]
    assert bee_after(table, belief="sure", note=joined, note_was=joined)[::2] == ("sure", joined)


def test_a_home_that_is_a_point_in_a_building_is_among_its_residents():
    table = Table().at(MIDWEEK)
    house = table.state.listed[table.state.named("Raven")]
    table.do(
        "Fox", "note_person", name="Cook", home={"lat": house.point.lat, "lon": house.point.lon}
    )
    row = f'data-person="Cook" data-building="{house.building}"'
    assert row in Site(table).page("Owl", "/notebook")
