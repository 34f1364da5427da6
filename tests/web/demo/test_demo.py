"""The demo's week."""

import pytest

from engine.viewers import MASTER, Viewer
from engine.views.summary import summary
from engine.views.view import view
from web.demo.site import demo_app, seats
from web.demo.week import ahead, midweek, skip_to


@pytest.fixture
def game():
    with midweek() as game:
        yield game


def test_it_starts_in_mid_week_with_24_players_among_80(game):
    state = game.look().state
    assert (state.phase, len(state.players), len(state.listed)) == ("main", 24, 80)


def test_it_opens_on_facts_in_a_notebook_and_a_question_that_waits(game):
    moment = game.look()
    vera = view(moment, Viewer("player", moment.state.named("Vera")))
    assert [(it.question, it.answer) for it in vera.facts] == [
        ("head_count", 24),
        ("building_count", 2),
    ]
    assert [it.player for it in view(moment, MASTER).waiting if it.question] == ["Timur"]


def test_its_stages_lead_to_the_wand_and_the_morning_after(game):
    skip_to(game, "freeze")
    assert summary(game.look().state).frozen
    skip_to(game, "rite")
    assert game.look().state.rite.duel
    assert summary(game.look().state).dead == ["Alyosha"]
    skip_to(game, "wand")
    rite = summary(game.look().state).rite
    assert (rite.winner, rite.admitted[:2]) == ("openers", ["Gleb", "Vera"])
    skip_to(game, "morning")
    assert summary(game.look().state).shifted_place
    assert ahead(game.look().state) == {}


def test_skipping_follows_what_the_visitor_has_changed(game):
    game.submit(MASTER, {"do": "sentence", "name": "Timur", "reason": "Moves the Place far"})
    skip_to(game, "wand")
    assert summary(game.look().state).rite.winner == "openers"


def test_a_visitor_changes_seats_and_only_the_master_skips(game):
    browser = demo_app(game).test_client()
    headers = {"Authorization": f"Bearer {seats(game)['caster'].link.token}"}
    assert browser.post("/demo/skip", data={"stage": "freeze"}, headers=headers).status_code == 404
    browser.post("/demo/seat", data={"seat": "calculator"}, headers=headers)
    assert browser.get("/api/v1/view").json["name"] == "Vera"
    assert (
        demo_app(game).test_client().post("/demo/seat", data={"seat": "master"}).status_code == 404
    )
