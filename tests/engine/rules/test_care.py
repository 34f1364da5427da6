"""Quiet hours, the call for a master, and what masters and the director are told."""

import pytest

from engine.views.master.care import care
from tests.support.site import Site
from tests.support.table import END, FINAL, SET_UP, Table, grid
from tests.support.week import daily, day, left, signed

NIGHT = ["22:30", "07:30"]


@pytest.mark.parametrize("hour", ["22:30", "00:00", "07:29"])
def test_a_players_moves_are_refused_at_night_but_a_master_records_them(hour):
    table = signed(daily(quiet_hours=NIGHT), 1).at(day(6, hour))
    moves = {
        "give_sign": {},
        "perform_ritual": {"question": "plays", "about": "Bee"},
        "find_cache": {"code": next(iter(table.state.caches.values())).code},
        "report_kill": {"victim": "Raven", "method": "A spoon", "where": grid(50, 50)},
    }
    for verb, fields in moves.items():
        assert table.refusal("Owl", verb, **fields) == "quiet_hours"
        table.do("master", verb, as_="Owl", **fields)
    table.do("Owl", "write_to_masters", text="I cannot sleep").do("Owl", "need_master")
    table.do("Fox", "note_person", name="Bee", belief="likely")


def test_a_sign_that_came_at_night_is_taken_in_the_morning_under_the_same_id():
    table, sign = daily(quiet_hours=NIGHT), {"day": day(1)[:10], "id": "tap"}
    assert table.at(day(1, "23:00")).refusal("Owl", "give_sign", **sign) == "quiet_hours"
    table.at(day(2, "07:30")).do("Owl", "give_sign", **sign).do("Owl", "give_sign")
    assert left(table) == (6, 2, 0)


@pytest.mark.parametrize(
    ("starts", "offered"), [("00:00", None), ("09:00", "29 19:30"), ("22:00", "30 19:00")]
)
def test_a_rite_that_would_run_into_the_night_is_offered_a_better_hour(starts, offered):
    hours = 1 if starts == "22:00" else 6
    table = Table(starts=f"2003-06-23T{starts}", rite_hours=hours, quiet_hours=NIGHT)
    better = care(table.moment).better_rite
    assert (better and f"{better.at.astimezone(table.state.settings.zone):%d %H:%M}") == offered
    if better:
        table.do("master", "reschedule", rite_hours=better.hours)
    assert not care(table.moment).rite_runs_late


@pytest.mark.slow
def test_a_call_heads_needs_attention_once_until_a_master_dismisses_it():
    table = daily().do("Raven", "write_to_masters", text="Hello")
    table.do("master", "sentence", name="Owl", reason="Told all")
    table.do("Owl", "need_master", id="call").do("Owl", "need_master")
    assert table.waiting == [("message", "Raven"), ("help", "Owl")]
    page = Site(table).page("master", "/")
    assert page.index("Owl needs a master") < page.index("Raven writes")
    assert (table.view("Owl").called_master, table.view("Fox").called_master) == (True, False)
    assert not table.do("master", "dismiss", action="call").view("Owl").called_master


@pytest.mark.slow
def test_masters_are_asked_to_walk_to_each_frozen_place_and_then_to_erase():
    table = Table()
    assert care(table.moment).place_to_walk_to is None
    assert care(table.at(FINAL).moment).place_to_walk_to == table.summary.place
    assert "Walk to the Place" in Site(table).page("master", "/master/setup")
    assert care(table.do("master", "confirm_walk").moment).place_to_walk_to is None
    table.do("master", "report_home", as_="Hare", home="House 3", when=day(2))
    assert care(table.do("master", "refreeze").moment).place_to_walk_to == table.summary.place
    assert "erase the game" not in Site(table).page("master", "/")
    assert "erase the game" in Site(table.at(END)).page("master", "/")


@pytest.mark.slow
def test_every_briefing_puts_the_camp_first():
    table, words = Table(), "Nobody is touched."
    site = Site(table)
    assert words in site.page("Owl", "/briefing")
    assert words in site.page("master", f"/master/sheets/players/{table.viewer('Owl').id}")
    envelopes = site.page("master", "/master/print?only=envelopes&address=http://10.0.0.2:8000")
    assert envelopes.count(words) == table.summary.players


def test_the_directors_page_is_the_same_whatever_the_games_secrets():
    def sheet(table):
        return (
            Site(table)
            .page("master", "/master/print?only=director")
            .split("<article")[1]
            .split("</article")[0]
        )

    settings = {"quiet_hours": NIGHT, "margin_m": 15}
    bare = sheet(Table(lines=SET_UP[:3], daily_questions=3, **settings))
    assert sheet(daily(**settings).at(FINAL)) == bare
    assert "From 22:30 until 07:30" in bare
    assert "at least 15 m" in bare
    assert "No quiet hours are set" in sheet(Table())
