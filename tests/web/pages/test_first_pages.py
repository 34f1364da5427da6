"""The checklist and each person's first page lead with what is needed next."""

import re

import pytest

from tests.support.forms import Page
from tests.support.site import Site
from tests.support.table import EVE, FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table
from web.ui.new_game import RECOMMENDED


def next_steps(table):
    html = Site(table).page("master", "/master/setup")
    return re.findall(r'class="card lit" id="step-(\w+)"', html)


def test_the_checklist_points_at_one_step():
    assert next_steps(Table(lines=SET_UP[:1])) == ["camp"]


def test_the_story_is_next_until_it_is_dealt():
    table = Table()
    assert next_steps(table) == ["story"]
    assert next_steps(table.do("master", "deal_story", charges=3)) == []


@pytest.mark.parametrize(("hour", "warns"), [("00:00", False), ("09:00", True), ("21:00", False)])
def test_a_rite_in_the_small_hours_is_pointed_out(hour, warns):
    html = Site(Table(lines=SET_UP[:1], starts=f"2003-06-23T{hour}")).page(
        "master", "/master/setup"
    )
    assert ("The Rite falls in the small hours" in html) == warns


def test_a_new_game_folds_all_but_its_questions():
    shown, folded = Site(Table(lines=[])).page("master", "/master/setup").split("<summary>More")
    asked = set(re.findall(r'<input type="(?:date|time|radio)" name="(\w+)', shown))
    assert asked == {"first_day", "last_day", "quiet_hours", "phone_hours", "calculator_aids"}
    for name in ("wand_marks", "withhold_secrets", "roll_call"):
        assert f'name="{name}"' not in shown
        assert re.search(f'name="{name}"[^>]* checked', folded)


def answered(**answers):
    table = Table(lines=[]).at(EVE)
    form = Page.at(Site(table).client("master"), "/master/setup").form("create_game")
    days = {"first_day": "2003-06-23", "last_day": "2003-06-29", "timezone": "Europe/Moscow"}
    return table, form.send(**days | answers)


@pytest.mark.parametrize(
    ("last_day", "lights_out", "freeze", "rite"),
    [
        ("29", "22:30", "28 00:00", "29 18:00"),
        ("29", "20:30", "28 00:00", "29 17:30"),
        ("25", "00:30", "25 00:00", "25 18:00"),
        ("23", "22:30", "23 00:00", "23 18:00"),
    ],
)
def test_the_deadlines_follow_from_the_days_and_lights_out(last_day, lights_out, freeze, rite):
    table, reply = answered(last_day=f"2003-06-{last_day}", **{"quiet_hours.from": lights_out})
    assert reply["ok"], reply
    deadlines, settings = table.view("master").deadlines, table.state.settings
    assert (f"{deadlines.freeze:%d %H:%M}", f"{deadlines.rite:%d %H:%M}") == (freeze, rite)
    assert {name: getattr(settings, name) for name in RECOMMENDED} == RECOMMENDED


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"last_day": "2003-06-22"}, "The last day is before the first."),
        ({"first_day": "soon"}, "Give the first day and the last day."),
        ({"last_day": "2004-06-29"}, "90"),
        ({"quiet_hours.from": "late"}, "“late” is not a time of day"),
        ({"timezone": ""}, "zone"),
    ],
)
def test_a_bad_answer_is_named_and_makes_no_game(answers, cause):
    table, reply = answered(**answers)
    assert (reply["ok"], table.state.made_with) == (False, None)
    assert cause in reply["message"]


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
