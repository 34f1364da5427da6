"""A command that says what it was based on is refused if that has changed."""

import pytest

from engine.journal.notebook_topics import NOTEBOOK_TOPICS
from engine.journal.topics import MASTERS_TOPICS, PLAYERS_TOPICS
from engine.journal.versions import version
from tests.support.chance import PLAN
from tests.support.table import Table, grid

CHANGES = {
    "plan": {"do": "set_camp", "plan": PLAN | {"features": PLAN["features"][1:]}},
    "list": {"do": "remove_person", "name": "Bee"},
    "players": {"do": "set_team", "pair": "A", "team": "closers"},
    "ingredients": {
        "do": "grant_ingredient",
        "pair": "A",
        "ingredient": "Fern",
        "power": 1,
        "kind": "personal",
    },
    "dates": {"do": "reschedule", "days": 8},
    "formula": {"do": "set_formula", "formula": "median"},
    "settings": {"do": "change_settings", "tolerance_m": 20},
    "clauses": {"do": "release_rules", "clauses": []},
    "home:Owl": {"do": "report_home", "as": "Owl", "home": grid(90, 90)},
    "weakness:Owl": {"do": "set_weakness", "name": "Owl", "method": "salt"},
    "ending:openers": {"do": "write_ending", "team": "openers", "text": "It opens."},
    "home": {"do": "report_home", "as": "Fox", "home": grid(90, 90)},
    "claim": {"do": "claim_place", "as": "Owl", "where": grid(90, 90)},
    "notebook": {"do": "note_person", "as": "Owl", "name": "Bee", "belief": "sure"},
}
LETTER = {"master": "announce", "Fox": "write_to_masters"}


def seen(table, name, topic):
    return {topic: version(table.moment, table.viewer(name), topic)}


@pytest.mark.parametrize("topic", CHANGES)
def test_a_change_to_the_topic_refuses_and_any_other_does_not(topic):
    table, name = Table(), "Fox" if topic in PLAYERS_TOPICS | NOTEBOOK_TOPICS else "master"
    based_on = seen(table, name, topic)
    table.do("master", "reward", team="openers", reason="Something else")
    table.do(name, LETTER[name], text="Hello", based_on=based_on)
    table.game.submit(table.viewer("master"), CHANGES[topic])
    assert table.refusal(name, LETTER[name], text="Hello", based_on=based_on) == "stale"


def test_of_two_corrections_from_one_version_the_second_is_refused():
    table, penalty = Table(), {"team": "closers", "reason": "Noise"}
    table.do("master", "penalise", **penalty, cards=5)
    fields = penalty | {
        "corrects": table.last,
        "based_on": seen(table, "master", f"action:{table.last}"),
    }
    table.do("master", "penalise", **fields, cards=1)
    assert table.refusal("master", "penalise", **fields, cards=5) == "stale"


def test_a_repeat_of_a_command_that_made_the_change_is_still_done():
    table = Table()
    fields = {"tolerance_m": 20, "id": "1", "based_on": seen(table, "master", "settings")}
    table.do("master", "change_settings", **fields).do("master", "change_settings", **fields)
    assert table.state.settings.tolerance_m == 20


@pytest.mark.slow
@pytest.mark.parametrize("topic", MASTERS_TOPICS)
def test_a_player_cannot_test_a_guess_against_a_masters_topic(topic):
    table, topic = Table(), topic.replace(":", ":Raven")
    right = seen(table, "master", topic)
    assert table.refusal("Fox", "write_to_masters", text="Hello", based_on=right) == "malformed"
