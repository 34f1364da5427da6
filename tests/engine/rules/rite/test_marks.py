"""The Wand's marks, the caches of the True Numbers, and a spell's grade."""

import math

import pytest
import shapely

from engine.model.ground import safe_ground
from engine.model.story_pack import built_in_pack
from engine.views.story import story
from engine.views.viewer_map import viewer_map
from geo.plane import distance_m
from tests.support.marks import at_the_wand, find, marked, to_mark
from tests.support.table import FINAL, MIDWEEK, Table, grid
from tests.support.week import clued, day, signed


def drawn(table, name):
    features = viewer_map(table.moment, table.viewer(name))
    return [it for it in features if it.kind in ("mark", "mark_line")]


def numbers_told(table, name="Owl"):
    return {it.about: it.answer for it in table.view(name).facts if it.question == "numbers"}


def cast(table, east_m, north_m):
    return table.do("Fox", "shift_place", east_m=east_m, north_m=north_m).summary.spell


@pytest.mark.parametrize("seed", range(8))
def test_5_3_marks_lie_on_safe_ground_within_reach_and_well_apart(seed):
    table = Table(seed=seed, wand_marks=True, margin_m=10).at(FINAL)
    state, (ours, theirs) = table.state, table.state.rite.marks.by_team.values()
    for mark in (ours, theirs):
        assert 40 <= distance_m(table.summary.place, mark.where) <= 90
        assert shapely.contains_xy(safe_ground(state), *state.camp.ground.plane.xy(mark.where))
    assert distance_m(ours.where, theirs.where) >= 59.9
    assert [table.view(it).caster.mark for it in ("Owl", "Raven")] == [ours.numbers, theirs.numbers]


def test_a_camp_smaller_than_the_reach_still_has_marks_and_no_reach_has_none():
    assert len(Table(wand_marks=True, max_shift_m=1500).at(FINAL).state.rite.marks.by_team) == 2
    table = at_the_wand(marked(max_shift_m=0))
    assert "marks" in table.alerts
    assert cast(table, 0, 0) is None


def test_there_is_no_mark_before_the_freeze_or_without_the_setting():
    assert marked().view("Owl").caster.mark is None
    table = at_the_wand(Table())
    assert (table.view("Owl").caster.mark, drawn(table, "master")) == (None, [])
    assert cast(table, 3, 4) is None


def test_settings_that_leave_no_mark_to_hit_draw_new_ones_and_others_do_not():
    table = Table().at(FINAL).do("master", "change_settings", wand_marks=True)
    first = to_mark(table)
    assert to_mark(table.do("master", "change_settings", turn_seconds=30)) == first
    assert 12 <= math.hypot(*to_mark(table.do("master", "change_settings", max_shift_m=30))) <= 27
    assert "marks" not in table.alerts


def test_a_numbers_tag_serves_every_pair_once_and_is_told_from_the_freeze():
    table = find(find(marked(), "Fox", "east"), "Raven", "east")
    east, north = (it for it in table.view("master").caches if it.number)
    assert (east.number, north.number, east.ingredient) == ("east", "north", None)
    assert table.refusal("Owl", "find_cache", code=east.code) == "already_done"
    assert numbers_told(table) == {}
    numbers = table.at(FINAL).summary.true_numbers
    assert numbers_told(table) == numbers_told(table, "Raven") == {"east": numbers[0]}
    assert numbers_told(find(table, "Owl", "north")) == {"east": numbers[0], "north": numbers[1]}
    assert numbers_told(table, "Fox") == numbers_told(table, "Badger") == {}


def test_a_second_deal_hides_only_the_numbers_that_lack_a_cache():
    table = Table(daily_questions=3).do("master", "deal_story")
    before = len(table.state.caches)
    table.do("master", "change_settings", wand_marks=True)
    table.do("master", "deal_story").do("master", "deal_story")
    assert len(table.state.caches) == before + 2


def test_a_refreeze_draws_again_and_tells_the_found_numbers_anew():
    table = find(marked(), "Owl", "east", "north").at(FINAL)
    mark, numbers = table.view("Owl").caster.mark, table.summary.true_numbers
    table.do("master", "report_home", as_="Hare", home=grid(31, 250), when=MIDWEEK)
    table.do("master", "refreeze")
    assert table.view("Owl").caster.mark != mark
    assert tuple(numbers_told(table).values()) == table.summary.true_numbers != numbers
    assert sum(it.question == "numbers" for it in table.view("Owl").facts) == 2


