import msgspec
import pytest

from engine.journal.journal import Journal
from engine.refusals import Refusal
from engine.views.master.trail import trail
from engine.views.player.notebook import notebook_view
from geo.plane import distance_m
from tests.support.rituals import ALL_QUESTIONS, answer, ask, charges, equipped, news, ritual
from tests.support.table import END, FINAL, MIDWEEK, SET_UP, Table, grid, moscow


@pytest.fixture
def table():
    """Twelve play. Three live in House 1, and the rest in House 2."""
    table = equipped()
    for number, player in enumerate(list(table.state.players)):
        name, house = table.state.names[player], "House 1" if number < 3 else "House 2"
        table.do("master", "report_home", as_=name, home=house)
    return table


def test_2_1_counts_are_of_the_living_players_who_have_a_home(table):
    assert answer(table, "head_count") == 12
    assert [answer(table, "building_count", f"house {n}") for n in (1, 2, 3)] == [3, 9, 0]

    table.do("master", "add_double", pair="B", name="The cook", role="caster")
    assert answer(table, "head_count") == 12
    table.do("The cook", "report_home", home="House 3")
    assert (answer(table, "head_count"), answer(table, "building_count", "House 3")) == (13, 1)
    table.do("master", "sentence", name="Hare", reason="Told all")
    assert (answer(table, "head_count"), answer(table, "building_count", "House 2")) == (12, 8)


def test_2_1_a_room_counts_in_its_building(table):
    table.do("master", "lay_out_rooms", building="House 6", rooms=["101", "201"])
    table.do("Hare", "report_home", home={"building": "House 6", "room": "201"})
    assert answer(table, "building_count", "House 6") == 1


def test_2_1_plays_is_true_of_living_players_listed_or_not(table):
    table.do("master", "add_double", pair="B", name="The cook", role="caster")
    table.do("master", "sentence", name="Hare", reason="Told all")
    names = ("raven", "The cook", "Bee", "Nobody", "Hare")
    told = [answer(table, "plays", name) for name in names]
    assert msgspec.json.encode(told) == b"[true,true,false,false,false]"


def test_2_1_a_master_is_warned_of_a_misspelt_name(table):
    ritual(table, "plays", "Ravn")
    ritual(table, "plays", "Bee")
    cautions = [it.caution for it in table.view("master").waiting]
    assert cautions == ["Nobody is named “Ravn”. Did you mean: Raven?", ""]
    with pytest.raises(Refusal, match="Raven") as caught:
        ritual(table, "plays", "Ravn", new_people=[])
    assert caught.value.code == "malformed"


def test_2_1_numbers_come_one_at_a_time(table):
    east, north = table.summary.true_numbers
    for action in [ritual(table, "numbers"), ritual(table, "numbers")]:
        table.do("master", "approve", action=action)
    assert answer(table, "numbers", "North") == north
    view = table.view("Owl")
    told = [(it.about, it.answer) for it in view.facts]
    assert told == [("east", east), ("north", north), ("north", north)]
    assert [(it.east, it.north) for it in view.caster.numbers[:2]] == [(east, None), (None, north)]


def test_2_1_numbers_wait_until_there_is_a_place():
    table = equipped(lines=[SET_UP[0], SET_UP[3]])
    assert table.refusal("master", "approve", action=ritual(table, "numbers")) == "no_place"


def test_4_1_a_weakness_is_told_only_in_the_final_game(table):
    table.do("master", "set_weakness", name="Raven", method="salt")
    sent = {"artifact": "Bell", "account": "Rang", "question": "weakness", "about": "Raven"}
    assert table.refusal("Owl", "perform_ritual", **sent) == "too_early"
    table.at(FINAL)
    assert [answer(table, "weakness", it) for it in ("Raven", "Hare", "Bee")] == [
        "salt",
        None,
        None,
    ]


def test_3_3_answers_after_the_freeze_are_as_of_the_freeze(table):
    waiting = ritual(table, "head_count")
    table.at(FINAL).do("Hare", "report_home", home="House 1")
    table.do("master", "sentence", name="Raven", reason="Told all")
    table.do("master", "add_double", pair="B", name="Bee", role="caster")
    table.do("master", "approve", action=waiting)
    assert table.view("Fox").facts[0].answer == 12
    assert answer(table, "building_count", "House 1") == 3
    assert [answer(table, "plays", name) for name in ("Raven", "Bee")] == [True, True]
    assert "spoilt" not in table.alerts


