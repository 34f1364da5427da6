"""The checklist and each person's first page lead with what is needed next."""

import re

import pytest

from tests.support.site import Site
from tests.support.table import FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table


def next_steps(table):
    html = Site(table).page("master", "/master/setup")
    return re.findall(r'class="card lit" id="step-(\w+)"', html)


def test_the_checklist_points_at_one_step():
    assert next_steps(Table(lines=SET_UP[:1])) == ["plan"]


def test_the_formula_is_not_ticked_until_charges_are_chosen():
    table = Table()
    assert next_steps(table) == ["formula"]
    assert next_steps(table.do("master", "deal_story", charges=3)) == []


@pytest.mark.parametrize(("hour", "warns"), [("00:00", False), ("09:00", True), ("21:00", False)])
def test_a_rite_in_the_small_hours_is_pointed_out(hour, warns):
    html = Site(Table(lines=SET_UP[:1], starts=f"2003-06-23T{hour}")).page(
        "master", "/master/setup"
    )
    assert ("The Rite falls in the small hours" in html) == warns


def test_a_new_game_folds_all_but_its_dates():
    shown, folded = Site(Table(lines=[])).page("master", "/master/setup").split("<summary>More")
    assert 'name="starts"' in shown
    for name in ("wand_needs_numbers", "withhold_secrets", "roll_call"):
        assert f'name="{name}"' not in shown
        assert re.search(f'name="{name}"[^>]* checked', folded)


@pytest.mark.parametrize(("time", "leads"), [(MIDWEEK, False), (FINAL, True)])
def test_the_chiefs_work_comes_first_during_the_final_game(time, leads):
    table = Table().do("master", "join_final_masters", name="Owl", chief=True).at(time)
    site = Site(table)
    assert ('id="final-game"' in site.page("Owl", "/")) == leads
    assert 'id="final-game"' in site.page("Owl", "/me")


def test_a_killing_is_reported_from_above_the_news():
    table = Table().do("master", "deal_story", charges=3).at(FINAL)
    html = Site(table).page("Owl", "/")
    assert html.index("Report a killing") < html.index('id="news"')


def test_a_spectator_is_told_the_hour_that_the_rite_is_called_for():
    table = Table().at(FINAL).do("master", "call_rite", time=LAST_NIGHT)
    assert re.search("The Rite is called for [^<]*21:00", Site(table).page("spectator", "/"))
