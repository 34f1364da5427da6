"""Whole games of random commands, with what must hold after each one.

`GAMES=200 pytest tests/playthroughs/test_random_games.py` plays more.
"""

import os
from collections import Counter
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from engine.game import Game
from engine.journal.journal import Journal
from engine.journal.registry import COMMANDS
from engine.journal.timeline import voided
from engine.model.place import place
from engine.model.state import viewer_of
from engine.refusals import Refusal
from engine.rules.place import Refreeze
from engine.rules.time import Freeze
from engine.views.master import roster
from engine.views.master.differences import differences
from engine.views.master.journal import JournalReader
from engine.views.master.people import people
from engine.views.master.rite_console import rite_console
from engine.views.view import view
from engine.views.viewer_map import viewer_map
from tests.support.chance import Chance
from tests.support.every_verb import play_every_verb
from tests.support.table import END, EVE, FINAL, LAST_NIGHT, MIDWEEK, SET_UP, Table, moscow

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("GAMES", "6")))

EVERYTHING = dict.fromkeys(COMMANDS, 1.0) | {
    "void": 6,
    "put_out": 0.1,
    "take_back": 0.3,
    "sentence": 0.3,
}
WEEK = EVERYTHING | {"report_home": 4, "accuse": 4, "set_weakness": 3, "grant_ingredient": 3}
WEEK |= dict.fromkeys(["perform_ritual", "approve", "switch_fact", "join_final_masters"], 3)
WEEK |= {"give_sign": 5}
FINAL_GAME = EVERYTHING | {"claim_place": 6, "record_kill": 3, "refreeze": 2}
FINAL_GAME |= dict.fromkeys(["report_kill", "match_victim", "approve", "give_part", "drop_part"], 3)
RITE = EVERYTHING | {"open_rite": 15, "start_round": 5, "play_card": 25, "use_ingredient": 6}
RITE |= {"record_lot": 6}
LAST_ACT = EVERYTHING | dict.fromkeys(["record_round", "give_numbers", "shift_place"], 10)
LAST_ACT |= {"end_rite": 6}

COURSE = [
    (EVE, WEEK, 40),
    (MIDWEEK, WEEK, 100),
    # The freeze can be taken back only before anything has needed it.
    (FINAL, {"take_back": 1, "wait": 4}, 1),
    (FINAL, FINAL_GAME, 80),
    (LAST_NIGHT, RITE, 120),
    ("2003-06-29T23:00", LAST_ACT | {"announce_consequences": 5}, 70),
    (END, LAST_ACT, 30),
]
"""From when, how often each command is tried, and how many are."""


def table_for(path, seed):
    lines = SET_UP if seed % 4 else [SET_UP[0], *SET_UP[3:5]]  # with no plan, at first
    settings = {"approve_moves": seed % 2 == 0, "longest_run": 1 + seed % 3}
    table = Table(path, seed=seed, lines=lines, daily_questions=3 * (seed % 4 == 1), **settings)
    return table.do("master", "deal_story") if table.state.settings.is_daily else table


