"""Time travel: where the slider stops, and what it shows there."""

from engine.journal.registry import ACTIONS
from engine.views.master.told import TOLD_VERBS
from engine.views.master.week import MOST_TOLD, deck_history, scene, week
from tests.support.rite import later, opened, play
from tests.support.story import PRIVATE, eventful
from tests.support.table import EVE, FINAL, FREEZE, MIDWEEK, START, Table, grid, moscow

THURSDAY = "2003-06-26T09:00"
OWN_RULE = {"first": "same_parity", "join": "top_red", "second": "higher"}


def at(table, time):
    return scene(table.game.look(), moscow(time))


def stops(table):
    return week(table.game.look()).stops


def test_a_scene_is_the_game_as_it_stood():
    table = Table().at(MIDWEEK).do("Fox", "accuse", name="Raven")
    wednesday = table.summary
    table.at(THURSDAY).do("Owl", "report_home", home=grid(30, 30))
    table.do("master", "penalise", team="closers", cards=3, reason="Noise").at(FINAL)

    then = at(table, MIDWEEK)
    assert then.summary == wednesday != table.summary
    assert then.happened == ["Fox names an opponent: Raven."]
    (place,) = (feature for feature in then.features if feature.kind == "place")
    assert place.shape.coordinates == (wednesday.place.lon, wednesday.place.lat)
    assert stops(table) == [moscow(time) for time in (START, MIDWEEK, THURSDAY, FREEZE)]


def test_there_is_nothing_to_see_before_the_start():
    assert stops(Table()) == []
    assert at(Table(), "2003-01-01T00:00") is None


def test_the_past_is_as_the_record_now_has_it():
    table = Table().at(MIDWEEK).do("master", "penalise", team="openers", reason="A mistake")
    mistake = table.last
    table.at(FINAL).void(mistake)
    table.do("master", "report_home", as_="Owl", home=grid(30, 30), when=THURSDAY)
    assert stops(table) == [moscow(time) for time in (START, THURSDAY, FREEZE)]
    assert at(table, THURSDAY).summary.decks == {"openers": 40, "closers": 40}
    assert at(table, THURSDAY).happened == ["Owl reports a home: 30 m east, 30 m north."]


def test_private_words_are_never_told():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell", effect="Rings")
    table.at(MIDWEEK).do("Owl", "write_to_masters", text="I am homesick")
    table.do("master", "write_to_player", name="Owl", text="Come and talk")
    table.do("Owl", "perform_ritual", artifact="Bell", account="I rang it")
    assert stops(table) == [moscow(START)]
    assert at(table, MIDWEEK).happened == []


def test_a_crowded_moment_is_cut_short():
    table = Table()
    then = at(table, EVE)
    assert len(then.happened) == MOST_TOLD
    assert MOST_TOLD + then.untold == len(table.game.look().journal.rows)


def test_a_run_of_tries_is_one_stop():
    table = opened().do("master", "start_round")
    before = stops(table)
    for _try in range(4):
        play(later(table, 5))
    assert stops(table) == [*before, table.game.look().now]


def test_an_approved_move_is_told_as_the_move():
    table = Table(approve_moves=True).at(MIDWEEK).do("Owl", "report_home", home=grid(30, 30))
    move = table.last
    table.at(THURSDAY).do("master", "approve", action=move)
    assert at(table, THURSDAY).happened == ["Owl reports a home: 30 m east, 30 m north."]


def test_an_accusation_that_waited_counts_from_its_answer():
    table = Table().at(START).do("Fox", "accuse", name="the tall one")
    accusation = table.last
    table.at(MIDWEEK).do("master", "penalise", team="openers", cards=2, reason="Noise")
    table.at(THURSDAY).do("master", "match_accusation", action=accusation, name="Raven")
    history = deck_history(table.game.look().journal)
    assert [(it.at, it.change, it.cards) for it in history] == [
        (moscow(MIDWEEK), 2, 42),
        (moscow(THURSDAY), -1, 41),
    ]
    assert history[1].cause == "Fox names an opponent: the tall one. Taken to mean: Raven."


def test_the_slider_keeps_private_all_that_the_story_does():
    table = eventful()
    table.do("master", "grant_artifact", pair="B", artifact=PRIVATE, effect="Rings")
    table.do("master", "hide_cache", ingredient=PRIVATE, power=1, kind="opening", where=grid(9, 9))
    table.do("master", "reveal_numbers", pair="A", which="both")
    table.do("master", "join_final_masters", name="Wren", chief=True)
    table.do("Wren", "give_ruling", text=PRIVATE)
    table.do("Wren", "accuse", name=f"{PRIVATE} one").do("master", "dismiss", action=table.last)
    table.do("Wren", "accuse", name=f"{PRIVATE} two")
    assert table.game.look().journal.rows[-1].meta.time in stops(table)
    for time in (moscow(EVE), *stops(table)):
        then = scene(table.moment, time)
        shown = repr((then.happened, then.features))
        assert PRIVATE not in shown
        assert not any(word in shown for word in ("Bell", "True Numbers", "Fern (personal"))


def test_a_hidden_rule_is_not_told_before_its_round_ends():
    table = opened()
    later(table, 5).do("master", "choose_rule", round=2, rule=OWN_RULE)
    table.do("master", "cause_incident", text="Thunder", effect="change_rule", rule="far")
    (told,) = scene(table.moment, table.moment.now).happened
    assert "Thunder" in told
    assert table.state.rite.rules[1].words() not in told


def test_the_slider_passes_over_lapses_that_were_undone():
    table = opened().do("master", "start_round")
    dealt, before = table.moment.now, stops(table)
    later(table, 200).do("master", "wait")
    lapse = stops(table)[-1]
    assert lapse > dealt
    table.do("master", "pause_round", when=dealt.isoformat())
    assert stops(table) == before
    assert scene(table.moment, lapse).happened == []


def test_every_told_verb_is_an_action():
    assert ACTIONS.keys() >= TOLD_VERBS


def test_an_approved_move_is_told_once():
    table = Table(approve_moves=True).at(MIDWEEK).do("Owl", "report_home", home="House 3")
    later(table, 60).do("master", "approve", action=table.last)
    told = [it for time in stops(table) for it in scene(table.moment, time).happened if "Owl" in it]
    assert len(told) == 1