@pytest.mark.parametrize(
    ("seed", "days"), [*((it, range(1, 8)) for it in range(4)), (0, (1, 5, 6)), (1, (6, 7))]
)
def test_a_caster_who_follows_every_clue_has_both_numbers_by_the_last_evening(seed, days):
    table = marked(seed=seed)
    for number in days:
        if cache := clued(signed(table, number)):
            table.do("Owl", "find_cache", code=cache.code)
    table.at(day(7, "18:00"))
    assert (len(numbers_told(table)), table.view("Owl").week.clues) == (2, [])


def test_moving_a_numbers_tag_returns_no_clue_to_a_pair_that_found_it():
    table = signed(marked(), 6)
    cache = clued(table)
    table.do("Owl", "find_cache", code=cache.code)
    table.do("master", "move_cache", code=cache.code, where=grid(200, 100))
    assert table.view("Owl").questions.cache == 0


@pytest.mark.parametrize(
    ("found", "kinds"),
    [
        ((), []),
        (("east",), ["mark_line"]),
        (("north",), ["mark_line"]),
        (("east", "north"), ["mark"]),
    ],
)
def test_the_wands_map_draws_what_the_admitted_pairs_know(found, kinds):
    table = find(find(marked(), "Owl", *found), "Badger", "east", "north")
    at_the_wand(find(table, "Raven", "east", "north"))
    assert [it.kind for it in drawn(table, "Fox")] == kinds
    assert drawn(table, "Raven") == drawn(table, "Badger") == drawn(table, "spectator") == []
    assert len(drawn(table, "master")) == 2


def test_two_admitted_pairs_pool_their_numbers():
    table = find(find(marked(), "Owl", "east"), "Badger", "north")
    at_the_wand(table, ("Fox", "Moth", "Ёжик"))
    (mark,) = drawn(table, "Fox")
    assert mark.shape == drawn(table, "master")[0].shape


def test_the_wand_checks_no_guess_and_the_story_tells_no_number_before_the_spell():
    table = at_the_wand(marked())
    east, north = table.summary.true_numbers
    for guess in (east, east + 1):
        assert table.refusal("Owl", "give_numbers", east=guess, north=north) == "not_allowed"
    told = story(table.do("master", "reveal_game").moment, table.viewer("Owl"))
    assert (told.true_numbers, [it for it in told.features if it.kind == "mark"]) == (None, [])


@pytest.mark.parametrize(
    ("short_m", "gain_m", "grade"),
    [(0, None, "whole"), (14.9, None, "whole"), (15.1, None, "partial"),
     (None, 5.1, "partial"), (None, 4.9, "astray"), (None, 0, "astray")],
)  # fmt: skip
def test_5_3_a_spell_is_graded_and_announces_the_ending_of_its_grade(short_m, gain_m, grade):
    table = at_the_wand(marked())
    east, north = to_mark(table)
    length_m = math.hypot(east, north)
    gone_m = length_m - short_m if gain_m is None else gain_m
    spell = cast(table, east * gone_m / length_m, north * gone_m / length_m)
    assert (spell.grade, spell.miss_m) == (grade, pytest.approx(length_m - gone_m, abs=0.02))
    ending = built_in_pack("en").endings["openers" if grade == "whole" else f"openers_{grade}"]
    seen = table.view("Lynx")
    assert (seen.rite.winner, seen.rite.ending, seen.letters[-1].text) == (
        "openers",
        ending,
        ending,
    )
    for name in ("Fox", "Lynx", "spectator", "master"):
        assert [it.team for it in drawn(table, name)] == ["openers"]


@pytest.mark.parametrize(
    ("verb", "fields", "ending"),
    [
        ("set_story_pack", {"pack": {"endings": {"openers": "Ours"}}}, "Ours"),
        ("set_story_pack", {"pack": {"endings": {"openers_astray": "Oops"}}}, "Oops"),
        ("write_ending", {"team": "openers", "text": "Ours"}, "Ours"),
        ("write_ending", {"team": "openers", "text": "Oops", "grade": "astray"}, "Oops"),
    ],
)
def test_one_ending_serves_for_all_grades_and_a_new_deal_mixes_none_in(verb, fields, ending):
    table = at_the_wand(marked().do("master", verb, **fields).do("master", "deal_story"))
    cast(table, 0, 0)
    assert table.view("Owl").rite.ending == ending
