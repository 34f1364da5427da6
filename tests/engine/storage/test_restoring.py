"""A restore says what it loses, and the game that it makes tells everybody."""

from datetime import timedelta

import pytest
from click.testing import CliRunner

from engine.clock import Clock
from engine.game import Game
from engine.model.hosting import LATEST, RESTORES
from engine.storage.backups import EVERY_S, Backups
from engine.storage.restoring import Restoring, restore
from engine.storage.store import folder_of
from engine.viewers import MASTER
from engine.views.master.attention import alerts
from engine.views.player.view import player_view
from geo.plane import distance_m
from tests.support.table import FINAL, FREEZE, MIDWEEK, Table
from web.app import create_app
from web.cli.restore import command


@pytest.fixture
def night(tmp_path):
    """A backup, and then a move, a joiner, a new link, the freeze and a letter."""
    table = Table(tmp_path / "camp.game").at(MIDWEEK)
    backups = Backups(table.game, folder_of(tmp_path / "camp.game"))
    backups.tend(0)
    [backup], before = backups.folder.iterdir(), table.summary.place
    table.do("Owl", "report_home", home="House 8")
    table.do("master", "add_double", pair="B", name="Pike", role="caster")
    table.game.reissue(MASTER, table.viewer("Fox").id)
    table.at(FREEZE)
    backups.tend(1)
    table.at(FINAL).do("Owl", "write_to_masters", text="We are here")
    backups.tend(EVERY_S)
    table.game.close()
    return backup, tmp_path / "camp.game", distance_m(before, table.summary.place)


def test_a_forced_restore_says_what_is_lost_with_names_and_metres(night):
    backup, game, metres = night
    done = CliRunner().invoke(command, [str(backup), str(game), "--force"])
    assert done.stdout == f"{game}\n"
    for words in (
        "Actions that it lacks: 3.",
        "the game would freeze again",
        f"The Place would move by {int(metres)}",
        "links would stop working: Pike.",
        "and not their new: Fox.",
        "House 8",
        "freeze_2003-06-28",
    ):
        assert words in done.stderr


@pytest.mark.slow
def test_a_later_copy_stands_in_for_a_game_that_cannot_be_read(night):
    backup, game, _metres = night
    game.write_text("Damaged")
    for over in (game, None):
        plan = Restoring.of(backup, over)
        assert [it.path.name[:6] for it in plan.later] == ["00002_", "freeze"]
        assert (plan.loss().beside, len(plan.loss().actions)) == (plan.later[0].path, 3)
    assert Restoring.of(plan.later[0].path, game).loss() is None
    assert Restoring.of(plan.later[1].path, game).loss().sentences == ["Actions that it lacks: 1."]


def test_a_notebook_that_would_go_back_is_named_though_the_journal_is_the_same(tmp_path):
    table = Table(tmp_path / "camp.game").at(MIDWEEK)
    table.do("Fox", "note_person", name="Heron", note="In both")
    (tmp_path / "backup.game").write_bytes(table.game.backup())
    table.do("Raven", "note_person", name="Owl", note="Only here")
    table.game.close()
    pair = table.state.pair_of(table.viewer("Raven").id).name
    loss = Restoring.of(tmp_path / "backup.game", tmp_path / "camp.game").loss()
    assert loss.sentences == [f"These pairs' notebooks would go back: {pair}."]


@pytest.mark.slow
def test_masters_and_players_are_told_for_a_day(night):
    backup, path, _metres = night
    restore(backup, path, replace=True)
    game = Game.read(path)
    moment = game.look()
    owl, noted = moment.state.named("Owl"), moment.documents.get(RESTORES, LATEST)
    assert (alerts(moment)[0].code, noted.to) == ("restored", game.last_action)
    bearer = {"Authorization": f"Bearer {game.links.of[owl].token}"}
    client = create_app(game).test_client()
    for refresh in ({}, {"X-Have": "none"}):
        assert "Check what you did since" in client.get("/today", headers=bearer | refresh).text
    later = Game.read(path, Clock(noted.at + timedelta(days=1))).look()
    assert player_view(later, owl).restored is None
    assert "restored" not in [it.code for it in alerts(later)]
