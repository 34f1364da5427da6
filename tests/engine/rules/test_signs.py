"""The day's sign."""

import pytest

from engine.model.story_pack import built_in_pack
from tests.support.rituals import news
from tests.support.table import EVE, Table
from tests.support.week import asks, daily, day, left, signed


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_language_has_at_least_twenty_signs(language):
    assert len(set(built_in_pack(language).signs)) >= 20


def test_each_day_has_its_own_sign_and_both_teams_read_the_same():
    table, read = daily(), []
    for number in range(1, 8):
        table.at(day(number))
        assert table.view("Owl").sign == table.view("Raven").sign
        read.append(table.view("Fox").sign.text)
    assert len(set(read)) == 7
    assert set(read) <= set(built_in_pack("en").signs)


def test_tomorrows_sign_is_shown_from_the_evening_and_becomes_todays_at_the_camps_midnight():
    table = daily().at(day(1, "17:59"))
    assert table.view("Owl").week.tomorrow is None
    tomorrow = table.at(day(1, "18:00")).view("Owl").week.tomorrow
    assert table.at(day(1, "23:59")).view("Owl").sign.text != tomorrow
    assert table.at(day(2, "00:00")).view("Owl").sign.text == tomorrow
    assert table.at(day(7, "20:00")).view("Owl").week.tomorrow is None


def test_either_partner_gives_it_once_a_day_and_what_it_earns_carries_over():
    table = daily().do("Fox", "give_sign")
    assert table.view("Owl").sign.given
    assert not table.view("Raven").sign.given
    assert table.refusal("Owl", "give_sign") == "already_done"
    assert left(signed(table, 2)) == (6, 2, 0)
    assert left(table, "Raven") == (0, 0, 0)


def test_a_tap_that_waited_past_midnight_counts_for_its_own_day():
    table = daily().at(day(2, "00:10"))
    assert table.view("Owl").week.forgotten == table.state.signs[0]
    table.do("Owl", "give_sign", day="2003-06-23")
    assert (table.view("Owl").sign.given, table.view("Owl").week.forgotten) == (False, None)
    assert left(table.do("Owl", "give_sign")) == (6, 2, 0)


def test_a_master_records_it_late_for_the_day_on_which_it_happened():
    table = daily().at(day(3)).do("master", "give_sign", as_="Owl", when=day(2))
    assert table.refusal("Owl", "give_sign", day="2003-06-24") == "already_done"


@pytest.mark.parametrize(
    ("date", "code"),
    [("2003-06-26", "too_early"), ("2003-06-22", "too_early"), ("Monday", "malformed")],
)
def test_a_day_that_is_not_one_of_the_games_so_far_is_refused(date, code):
    assert daily().at(day(3)).refusal("Owl", "give_sign", day=date) == code


def test_a_pair_earns_nothing_for_the_days_before_it_joined():
    table = daily().at(day(3))
    table.do("master", "form_pair", pair="G", team="openers", caster="Bee", calculator="Carp")
    assert table.refusal("Bee", "give_sign", day="2003-06-24") == "too_late"
    assert table.view("Bee").week.forgotten is None


def test_there_is_no_sign_to_give_before_the_start_or_without_the_daily_week():
    assert Table(daily_questions=3).at(EVE).refusal("Owl", "give_sign") == "too_early"
    table = Table().at(day(1))
    assert table.refusal("Owl", "give_sign") == "not_allowed"
    assert (table.view("Owl").sign, table.view("Owl").week) == (None, None)


def test_a_sign_not_seen_leaves_the_answers_and_costs_the_next_days_questions():
    table = signed(daily(), 1)
    asks(table, "plays", "Raven")
    table.do("master", "mark_sign_unseen", pair="A", day="2003-06-23")
    assert "did not see your sign of 23.06" in " ".join(news(table, "Fox"))
    assert table.refusal("master", "mark_sign_unseen", pair="A", day="2003-06-23") == "already_done"
    assert (len(table.view("Owl").facts), left(table)) == (1, (2, 1, 0))
    assert left(signed(table, 2)) == (2, 1, 0)
    assert left(signed(table, 3)) == (5, 2, 0)


def test_a_master_changes_one_days_sign_and_players_are_told_only_if_they_had_read_it():
    table = daily().do("master", "set_sign", day="2003-06-25", text="Wave at lunch")
    assert not any("changed" in it for it in news(table, "Owl"))
    table.do("master", "set_sign", day="2003-06-23", text="Hum at supper")
    assert news(table, "Owl")[0] == "The sign of 23.06 has been changed."
    assert table.view("Owl").sign.text == "Hum at supper"
    assert table.at(day(3)).view("Owl").sign.text == "Wave at lunch"
    assert table.refusal("master", "set_sign", day="2003-06-24", text="Late") == "too_late"


def test_a_new_list_of_signs_replaces_those_that_players_have_not_read():
    table = daily().at(day(2, "19:00"))
    read = table.state.signs[:3]
    table.do("master", "set_story_pack", pack={"signs": ["Wave", "Nod"]})
    assert table.state.signs[:7] == (*read, "Wave", "Nod", "Wave", "Nod")


def test_the_built_in_briefings_tell_of_signs_only_in_a_game_that_has_them():
    classic = Table().do("master", "deal_story", language="en", charges=1)
    told = ["sign" in it.state.story_pack.briefings["caster"] for it in (daily(), classic)]
    assert told == [True, False]