@pytest.mark.parametrize(
    "fields",
    [
        {"question": "building_count"},
        {"question": "building_count", "about": "The Moon"},
        {"question": "plays"},
        {"question": "numbers", "about": "up"},
        {"question": "team", "about": "Raven"},
        {"question": "head_count", "artifact": "Drum"},
        {"question": "head_count", "asked": {"artifact": "Bell", "question": "weakness"}},
    ],
    ids=str,
)
def test_a_question_that_cannot_be_asked_is_malformed(table, fields):
    table.do("master", "grant_artifact", pair="A", artifact="Drum", answers=["plays"])
    sent = {"artifact": "Bell", "account": "Rang"} | fields
    assert table.refusal("Owl", "perform_ritual", **sent) == "malformed"


def test_a_waiting_ritual_holds_a_charge_and_dismissing_returns_it():
    table = equipped(charges=2)
    sent = {"artifact": "Bell", "account": "Rang", "question": "head_count"}
    ask(table, "head_count")
    waiting = ritual(table, "plays", "Bee")
    assert charges(table) == {"Bell": 0}
    assert table.refusal("Owl", "perform_ritual", **sent) == "no_charge"

    dismissal = table.do("master", "dismiss", action=waiting).last
    assert charges(table) == {"Bell": 1}
    assert table.refusal("master", "approve", action=waiting) == "already_done"
    ask(table, "head_count")
    assert table.refusal("Owl", "perform_ritual", **sent) == "no_charge"
    assert table.refusal("master", "void", action=dismissal, ground="mistake") == "has_dependents"


def test_a_ritual_with_no_question_is_free_and_is_answered_with_numbers():
    table = equipped(charges=1)
    asking, plain = ritual(table, "head_count"), ritual(table, None)
    assert table.refusal("master", "approve", action=plain) == "already_done"
    table.do("master", "reveal_numbers", pair="A", which="east")
    assert [it.id for it in table.state.pending.values()] == [asking]


def test_the_same_artifact_again_is_recharged():
    table = equipped(charges=1)
    ask(table, "head_count")
    again = {"pair": "A", "artifact": "bell", "effect": "Rings", "answers": ["plays"], "charges": 2}
    (bell,) = table.do("master", "grant_artifact", **again).view("Owl").caster.artifacts
    assert (bell.name, bell.effect, bell.charges) == ("Bell", "Rings", 2)
    assert list(bell.answers) == ALL_QUESTIONS


def test_2_3_the_calculator_gets_counts_and_who_plays_but_never_the_artifact(table):
    table.do("master", "set_weakness", name="Raven", method="a silver spoon")
    table.do("master", "hide_cache", ingredient="Fern", power=1, kind="opening", where=grid(9, 9))
    ask(table, "head_count").at(FINAL)
    for question in ALL_QUESTIONS[1:]:
        about = {"building_count": "House 1", "plays": "Raven", "weakness": "Raven"}
        ask(table, question, about.get(question))

    assert [it.question for it in table.view("Owl").facts] == ALL_QUESTIONS
    assert msgspec.to_builtins(table.view("Fox").facts, builtin_types=[type(moscow(FINAL))]) == [
        {"question": "head_count", "about": None, "answer": 12, "at": moscow(MIDWEEK)},
        {"question": "building_count", "about": "House 1", "answer": 3, "at": moscow(FINAL)},
        {"question": "plays", "about": "Raven", "answer": True, "at": moscow(FINAL)},
    ]
    shown = repr([table.view("Fox"), notebook_view(table.moment, table.viewer("Fox").id)])
    assert [word for word in ("Bell", "Rang", "spoon") if word in shown] == []
    assert table.view("Badger").facts == []


