"""When an action is allowed: the gate, and the views that say so beforehand."""

import shutil
from datetime import timedelta

import pytest

from engine.actions.base import Action
from engine.clock import Clock
from engine.game import Game
from engine.journal.registry import ACTIONS, COMMANDS, by_verb
from engine.refusals import Refusal
from engine.rules.backdrop import RemovePhoto
from engine.rules.messages import MarkRead
from engine.viewers import MASTER
from engine.views.summary import summary
from tests.support.chance import Chance
from tests.support.compatibility import KEPT
from tests.support.table import END, EVE, FINAL, LAST_NIGHT, MIDWEEK, Table, grid


@pytest.fixture
def revealed():
    """Before the end: the Rite was cancelled."""
    table = Table().do("master", "grant_artifact", pair="A", artifact="Bell")
    return table.at(LAST_NIGHT).do("master", "open_rite").do("master", "reveal_game")


@pytest.mark.parametrize(
    ("by", "verb", "fields"),
    [
        ("Owl", "accuse", {"name": "Raven"}),
        ("Owl", "report_home", {"home": grid(100, 100)}),
        ("Owl", "perform_ritual", {"artifact": "Bell", "account": "Rang it"}),
        ("Owl", "note_person", {"name": "Raven", "belief": "sure"}),
        ("master", "accuse", {"as": "Owl", "name": "Raven"}),
        ("master", "add_double", {"pair": "A", "name": "Bee", "role": "caster"}),
        ("master", "sentence", {"name": "Owl", "reason": "Told all"}),
    ],
)
def test_play_ends_with_the_reveal(revealed, by, verb, fields):
    assert revealed.refusal(by, verb, **fields) == "too_late"
    assert verb not in revealed.view(by).allowed


def test_letters_go_on_after_the_reveal(revealed):
    assert revealed.view("Owl").allowed == ["need_master", "write_to_masters"]


def test_an_accusation_that_an_older_release_let_in_does_not_lock_the_past(tmp_path):
    path = shutil.copy(KEPT / "format-1.revealed.game", tmp_path / "camp.game")
    with Game.open(path, Clock(Game.read(path).last_action + timedelta(minutes=1))) as game:
        game.submit(MASTER, {"do": "void", "action": "early", "ground": "mistake"})
        assert summary(game.look().state).decks["openers"] == 39


@pytest.mark.slow
@pytest.mark.parametrize("time", [EVE, MIDWEEK, FINAL, LAST_NIGHT, END])
@pytest.mark.parametrize("name", ["master", "Owl", "Fox", "Raven", "spectator"])
def test_what_a_view_does_not_list_is_refused(time, name):
    table = Table().do("master", "sentence", name="Raven", reason="Told all").at(time)
    chance, closed = Chance(table), COMMANDS.keys() - table.view(name).allowed
    assert closed
    for verb in sorted(closed):
        acting = {"as": "Owl"} if name == "master" and COMMANDS[verb].sender.name != name else {}
        with pytest.raises(Refusal):
            table.game.preview(table.viewer(name), chance.command(verb) | acting)


def test_every_action_says_when_it_is_allowed():
    assert [verb for verb, action in ACTIONS.items() if not hasattr(action, "allowed_when")] == []


def test_a_second_action_with_a_verb_is_refused_by_name():
    twin = type("Twin", (), {"verb": classmethod(lambda _cls: "accuse")})
    with pytest.raises(TypeError, match=r"'accuse'.*decks\.Accuse and .*Twin"):
        by_verb([*ACTIONS.values(), twin])
    assert issubclass(by_verb(ACTIONS.values())["accuse"], Action)


def test_actions_with_no_command_pass_the_gate_too():
    table = Table()
    owl = table.viewer("Owl")
    for attempt in (
        lambda: table.game.perform(owl, RemovePhoto()),
        lambda: table.game.perform(MASTER, MarkRead(frozenset("a"))),
        lambda: table.game.reissue(owl, owl.id),
    ):
        with pytest.raises(Refusal) as caught:
            attempt()
        assert caught.value.code == "not_allowed"
