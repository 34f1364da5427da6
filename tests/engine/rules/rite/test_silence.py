"""A duel through outages of the Wi-Fi, which the server cannot tell from slow players."""

from random import Random

import pytest

from engine.rules.rite.duel import PlayCard
from engine.rules.rite.turns import Lapse
from tests.support.rite import a_card, later, opened, play, record

MORNING = "2003-06-30T09:00"
TABLES = pytest.mark.parametrize("claimants", [("Fox", "Ёжик"), ("Fox",)], ids=["people", "bot"])


def seated(claimants, **settings):
    return opened(claimants, **settings).do("master", "set_representative", bot=True)


@TABLES
def test_a_round_pauses_itself_as_of_the_last_real_move_and_goes_on_next_morning(claimants):
    table = record(seated(claimants), "openers").at("2003-06-29T22:12")
    before = play(table.do("master", "start_round")).state.rite.duel.round
    seen = later(table, 272).view("Owl").rite.table
    assert (seen.paused, seen.silent, seen.tries) == (True, True, before.tries)
    assert table.refusal("Owl", "play_card", card=a_card(table, True)) in (
        "paused",
        "not_your_turn",
    )

    rite = table.at(MORNING).view("Owl").rite
    assert (rite.winner, rite.wand, rite.unrecorded) == (None, None, True)
    table.do("master", "extend_game", minutes=60).do("master", "resume_round")
    assert table.state.rite.duel.round == before
    assert not table.view("Owl").rite.table.silent


def test_a_side_that_plays_on_is_not_stopped_by_one_that_does_not():
    table = opened(cards=4).do("master", "start_round")
    while table.state.rite.duel:
        later(play(table), 90)
    assert table.summary.rite.rounds == ["openers"]


def duel_through_outages(seed, claimants, outages):
    """Players who make the same tries from the same position, and go on after every outage."""
    table = seated(claimants, cards=4, seed=seed, turn_seconds=20)
    table.at("2003-06-29T23:57")
    while not table.summary.rite.winner:
        rite = table.state.rite
        if table.state.phase == "over":
            table.do("master", "extend_game", minutes=5)
        elif rite.duel is None:
            table.game.lots = Random(f"{seed} {rite.current}")
            table.do("master", "start_round")
        elif rite.duel.turn_since is None:
            table.do("master", "resume_round")
        elif silence := outages():
            later(table, silence)
        elif rite.duel.round.turn == rite.seating.representative:
            later(table, 2)
        else:
            play(table, Random(f"{seed} {len(rite.duel.round.tries)}").random() < 0.6)
    return table


@TABLES
@pytest.mark.parametrize("seed", range(6))
def test_no_outage_at_any_moment_gives_a_round_that_real_moves_did_not(seed, claimants):
    lots = Random(seed)
    table = duel_through_outages(
        seed, claimants, lambda: lots.random() < 0.3 and lots.choice([21, 45, 70, 400, 40_000])
    )
    journal, ended, is_heard = table.moment.journal, 0, True
    assert any(isinstance(row.action, Lapse) for row in journal.timeline)
    for position, (_meta, action) in enumerate(journal.timeline):
        if isinstance(action, Lapse | PlayCard):
            is_heard = isinstance(action, PlayCard)
        rite = journal.state_before(position + 1).rite
        is_heard |= rite.duel is not None and rite.duel.at_last_move is None
        if len(rite.results) > ended:
            assert is_heard
            ended += 1
    assert ended >= 2


@TABLES
@pytest.mark.parametrize("seed", range(6))
def test_outages_of_a_few_turns_or_more_change_no_card_of_a_rite(seed, claimants):
    lots = Random(seed)
    calm = duel_through_outages(seed, claimants, lambda: 0)
    broken = duel_through_outages(
        seed, claimants, lambda: lots.random() < 0.15 and lots.choice([70, 400, 40_000])
    )
    assert broken.state.rite.results[:2] == calm.state.rite.results[:2]
    assert broken.summary.rite.winner == calm.summary.rite.winner
