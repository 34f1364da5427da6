import msgspec
import pytest

from engine.rules.notebook import MAX_ADDED, MAX_HYPOTHESES
from engine.views.player.notebook import notebook_view
from engine.views.player.workbench import workbench, workbench_features
from geo.plane import distance_m
from geo.shapes import Spot
from tests.support.table import END, MIDWEEK, Table


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


def people(table, reader="Fox"):
    book = notebook_view(table.game.look(), table.viewer(reader).id)
    return {suspect.name: suspect for suspect in book.people}


def bench(table, reader="Fox"):
    return workbench(table.game.look(), table.viewer(reader).id)


def learn_the_truth(table):
    for who in table.state.players:
        home = msgspec.to_builtins(table.state.home_of(who).point)
        table.do("Fox", "note_person", name=table.state.names[who], belief="sure", home=home)


def test_a_notebook_starts_from_the_public_list_and_the_pair_itself(table):
    book = people(table)
    assert len(book) == 24
    assert {name: it.belief for name, it in book.items() if it.belief} == {
        "Fox": "sure",
        "Owl": "sure",
    }


def test_3_2_it_shows_the_readers_own_home_and_nobody_elses(table):
    before = people(table)
    for name in ("Fox", "Owl", "Raven"):
        table.do(name, "report_home", home={"east_m": 7, "north_m": 9})
    after = people(table)
    assert [name for name in after if after[name] != before[name]] == ["Fox"]


def test_a_pair_shares_one_notebook_that_no_other_pair_sees(table):
    rival, rows = people(table, "Raven"), table.game.look().journal.rows
    brief = table.view("Fox").notebook
    table.do("Owl", "note_person", name="ЕЖИК", belief="likely", home="house 3", note="Whispers")
    table.do("Fox", "note_person", name="Ёжик", belief="sure")
    entry = people(table)["Ёжик"]
    assert (entry.belief, entry.home.label, entry.note) == ("sure", "House 3", "Whispers")
    assert table.view("Fox").notebook != brief
    assert people(table, "Raven") == rival
    assert table.game.look().journal.rows == rows


def test_a_note_can_be_emptied_and_an_entry_erased(table):
    blank = people(table)
    table.do("Fox", "note_person", name="Bee", note="x").do(
        "Fox", "note_person", name="Bee", note=""
    )
    assert people(table) == blank
    for name in ("Bee", "The cook"):
        table.do("Fox", "note_person", name=name, belief="sure", home="House 1")
        table.do("Fox", "erase_person", name=name)
    assert people(table) == blank


def test_an_unlisted_player_is_written_down_like_any_stranger():
    worlds = [Table().at(MIDWEEK), Table().at(MIDWEEK)]
    worlds[0].do("master", "add_double", pair="B", name="The Cook", role="caster")
    worlds[0].do("The Cook", "report_home", home="House 2")
    for world in worlds:
        world.do("Fox", "note_person", name="the cook")
    worlds[0].do("master", "rename", name="The Cook", to="Chef")
    assert people(worlds[0]) == people(worlds[1])
    assert people(worlds[0])["the cook"].added


def test_an_entry_follows_the_public_list(table):
    table.do("Fox", "note_person", name="Bee", note="one")
    table.do("Fox", "note_person", name="Bea", note="two")
    table.do("Fox", "note_person", name="Carp", belief="likely")
    table.do("master", "rename", name="Bee", to="Bea").do("master", "remove_person", name="Carp")
    book = people(table)
    assert "Bee" not in book
    assert (book["Bea"].note, book["Bea"].added) == ("one\ntwo", False)
    assert (book["Carp"].belief, book["Carp"].added) == ("likely", True)


def test_a_notebook_outlives_the_server(tmp_path):
    table = Table(tmp_path / "game").at(MIDWEEK)
    table.do("Fox", "note_person", name="Bee", belief="likely", home="House 1")
    before = bench(table.do("Fox", "save_hypothesis", name="First"))
    table.game.close()
    again = Table(tmp_path / "game", lines=[])
    assert bench(again) == before
    again.game.close()


