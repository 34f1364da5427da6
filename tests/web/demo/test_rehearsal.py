"""A rehearsal plays any game to its end, and has nothing of the real one's that opens a door."""

import re
from datetime import timedelta

import pytest

from engine.game import Game
from engine.viewers import MASTER
from engine.views.public import camp_list
from engine.views.summary import summary
from tests.support.dormitories import dormitories
from tests.support.table import SET_UP, Table
from tests.support.terminal import greatgame
from web.demo.invented import invent_to_rehearse
from web.demo.opening import rehearsal, rehearsed_copy
from web.demo.rehearsal import copy_to_rehearse
from web.demo.seats import seats
from web.demo.stages import STAGES, ahead, go_back_to, skip_to
from web.demo.week import midweek


def blank(path):
    return Game.open(path)


def only_dates(path):
    return Table(path, lines=SET_UP[:1]).game


def no_pairs(path):
    return dormitories(path, pairs=False).game


def short_and_ready(path):
    return dormitories(path, days=2, final_days=1, rite_hours=1, max_shift_m=5).game


def ended(make):
    def made(path):
        game = make(path)
        game.clock.set(game.look().state.settings.schedule.end + timedelta(hours=1))
        game.submit(MASTER, {"do": "wait"})
        return game

    made.__name__ = f"{make.__name__}_and_ended"
    return made


def revealed(path):
    with midweek() as game:
        skip_to(game, "morning")
        path.write_bytes(game.backup())
    return Game.open(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        blank,
        only_dates,
        short_and_ready,
        ended(no_pairs),
        ended(short_and_ready),
        revealed,
    ],
)
def test_any_game_goes_through_every_stage(make, tmp_path):
    make(tmp_path / "camp.game").close()
    with copy_to_rehearse(tmp_path / "camp.game") as game:
        assert {"master", "caster", "calculator", "spectator"} <= set(seats(game))
        for number, stage in enumerate(STAGES, 1):
            (skip_to if stage in ahead(game.look().state) else go_back_to)(game, stage)
            state = game.look().state
            assert ahead(state) == list(STAGES)[number:]
            if stage == "rite":
                assert state.rite.duel
                assert seats(game)["caster"].link.holder in state.rite.admitted
        assert summary(state).shifted_place
        assert summary(state).dead


@pytest.mark.slow
def test_stand_ins_come_from_the_list_and_only_if_there_are_no_pairs(tmp_path):
    no_pairs(tmp_path / "a.game").close()
    with copy_to_rehearse(tmp_path / "a.game") as game:
        state = game.look().state
        assert len(state.players) == 12
        assert set(state.players) <= set(state.listed)
    with short_and_ready(tmp_path / "b.game") as real, copy_to_rehearse(real.store.path) as game:
        assert game.look().state == real.look().state


@pytest.mark.slow
def test_a_served_game_is_untouched_and_none_of_its_links_or_codes_works_or_shows(tmp_path):
    path = tmp_path / "camp.game"
    with midweek() as demo:
        path.write_bytes(demo.backup())
    with Game.open(path, demo.clock) as real:
        codes = [it.code for it in real.look().state.caches.values()]
        vera = real.links.of[real.look().state.named("Vera")]
        quoted = f"/k/{vera.token} or {vera.code[:4]} {vera.code[4:].lower()}, and {codes[0]}"
        real.submit(MASTER, {"do": "write_to_player", "name": "Vera", "text": quoted})
        secrets = [
            it for link in real.links.of.values() for it in (link.token, link.code, link.key)
        ]
        files = {it: it.read_bytes() for it in tmp_path.iterdir() if it.suffix != ".game-shm"}
        with rehearsed_copy(path) as (app, taken):
            stranger, master = app.test_client(), app.test_client()
            for reply in (
                stranger.get(f"/k/{vera.token}"),
                stranger.post("/k", data={"code": vera.code}),
            ):
                assert reply.status_code == 404
                assert 'id="rehearsal"' in reply.text
            master.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {taken['master'].link.token}"
            found = {"do": "find_cache", "as": "Gleb", "code": codes[0]}
            assert master.post("/api/v1/commands", json=found).json["code"] == "wrong_code"
            master.post("/demo/skip", data={"stage": "morning"})
            story = master.get("/master/story/file")
            assert 'id="rehearsal"' in story.text
            assert 'id="rehearsal"' in master.get("/master/export/html").text
            assert "secrets. Let no player see it" in master.get("/master/cards").text
            backup = master.get("/master/backup")
            for download in (story, backup):
                assert re.search(r'filename="?rehearsal-', download.headers["Content-Disposition"])
        # The backup is all that a page could be drawn from.
        held = backup.data.replace(b" ", b"").upper()
        assert b"VERA" in held
        assert [it for it in (*secrets, *codes) if it.upper().encode() in held] == []
        assert {it: it.read_bytes() for it in files} == files
        assert real.look().state.phase == "main"


@pytest.mark.slow
@pytest.mark.parametrize("make", [blank, only_dates, ended(short_and_ready), revealed])
def test_any_game_is_rehearsed_to_the_morning_with_invented_pairs(make, tmp_path):
    make(tmp_path / "camp.game").close()
    with rehearsal(tmp_path / "camp.game") as (app, taken):
        page = app.test_client().get(f"/k/{taken['spectator'].link.token}", follow_redirects=True)
        assert "their secrets are invented" in page.text
        skip_to(app.services.game, "morning")
        assert summary(app.services.game.look().state).shifted_place


@pytest.mark.slow
def test_invented_pairs_play_in_the_real_camp_whatever_its_secrets(tmp_path):
    bare = dormitories(tmp_path / "bare.game", pairs=False)
    full = dormitories(tmp_path / "full.game").do(
        "master", "set_formula", formula="remainder", divisor=7
    )
    full.do("master", "form_pair", pair="Moles", team="openers", caster="Mole", calculator="Vole")
    full.do("master", "deal_story", charges=3).do("master", "draw_rules")
    states = []
    for real in (bare, full):
        with real.game, invent_to_rehearse(real.game.store.path) as game:
            assert camp_list(game.look()) == camp_list(real.moment)
            states.append(game.look().state)
    for state in states:
        assert (len(state.players), len(state.names), state.rite.rules) == (12, 120, {})
        assert (state.story_pack, state.settings) == (None, bare.state.settings)
    assert len({state.origin for state in (*states, full.state)}) == 3


def test_a_file_that_is_no_game_is_refused_and_none_is_made(tmp_path):
    result = greatgame("rehearse", tmp_path / "typo.game")
    assert (result.exit_code, "There is no game file" in result.output) == (2, True)
    assert list(tmp_path.iterdir()) == []
