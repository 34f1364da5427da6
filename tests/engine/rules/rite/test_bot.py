from random import Random

import pytest

from engine.model.rite.cards import PACK
from engine.model.rite.hidden_rules import BUILT_IN, playable_rules
from engine.model.rite.round import Try
from engine.rules.rite import bot


def watched(rule, count, rng):
    pairs = [rng.sample(PACK, 2) for _ in range(count)]
    return [Try("openers", top, card, rule.accepts(card, top)) for top, card in pairs]


@pytest.mark.slow
@pytest.mark.parametrize("rule", [*BUILT_IN.values(), *list(playable_rules())[::40]], ids=str)
def test_5_6_the_bot_infers_a_rule_from_tries(rule):
    rng = Random(0)
    tries = watched(rule, 60, rng)
    assert all(rule.accepts(*bot.best_run(PACK, top, tries, rng), top) for top in PACK)


def test_5_6_with_no_tries_the_bot_knows_nothing():
    rng = Random(0)
    right = [r.accepts(*bot.best_run(PACK, "7H", [], rng), "7H") for r in playable_rules()]
    assert 0.35 < sum(right) / len(right) < 0.7


def test_one_seed_gives_one_try():
    tries = watched(BUILT_IN["far"], 3, Random(0))
    once, again = ([bot.choose(PACK, "7H", tries, Random(n)) for n in range(20)] for _ in "12")
    assert once == again
    assert len(set(once)) > 1


def test_the_bot_does_not_repeat_a_refused_try_while_it_has_another():
    tries = [Try("openers", "7H", "2S", False), Try("closers", "7H", None, False)]
    assert {bot.choose(["2S", "3D"], "7H", tries, Random(n)) for n in range(30)} == {("3D",)}
    assert {bot.choose(["2S"], "7H", tries, Random(n)) for n in range(30)} == {("2S",)}
