from functools import partial

import pytest

from engine.model.clauses import CLAUSES, FOR_INITIATES, OPEN
from engine.views.public import camp_list
from tests.support.table import END, EVE, FINAL, MIDWEEK, START, Table

NEW_PAIR = {"pair": "G", "team": "closers", "caster": "Bee", "calculator": "Carp"}


@pytest.mark.parametrize("time", [EVE, MIDWEEK, FINAL])
def test_0_1_people_join_at_any_time(time):
    table = Table().at(time).do("master", "form_pair", **NEW_PAIR)
    assert table.summary.players == 14


def test_0_1_nobody_joins_a_game_that_is_over():
    assert Table().at(END).refusal("master", "form_pair", **NEW_PAIR) == "too_late"


def test_0_1_a_newcomer_reads_the_open_rules_only_but_plays_in_full():
    table = Table().at(START).do("master", "form_pair", **NEW_PAIR)
    assert table.view("Bee").clauses == OPEN == ("0.1", "0.2", "0.3", "0.4", "1")
    assert table.do("Bee", "accuse", name="Owl").decks == (40, 39)
    assert table.alerts["newcomer"] == "Not initiated yet: Bee, Carp."

    table.do("master", "initiate", name="Bee")
    assert table.view("Bee").clauses == tuple(CLAUSES)
    assert table.view("Carp").clauses == OPEN
    assert table.refusal("master", "initiate", name="Bee") == "already_done"


def test_0_1_those_who_join_before_the_start_are_initiated():
    assert Table().view("Owl").clauses == tuple(CLAUSES)


def test_0_1_the_dead_do_not_join_again():
    table = Table().do("master", "sentence", name="Owl", reason="Told all")
    assert table.refusal("master", "form_pair", **NEW_PAIR | {"caster": "Owl"}) == "already_playing"


def test_0_2_joining_leaves_the_public_list_alone():
    table = Table()
    before = camp_list(table.moment)
    table.do("master", "form_pair", **NEW_PAIR | {"caster": "The cook"})
    table.do("Carp", "report_home", home="House 1")
    assert camp_list(table.moment) == before


def test_0_2_the_list_keeps_its_own_spelling_of_one_who_played_first():
    table = Table().do("master", "form_pair", **NEW_PAIR | {"caster": "the  COOK"})
    table.do("master", "add_people", people=[{"name": "The Cook"}])
    assert "The Cook" in [person.name for person in camp_list(table.moment)]


def test_4_masters_choose_which_of_their_clauses_to_release():
    table = Table().do("master", "release_rules", clauses=["5.1", "4.2"])
    assert table.view("Owl").clauses == (*OPEN, *FOR_INITIATES, "4.2", "5.1")
    assert table.refusal("master", "release_rules", clauses=["2"]) == "malformed"
    assert table.do("master", "release_rules", clauses=[]).view("Owl").clauses[-1] == "3.3"


def test_2_a_pair_is_formed_whole_on_one_team():
    table = Table().do("master", "form_pair", **NEW_PAIR)
    bee, carp = table.view("Bee"), table.view("Carp")
    assert (bee.role, carp.role) == ("caster", "calculator")
    assert bee.team == carp.team == "closers"
    assert [partner.name for partner in bee.partners] == ["Carp"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"calculator": None}, "malformed"),
        ({"caster": " oWL "}, "already_playing"),
        ({"calculator": "ежик"}, "already_playing"),
        ({"calculator": "bee"}, "already_playing"),
        ({"caster": "Ghost", "calculator": "GHOST"}, "already_playing"),
        ({"pair": "a"}, "already_playing"),
        ({"caster": "Master"}, "malformed"),
    ],
)
def test_2_nobody_plays_alone_or_twice(change, code):
    assert Table().refusal("master", "form_pair", **NEW_PAIR | change) == code


def test_2_a_double_shares_a_seats_secrets_but_has_a_home_of_his_own():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell")
    before = table.summary.place
    table.do("master", "add_double", pair="A", name="Bee", role="caster")
    assert table.view("Bee").caster == table.view("Owl").caster
    assert table.view("Bee").home.label == "House 4"
    assert table.summary.place != before


def test_2_a_double_needs_a_pair_and_must_be_free():
    refusal = partial(Table().refusal, "master", "add_double", role="caster")
    assert refusal(pair="Z", name="Bee") == "unknown_name"
    assert refusal(pair="A", name="Wren") == "already_playing"


@pytest.mark.slow
def test_2_the_draw_is_even_and_gives_every_pair_both_chances():
    seen = set()
    for seed in range(12):
        table = Table(seed=seed).do("master", "form_pair", **NEW_PAIR).do("master", "draw_teams")
        teams = {pair.name: pair.team for pair in table.state.pairs.values()}
        assert list(teams.values()).count("openers") in (3, 4)
        seen |= teams.items()
    assert len(seen) == 7 * 2


def test_2_teams_are_drawn_and_set_only_before_the_start():
    table = Table().do("master", "draw_teams")
    for team in ("openers", "closers"):
        assert table.do("master", "set_team", pair="A", team=team).view("Owl").team == team
    table.at(START)
    assert table.refusal("master", "draw_teams") == "too_late"
    assert table.refusal("master", "set_team", pair="A", team="openers") == "too_late"
    assert table.do("master", "set_team", pair="A", team="openers", when=EVE).view("Fox").team == (
        "openers"
    )


def test_2_2_only_calculators_are_told_the_formula():
    table = Table(formula="remainder", divisor=3)
    assert table.view("Fox").calculator.formula == table.state.settings.chosen_formula
    assert table.view("Owl").calculator is None


def test_2_3_either_of_a_pair_makes_its_one_claim():
    table = Table().do("Fox", "claim_place", where={"lat": 55.9, "lon": 48.9})
    table.do("Owl", "claim_place", where={"lat": 55.901, "lon": 48.9})
    assert table.view("Fox").claim.where.lat == 55.901
    assert table.view("Moth").claim is None


def test_2_3_a_crafts_own_acts_stay_its_own():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell")
    assert table.refusal("Fox", "perform_ritual", artifact="Bell", account="Rang") == "not_allowed"
