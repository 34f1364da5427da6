import html
import os
import re
import sys
import time
from functools import partial
from threading import Event

import pytest

from engine.views.master.forecast import scenario
from geo.formulas import TITLES
from tests.support.forecasts import made_up
from tests.support.forms import go_on
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, SET_UP, Table
from web.jobs import worker
from web.jobs.forecast_runs import ForecastRuns, forecast_apart
from web.ui.forecast_labels import share

PAGE = "/master/formulas"


def site_with(forecaster=made_up):
    site = Site(Table().at(MIDWEEK))
    site.app.services.forecasts = ForecastRuns(forecaster)
    return site


def post(site, path=PAGE, **form):
    return site.client("master").post(path, data=form, headers={"Accept": "application/json"})


def finished(site):
    for _try in range(3000):
        if not site.app.services.forecasts.latest.is_running:
            break
        time.sleep(0.01)
    return site.page("master", PAGE)


def forecast_on(site):
    assert post(site).json == {"ok": True}
    return finished(site)


def section(page, name):
    return re.search(rf'id="{name}">(.*?)</section>', page, re.DOTALL)[1]


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def apply_form(page):
    fields = re.findall(r'name="([\w.]+)" value="([^"]*)"', section(page, "recommended"))
    return {name: html.unescape(value) for name, value in fields}


def charges(table):
    return [sum(it.charges for it in pair.artifacts) for pair in table.state.pairs.values()]


@pytest.mark.parametrize("query", ["", "?players=nan&reach=far&divisor=0", "?players=14&reach=9"])
def test_opening_the_page_starts_nothing(query):
    site = site_with()
    assert 'name="players" value="12" min="12" max="24"' in site.page("master", PAGE + query)
    assert site.app.services.forecasts.latest is None


def test_an_empty_game_has_nothing_to_forecast():
    site = Site(Table(lines=SET_UP[:1]))
    assert "nothing to forecast" in site.page("master", PAGE)
    assert post(site).status_code == 400


@pytest.mark.parametrize(
    ("players", "said"), [("11", "from 12 to 24"), ("25", "from 12 to 24"), ("x", "not a number")]
)
def test_a_wrong_number_of_players_is_refused(players, said):
    reply = post(site_with(), players=players)
    assert reply.status_code == 400
    assert said in reply.json["message"]


def test_a_run_shows_progress_without_scripts_and_a_second_tap_starts_no_other():
    started, halfway, go_on = [], Event(), Event()

    def slow(asked, progress):
        started.append(asked.players)
        progress(0.5)
        halfway.set()
        go_on.wait(30)
        return made_up(asked)

    site = site_with(slow)
    assert site.client("master").post(PAGE, data={"players": 16}).location == PAGE
    assert halfway.wait(30)
    post(site, players=18)
    page = site.page("master", PAGE)
    assert '<progress value="0.50"' in page
    assert 'http-equiv="refresh"' in page
    go_on.set()
    page = finished(site)
    assert "Players: 16 of 24." in page
    assert 'http-equiv="refresh"' not in page
    post(site, players=16)
    finished(site)
    assert started == [16]


def test_the_page_shows_both_settings():
    page = forecast_on(site_with())
    now, best = (words(section(page, it)) for it in ("now", "recommended"))
    assert now.startswith("In force Spiral; 0 charges")
    assert (
        "90% keen 25% 33% 18% Too hard for keen pairs: both teams come in only 33% of games." in now
    )
    assert best.startswith("Recommended Remainder, divisor 6; 3 charges")
    assert "50% idle 12% 10% 46% 80% middling 40% 61% 5% 90% keen 70% 95% 1% It meets" in best


def test_the_page_says_when_no_setting_meets_the_goal():
    page = words(forecast_on(site_with(partial(made_up, idle=0.203))))
    assert "for idle pairs: 20.3% of them are admitted. No setting that was tried meets" in page


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.8967, "89.7%"),
        (0.9, "90%"),
        (0.2003, "20.03%"),
        (0.0033, "0.3%"),
        (0.9967, "99.7%"),
        (0.456, "46%"),
        (1, "100%"),
    ],
)
def test_a_share_is_never_rounded_onto_an_edge(value, shown):
    assert share(value) == shown


