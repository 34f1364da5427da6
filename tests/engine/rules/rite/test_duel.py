import pytest

from engine.actions.sentences import describe
from engine.game import Game
from engine.model.rite.hidden_rules import BUILT_IN, Rule
from tests.support.rite import a_card, claimed, later, opened, play, play_out, record
from tests.support.table import END, LAST_NIGHT


def dealt(**settings):
    return opened(**settings).do("master", "start_round", id="deal")


def grant(table, pair, name, power=3, kind="personal"):
    return table.do(
        "master", "grant_ingredient", pair=pair, ingredient=name, power=power, kind=kind
    )


def tries(table):
    return table.view("spectator").rite.table.tries


def test_5_2_each_side_holds_its_deck_and_sees_only_its_own():
    table = dealt(cards=12)
    hands = table.state.rite.duel.round.hands
    assert [len(hand) for hand in hands.values()] == [12, 12]
    assert table.view("Owl").rite.hand == table.view("Fox").rite.hand == hands["openers"]
    assert table.view("Raven").rite.hand == hands["closers"]
    assert table.view("spectator").rite.hand == table.view("representative").rite.hand == ()
    assert table.view("Moth").rite.table is None


def test_5_2_a_try_is_refused_out_of_turn_out_of_hand_or_from_outside():
    table = dealt()
    card, spare = a_card(table, True), min(table.state.rite.duel.round.spare("openers"))
    assert table.refusal("Raven", "play_card", card=card) == "not_your_turn"
    assert table.refusal("Owl", "play_card", card=spare) == "not_in_hand"
    assert table.refusal("Owl", "play_card", card="11X") == "malformed"
    for outsider in ("Moth", "spectator", "representative", "master"):
        assert table.refusal(outsider, "play_card", card=card) == "not_allowed"
    assert table.refusal("master", "start_round") == "too_early"
    table.do("master", "play_card", card=card.lower(), as_="Fox")
    assert table.view("Raven").rite.table.top == card


def test_5_2_two_taps_play_one_card_even_if_the_other_side_has_answered():
    table = play(dealt(), tries=0)
    second = table.view("Fox").rite.hand[0]
    assert table.refusal("Fox", "play_card", card=second) == "not_your_turn"
    assert play(table).refusal("Fox", "play_card", card=second, tries=0) == "not_your_turn"


def test_5_3_three_rounds_are_played_and_each_reveals_its_rule():
    table = opened(cards=8)
    for number in (1, 2, 3):
        table.do("master", "start_round")
        assert (table.summary.rite.status, table.view("Owl").rite.turn) == ("running", "openers")
        assert table.summary.rite.cards == {"openers": 8, "closers": 8}
        results = play_out(table).view("spectator").rite.table.results
        assert [it.rules for it in results] == [
            [table.state.rite.rules[n + 1].words()] for n in range(number)
        ]
    rite = table.summary.rite
    assert (rite.status, rite.rounds.count(rite.winner) >= 2) == ("decided", True)
    assert table.refusal("master", "start_round") == "too_late"


def test_5_2_a_turn_left_too_long_passes_and_brings_no_deadlock_nearer():
    table = later(dealt(turn_seconds=30), 29)
    assert tries(table) == ()
    assert [(t.seat, t.card) for t in tries(later(table, 1))] == [("openers", None)]
    for _refusal in range(19):
        later(play(table, accepted=False), 30)
    assert (table.state.rite.results, table.state.rite.duel.round.refusals) == ((), 19)
    (result,) = play(table, accepted=False).state.rite.results
    assert (result.ending, result.winner) == ("refusals", "openers")


def test_5_2_a_pause_stops_the_clock_and_the_tries():
    table = later(later(dealt(), 80).do("master", "pause_round"), 1000)
    assert table.refusal("Owl", "play_card", card=a_card(table, True)) == "paused"
    assert tries(later(table.do("master", "resume_round"), 89)) == ()
    assert len(tries(later(table, 1))) == 1


@pytest.mark.parametrize("claimants", [("Fox", "Ёжик"), ("Fox",)], ids=["people", "bot"])
def test_a_late_pause_gives_back_the_turns_that_lapsed(claimants):
    table = play(dealt(claimants=claimants).do("master", "set_representative", bot=True))
    before, last_move = table.state.rite.duel.round, table.game.clock.now()
    assert later(table, 100).do("master", "pause_round").state.rite.duel.round != before
    table.do("master", "pause_round", when=last_move.isoformat())
    assert (table.state.rite.results, table.state.rite.duel.round) == ((), before)
    assert later(table.do("master", "resume_round"), 1).state.rite.duel.round == before
    assert len(tries(later(table, 89))) == 2


def test_a_late_pause_does_not_undo_a_card_that_somebody_played():
    table = play(later(dealt(), 200))
    assert table.refusal("master", "pause_round", when=LAST_NIGHT) == "has_dependents"


