"""Guesses at the True Numbers are slowed, and masters see them."""

import pytest

from engine.game import Game
from tests.support.rite import later, won
from tests.support.site import Site
from tests.support.table import END


def guess(table, name="Owl", off=1):
    east, north = table.summary.true_numbers
    return table.refusal(name, "give_numbers", east=east + off, north=north)


def guessed(**settings):
    table = won(wand_needs_numbers=True, **settings)
    assert [guess(table, off=off) for off in range(1, 6)] == ["wrong_numbers"] * 5
    return table


def test_5_3_after_five_wrong_guesses_the_team_has_one_a_minute():
    table = guessed()
    assert guess(table) == guess(table, "Fox") == guess(table, off=0) == "too_early"
    assert guess(later(table, 59)) == "too_early"
    assert [guess(later(table, 1)), guess(table)] == ["wrong_numbers", "too_early"]
    east, north = table.summary.true_numbers
    later(table, 60).do("Fox", "give_numbers", east=east, north=north)
    assert table.view("Fox").rite.wand.numbers == (east, north)


def test_the_losers_learn_nothing_of_the_guesses():
    table = guessed()
    assert guess(table, "Raven") == "no_wand"
    assert table.view("Raven") == won(wand_needs_numbers=True).view("Raven")


@pytest.mark.slow
def test_masters_see_the_guesses_even_after_the_end():
    table = guessed().at(END)
    east, north = table.summary.true_numbers
    seen = table.view("master").wrong_guesses
    assert (seen.count, seen.latest[0].player, seen.latest[0].east) == (5, "Owl", east + 5)
    assert "Wrong guesses: 5" in table.alerts["guessing"]
    assert "Wrong guesses at the True Numbers: 5" in Site(table).page("master", "/master/rite")
    table.do("master", "give_numbers", as_="Owl", east=east, north=north)
    assert "guessing" not in table.alerts


def test_a_restart_forgets_no_guess(tmp_path):
    table = guessed(path=tmp_path / "game")
    table.game.close()
    with Game.open(tmp_path / "game", table.game.clock) as table.game:
        assert guess(table) == "too_early"
