"""The masters' slider, and the chart that it lies on."""

import json
import re

import pytest

from engine.model.constants import FOR_NEW_GAMES
from engine.views.master.week import week
from tests.support.site import Site
from tests.support.story import eventful
from tests.support.table import MIDWEEK, ZONE, Table
from web.ui.chart import deck_chart


@pytest.fixture(scope="module")
def site():
    return Site(eventful(reason="<b>Bold</b>"))


@pytest.mark.slow
def test_each_stop_of_the_page_has_its_scene(site):
    page = site.page("master", "/master/week")
    stops = json.loads(re.search(r'id="times">(.*?)</script>', page)[1])["stops"]
    scenes = [site.client("master").get(f"/master/week/scene?at={at}").json for at in stops]
    assert "The Game starts." in scenes[0]["html"]
    assert "&lt;b&gt;Bold" in scenes[2]["html"]
    killings = ["killing" in scene["marks"]["legend"] for scene in scenes]
    assert killings == [False, False, False, False, True, True]


@pytest.mark.parametrize(
    ("query", "status"),
    [("", 400), ("at=noon", 400), (f"at={10**30}", 400), ("at=0", 404), (f"at={2 * 10**15}", 404)],
)
def test_a_time_that_is_not_the_games_is_refused(site, query, status):
    assert site.client("master").get(f"/master/week/scene?{query}").status_code == status


def test_before_the_start_there_is_no_slider():
    assert "Once the Game has started" in Site(Table()).page("master", "/master/week")


def chart_of(table):
    told = week(table.game.look())
    return deck_chart(told.decks, FOR_NEW_GAMES, told.schedule, told.now, ZONE, "en")


def test_the_chart_steps_when_a_deck_changes_and_stops_at_now():
    table = Table().at(MIDWEEK).do("master", "reward", team="openers", cards=4, reason="Fine")
    chart = chart_of(table.at("2003-06-26T12:00"))
    # From 42 cards at the top to 34; two and a half days of seven, then three and a half.
    assert chart.lines == {"openers": "M0 25.0H35.71V75.0H50.0", "closers": "M0 25.0H50.0"}
    assert chart.levels == {40: 25, 38: 50, 36: 75}
    assert [day.title for day in chart.days] == ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def test_a_long_game_names_only_some_days():
    titles = [day.title for day in chart_of(Table(days=21)).days]
    assert titles == ["23.06", "26.06", "29.06", "02.07", "05.07", "08.07", "11.07"]
