import pytest

from engine.advice.race import Advice, advise
from engine.views.master.race import race_of, race_view
from engine.views.player.workbench import workbench
from tests.support.race import frozen, knows_all, knows_nothing_rightly
from tests.support.table import LAST_NIGHT, Table, grid
from tests.support.week import asks, daily, day


def advice(table):
    return advise(race_of(table.moment))


def counts_and_claims(table, caster, calculator):
    """As a pair does that follows its notebook."""
    while True:
        bench = workbench(table.moment, table.viewer(calculator).id)
        odds = bench.question.answer(quick=True)
        buildings = bench.weighing.to_count(odds)
        if not (buildings and table.view(caster).questions.building_count):
            break
        asks(table, "building_count", table.state.camp.by_id[buildings[0]].name, caster)
    table.do(calculator, "claim_place", where={"lat": odds.best.lat, "lon": odds.best.lon})


def test_the_race_runs_from_the_freeze_of_a_daily_week_to_the_rite():
    assert race_view(daily().moment) is None
    assert race_view(Table().at(day(6)).moment) is None
    table = frozen()
    assert race_view(table.moment).seeking == ["openers", "closers"]
    table.do("Fox", "claim_place", where=table.place())
    view = race_view(table.moment)
    assert (view.found, view.seeking) == (["openers"], ["closers"])
    assert race_view(table.at(LAST_NIGHT).do("master", "open_rite").moment) is None


def test_a_right_notebook_and_a_right_claim_need_no_counts():
    table = knows_all(frozen(), "Fox")
    table.do("Lynx", "claim_place", where=table.place())
    assert advice(table) == Advice(0, 2)


def test_a_sure_notebook_counts_even_after_a_stray_claim():
    table = knows_all(frozen(), "Fox", "Lynx").do("Fox", "claim_place", where=grid(5, 5))
    assert advice(table) == Advice(0, 2)


@pytest.mark.slow
def test_the_advised_counts_bring_both_teams_and_unspent_ones_are_part_of_it():
    table = frozen()
    needed = advice(table).counts
    assert needed > 1
    table.do("master", "release_counts", counts=1)
    assert advice(table).counts == needed - 1
    table.do("master", "release_counts", counts=needed - 1)
    assert advice(table).counts == 0
    for pair in table.state.pairs.values():
        counts_and_claims(table, *(table.state.names[who] for who in pair.members))
    assert race_view(table.moment).found == ["openers", "closers"]


@pytest.mark.slow
def test_counts_overrule_wrong_marks():
    table = knows_all(frozen(), "Fox")
    knows_nothing_rightly(table, "Ёжик", "Lynx", "Hare")
    assert advice(table).counts > 0


@pytest.mark.slow
def test_no_number_is_enough_where_counts_do_not_tell_the_homes():
    table = daily()
    # Counts cover buildings, so they say nothing of who sleeps in the open.
    camping = [{"name": f"Camper {n}", "home": grid(20 + 17 * n, 20 + 9 * n)} for n in range(16)]
    table.do("master", "add_people", people=camping)
    for pair, team in enumerate(["openers", "closers"] * 2):
        people = {"caster": f"Camper {4 * pair}", "calculator": f"Camper {4 * pair + 1}"}
        table.do("master", "form_pair", pair=f"Camping {pair}", team=team, **people)
    table.do("master", "change_settings", tolerance_m=0.1).at(day(6))
    table.do("Fox", "claim_place", where=table.place())
    assert advice(table) == Advice(None, lacking=("closers",))


def test_a_team_that_is_out_is_not_waited_for():
    table = knows_all(frozen(), "Fox").do(
        "master", "put_out", team="closers", clause="4", reason="Cheating"
    )
    assert race_view(table.moment).seeking == ["openers"]
    assert advice(table) == Advice(0, 1)


def test_it_is_a_guess_while_most_notebooks_are_empty():
    table = knows_all(frozen(), "Fox", "Lynx")
    assert race_view(table.moment).is_guess
    assert not race_view(knows_all(table, "Moth").moment).is_guess


def test_one_who_may_have_moved_is_not_traded_for_one_whom_the_head_count_rules_out():
    table = daily().do("Raven", "report_home", home=grid(60, 70)).at(day(6))
    players = {table.state.names[who] for who in table.state.players}
    for name in players:
        table.do("Fox", "note_person", name=name, belief="sure")
    bench = workbench(table.moment, table.viewer("Fox").id)
    chances = zip(bench.weighing.people, bench.question.answer(quick=True).chances, strict=True)
    assert bench.notebook.strangers
    assert sum(it for person, it in chances if not person.is_marked) < 0.01


def test_with_nobody_in_doubt_the_notebook_suggests_testing_its_marks():
    table = knows_all(frozen(), "Fox")
    bench = workbench(table.moment, table.viewer("Fox").id)
    odds = bench.question.answer(quick=True)
    assert odds.watch == odds.questions == ()
    assert bench.weighing.to_ask(odds)[0].belief == "sure"
    assert bench.weighing.to_count(odds)