@pytest.mark.slow
def test_what_a_notebook_refuses(table):
    far = {"east_m": 900, "north_m": 0}
    assert table.refusal("Fox", "note_person", name="Bee", home=far) == "outside_camp"
    assert table.refusal("Fox", "note_person", name="Bee", belief="maybe") == "malformed"
    assert table.refusal("Fox", "note_person", name="Bee", note="x" * 501) == "malformed"
    assert table.refusal("Fox", "restore_hypothesis", name="None such") == "malformed"
    assert table.refusal("master", "note_person", name="Bee") == "not_allowed"
    for number in range(MAX_ADDED):
        table.do("Fox", "note_person", name=f"Stranger {number}")
    assert table.refusal("Fox", "note_person", name="One more") == "malformed"
    table.do("Fox", "note_person", name="Bee", belief="sure")
    for number in range(MAX_HYPOTHESES):
        table.do("Fox", "save_hypothesis", name=f"H{number}")
    assert table.refusal("Fox", "save_hypothesis", name="h0") == "name_taken"
    assert table.refusal("Fox", "save_hypothesis", name="One more") == "malformed"


def test_a_notebook_is_closed_once_the_game_is_revealed(table):
    table.at(END).do("master", "reveal_game")
    assert table.refusal("Fox", "note_person", name="Raven", belief="sure") == "too_late"


def test_the_true_list_gives_the_true_place(table):
    learn_the_truth(table)
    found = bench(table.do("Fox", "note_count", players=12))
    odds = found.question.answer()
    assert found.place == table.summary.place
    assert distance_m(odds.best, found.place) < 1e-6
    assert odds.chance == 1


def test_the_short_list_is_the_sure_and_the_likely_who_have_a_home(table):
    for name, belief in [("Bee", "likely"), ("Carp", "doubtful"), ("Crane", "ruled_out")]:
        table.do("Fox", "note_person", name=name, belief=belief)
    found = bench(table.do("Fox", "note_person", name="The cook", belief="sure"))
    assert [it.name for it in found.short_list] == ["Bee", "Fox", "Owl"]
    weighed = zip(found.weighing.people, found.question.hunches, strict=True)
    marked = {person.name: hunch.chance for person, hunch in weighed if hunch.chance != 0.2}
    assert marked == {"Bee": 0.8, "Carp": 0.5, "Crane": 0, "Fox": 1, "Owl": 1}
    assert [it.name for it in found.homeless] == ["The cook"]


def test_hypotheses_are_compared_restored_and_dropped(table):
    learn_the_truth(table)
    table.do("Fox", "save_hypothesis", name="Monday")
    table.do("Fox", "note_person", name="Raven", belief="ruled_out", note="Slept all night")
    table.do("Fox", "note_person", name="Moth", home="House 6")
    for name in ("Bee", "The cook"):
        table.do("Fox", "note_person", name=name, belief="sure", home="House 1")
    [saved] = bench(table).comparisons
    assert (saved.extra, saved.lacking, saved.moved) == (["Raven"], ["Bee", "The cook"], ["Moth"])
    assert (saved.players, saved.place) == (12, table.summary.place)
    assert saved.apart_m == distance_m(bench(table).place, table.summary.place) > 15

    table.do("Fox", "restore_hypothesis", name="monday")
    assert bench(table).place == table.summary.place
    assert people(table)["Raven"].note == "Slept all night"
    assert bench(table.do("Fox", "drop_hypothesis", name="Monday")).comparisons == []


@pytest.mark.parametrize(
    ("reader", "aids", "given"),
    [
        ("Fox", "everything", {"formula_in_words", "place", "working", "question"}),
        ("Fox", "place", {"formula_in_words", "place"}),
        ("Fox", "none", {"formula_in_words"}),
        ("Owl", "everything", set()),
    ],
)
def test_2_2_only_a_calculator_gets_what_the_formula_yields(reader, aids, given):
    table = Table(calculator_aids=aids).at(MIDWEEK).do("Fox", "save_hypothesis", name="First")
    found = bench(table, reader)
    aided = ("formula_in_words", "place", "working", "question")
    assert {field for field in aided if getattr(found, field)} == given
    assert bool(found.comparisons[0].place) == ("place" in given)
    assert any(mark.kind == "guess" for mark in workbench_features(found)) == ("place" in given)


