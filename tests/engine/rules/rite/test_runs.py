from random import Random
from statistics import mean

import pytest

from engine.game import Game
from engine.model.rite.cards import PACK
from engine.model.rite.duel_length import likely_turns
from engine.model.rite.hidden_rules import BUILT_IN
from engine.model.rite.round import Try
from engine.rules.rite import bot
from tests.benchmarks.duel import PERSON, measure
from tests.support.rite import later, opened, play, run_judged


def dealt(**settings):
    return opened(**{"longest_run": 3} | settings).do("master", "start_round")


def test_5_2_a_run_is_laid_each_card_on_the_one_before():
    table = dealt()
    card, *then = run_judged(table, True, True, True)
    seen = table.do("Owl", "play_card", card=card, then=then).view("Raven").rite
    assert (seen.turn, seen.table.top) == ("closers", then[-1])
    assert seen.table.cards == {"openers": 37, "closers": 40}
    assert [(it.card, it.then, it.accepted) for it in seen.table.tries] == [(card, (*then,), True)]
    assert sum(map(table.sentence.count, "♠♥♣♦")) == 3


@pytest.mark.parametrize(
    "verdicts", [(False, True, True), (True, False, True), (True, True, False)]
)
def test_5_2_one_wrong_card_sends_the_whole_run_back_as_one_refusal(verdicts):
    table = dealt()
    before, (card, *then) = table.state.rite.duel.round, run_judged(table, *verdicts)
    after = table.do("Owl", "play_card", card=card, then=then).state.rite.duel.round
    assert (after.hands, after.top) == (before.hands, before.top)
    assert (after.turn, after.refusals) == ("closers", 1)


def test_5_2_a_run_is_of_different_cards_in_hand_and_no_longer_than_the_setting():
    table = dealt()
    now = table.state.rite.duel.round
    card, *rest = now.hands["openers"]
    for then in (rest[:3], [card], [rest[0], rest[0]], ["11X"], rest[0]):
        assert table.refusal("Owl", "play_card", card=card, then=then) == "malformed"
    spare = min(now.spare("openers"))
    assert table.refusal("Owl", "play_card", card=card, then=[spare]) == "not_in_hand"


def test_a_game_that_names_no_longest_run_takes_one_card_a_turn():
    table = opened().do("master", "start_round")
    card, second = run_judged(table, True, True)
    assert table.refusal("Owl", "play_card", card=card, then=[second]) == "malformed"
    table.do("master", "change_settings", longest_run=2)
    assert (
        table.do("Owl", "play_card", card=card, then=[second]).state.rite.duel.round.top == second
    )


@pytest.mark.slow
def test_5_6_the_bot_lays_runs_and_they_load_again(tmp_path):
    table = dealt(claimants=["Fox"], turn_seconds=10, path=tmp_path / "game")
    table.do("master", "set_representative", bot=True)
    while table.state.rite.duel:
        later(play(table, accepted=False), 2)
    table.do("master", "wait")
    (result,) = table.view("Owl").rite.table.results
    assert (result.by_masters, result.longest_run) == (True, 3)
    table.game.close()
    with Game.read(tmp_path / "game") as again:
        assert again.look().state.rite == table.state.rite


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_bot_learns_a_rule_from_runs_alone(name):
    rule, rng = BUILT_IN[name], Random(name)
    tries = []
    for _try in range(150):
        top, *run = rng.sample(PACK, 3)
        tries.append(
            Try("openers", top, run[0], all(map(rule.accepts, run, (top, *run))), (run[1],))
        )
    run = bot.best_run(PACK, "7H", tries, rng, longest=3)
    assert list(map(rule.accepts, run, ("7H", *run))) == [True] * 3


@pytest.mark.parametrize(("deck", "longest"), [(40, 3), (40, 1), (20, 3)])
def test_the_likely_length_is_that_of_the_benchmarks_players(deck, longest):
    _share, turns = measure(12, longest, PERSON, PERSON, deck=deck)
    assert likely_turns(deck, longest) == pytest.approx(mean(turns), rel=0.1)
