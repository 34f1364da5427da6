import math
from collections import Counter
from random import Random

import pytest

from engine.model.codes import CODE_ALPHABET, CODE_LENGTH, read_code
from engine.model.hunt import CIRCLE_M, draw_clue
from engine.views.viewer_map import viewer_map
from geo.plane import Plane, Point, distance_m
from tests.support.rituals import answer, equipped, news
from tests.support.table import END, MIDWEEK, grid, moscow

FERN = {"ingredient": "Fern", "power": 2, "kind": "closing"}


def hide(table, east_m=200, north_m=150):
    table.do("master", "hide_cache", **FERN, where=grid(east_m, north_m))
    return table.state.caches[table.last]


def held(table, caster):
    return [(it.name, it.power, it.kind) for it in table.view(caster).caster.ingredients]


def on_map(table, name):
    kinds = (it.kind for it in viewer_map(table.moment, table.viewer(name)))
    return [kind for kind in kinds if kind.startswith("cache")]


def test_2_1_the_first_pair_to_enter_a_code_gets_the_ingredient():
    table = equipped()
    code = hide(table).code
    assert (on_map(table, "master"), on_map(table, "Owl")) == (["cache"], [])
    table.do("Fox", "find_cache", code=f" {code[:4]}-{code[4:].lower()}")
    for name in ("Owl", "Raven"):
        assert table.refusal(name, "find_cache", code=code) == "already_done"
    assert (held(table, "Owl"), held(table, "Raven")) == ([("Fern", 2, "closing")], [])
    assert news(table, "Fox") == news(table, "Owl")[:1] == ["Your pair has found a cache: Fern."]
    assert on_map(table, "master") == []


def test_2_3_a_calculator_is_not_told_what_his_caster_finds():
    table = equipped()
    before = table.view("Fox")
    assert table.do("Owl", "find_cache", code=hide(table).code).view("Fox") == before


def test_a_master_enters_a_code_for_a_pair_even_late():
    table = equipped()
    cache = hide(table)
    table.at(END)
    assert table.refusal("Raven", "find_cache", code=cache.code) == "too_late"
    found = {"as_": "Raven", "code": cache.code, "when": "2003-06-26T12:00"}
    assert held(table.do("master", "find_cache", **found), "Raven") == [("Fern", 2, "closing")]
    assert table.refusal("master", "void", action=cache.id, ground="mistake") == "has_dependents"


def test_a_wrong_code_finds_nothing():
    table = equipped()
    cache, voided = hide(table), hide(table)
    table.void(voided.id)
    for code in (cache.code[:-1], f"{cache.code}A", cache.id, "Fern", "-", voided.code):
        assert table.refusal("Owl", "find_cache", code=code) == "wrong_code"


def test_a_cache_is_inside_the_camp_and_its_code_is_not_chosen():
    table = equipped()
    assert table.refusal("master", "hide_cache", **FERN, where=grid(900, 0)) == "outside_camp"
    assert table.refusal("master", "hide_cache", **FERN, where=grid(9, 9), code="A") == "malformed"


def test_codes_are_drawn_by_lot_from_59_bits():
    assert CODE_LENGTH * math.log2(len(set(CODE_ALPHABET))) > 59
    codes = [hide(table).code for table in (equipped(seed=1), equipped(seed=2)) for _n in range(20)]
    assert len(set(codes)) == 40
    assert set("".join(codes)) == set(CODE_ALPHABET)
    assert all(len(set(letters)) > 12 for letters in zip(*codes, strict=True))


def test_a_code_may_be_typed_with_russian_look_alikes():
    assert read_code(CODE_ALPHABET.lower()) == CODE_ALPHABET
    assert read_code("авек мнрс-ТУХ3") == "ABEKMHPCTYX3"
    assert read_code("Зз Чч б") == "33446"


def test_2_1_each_ritual_circles_another_unfound_cache():
    table = equipped()
    assert answer(table, "cache") is None
    first, second, gone = hide(table, 50, 50), hide(table, 300, 200), hide(table, 200, 100)
    table.do("Raven", "find_cache", code=gone.code)
    circled = {
        cache.id
        for circle in (answer(table, "cache"), answer(table, "cache"))
        for cache in (first, second, gone)
        if distance_m(Point(circle.lat, circle.lon), cache.where) < circle.radius_m
    }
    assert circled == {first.id, second.id}
    assert (on_map(table, "Owl"), on_map(table, "Fox")) == (["cache_circle"] * 2, [])

    table.do("Raven", "find_cache", code=first.code)
    assert len(on_map(table, "Owl")) == 2
    table.do("Fox", "find_cache", code=second.code)
    assert len(on_map(table, "Owl")) == 1


@pytest.mark.slow
def test_a_cache_is_anywhere_in_its_circle_with_the_same_chance():
    table, lots = equipped(), Random(0)
    plane, state = Plane(hide(table).where), table.state
    pair, parts = state.pair_of(state.named("Owl")), Counter()
    for _ritual in range(2_000):
        circle = draw_clue(state, pair, moscow(MIDWEEK), lots).answer
        east, north = plane.xy(Point(circle.lat, circle.lon))
        assert math.hypot(east, north) < CIRCLE_M
        parts[east > 0, north > 0, math.hypot(east, north) > CIRCLE_M / math.sqrt(2)] += 1
    assert list(parts.values()) == pytest.approx([250] * 8, rel=0.25)
