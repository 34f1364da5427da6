import pytest

from engine.views.viewer_map import viewer_map
from geo.plane import distance_m
from geo.shapes import corners
from tests.support.rite import later, opened, record, won


def kinds(table, name):
    shown = {mark.kind for mark in viewer_map(table.game.look(), table.viewer(name))}
    return shown & {"place", "reach", "shift", "shifted_place"}


def test_5_3_the_wand_moves_the_place_and_its_numbers_once_even_after_the_end():
    table = later(won("closers"), 86_400)
    before = table.summary
    after = table.do("Raven", "shift_place", east_m=30, north_m=-40).summary
    assert after.place == before.place
    assert distance_m(after.place, after.shifted_place) == pytest.approx(50, abs=0.01)
    assert after.true_numbers == (before.true_numbers[0] + 30, before.true_numbers[1] - 40)
    assert table.refusal("Ёжик", "shift_place", east_m=1, north_m=1) == "already_done"


def test_5_3_only_admitted_winners_hold_it_and_only_after_all_three_rounds():
    table = record(opened(), "openers", "openers")
    assert table.refusal("Owl", "shift_place", east_m=1, north_m=1) == "no_wand"
    record(table, "closers")
    assert table.refusal("Raven", "shift_place", east_m=1, north_m=1) == "no_wand"
    assert table.refusal("Moth", "shift_place", east_m=1, north_m=1) == "not_allowed"
    holders = [name for name in ("Owl", "Fox", "Moth", "Raven") if table.view(name).rite.wand]
    assert holders == ["Owl", "Fox"]


def test_5_3_it_reaches_so_far_and_only_allowed_ground():
    table = won(max_shift_m=500)
    assert table.refusal("Owl", "shift_place", east_m=300, north_m=400.1) == "too_far"
    assert table.refusal("Owl", "shift_place", east_m=300, north_m=400) == "not_allowed_ground"
    assert table.refusal("Owl", "shift_place", east_m=float("nan"), north_m=0) == "malformed"
    east, north = table.state.camp.to_grid(table.summary.place)
    lake = {"east_m": 355 - east, "north_m": 35 - north}
    assert table.refusal("Owl", "shift_place", **lake) == "not_allowed_ground"


def test_5_3_winners_see_its_reach_and_then_all_see_the_shift():
    table = won()
    assert (kinds(table, "Owl"), kinds(table, "Raven")) == ({"place", "reach"}, set())
    table.do("Owl", "shift_place", east_m=5, north_m=5)
    for name in ("Owl", "Raven", "Moth", "master"):
        assert kinds(table, name) == {"place", "shift", "shifted_place"}


def test_5_3_the_reach_on_the_map_is_allowed_ground_only():
    table = won()
    (reach,) = [m for m in viewer_map(table.game.look(), table.viewer("Owl")) if m.kind == "reach"]
    edge = corners(reach.shape)
    assert all(map(table.state.camp.allows, edge))
    assert max(distance_m(table.summary.place, at) for at in edge) == pytest.approx(100, abs=0.01)


def test_5_3_the_wand_may_need_the_true_numbers_first():
    table = won(wand_needs_numbers=True)
    east, north = table.summary.true_numbers
    assert table.view("Owl").rite.wand.numbers is None
    assert table.refusal("Owl", "shift_place", east_m=5, north_m=5) == "numbers_needed"
    assert table.refusal("Owl", "give_numbers", east=east, north=north + 1) == "wrong_numbers"
    assert table.refusal("Raven", "give_numbers", east=east, north=north) == "no_wand"
    table.do("Fox", "give_numbers", east=east, north=north)
    assert table.view("Owl").rite.wand.numbers == (east, north)
    assert table.do("Owl", "shift_place", east_m=5, north_m=5).summary.shifted_place


def test_5_3_a_master_may_waive_the_numbers():
    table = won(wand_needs_numbers=True).do("master", "waive_numbers")
    assert table.do("Owl", "shift_place", east_m=5, north_m=5).summary.shifted_place


def test_5_3_only_the_spell_that_is_cast_announces_its_ending():
    table = won("closers")
    table.do("master", "write_ending", team="openers", text="The Gate opens.")
    table.do("master", "write_ending", team="closers", text="The Gate holds.")
    assert table.view("Raven").rite.ending is None
    seen = table.do("Raven", "shift_place", east_m=5, north_m=5).view("Moth")
    assert (seen.rite.spell, seen.rite.ending) == ("closers", "The Gate holds.")
    assert [letter.text for letter in seen.letters] == ["The Gate holds."]


def test_5_6_the_masters_get_no_wand_but_announce_the_consequences():
    assert won().refusal("master", "announce_consequences", text="Dusk") == "not_allowed"
    table = won("closers", claimants=["Fox"])
    assert table.refusal("representative", "shift_place", east_m=1, north_m=1) == "not_allowed"
    assert table.refusal("Owl", "shift_place", east_m=1, north_m=1) == "no_wand"
    seen = table.do("master", "announce_consequences", text="Dusk").view("Hare")
    assert (seen.rite.winner, seen.rite.ending, seen.unread) == ("masters", "Dusk", 1)