def test_equipping_gives_every_pair_its_charges_in_all_now_and_later():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell")
    table.do("master", "equip_casters", charges=3).at(MIDWEEK)
    table.do("master", "form_pair", pair="G", team="closers", caster="Bee", calculator="Carp")
    assert charges(table) == {"Bell": 3}
    assert charges(table, "Raven") == charges(table, "Bee") == {"Divining rod": 3}

    ask(ask(table, "head_count"), "building_count", "House 1")
    assert charges(table.do("master", "equip_casters", charges=5)) == {"Bell": 3}
    assert charges(table.do("master", "equip_casters", charges=1)) == {"Bell": 0}
    assert charges(table.do("master", "send_omen", charges=1)) == {"Bell": 1}


def test_equipping_leaves_the_charges_of_other_questions_alone():
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell", answers=["weakness"])
    assert charges(table.do("master", "equip_casters", charges=0)) == {"Bell": 1}
    assert charges(table, "Raven") == {}
    assert charges(table.do("master", "equip_casters", charges=5)) == {"Bell": 1, "Divining rod": 5}


def test_an_omen_puts_older_facts_in_doubt_and_returns_spent_charges():
    table = equipped(charges=4)
    table.do("master", "grant_artifact", pair="B", artifact="Drum", answers=["plays"], charges=2)
    ask(ask(ask(table, "head_count"), "plays", "Bee"), "cache")
    table.do("master", "send_omen")
    assert charges(table) == {"Bell": 1}
    table.do("master", "send_omen", charges=2)
    assert (charges(table), charges(table, "Raven")) == ({"Bell": 3}, {"Drum": 2})

    ask(table, "head_count")
    assert [it.doubtful for it in table.view("Owl").facts] == [True, True, False, False]
    noted = notebook_view(table.moment, table.viewer("Fox").id).facts
    assert {it.question: it.used for it in noted} == {"head_count": True, "plays": False}
    assert "omen" in news(table, "Hare")[0]
    assert table.at(END).refusal("master", "send_omen") == "too_late"


def spoilt_by(table, change):
    """The alert after a change, and the whole metres that it moved the Place."""
    before = table.summary.place
    change()
    return table.alerts.get("spoilt"), round(distance_m(before, table.summary.place))


@pytest.mark.parametrize("question", ["head_count", "numbers"])
def test_3_3_masters_are_told_how_far_a_joiner_has_spoilt_an_answer(table, question):
    assert "spoilt" not in ask(table, question).alerts
    joiner = {"pair": "B", "name": "Bee", "role": "caster"}
    alert, metres = spoilt_by(table, lambda: table.do("master", "add_double", **joiner))
    assert metres > 0
    assert f"by {metres} m" in alert
    assert alert.endswith(": A.")
    assert "spoilt" not in table.do("master", "send_omen").alerts


def test_3_3_a_move_that_leaves_an_answer_true_spoils_nothing(table):
    ask(table, "building_count", "House 1").do("Hare", "report_home", home="House 8")
    assert "spoilt" not in table.alerts
    assert "spoilt" in table.do("Hare", "report_home", home="House 1").alerts
    assert "spoilt" not in ask(table, "building_count", "House 1").alerts


def test_3_3_a_claim_is_spoilt_even_after_an_omen(table):
    table.do("master", "change_settings", tolerance_m=1)
    table.do("Hare", "claim_place", where=table.place()).do("master", "send_omen")
    assert "spoilt" not in table.alerts
    alert, metres = spoilt_by(table, lambda: table.do("Owl", "report_home", home="House 8"))
    assert f"by {metres} m" in alert
    assert alert.endswith(": F.")
    assert "spoilt" not in table.do("master", "send_omen").alerts


def test_3_3_a_waiting_move_shows_how_far_it_would_shift_the_place(table):
    table.do("master", "change_settings", approve_moves=True)
    before, move = table.summary.place, table.do("Hare", "report_home", home="House 8").last
    (waiting,) = table.view("master").waiting
    table.do("master", "approve", action=move)
    assert waiting.shift_m == pytest.approx(distance_m(before, table.summary.place), abs=0.05)
    assert waiting.shift_m > 1


def test_an_answer_is_no_step_in_the_trail_of_the_place(table):
    steps = trail(table.moment, 2)
    assert trail(ask(ask(table, "head_count"), "head_count").moment, 2) == steps