def test_a_try_is_voided_only_after_those_that_followed_it():
    table = play(play(dealt(), id="one"), id="two")
    assert table.refusal("master", "void", action="one", ground="mistake") == "has_dependents"
    for action in ("two", "one", "deal"):
        table.do("master", "void", action=action, ground="mistake")
    assert not table.state.rite.has_begun


@pytest.mark.parametrize(
    ("rounds", "status", "winner"),
    [
        ((), "unfinished", None),
        (("openers", "closers"), "unfinished", None),
        (("closers", "closers"), "decided", "closers"),
    ],
)
def test_4_1_when_the_game_ends_in_mid_rite_only_two_rounds_win(rounds, status, winner):
    table = record(opened(), *rounds).at("2003-06-29T23:59").do("master", "start_round")
    assert table.summary.rite.winner is None
    rite = later(table, 7200).summary.rite
    assert (rite.status, rite.winner, rite.rounds) == (status, winner, list(rounds))
    assert table.refusal("Owl", "play_card", card=a_card(table, True)) == "too_late"


@pytest.mark.parametrize(
    "left",
    [{"openers": 0, "closers": 0}, {"openers": 41, "closers": 0}, {"openers": 1}, {"x": 1}, 3],
)
def test_5_2_impossible_counts_are_not_recorded(left):
    assert opened().refusal("master", "record_round", left=left) == "malformed"


def test_5_2_a_recorded_tie_goes_to_the_first_mover_and_may_be_corrected():
    assert claimed().refusal("master", "record_round", left={"openers": 0, "closers": 1}) == (
        "too_early"
    )
    table = dealt().do("master", "record_round", left={"openers": 4, "closers": 4}, id="tie")
    assert (table.summary.rite.rounds, table.state.rite.duel) == (["openers"], None)
    table.do("master", "record_round", left={"openers": 4, "closers": 3}, corrects="tie")
    assert table.summary.rite.rounds == ["closers"]


def test_a_rite_held_beyond_the_wi_fi_is_recorded_after_the_end():
    table = grant(claimed("Fox", "Ёжик"), "A", "Fern").at(END)
    table.do("master", "open_rite", when=LAST_NIGHT)
    table.do("master", "use_ingredient", ingredient="Fern", as_="Owl", when=LAST_NIGHT)
    for _round in range(3):
        table.do("master", "record_round", left={"openers": 0, "closers": 2}, when=LAST_NIGHT)
    assert table.summary.rite.winner == "openers"
    assert table.view("Raven").rite.table.results[0].burnt["openers"] == ["Fern"]


def test_5_4_an_ingredient_takes_cards_from_one_round_and_burns():
    table = grant(grant(opened(), "A", "Fern"), "A", "Key", kind="closing")
    assert table.refusal("Owl", "use_ingredient", ingredient="Key") == "wrong_kind"
    table.do("Fox", "use_ingredient", ingredient=" fern")
    assert table.refusal("Owl", "use_ingredient", ingredient="Fern") == "burnt"
    assert len(table.do("master", "start_round").view("Owl").rite.hand) == 37
    assert record(table, "openers").summary.rite.cards == {"openers": 40, "closers": 40}


def test_5_4_ingredients_leave_at_least_one_card():
    table = grant(opened(cards=2), "B", "Moss").do("Raven", "use_ingredient", ingredient="Moss")
    assert table.summary.rite.cards == {"openers": 2, "closers": 1}


def test_5_4_the_other_side_sees_an_ingredient_only_when_its_round_starts():
    table = grant(dealt(), "A", "Fern")
    before = table.view("Raven"), table.view("spectator")
    table.do("Owl", "use_ingredient", ingredient="Fern")
    assert (table.view("Raven"), table.view("spectator")) == before
    assert len(table.view("Owl").rite.hand) == 40
    shown = record(table, "openers").do("master", "start_round").view("Raven").rite.table
    assert (shown.burnt["openers"], shown.cards["openers"]) == (["Fern"], 37)


def test_5_4_a_team_pools_what_its_admitted_pairs_brought_and_casters_keep_their_secrets():
    table = opened(("Fox", "Moth", "Ёжик"))
    for pair in "ABCE":
        grant(table, pair, f"Herb {pair}")
    assert [(it.name, it.power) for it in table.view("Owl").rite.ingredients] == [
        ("Herb A", 3),
        ("Herb C", None),
    ]
    assert {(it.power, it.kind) for it in table.view("Fox").rite.ingredients} == {(None, None)}
    for name in ("Herb B", "Herb E", "Nothing"):
        assert table.refusal("Owl", "use_ingredient", ingredient=name) == "malformed"
    assert table.refusal("Otter", "use_ingredient", ingredient="Herb E") == "not_allowed"
    record(table, "openers", "closers").do("master", "start_round")
    assert table.refusal("Owl", "use_ingredient", ingredient="Herb C") == "too_late"


