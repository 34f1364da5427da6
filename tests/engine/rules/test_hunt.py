"""The daily week's caches, and the clues that lead to them."""

from collections import Counter
from itertools import combinations

import pytest

from geo.plane import Point, distance_m
from geo.way import way_to
from tests.support.dormitories import dormitories
from tests.support.rituals import news
from tests.support.table import SET_UP, Table, grid
from tests.support.week import asks, clued, daily, day, left, signed


@pytest.mark.slow
@pytest.mark.parametrize("camp", [Table, dormitories])
def test_the_deal_hides_twelve_fair_caches_outdoors_apart_and_near_something_named(camp):
    table = camp(daily_questions=3).do("master", "set_formula", formula="remainder")
    state = table.do("master", "deal_story").state
    caches, power = list(state.caches.values()), Counter()
    for cache in caches:
        power[cache.kind] += cache.power
        way = way_to(cache.where, state.camp)
        assert way.landmark
        assert way.metres < 35
        assert state.camp.building_at(cache.where) is None
    assert power["opening"] == power["closing"] == power.total() / 2
    assert Counter(it.day for it in caches) == dict.fromkeys(range(6), 2)
    assert min(distance_m(a.where, b.where) for a, b in combinations(caches, 2)) >= 14.9
    assert {it.code for it in table.view("master").caches} == {it.code for it in caches}


def test_a_second_deal_hides_no_more_and_leaves_the_signs():
    table = daily()
    before = table.state
    after = table.do("master", "deal_story").state
    assert (after.caches, after.signs) == (before.caches, before.signs)


def test_a_game_with_no_plan_or_no_daily_week_is_dealt_no_caches():
    assert Table(lines=SET_UP[:1], daily_questions=3).do("master", "deal_story").state.caches == {}
    assert Table().do("master", "deal_story", charges=1).state.caches == {}


def test_a_deal_in_midweek_spreads_its_caches_over_the_days_that_are_left():
    table = Table(daily_questions=3).do("master", "set_formula", formula="remainder").at(day(5))
    caches = table.do("master", "deal_story").state.caches.values()
    assert sorted(it.day for it in caches) == [4, 4, 5, 5, 6, 6]


def test_a_cache_cannot_be_taken_before_its_day():
    table = daily()
    code = next(it.code for it in table.state.caches.values() if it.day == 1)
    assert table.refusal("Owl", "find_cache", code=code) == "too_early"
    assert table.at(day(2, "00:00")).do("Owl", "find_cache", code=code).sentence.startswith("Owl")


def test_a_clue_leads_to_a_cache_in_play_that_is_new_to_the_pair_or_is_kept():
    table = signed(daily(), 1, 2, 3)
    first, *rest = [it for it in table.state.caches.values() if it.day <= 2]
    for cache in rest[1:]:
        table.do("Raven", "find_cache", code=cache.code)
    assert {clued(table), clued(table)} == {first, rest[0]}
    circle = table.view("Owl").facts[-1].answer
    assert min(distance_m(Point(circle.lat, circle.lon), it.where) for it in (first, rest[0])) < 25
    for _try in range(2):
        assert asks(table, "cache").answer is None
    assert (left(table)[1], len(table.view("Owl").facts)) == (1, 3)
    assert clued(table.at(day(4))).day == 3


def test_a_clue_is_the_casters_secret_and_closes_only_with_his_own_pairs_find():
    table = signed(daily(), 1, 2)
    ours, theirs = clued(table), clued(table)
    assert (table.view("Fox").week.clues, table.view("Fox").facts) == ([], [])
    table.do("Raven", "find_cache", code=theirs.code).do("Fox", "find_cache", code=ours.code)
    assert [it.number for it in table.view("Owl").week.clues] == [2]


def test_a_missing_tag_is_reported_once_and_putting_it_back_returns_the_clue():
    table = signed(daily(), 1)
    cache = clued(table)
    assert table.refusal("master", "move_cache", code=cache.code) == "already_done"
    assert table.refusal("Owl", "report_tag_missing", clue=2) == "malformed"
    table.do("Owl", "report_tag_missing", clue=1)
    assert table.refusal("Owl", "report_tag_missing", clue=1) == "already_done"
    assert cache.ingredient in table.alerts["tag_missing"]
    table.do("master", "move_cache", code=cache.code)
    assert ("tag_missing" in table.alerts, left(table)[1]) == (False, 1)


def test_moving_a_cache_gives_back_each_clue_that_led_to_it():
    table = signed(daily(), 1)
    cache = clued(table)
    table.do("master", "move_cache", code=cache.code, where=grid(200, 20))
    assert (table.view("Owl").week.clues, left(table)[1]) == ([], 1)
    assert "You have that clue back" in " ".join(news(table, "Owl"))
    table.do("master", "move_cache", code=cache.code, where=grid(210, 20))
    assert left(table)[1] == 1
    table.do("Owl", "find_cache", code=cache.code)
    assert (
        table.refusal("master", "move_cache", code=cache.code, where=grid(9, 9)) == "already_done"
    )


def test_masters_are_told_when_a_new_margin_leaves_a_dealt_cache_on_unsafe_ground():
    table = daily()
    assert "unsafe_cache" not in table.alerts
    assert "unsafe_cache" in table.do("master", "change_settings", margin_m=90).alerts