def test_a_players_news_tells_of_each_answer_gift_and_decision_newest_first():
    table = equipped(approve_moves=True)
    table.at("2003-06-25T13:00")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=1, kind="opening")
    table.do("master", "dismiss", action=ritual(table, "head_count"))
    table.do("master", "dismiss", action=table.do("Owl", "report_home", home="House 1").last)
    table.do("master", "approve", action=table.do("Fox", "report_home", home="House 2").last)
    table.do("master", "dismiss", action=table.do("Owl", "accuse", name="Ravn").last)
    ask(table.at("2003-06-25T14:00"), "plays", "Bee")
    assert news(table, "Owl") == [
        "A ritual is answered: Bee: a player? — no",
        "The masters have not approved your move.",
        "Your ritual gave no answer, and cost no charge.",
        "You have a new ingredient: Fern.",
        "The masters have given you an artifact, or charged it: Bell.",
    ]
    assert news(table, "Fox") == [news(table, "Owl")[0], "The masters have approved your move."]
    assert news(table, "Badger") == []


@pytest.mark.parametrize("withheld", [False, True])
def test_0_1_secrets_may_be_withheld_from_a_newcomer_until_he_is_initiated(withheld):
    table = equipped(**{"withhold_secrets": True} if withheld else {})
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="opening")
    table.do("master", "add_double", pair="A", name="Bee", role="caster")
    table.do("master", "add_double", pair="A", name="Carp", role="calculator")

    def knows():
        caster = table.view("Bee").caster
        (bell,), (fern,) = caster.artifacts, caster.ingredients
        secrets = bell.answers, bell.charges, fern.power, fern.kind, table.view("Carp").calculator
        return set(map(bool, secrets))

    assert knows() == {not withheld}
    if withheld:
        sent = {"artifact": "Bell", "account": "Rang", "question": "head_count"}
        assert table.refusal("Bee", "perform_ritual", **sent) == "not_allowed"
    table.do("master", "initiate", name="Bee").do("master", "initiate", name="Carp")
    assert knows() == {True}


def test_1_an_answer_stays_as_told_when_the_past_changes(table):
    joined = table.do("master", "add_double", pair="B", name="Bee", role="caster").last
    move = table.do("Hare", "report_home", home="House 1").last
    ask(ask(ask(table, "head_count"), "building_count", "House 1"), "plays", "Bee")
    told = table.view("Owl").facts
    assert [it.answer for it in told][::2] == [13, True]

    table.do("master", "report_home", corrects=move, home="House 8").void(joined)
    table.do("master", "report_home", as_="Owl", home="House 7", when="2003-06-24T12:00")
    assert table.view("Owl").facts == told
    assert "spoilt" in table.alerts
    assert Journal.of(table.moment.journal.rows).state == table.state


def test_1_voiding_an_answer_makes_its_ritual_wait_again():
    table = equipped(charges=1)
    gift, asked = table.last, ritual(table, "head_count")
    approval = table.do("master", "approve", action=asked).last
    for needed in (gift, asked):
        assert table.refusal("master", "void", action=needed, ground="mistake") == "has_dependents"
    mute = {"pair": "A", "artifact": "Bell", "corrects": gift}
    assert table.refusal("master", "grant_artifact", **mute) == "has_dependents"

    table.void(approval)
    assert (table.view("Owl").facts, table.waiting) == ([], [("ritual", "Owl")])
    assert charges(table.void(asked)) == {"Bell": 1}


def test_a_fact_follows_a_listed_person_through_a_merge_and_a_new_name(table):
    table.do("master", "add_people", people=[{"name": "Ворон"}])
    ask(table, "plays", "Ворон")
    waiting = ritual(table, "plays", "Ворон")
    table.do("master", "merge_people", name="Ворон", into="Raven")
    table.do("master", "rename", name="Raven", to="Rook").do("master", "approve", action=waiting)
    told = [(it.about, it.answer) for it in table.view("Fox").facts]
    assert told == [("Rook", True), ("Rook", True)]
    assert "spoilt" not in table.alerts


def test_a_fact_about_somebody_unlisted_tells_nothing_of_a_merge(table):
    table.do("master", "add_double", pair="B", name="The cook", role="caster")
    waiting = ritual(table, "plays", "the cook")
    table.do("master", "merge_people", name="The cook", into="Bee")
    (fact,) = table.do("master", "approve", action=waiting).view("Fox").facts
    assert (fact.about, fact.answer) == ("the cook", True)
