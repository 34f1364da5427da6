"""The daily week's questions, and what the freeze tells every pair."""

import pytest

from engine.refusals import Refusal
from engine.views.player.notebook import notebook_view
from engine.views.player.workbench import workbench
from geo.plane import distance_m
from tests.support.rituals import news
from tests.support.table import grid
from tests.support.week import asks, daily, day, left, signed


def told(table, player="Fox"):
    return {(it.question, it.about): (it.answer, it.home) for it in table.view(player).facts}


def notebook(table, player="Fox"):
    return notebook_view(table.moment, table.viewer(player).id)


def house_of(table, name):
    return table.state.listed[table.state.named(name)].building


def test_a_question_is_answered_at_once_and_a_yes_tells_the_home():
    table = signed(daily(), 1).do("Raven", "report_home", home="House 8")
    asks(table, "plays", "Raven")
    asks(table, "plays", "Bee")
    assert told(table) == {("plays", "Raven"): (True, "House 8"), ("plays", "Bee"): (False, None)}
    assert (table.waiting, left(table)) == ([], (1, 1, 0))
    assert table.sentence == "Owl asks: Bee: a player? — no"


def test_with_none_of_its_kind_left_a_question_is_refused():
    table = daily()
    assert table.refusal("Owl", "perform_ritual", question="cache") == "no_charge"
    for name in ("Bee", "Carp", "Crane"):
        asks(signed(table, 1) if name == "Bee" else table, "plays", name)
    assert table.refusal("Owl", "perform_ritual", question="plays", about="Hare") == "no_charge"


@pytest.mark.parametrize(
    ("question", "about"), [("head_count", None), ("numbers", None), ("building_count", "House 1")]
)
def test_the_dealt_artifact_pays_for_nothing(question, about):
    table = signed(daily(), 1)
    [artifact] = table.view("Owl").caster.artifacts
    sent = {"artifact": artifact.name, "account": "Did it", "question": question, "about": about}
    assert (artifact.charges, table.refusal("Owl", "perform_ritual", **sent)) == (0, "no_charge")


def test_a_charge_that_masters_gave_pays_only_for_what_the_signs_do_not():
    table = signed(daily(), 1)
    table.do("master", "grant_artifact", pair="A", artifact="Bell", answers=["plays", "head_count"])
    asks(table, "plays", "Bee")
    assert (asks(table, "head_count").answer, left(table)) == (12, (2, 1, 0))
    assert table.refusal("Owl", "perform_ritual", question="head_count") == "no_charge"


def test_a_name_that_fits_nobody_costs_nothing_and_reads_the_same_whoever_plays():
    def refused(table):
        with pytest.raises(Refusal) as caught:
            asks(signed(table, 1), "plays", "The cook")
        assert left(table) == (3, 1, 0)
        return caught.value.code, caught.value.message, caught.value.question

    with_cook = daily().do("master", "add_double", pair="B", name="The cook", role="caster")
    assert refused(with_cook) == refused(daily())
    with_cook.do("Fox", "note_person", name="The cook")
    assert asks(with_cook, "plays", "the cook").answer is True


def test_a_calculator_asks_only_when_his_caster_is_gone():
    table = signed(daily(), 1)
    assert table.refusal("Fox", "perform_ritual", question="plays", about="Bee") == "not_allowed"
    table.do("master", "sentence", name="Owl", reason="Told all")
    assert asks(table, "plays", "Raven", caster="Fox").answer is True
    asks(table, "cache", caster="Fox")
    assert len(table.view("Fox").week.clues) == 1


def test_in_the_final_game_one_question_a_day_may_ask_for_a_weakness():
    table, asked = signed(daily(), 1), {"question": "weakness", "about": "Raven"}
    assert table.refusal("Owl", "perform_ritual", **asked) == "too_early"
    weakness = table.view("Raven").weakness
    assert asks(table.at(day(6)), "weakness", "Raven").answer == weakness
    assert table.refusal("Owl", "perform_ritual", **asked) == "no_charge"
    assert weakness not in repr(table.view("Fox"))
    asks(table.at(day(7, "00:00")), "weakness", "Hare")
    assert left(table) == (1, 1, 0)


def test_the_caster_sees_whom_his_calculator_wants_until_he_has_asked():
    table = signed(daily(), 1).do("Fox", "note_person", name="Hare", wanted=True)
    assert [it.name for it in notebook(table, "Owl").people if it.wanted] == ["Hare"]
    asks(table, "plays", "Hare")
    assert not any(it.wanted for it in notebook(table, "Owl").people)


