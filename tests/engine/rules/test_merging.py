"""Names as commands take them, and two records that were one person."""

import pytest

from engine.refusals import Refusal
from engine.viewers import MASTER
from engine.views.master.differences import differences
from engine.views.master.journal import JournalReader
from engine.views.player.notebook import notebook_view
from engine.views.public import camp_list
from tests.support.table import FINAL, MIDWEEK, Table
from tests.support.week import asks, daily, day, left, signed

EVA, TYPO = "Юдина Ева Марковна", "Юдина Ефа"
TWINS = ["Иванов Иван Ильич", "Иванов Иван Петрович"]


@pytest.fixture
def table():
    people = [{"name": EVA, "home": "House 3", "squad": "2", "nicknames": ["Ёжка"]}]
    return Table().do("master", "add_people", people=people + [{"name": it} for it in TWINS])


@pytest.fixture
def stray(table):
    """Eva plays for the Closers, under a misspelt name."""
    return table.do("master", "add_double", pair="B", name=TYPO, role="caster").at(MIDWEEK)


def joining(name, **more):
    return {"pair": "B", "name": name, "role": "caster", **more}


def merge(table):
    return table.do("master", "merge_people", name=TYPO, into=EVA)


def test_a_shorter_name_seats_the_listed_child_and_scores_for_her(table):
    table.do("master", "add_double", **joining("Ева Юдина"))
    assert table.view(EVA).home.label == "House 3"
    table.do("master", "set_weakness", name="Ёжка", method="salt").do(
        "Owl", "accuse", name="Юдина Ева"
    )
    (line,) = JournalReader(table.moment).ledger("openers", 5)
    assert (line.change, line.meant, table.view(EVA).weakness) == (-1, EVA, "salt")


def test_several_fits_are_never_guessed(table):
    assert table.refusal("master", "add_double", **joining("Иванов Иван")) == "unknown_name"
    table.do("Owl", "accuse", name="Иванов Иван")
    assert (table.decks, table.view("master").waiting[0].suggestions) == ((40, 40), tuple(TWINS))


@pytest.mark.parametrize(("name", "choices"), [(TYPO, [EVA]), ("Ева", [EVA]), ("The cook", [])])
def test_one_who_says_who_is_new_is_asked_about_anybody_else(table, name, choices):
    with pytest.raises(Refusal) as caught:
        table.do("master", "add_double", **joining(name, new_people=[]))
    assert (caught.value.field, list(caught.value.question.choices)) == ("name", choices)
    assert (
        table.do("master", "add_double", **joining(name, new_people=[name])).view(name).name == name
    )


def test_the_list_keeps_names_as_they_are_given(table):
    table.do("master", "add_people", people=[{"name": "Юдина Ева"}])
    assert {"Юдина Ева", EVA} < {person.name for person in camp_list(table.moment)}


def test_details_stay_unless_given_and_are_cleared_by_empty_ones(table):
    def eva(**given):
        table.do("master", "add_people", people=[{"name": EVA, **given}])
        (found,) = (it for it in camp_list(table.moment) if it.name == EVA)
        return found.squad, found.nicknames, found.house and found.house.label

    assert eva() == ("2", ("Ёжка",), "House 3")
    assert eva(squad="", nicknames=[], home="") == ("", (), None)


def test_a_merge_keeps_the_link_and_gives_the_listed_name_and_home(stray):
    token, listed = stray.token(TYPO), camp_list(stray.moment)
    assert f"{TYPO} → {EVA}" in stray.alerts["duplicate"]
    merge(stray)
    assert (stray.token(EVA), stray.view(EVA).home.label) == (token, "House 3")
    assert (camp_list(stray.moment), stray.state.named(TYPO)) == (listed, None)
    assert stray.void(stray.last).token(TYPO) == token


@pytest.mark.parametrize(
    ("accusations", "before", "after"),
    [
        ([("Owl", EVA)], (41, 40), (39, 40)),
        ([("Owl", TYPO)], (39, 40), (39, 40)),
        ([("Owl", EVA), ("Fox", TYPO)], (40, 40), (39, 40)),
        ([("Owl", EVA), ("Fox", "Raven")], (40, 40), (39, 40)),
        ([("Heron", EVA)], (40, 41), (40, 41)),
        ([("Heron", EVA), ("Lynx", TYPO)], (40, 42), (40, 41)),
    ],
)
def test_5_5_accusations_count_as_if_there_had_been_one_record(stray, accusations, before, after):
    for accuser, name in accusations:
        stray.do(accuser, "accuse", name=name)
    assert (stray.decks, merge(stray).decks) == (before, after)
    assert stray.do(accusations[0][0], "accuse", name=EVA).decks == after


def test_5_5_one_named_before_she_joined_still_costs_a_card(table):
    table.do("Owl", "accuse", name=EVA).at(MIDWEEK).do("master", "add_double", **joining(TYPO))
    assert merge(table).decks == (41, 40)


def test_notebooks_keep_what_was_written_about_either_record(table):
    table.do("master", "add_people", people=[{"name": TYPO}])
    table.do("Fox", "note_person", name=TYPO, belief="sure", note="Out at night")
    table.do("Fox", "note_person", name=EVA, note="Has a bell")
    people = notebook_view(merge(table).moment, table.viewer("Fox").id).people
    (eva,) = (it for it in people if it.name.startswith("Юдина"))
    assert (eva.name, eva.belief, eva.note) == (EVA, "sure", "Out at night\nHas a bell")


def test_two_players_are_not_merged(table):
    assert table.refusal("master", "merge_people", name="Owl", into="Fox") == "already_playing"


