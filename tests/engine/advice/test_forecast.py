import pickle

import numpy as np
import pytest
from msgspec.structs import asdict, replace

from engine.advice import forecast as forecast_module
from engine.advice.claims import PushTable, best_claims
from engine.advice.forecast import ForecastRow, Lodger, Scenario, forecast
from engine.advice.games import Series, Simulator
from geo.base.errors import InputError
from geo.camp import NO_CAMP
from geo.formulas import TITLES, Formula
from geo.odds import Count, Hunch, weigh
from geo.place import Site
from tests.support.ground import CAMP, PLANE, lodgers

PEOPLE = tuple(Lodger(*it) for it in lodgers(40, 8))
SCENARIO = Scenario(CAMP, 15, PEOPLE[:2], PEOPLE[2:], 12, Formula(), 0)
REMAINDER = Formula("remainder")


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(forecast_module, "GAMES", 24)


def admitted(scenario, formula, charges, right, games=40):
    pairs = scenario.players // 2
    return Simulator(scenario).play([formula], charges, Series(right, games, pairs, 0))[0]


def test_a_row_counts_pairs_and_teams():
    games = np.array([[1, 0, 0, 1], [1, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]], dtype=bool)
    assert ForecastRow.of(0.9, games) == ForecastRow(0.9, 5 / 16, 0.25, 0.25)


@pytest.mark.parametrize("name", TITLES)
def test_pairs_that_see_everybody_truly_are_all_admitted(name):
    assert admitted(SCENARIO, Formula(name), 0, 1 - 1e-12, games=4).all()


@pytest.mark.slow
def test_every_count_gives_the_place_away_when_people_live_at_their_buildings():
    charges = Simulator(SCENARIO).useful_charges
    assert admitted(SCENARIO, REMAINDER, charges, 0.5).all()
    assert not admitted(SCENARIO, REMAINDER, charges - 2, 0.5).all()


@pytest.mark.slow
def test_watching_and_asking_both_help():
    idle, keen, asking = (
        admitted(SCENARIO, REMAINDER, *it).mean() for it in [(1, 0.5), (1, 0.9), (5, 0.9)]
    )
    assert idle + 0.05 < keen < asking - 0.05


@pytest.mark.parametrize("right", [0.8, 0.9])
def test_a_sighting_tells_a_player_from_a_non_player_as_often_as_it_is_said_to(right):
    simulator, world = Simulator(SCENARIO), np.random.default_rng(0)
    plays, own = simulator.deal(world, 4000, 1)
    odds = simulator.beliefs(world, plays, own, right)
    strangers = odds < 1e20
    assert plays[:2].all()
    assert set(plays.sum(axis=0)) == {12}
    assert ((odds > 10 / 28) == plays)[strangers].mean() == pytest.approx(right, abs=0.005)
    assert (odds / (1 + odds)).sum(axis=0).mean() == pytest.approx(12, abs=0.1)


@pytest.mark.slow
def test_a_simulated_idle_pair_does_about_as_well_as_one_with_a_notebook():
    rng, scenario = np.random.default_rng(0), replace(SCENARIO, playing=(), others=PEOPLE)
    chances = []
    for _pair in range(12):
        own = rng.choice(len(PEOPLE), 2, replace=False)
        hunches = [Hunch(it.home, 1 if i in own else 0.3) for i, it in enumerate(PEOPLE)]
        odds = weigh(hunches, Formula(), CAMP, 15, counts=[Count(None, 12)], quick=True)
        chances.append(odds.chance)
    simulated = admitted(scenario, Formula(), 1, 0.5, games=300).mean()
    assert simulated == pytest.approx(np.mean(chances), abs=0.06)


def test_a_claim_between_two_places_covers_both():
    [claim] = best_claims(np.array([[0, 24, 500] * 40], dtype=complex), 15)
    assert max(abs(claim), abs(claim - 24)) <= 15


def test_the_table_of_pushes_is_near_the_true_push():
    site = Site.of([PLANE.centre], Formula(), CAMP)
    results = np.random.default_rng(0).uniform(-250, 250, (2000, 2))
    table = PushTable.of(site, np.array([-200, -150]), np.array([200, 150]))
    gaps = abs(table.onto_allowed(results) - site.onto_allowed(results) @ (1, 1j))
    assert np.quantile(gaps, 0.99) < table.cell


@pytest.mark.slow
def test_a_forecast_is_seeded_reports_progress_and_crosses_processes():
    shares = []
    found = forecast(pickle.loads(pickle.dumps(SCENARIO)), shares.append)
    assert pickle.loads(pickle.dumps(found)) == forecast(SCENARIO)
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < shares[-1] == 1
    assert (found.now.formula, found.now.charges, found.now.games) == (Formula(), 0, 24)
    assert [row.right for row in found.recommended.rows] == [0.5, 0.8, 0.9]
    assert (found.now.meets_goal, found.meets_goal) == (False, True)
    assert found.recommended.rows[2].both_teams >= 0.9
    assert found.recommended.rows[0].admitted <= 0.2


@pytest.mark.slow
def test_a_recommendation_stands_once_it_is_applied():
    best = forecast(SCENARIO).recommended
    applied = forecast(replace(SCENARIO, formula=best.formula, charges=best.charges))
    assert applied.now == applied.recommended == best


def test_a_camp_that_allows_no_good_setting_is_said_to():
    one_house = Scenario(NO_CAMP, 15, (), (PEOPLE[0],) * 20, 6, Formula(), 0)
    found = forecast(one_house)
    assert (found.meets_goal, found.recommended.formula.name) == (False, "spiral")
    assert found.recommended.rows[0].admitted == 1


def test_when_everybody_plays_everybody_is_admitted():
    assert admitted(Scenario(CAMP, 15, PEOPLE[:5], (), 5, REMAINDER, 0), REMAINDER, 0, 0.5).all()


@pytest.mark.slow
def test_a_costly_game_is_played_fewer_times(monkeypatch):
    monkeypatch.setattr(forecast_module, "_FULL_COST", 216)
    monkeypatch.setattr(forecast_module, "MAX_PAIRS", 5)
    found = forecast(SCENARIO)
    assert (found.pairs, found.now.games) == (5, 24 * 216 // (5 * (40 + 8)))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": 1}, "two players"),
        ({"players": 41}, "two players"),
        ({"tolerance_m": 0}, "tolerance"),
        ({"charges": -1}, "0 or more"),
        ({"camp": NO_CAMP, "formula": REMAINDER}, "boundary"),
    ],
)
def test_a_bad_scenario_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        forecast(Scenario(**asdict(SCENARIO) | change))