def test_counts_are_released_after_the_freeze_to_every_pair_alike():
    table = daily()
    assert table.refusal("master", "release_counts", counts=2) == "too_early"
    table.at(day(6)).do("master", "release_counts", counts=2)
    table.do("master", "form_pair", pair="G", team="openers", caster="Bee", calculator="Carp")
    assert {left(table, name) for name in ("Owl", "Raven", "Bee")} == {(0, 0, 2)}
    houses = [
        it.home.building or house_of(table, table.state.names[it.person])
        for it in table.state.counted
    ]
    assert asks(table, "building_count", "House 1").answer == houses.count("House 1")
    assert left(table) == (0, 0, 1)


def test_after_the_freeze_masters_can_give_every_pair_more_questions_about_people():
    table = signed(daily(), 1)
    assert table.refusal("master", "release_questions", questions=6) == "too_early"
    table.at(day(6)).do("master", "release_questions", questions=6)
    asks(table, "plays", "Bee")
    assert (left(table), left(table, "Raven")) == ((8, 1, 0), (6, 0, 0))
    assert news(table, "Hare")[0].endswith("more questions about people: 6.")


def moved_and_joined():
    """Since Owl asked about them, Raven has moved and Bee has joined. So has an unlisted cook."""
    table = daily()
    for player in table.state.players:
        name = table.state.names[player]
        table.do(name, "report_home", home=house_of(table, name))
    signed(table, 1, 2, 3, 4)
    asks(table, "plays", "Raven")
    asks(table, "plays", "Bee")
    table.do("Raven", "report_home", home="House 8")
    table.do("master", "form_pair", pair="G", team="openers", caster="Bee", calculator="The cook")
    return table.do("The cook", "report_home", home="House 7")


def test_the_freeze_tells_the_head_count_and_brings_answers_up_to_date():
    table = moved_and_joined()
    assert told(table)["plays", "Bee"] == (False, None)
    assert "spoilt" not in table.alerts
    assert told(table.at(day(6))) == {
        ("plays", "Raven"): (True, "House 8"),
        ("plays", "Bee"): (True, house_of(table, "Bee")),
        ("head_count", None): (14, None),
    }
    assert told(table, "Hare") == {("head_count", None): (14, None)}
    assert any("Claim the Place again" in it for it in news(table, "Hare"))


def test_the_freeze_shows_the_homes_that_differ_from_the_list_but_not_whose_they_are():
    table = moved_and_joined()
    assert table.view("Hare").week.unlisted_homes == []
    assert sorted(table.at(day(6)).view("Hare").week.unlisted_homes) == ["House 7", "House 8"]
    assert "cook" not in repr((table.view("Hare"), notebook(table, "Hare")))
    assert [it.name for it in notebook(table).strangers] == ["Somebody: House 7"]


def test_a_notebook_with_every_listed_player_asked_about_gives_the_place_by_itself():
    table = moved_and_joined().at(day(6)).do("Owl", "give_sign")
    for name in [table.state.names[it] for it in table.state.players]:
        if name not in ("Raven", "Bee", "Fox", "The cook"):
            asks(table, "plays", name)
    bench = workbench(table.moment, table.viewer("Fox").id)
    odds = bench.question.answer()
    assert (bench.weighing.clashes, odds.chance) == ([], pytest.approx(1))
    assert distance_m(bench.place, table.summary.place) < 0.01


def test_one_who_joins_after_the_freeze_plays_but_is_not_counted():
    table = signed(daily(), 6)
    table.do("master", "add_double", pair="B", name="Bee", role="caster")
    assert asks(table, "plays", "Bee").answer is True
    assert next(it for it in notebook(table).people if it.name == "Bee").chance == 0


def test_a_death_after_the_freeze_is_not_told():
    table = signed(daily(), 6).do("master", "sentence", name="Raven", reason="Told all")
    assert asks(table, "plays", "Raven").answer is True


def test_a_refreeze_tells_pairs_again():
    table = signed(daily(), 1)
    asks(table, "plays", "Bee")
    table.at(day(6)).do("master", "add_double", pair="B", name="Bee", role="caster", when=day(5))
    assert told(table)["head_count", None] == (12, None)
    table.do("master", "refreeze")
    assert (told(table)["head_count", None], told(table)["plays", "Bee"][0]) == ((13, None), True)


def test_masters_are_told_when_the_freeze_would_show_most_homes():
    table = moved_and_joined()
    assert "unlisted_homes" not in table.alerts
    for number, name in enumerate(("Owl", "Fox", "Hare", "Wren", "Lynx", "Moth")):
        table.do(name, "report_home", home=grid(200 + number, 20))
    assert "(8 of 14)" in table.alerts["unlisted_homes"]