class Playthrough:
    def __init__(self, table, seed=0):
        self.table, self.game, self.path = table, table.game, table.game.store.path
        self.chance, self.duels = Chance(self.table, seed), seed % 2 == 0
        self.accepted = Counter(row.action.verb() for row in self.game.look().journal.rows)

    def play(self, favoured):
        for time, usual, count in COURSE:
            weights = {verb: it * (8 if verb in favoured else 1) for verb, it in usual.items()}
            self.table.at(moscow(time))
            if time == LAST_NIGHT and self.duels:
                self.begin_the_duel()
            for verb in self.chance.lots.choices(list(weights), list(weights.values()), k=count):
                self.table.at(self.game.clock.now() + timedelta(seconds=self.chance.pick([0, 20])))
                self.send(*self.chance.sending(verb))
            self.check_everything_can_be_shown()
        self.send(self.table.viewer("master"), {"do": "wait"})
        self.check_the_file_holds_the_same_game()

    def begin_the_duel(self):
        """Chance alone seldom seats both teams and deals."""
        state, master = self.table.state, self.table.viewer("master")
        for name in (state.names[it] for it in state.players):
            self.send(master, {"do": "admit", "name": name})
        for verb in ("open_rite", "start_round"):
            self.send(master, {"do": verb})
        for _try in range(10):
            self.send(*self.chance.sending("play_card"))

    def send(self, sender, command):
        """Gives the refusal, if there is one."""
        before = self.game.look()
        try:
            self.game.submit(sender, command)
        except Refusal as refusal:
            after = self.game.look()
            assert after.journal.rows == before.journal.rows, command
            assert after.state == before.state, command
            # A wrong guess at the True Numbers is the one refusal that is noted, for masters.
            is_noted = refusal.code == "wrong_numbers"
            assert after.documents == before.documents or is_noted, command
            return refusal
        self.accepted[command["do"]] += 1
        after = self.game.look()
        self.check_the_frozen_place(before, after)
        if before.state.made_with:
            differences(before, after)
        view(after, viewer_of(sender.id, after.state) or self.table.viewer("master"))
        if command["do"] in ("void", "take_back") or command.keys() & {"when", "corrects"}:
            assert Journal.of(after.journal.rows).state == after.state
            times = [meta.time for meta, _action in after.journal.timeline]
            assert times == sorted(times)
        return None

    def check_the_frozen_place(self, before, after):
        """It is the one stored by the last freeze or refreeze that is not voided."""
        if not before.state.frozen or after.journal.rows[-1].action.verb() == "take_back":
            return
        rows = after.journal.rows
        gone = voided(rows)
        standing = [action for meta, action in rows if meta.id not in gone]
        freezes = [it.frozen.place for it in standing if isinstance(it, Freeze | Refreeze)]
        shifts = [it.to for it in standing if it.verb() == "shift_place"]
        summary = self.table.summary
        assert summary.place == freezes[-1], "The frozen Place has moved."
        assert [summary.shifted_place] == (shifts or [None])
        if before.state.rite.is_opened and after.state.rite.is_opened:
            assert summary.place == before.state.frozen[-1].place

    def check_everything_can_be_shown(self):
        moment = self.game.look()
        assert all(entry.sentence for entry in JournalReader(moment).search())
        for page in (
            roster.roster,
            roster.derivation,
            roster.checklist,
            people,
            rite_console,
        ):
            page(moment)
        for holder in self.game.links.of:
            if viewer := viewer_of(holder, moment.state):
                msgspec.json.encode([view(moment, viewer), viewer_map(moment, viewer)])

    def check_the_file_holds_the_same_game(self):
        live = self.game.look()
        with Game.read(self.path) as reopened:
            loaded = reopened.look()
        assert (loaded.journal.rows, loaded.state) == (live.journal.rows, live.state)
        for player in live.state.players:
            viewer = viewer_of(player, live.state)
            assert view(loaded, viewer) == view(live, viewer)


@cache
def accepted_in(seed, favoured=frozenset()):
    with TemporaryDirectory() as folder:
        playthrough = Playthrough(table_for(Path(folder) / "random.game", seed), seed)
        with playthrough.game:
            playthrough.play(favoured)
    return playthrough.accepted


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_keeps_every_invariant(seed):
    assert accepted_in(seed).total() > 100


def test_the_random_games_reach_most_commands_and_the_duel():
    played = set().union(*map(accepted_in, SEEDS))
    assert len(played) > 0.85 * len(COMMANDS), "Give more an aim in tests/support/chance.py."
    assert "play_card" in played


def test_every_command_keeps_the_invariants_in_the_game_that_has_them_all(tmp_path):
    """Chance would need dozens of games to get the rarest past the rules."""
    playthrough = Playthrough(Table(tmp_path / "whole.game", lines=[]))

    def do(by, do, /, **fields):
        command = {"do": do} | {name.rstrip("_"): value for name, value in fields.items()}
        if refusal := playthrough.send(playthrough.table.viewer(by), command):
            raise refusal
        return playthrough.table

    playthrough.table.do = do
    with playthrough.game:
        play_every_verb(playthrough.table)
        playthrough.check_everything_can_be_shown()
        playthrough.check_the_file_holds_the_same_game()
    assert playthrough.accepted.keys() == COMMANDS.keys()


def test_a_place_that_thaws_is_caught(monkeypatch):
    def live_place(state):
        return place(state.but(frozen=()))

    monkeypatch.setattr("engine.views.summary.place", live_place)
    games = (accepted_in.__wrapped__(seed, frozenset({"report_home"})) for seed in range(1, 7))
    with pytest.raises(AssertionError, match="frozen Place"):
        list(games)
