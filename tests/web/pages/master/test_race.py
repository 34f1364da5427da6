import html
import re
import time
from functools import partial
from threading import Event

import pytest

from engine.advice.race import Advice, advise
from engine.views.master.race import race_of
from tests.support.forecasts import made_up_week
from tests.support.race import frozen, knows_all
from tests.support.site import Site
from tests.support.table import Table
from tests.support.week import daily, day
from web.jobs.forecast_runs import ForecastRuns
from web.jobs.race_advice import RaceAdvice
from web.jobs.worker import work_apart

TODAY, SET_UP = "/master/map", "/master/setup"
JSON = {"Accept": "application/json"}


def watching():
    return knows_all(frozen(), "Fox", "Moth", "Otter")


def advised(table, adviser):
    site = Site(table)
    site.app.services.race_advice = RaceAdvice(adviser)
    return site


def part(page, opening, closing):
    return html.unescape(re.search(f"{opening}.*?{closing}", page, re.DOTALL)[0])


def card(site, wait=True):
    site.page("master", TODAY)
    if wait and site.app.services.race_advice.thread:
        site.app.services.race_advice.thread.join()
    return part(site.page("master", TODAY), 'id="race"', "</section>")


def send(site, form):
    fields = dict(re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form))
    path = re.search(r'action="([^"]*)"', form)[1]
    return site.client("master").post(path, data=fields, headers=JSON)


@pytest.mark.slow
def test_one_tap_releases_the_advised_counts_once():
    table = watching()
    site = advised(table, lambda race: Advice(2 - race.runners[0].unspent, 4))
    shown = card(site)
    assert "With 2 more counts" in shown
    assert "4 of 6" in shown
    form = part(shown, "<form", "</form>")
    assert "data-confirm" not in form
    assert send(site, form).json["ok"]
    send(site, form)
    assert table.state.questions_released.building_count == 2
    assert "No more counts are needed. Remind the pairs to ask" in card(site)


def test_empty_notebooks_get_a_guess_and_one_count_at_a_time():
    shown = card(advised(frozen(), lambda race: Advice(5, 3)))
    assert "only a guess" in shown
    assert "Release 1 count<" in shown


def test_when_no_number_is_enough_it_says_what_to_do():
    shown = card(advised(watching(), lambda race: Advice(None, lacking=("closers",))))
    assert "No number of counts is enough for: Closers." in shown
    assert "admit a pair yourself" in shown
    assert "Release 1" not in shown


def test_a_failure_ends_the_wait():
    assert "could not be worked out" in card(advised(watching(), lambda race: 1 / 0))


def test_with_both_teams_in_nothing_is_worked_out():
    table, asked = frozen(), []
    for name in ("Fox", "Lynx"):
        table.do(name, "claim_place", where=table.place())
    assert "Both teams have a claim" in card(advised(table, asked.append))
    assert asked == []


@pytest.mark.slow
def test_neither_the_page_nor_the_game_waits_and_players_see_nothing():
    table, go = watching(), Event()
    site = advised(table, lambda race: go.wait() and Advice(3, 2))
    before = table.view("Fox"), table.moment.journal.rows
    shown = card(site, wait=False)
    assert "Reading the pairs' notebooks" in shown
    table.do("Lynx", "note_person", name="Bee", belief="likely")
    status = partial(site.client("master").get, re.search('data-pending="(.*?)"', shown)[1])
    assert status().json == {"pending": True}
    go.set()
    assert "With 3 more counts" in card(site)
    assert status().json == {"pending": False}
    assert (table.view("Fox"), table.moment.journal.rows) == before


def test_it_replaces_the_standings_and_their_warnings():
    for table in (daily().at(day(5)), frozen()):
        site = advised(table, lambda race: Advice(1, 2))
        assert "/master/standings" not in site.page("master", TODAY)
        assert not {"heading_for_cancellation", "one_team"} & table.alerts.keys()


@pytest.mark.slow
def test_another_process_gives_the_same_advice():
    race = race_of(knows_all(frozen(), "Fox", "Lynx").moment)
    assert work_apart(advise, race, lambda share: None) == advise(race) == Advice(0, 2)


def checklist(site):
    site.page("master", SET_UP)
    while site.app.services.forecasts.latest.is_running:
        time.sleep(0.001)
    return site.page("master", SET_UP)


def formula_step(site):
    return part(checklist(site), 'id="step-formula"', "</li>")


@pytest.mark.slow
def test_set_up_says_which_formula_is_coming_and_then_which_is_in_force():
    table = Table(daily_questions=3)
    site = Site(table)
    step = formula_step(site)
    assert "Dealing the story will set the formula" in step
    assert "Remainder, divisor 4 suits this camp" in step
    table.do("master", "deal_story")
    step = formula_step(site)
    assert site.app.services.forecasts.latest.scenario.formula.name == "spiral", "made only once"
    assert "In force: <strong>Remainder, divisor 4" in step


def test_a_named_formula_is_offered_the_forecasts():
    table = Table(daily_questions=3, formula="spiral")
    site = Site(table)
    assert send(site, part(formula_step(site), "<form", "Use this formula")).json["ok"]
    assert table.state.settings.formula == "remainder"


def test_set_up_deals_a_small_camp_the_questions_that_it_wants():
    table = Table(daily_questions=3)
    site = Site(table)
    site.app.services.forecasts = ForecastRuns(partial(made_up_week, resized=1))
    step = part(checklist(site), 'id="step-story"', "</li>")
    assert send(site, part(step, "<form", "</form>")).json["ok"]
    settings = table.state.settings
    assert (settings.daily_questions, settings.formula, settings.divisor) == (1, "remainder", 3)
    assert table.state.signs