def test_one_tap_applies_formula_divisor_and_charges_once():
    site = site_with()
    table, form = site.table, apply_form(forecast_on(site)) | {"id": "tap"}
    rows = len(table.moment.journal.rows)
    for _try in range(2):
        assert post(site, f"{PAGE}/apply", **form).json == {"ok": True}
    assert (table.state.settings.formula, table.state.settings.divisor) == ("remainder", 6)
    assert charges(table) == [3] * 6
    assert len(table.moment.journal.rows) == rows + 2
    page = site.page("master", PAGE)
    assert words(section(page, "recommended")).startswith("Recommended in force")
    assert words(section(page, "now")).startswith("In force before")
    assert "Out of date" not in page
    assert apply_form(page) == {}


def test_the_charges_are_applied_when_the_formula_is_already_right():
    site = site_with()
    site.table.do("master", "set_formula", formula="remainder", divisor=6)
    assert post(site, f"{PAGE}/apply", **apply_form(forecast_on(site))).json == {"ok": True}
    assert charges(site.table) == [3] * 6


def test_a_refused_tap_applies_neither():
    site = site_with()
    table, form = site.table, apply_form(forecast_on(site))
    assert post(site, f"{PAGE}/apply", **form | {"charges": 100}).json["code"] == "malformed"
    assert table.state.settings.formula == "spiral"
    table.do("master", "set_formula", formula="mean")
    assert post(site, f"{PAGE}/apply", **form).json["code"] == "stale"
    assert (table.state.settings.formula, charges(table)) == ("mean", [0] * 6)


def test_a_forecast_for_a_camp_that_has_changed_is_marked_and_not_offered():
    site = site_with()
    forecast_on(site)
    site.table.do("master", "report_home", as_="Owl", home="House 7")
    page = site.page("master", PAGE)
    assert "Out of date" in page
    assert apply_form(page) == {}
    assert "Out of date" not in forecast_on(site)


def test_nothing_is_offered_after_the_freeze():
    site = site_with()
    site.table.at(FINAL)
    assert words(section(forecast_on(site), "recommended")).endswith("the formula cannot change.")


def test_a_failed_run_says_so_and_can_be_tried_again():
    def broken(asked, progress):
        raise ChildProcessError

    site = site_with(broken)
    assert "The forecast broke off" in forecast_on(site)
    failed = site.app.services.forecasts.latest
    forecast_on(site)
    assert site.app.services.forecasts.latest is not failed


@pytest.mark.parametrize("path", [PAGE, "/master/setup"])
def test_the_plain_centres_are_folded_away(path):
    shown, folded = site_with().page("master", path).split('<details id="other-formulas" >')
    choices = re.compile(r'type="radio" name="formula" value="(\w+)"').findall
    assert {"spiral", "remainder"} <= set(choices(shown))
    assert {"mean", "median", "circle", "hull"} <= set(choices(folded))
    assert sorted(choices(shown + folded)) == sorted(TITLES)


@pytest.mark.slow
def test_another_process_makes_the_forecast_at_a_lower_priority(monkeypatch):
    small = Table(lines=SET_UP[:1], tolerance_m=1000)
    for pair, team in (("A", "openers"), ("B", "closers")):
        small.do(
            "master", "form_pair", pair=pair, team=team, caster=f"{pair}1", calculator=f"{pair}2"
        )
        for n in (1, 2):
            small.do(f"{pair}{n}", "report_home", home={"lat": 56 + n / 1000, "lon": 38})
    asked, shares, niceness = scenario(small.moment), [], []
    start = worker.start_module

    def watched(*args, **options):
        worker = start(*args, **options)
        if sys.platform != "win32":
            niceness.append(os.getpriority(os.PRIO_PROCESS, worker.pid))
        return worker

    monkeypatch.setattr(worker, "start_module", watched)
    found = forecast_apart(asked, shares.append)
    assert (found.pairs, found.now.tolerance_m, found.meets_goal) == (2, 1000, False)
    assert [(it.admitted, it.both_teams, it.cancelled) for it in found.now.rows] == [(1, 1, 0)] * 3
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
    assert all(it >= 10 for it in niceness)


@pytest.mark.parametrize("formula", ["circle", "hull"])
def test_a_formula_that_one_pair_can_steer_is_asked_about_once(formula):
    site, path = Site(Table()), "/do/set_formula"
    assert post(site, path, formula="median").json["ok"]
    asked = post(site, path, formula=formula).json
    assert "opposite corners of the fence" in asked["message"]
    assert post(site, path, formula=formula, sure=go_on(asked)).json["ok"]
    assert post(site, path, formula=formula, outdoors="true").json["ok"]