def test_5_2_masters_choose_or_compose_rules_that_differ():
    table = claimed("Fox").do("master", "choose_rule", round=2, rule="higher")
    table.do("master", "choose_rule", round=1, rule={"first": "same_colour"})
    for bad in ("higher", "nonsense", {"first": "same_suit"}, {"first": "blue"}):
        assert table.refusal("master", "choose_rule", round=3, rule=bad) == "malformed"
    rules = table.do("master", "open_rite").do("master", "start_round").state.rite.rules
    assert (rules[1], rules[2], rules[3].grade) == (Rule("same_colour"), BUILT_IN["higher"], "hard")
    assert table.refusal("master", "choose_rule", round=1, rule="far") == "too_late"
    redrawn = table.do("master", "draw_rules").state.rite.rules
    assert [redrawn[n] == rules[n] for n in (1, 2, 3)] == [True, False, False]


def test_5_6_the_representative_plays_by_his_own_link_or_through_a_master():
    table = play(dealt(claimants=["Fox"]))
    seen = table.view("representative").rite
    assert (seen.seat, seen.table) == ("closers", table.view("Owl").rite.table)
    play(table.do("representative", "play_card", card=seen.hand[0]))
    table.do("master", "play_card", card=a_card(table, True))
    assert [t.seat for t in tries(table)] == ["openers", "closers"] * 2


def test_5_6_the_bot_answers_in_two_seconds_and_the_same_after_a_restart(tmp_path):
    table = dealt(claimants=["Fox"], path=tmp_path / "game")
    play(table.do("master", "set_representative", bot=True))
    assert len(tries(later(table, 1))) == 1
    seen = tries(later(table, 1))
    assert (len(seen), seen[1].seat, seen[1].card is not None) == (2, "closers", True)
    table.game.close()
    with Game.open(tmp_path / "game", table.game.clock) as table.game:
        assert tries(table) == seen


def test_5_6_the_bot_beats_a_team_that_only_errs():
    table = dealt(claimants=["Fox"], cards=8).do("master", "set_representative", bot=True)
    while table.state.rite.duel:
        later(play(table, accepted=False), 2)
    assert table.summary.rite.rounds == ["masters"]


def test_5_7_an_incident_gives_and_takes_cards_and_all_read_it():
    table = dealt(cards=5)
    incident = {"text": "A gust", "team": "closers"}
    table.do("master", "cause_incident", effect="give_cards", cards=3, **incident)
    assert len(set(table.view("Raven").rite.hand)) == 8
    too_many = table.refusal("master", "cause_incident", effect="take_cards", cards=8, **incident)
    assert too_many == "malformed"
    table.do("master", "cause_incident", effect="take_cards", cards=6, **incident)
    assert table.summary.rite.cards == {"openers": 5, "closers": 2}
    assert [it.text for it in table.view("Moth").rite.incidents] == ["A gust"] * 2
    assert record(table, "openers").summary.rite.cards == {"openers": 5, "closers": 5}


def test_5_7_between_rounds_an_incident_falls_on_the_next():
    table = opened()
    table.do("master", "cause_incident", text="Fog", effect="lose_turn", team="openers")
    table.do("master", "cause_incident", text="Owls", effect="give_cards", team="openers")
    rite = table.do("master", "start_round").view("Owl").rite
    assert (rite.turn, len(rite.hand)) == ("closers", 41)


def test_5_7_a_changed_rule_is_secret_until_the_round_ends():
    table = play(dealt())
    old = table.state.rite.rules[1]
    table.do("master", "cause_incident", text="The moon", effect="change_rule")
    new = table.state.rite.duel.round.rule
    assert not new.same_as(old)
    assert new.words() not in repr(table.view("Owl"))
    assert play_out(table).view("Owl").rite.table.results[0].rules == [old.words(), new.words()]


@pytest.mark.parametrize(
    "fields",
    [
        {"effect": "lose_turn"},
        {"rule": "far"},
        {"effect": "give_cards", "cards": 13, "team": "openers"},
    ],
)
def test_5_7_an_incident_that_makes_no_sense_is_refused(fields):
    assert dealt().refusal("master", "cause_incident", text="Hm", **fields) == "malformed"


@pytest.mark.slow
def test_a_whole_rite_is_told_in_the_journal_and_loads_again(tmp_path):
    table = dealt(claimants=["Fox"], path=tmp_path / "game")
    table.do("master", "choose_rule", round=2, rule={"first": "same_parity"})
    table.do("master", "cause_incident", text="Wind", effect="give_cards", team="openers")
    table.do("master", "cause_incident", text="Moon", effect="change_rule")
    later(play(table).do("master", "set_representative", bot=True), 100)
    record(table, "openers")
    told = " ".join(describe(row, table.state) for row in table.game.look().journal.rows)
    for words in ("Owl tries", "The bot tries", "runs out of time", "cards given, 1", "Closers 1"):
        assert words in told
    table.game.close()
    with Game.read(tmp_path / "game") as again:
        assert again.look().state.rite == table.state.rite