def test_a_mark_is_taken_off_and_the_rest_stays(table):
    table.do("Fox", "note_person", name="Bee", belief="sure", home="House 1", note="A bell")
    bee = people(table.do("Owl", "note_person", name="Bee", belief="unmarked"))["Bee"]
    assert (bee.belief, bee.prior, bee.home.label, bee.note) == (None, 0.2, "House 1", "A bell")


@pytest.mark.parametrize("name", ["Ёжик", "ежик", "The Cook"])
def test_adding_somebody_who_is_there_already_changes_nothing(table, name):
    table.do("Fox", "note_person", name="The cook", belief="sure", only_new=True)
    before = people(table.do("Fox", "note_person", name="Ёжик", belief="sure"))
    fields = {"name": name, "belief": "doubtful", "only_new": True}
    assert table.refusal("Owl", "note_person", **fields) == "name_taken"
    assert people(table) == before


@pytest.mark.parametrize(
    ("was", "partners", "mine", "kept"),
    [
        ("", "A bell", "A hat", "A bell\nA hat"),
        ("Tall", "Tall", "Short", "Short"),
        ("Tall", "Tall", "", ""),
        ("Tall", "Tall\nA bell", "Tall\nA hat", "Tall\nA bell\nA hat"),
        ("Tall", "Tall, a bell", "Tall, a hat", "Tall, a bell, a hat"),
        ("Tall", "Tall, a bell", "", "Tall, a bell"),
        ("Tall", "", "Tall, a hat", "Tall, a hat"),
        ("Tall\nShy", "Tall\nShy\nA bell", "Shy", "Shy\nA bell"),
        ("", "A bell", "A bell", "A bell"),
        ("", "A bell", "A bell and a hat", "A bell and a hat"),
        ("", "Room 1", "Room 12", "Room 1\nRoom 12"),
        ("", "a" * 500, "b" * 500, "a" * 500 + "\n" + "b" * 500),
    ],
)
def test_a_note_that_both_changed_keeps_what_each_wrote(table, was, partners, mine, kept):
    table.do("Owl", "note_person", name="Bee", note=partners)
    table.do("Fox", "note_person", name="Bee", note=mine, note_was=was)
    assert people(table)["Bee"].note == kept


@pytest.mark.parametrize(
    ("was", "partners", "mine", "kept"),
    [
        ("A bell", "A bell and a hat", "A bell, runs", "A bell and a hat, runs"),
        ("A bell.", "A bell. Runs.", "A bell.Sings.", "A bell. Runs. Sings."),
        ("A bell", "A bell and a hat", "A bell and", "A bell and a hat"),
        ("A bell", "A bell and a hat, runs", "A bell, runs", "A bell and a hat, runs"),
        ("One\nTwo", "One, yes\nTwo, no", "One\nTwo, so", "One, yes\nTwo, no, so"),
        ("Room 1", "Room 12", "Room 14", "Room 12\nRoom 14"),
    ],
)
def test_a_line_that_both_extended_keeps_its_beginning_once(table, was, partners, mine, kept):
    table.do("Owl", "note_person", name="Bee", note=partners)
    table.do("Fox", "note_person", name="Bee", note=mine, note_was=was)
    assert people(table)["Bee"].note == kept


def test_without_note_was_a_note_is_replaced_and_with_it_cannot_grow_for_ever(table):
    for letter in "abc":
        table.do("Fox", "note_person", name="Bee", note=letter * 500, note_was="")
    assert table.refusal("Fox", "note_person", name="Bee", note="d" * 500, note_was="") == "stale"
    assert people(table.do("Fox", "note_person", name="Bee", note="New"))["Bee"].note == "New"


def test_a_drawn_home_is_kept_without_its_outline(table):
    house = table.state.camp.building("House 1").shape
    table.do("Fox", "note_person", name="Bee", home=msgspec.to_builtins(house))
    assert isinstance(people(table)["Bee"].home.shape, Spot)


def test_with_aids_off_the_remainder_gives_the_camps_size():
    table = Table(formula="remainder", calculator_aids="none")
    assert bench(table).formula_in_words.endswith("width is 400.01 m, and the height 300.01 m.")