def preview(table, name=TYPO, into=EVA):
    command = {"do": "merge_people", "name": name, "into": into}
    return differences(table.moment, table.game.preview(MASTER, command))


def notebook(table):
    return notebook_view(table.moment, table.viewer("Fox").id)


def row(table, name=EVA):
    (found,) = (it for it in notebook(table).people if it.name == name)
    return found


def news(table, player):
    return [it.text for it in table.view(player).news if "record" in it.text]


def twice(player, *, typo_at="House 3", typo_listed=True):
    """The daily week, in which Eva has two records and plays under one."""
    table = daily().do("master", "add_people", people=[{"name": EVA, "home": "House 3"}])
    if typo_listed:
        table.do("master", "add_people", people=[{"name": TYPO, "home": typo_at}])
    return signed(table.do("master", "add_double", **joining(player)), 1)


def ritual(table, question, about=None):
    table.do("master", "grant_artifact", pair="A", artifact="Bell", answers=[question])
    table.do(
        "Owl", "perform_ritual", artifact="Bell", account="Rang", question=question, about=about
    )
    return table.do("master", "approve", action=table.last).view("Owl").facts[-1].answer


@pytest.mark.parametrize(("player", "asked"), [(EVA, TYPO), (TYPO, EVA)])
def test_a_no_about_the_other_record_is_answered_again(player, asked):
    table = twice(player)
    assert asks(table, "plays", asked).answer is False
    assert f"Pair A is answered again: {EVA}: a player? — yes (House 3)" in preview(table)
    questions = left(table)
    (fact,) = merge(table).view("Fox").facts
    assert (fact.about, fact.answer, fact.home, row(table).known) == (EVA, True, "House 3", True)
    assert any("an answer has changed" in it for it in news(table, "Fox"))
    assert not any("an answer has changed" in it for it in news(table, "Moth"))
    assert left(table) == questions
    assert table.void(table.last).view("Fox").facts[0].answer is False


def test_a_fact_gains_the_home_that_the_merge_gives_and_outlasts_the_freeze():
    table = twice(TYPO, typo_listed=False)
    assert asks(table, "plays", TYPO, new_people=[TYPO]).home is None
    merge(table)
    for time in (day(2), FINAL):
        fact = table.at(time).view("Fox").facts[0]
        assert (fact.about, fact.answer, fact.home) == (TYPO, True, "House 3")


def test_a_home_that_the_freeze_showed_is_no_strangers_once_the_list_gives_it():
    table = twice(TYPO, typo_listed=False).do(TYPO, "report_home", home="House 3")
    asks(table, "plays", EVA)
    strangers = len(notebook(table.at(FINAL)).strangers)
    assert any("counted homes" in it for it in preview(table))
    assert (len(notebook(merge(table)).strangers), row(table).chance) == (strangers - 1, 1)
    counted = table.state.counted
    assert table.do("master", "refreeze").state.counted == counted


def test_after_the_freeze_she_counts_where_she_did():
    table = twice(TYPO, typo_at="House 2")
    asks(table, "plays", EVA)
    place, strangers = table.at(FINAL).place(), len(notebook(table).strangers)
    assert (row(merge(table)).home.label, table.place()) == ("House 2", place)
    assert len(notebook(table).strangers) == strangers
    others = notebook_view(table.moment, table.viewer("Moth").id)
    assert "House 2" in [it.home.label for it in others.strangers]


def test_a_weakness_and_a_divining_are_answered_again_for_the_caster_alone(stray):
    stray.do("master", "set_weakness", name=TYPO, method="salt").at(FINAL)
    assert ritual(stray, "weakness", EVA) is None
    stray.do("master", "divine", caster="Owl", name=EVA)
    assert f"Pair A is answered again: {EVA} — Closers" in preview(stray)
    owl = merge(stray).view("Owl")
    assert (owl.facts[-1].answer, stray.state.pair_named("A").divinations[0].team) == (
        "salt",
        "closers",
    )
    assert (bool(news(stray, "Owl")), news(stray, "Fox")) == (True, [])


def test_a_count_is_answered_again_if_the_public_list_shows_nothing(stray):
    count = ritual(stray, "head_count")
    assert merge(stray).view("Fox").facts[0].answer == count + 1
    assert "head count has changed" in news(stray, "Fox")[0]


def test_a_count_that_would_show_who_plays_is_left_to_the_masters(stray):
    count = ritual(stray.do("master", "add_people", people=[{"name": TYPO}]), "head_count")
    assert (merge(stray).view("Fox").facts[0].answer, "spoilt" in stray.alerts) == (count, True)


@pytest.mark.parametrize("player", [EVA, TYPO, "The cook"])
@pytest.mark.parametrize("step", [1, -1])
def test_the_right_records_mark_stays_and_the_pair_is_told(table, player, step):
    table.do("master", "add_people", people=[{"name": TYPO}])
    table.do("master", "add_double", **joining(player))
    for name, belief, home in [(EVA, "sure", "House 1"), (TYPO, "ruled_out", "House 2")][::step]:
        table.do("Fox", "note_person", name=name, belief=belief, home=home)
    kept = ("sure", "House 1", f"Also written as “{TYPO}”: Ruled out.")
    eva = row(merge(table))
    assert (eva.belief, eva.home.label, eva.note) == kept
    assert f"{TYPO} → {EVA}" in news(table, "Fox")[0]
    eva = row(table.do("Fox", "note_person", name="Bee", belief="likely"))
    assert (eva.belief, eva.home.label, eva.note) == kept
