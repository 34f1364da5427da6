from random import Random

import msgspec
import pytest

from engine.model.notebook import CHANCES
from engine.views.player.workbench import workbench
from geo.odds import chances_given
from geo.plane import distance_m
from tests.support.rituals import divine
from tests.support.table import FINAL, MIDWEEK, Table, grid


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


def bench(table, reader="Fox"):
    return workbench(table.moment, table.viewer(reader).id)


def chances(table):
    it = bench(table).weighing
    names = (person.name for person in it.people)
    return dict(zip(names, chances_given(it.hunches, it.counts), strict=True))


def counts(table):
    return [count.players for count in bench(table).weighing.counts]


def know_the_truth(table):
    for who in table.state.players:
        home = msgspec.to_builtins(table.state.home_of(who).point)
        table.do("Fox", "note_person", name=table.state.names[who], belief="sure", home=home)
    return divine(table, "head_count")


def test_each_persons_chance_obeys_the_facts(table):
    assert chances(table)["Bee"] == pytest.approx(0.2)
    divine(table, "head_count")
    assert chances(table)["Bee"] == pytest.approx(10 / 22)
    found = chances(divine(divine(table, "plays", "Raven"), "plays", "Carp"))
    assert [found[name] for name in ("Raven", "Carp", "Bee")] == pytest.approx([1, 0, 9 / 20])


def test_a_fact_is_switched_off_and_an_omen_puts_it_aside_again(table):
    divine(table, "head_count")
    for on, used in [(False, []), (False, []), (True, [12])]:
        assert counts(table.do("Owl", "switch_fact", question="head_count", on=on)) == used
    assert counts(table.do("master", "send_omen")) == []
    assert counts(table.do("Fox", "switch_fact", question="head_count", on=True)) == [12]
    assert table.refusal("Lynx", "switch_fact", question="head_count", on=True) == "malformed"


def test_an_own_count_is_replaced_and_rubbed_out(table):
    table.do("Fox", "note_count", players=9).do("Fox", "note_count", building="house 7", players=1)
    assert counts(table.do("Owl", "note_count", building="House 7", players=2)) == [9, 2]
    assert table.refusal("Fox", "note_count", building="Huose 7", players=2) == "malformed"
    assert table.refusal("Fox", "note_count", players=-1) == "malformed"
    for _twice in range(2):
        assert counts(table.do("Fox", "note_count", building="House 7")) == [9]


def test_a_rituals_count_outranks_the_pairs_own(table):
    divine(table.do("Fox", "note_count", players=11), "head_count")
    assert counts(table) == [12]
    assert bench(table).weighing.clashes == [
        "The head count cannot be both 12 and 11. Left out of the odds: Whole camp, 11."
    ]


def test_a_mistyped_count_is_left_out_and_blames_no_mark(table):
    table.do("Fox", "note_person", name="Bee", belief="ruled_out")
    table.do("Fox", "note_count", players=120)
    assert (counts(table), chances(table)["Bee"]) == ([], 0)
    assert bench(table).weighing.disputed == set()


def test_marks_that_clash_with_a_fact_are_named_and_give_way(table):
    table.do("Fox", "note_person", name="Raven", belief="ruled_out")
    table.do("Fox", "note_person", name="Bee", belief="sure", home="House 7")
    divine(table, "plays", "Raven").do("Fox", "note_count", building="House 7", players=0)
    weighing = bench(table).weighing
    assert weighing.disputed == {"Raven", "Bee"}
    assert weighing.clashes[0] == "Raven is ruled out, but a ritual says: plays."
    assert weighing.clashes[1].endswith("Check these marks and homes: Bee.")
    assert (chances(table)["Raven"], chances(table)["Bee"]) == (1, 0)


@pytest.mark.slow
def test_any_marks_and_counts_leave_odds_that_fit_the_counts_in_use(table):
    lots, names = Random(0), [it.name for it in bench(table).notebook.people]
    buildings = [it.name for it in table.state.camp.of_kind("building")]
    for _change in range(60):
        belief = lots.choice(["sure", "ruled_out", *CHANCES])
        table.do("Fox", "note_person", name=lots.choice(names), belief=belief)
        building = lots.choice([None, *buildings])
        players = lots.choice([None, lots.randrange(5 if building else 26)])
        it = bench(table.do("Fox", "note_count", building=building, players=players)).weighing
        found = list(zip(it.hunches, chances_given(it.hunches, it.counts), strict=True))
        for count in it.counts:
            total = sum(chance for hunch, chance in found if count.covers(hunch))
            assert total == pytest.approx(count.players)


def test_a_calculators_own_entry_has_his_true_home(table):
    table.do("Owl", "note_person", name="Fox", home="House 6")
    table.do("Fox", "report_home", home=grid(7, 9))
    [fox] = [it for it in bench(table).notebook.people if it.name == "Fox"]
    assert fox.home.point == table.view("Fox").home.point


def test_after_the_freeze_homes_and_people_count_as_they_were_then(table):
    know_the_truth(table).at(FINAL)
    table.do("Fox", "switch_fact", question="head_count", on=False)
    before = chances(table)
    table.do("Fox", "report_home", home=grid(390, 290))
    table.do("master", "add_people", people=[{"name": "Latecomer", "home": "House 1"}])
    table.do("master", "add_double", pair="A", name="Bee", role="caster")
    assert chances(table) == pytest.approx(before | {"Latecomer": 0, "Bee": 0})
    found = bench(table.do("Fox", "switch_fact", question="head_count", on=True))
    odds = found.question.answer()
    assert found.place == table.summary.place
    assert (odds.chance, distance_m(odds.best, found.place)) == pytest.approx((1, 0), abs=1e-6)
