"""The demo's week, its two languages and its bar."""

import re

import pytest

from engine.viewers import MASTER, Viewer
from engine.views.summary import summary
from engine.views.view import view
from web.demo.seats import seats
from web.demo.site import demo_app
from web.demo.stages import ahead, go_back_to, skip_to
from web.demo.week import midweek, phrases, retell

pytestmark = pytest.mark.slow

RUSSIAN, ENGLISH = {"Accept-Language": "ru"}, {"Accept-Language": "en-GB"}


@pytest.fixture
def game():
    with midweek() as game:
        yield game


def bearer(game, seat):
    return {"Authorization": f"Bearer {seats(game)[seat].link.token}"}


def test_it_opens_in_mid_week_on_rooms_a_dealt_story_a_sign_to_give_and_a_question_to_ask(game):
    moment = game.look()
    state = moment.state
    assert (state.phase, len(state.players), len(state.listed)) == ("main", 24, 80)
    assert all(home.room for home in state.listed.values())
    assert {it.weakness for it in state.living} <= set(state.story_pack.weaknesses)
    assert all(pair.artifacts for pair in state.pairs.values())
    assert all((state.cast, state.grail_notes, state.rulings))
    vera = view(moment, Viewer("player", state.named("Vera")))
    assert (len(vera.facts), vera.questions.people, vera.sign.given) == (8, 1, False)
    assert vera.sign.text in state.story_pack.signs


def test_it_has_every_setting_that_a_new_game_is_offered(game):
    with type(game).open() as blank:
        page = demo_app(blank).test_client().get("/", headers=bearer(blank, "master")).text
    ticked = re.findall(r'<input type="checkbox"[^>]* name="(\w+)"[^>]* checked', page)
    settings = game.look().state.settings
    assert len(ticked) >= 3
    assert [name for name in ticked if not getattr(settings, name)] == []
    assert (settings.longest_run, settings.daily_questions) == (3, 3)


def test_its_stages_lead_by_a_killing_and_the_way_to_the_wand_and_the_morning(game):
    skip_to(game, "freeze")
    assert "kill" in [it.kind for it in view(game.look(), MASTER).waiting]
    vera = view(game.look(), Viewer("player", game.look().state.named("Vera")))
    assert vera.deadlines.called
    assert vera.deadlines.gathering
    skip_to(game, "rite")
    assert game.look().state.rite.duel
    state = game.look().state
    assert len(state.rite.present) == len(state.players)
    assert {state.team_of(it) for it in state.rite.admitted} == {"openers", "closers"}
    assert summary(game.look().state).dead == ["Makar"]
    skip_to(game, "wand")
    rite = summary(game.look().state).rite
    assert (rite.winner, rite.admitted[:2]) == ("openers", ["Gleb", "Vera"])
    skip_to(game, "morning")
    assert summary(game.look().state).spell.grade == "whole"
    assert ahead(game.look().state) == []
    go_back_to(game, "rite")
    assert ahead(game.look().state) == ["wand", "morning"]
    assert game.look().state.rite.duel


def test_the_bot_takes_whichever_seats_the_visitor_is_not_in(game):
    skip_to(game, "rite")
    client, taken = demo_app(game).test_client(), {}
    for seat in ("master", "caster", "chief"):
        client.post("/demo/seat", data={"seat": seat}, headers=bearer(game, "master"))
        taken[seat] = game.look().state.rite.bot_teams
    assert taken == {
        "master": ("openers", "closers"),
        "caster": ("closers",),
        "chief": ("openers",),
    }


def test_skipping_follows_what_the_visitor_has_changed(game):
    game.submit(MASTER, {"do": "sentence", "name": "Timur", "reason": "Moves the Place far"})
    skip_to(game, "wand")
    assert summary(game.look().state).rite.winner == "openers"


def test_any_seat_skips_and_goes_back_and_a_stranger_does_neither(game):
    app = demo_app(game)
    browser, before = app.test_client(), summary(game.look().state)
    for _tap in range(2):
        browser.post("/demo/skip", data={"stage": "rite"}, headers=bearer(game, "spectator"))
        assert ahead(game.look().state) == ["wand", "morning"]
    browser.post("/demo/skip", data={"stage": "freeze"}, headers=bearer(game, "caster"))
    assert game.look().state.rite.duel
    browser.post("/demo/skip", data={"earlier": "midweek"}, headers=bearer(game, "caster"))
    assert summary(game.look().state) == before
    assert browser.get("/api/v1/view").json["name"] == "Gleb"
    browser.post("/demo/seat", data={"seat": "chief"}, headers=bearer(game, "caster"))
    assert browser.get("/api/v1/view").json["final_master"]["chief"]
    for path, form in (("seat", {"seat": "master"}), ("skip", {"stage": "wand"})):
        assert app.test_client().post(f"/demo/{path}", data=form).status_code == 404


def test_a_page_opened_in_russian_retells_it_and_keeps_what_the_visitor_did(game):
    game.submit(MASTER, {"do": "write_to_player", "name": "Vera", "text": "My own words"})
    browser, vera = demo_app(game).test_client(), bearer(game, "calculator")
    english = game.look().state
    letters = browser.get("/letters", headers=vera | RUSSIAN).text
    assert all(it in letters for it in ("Вера", "А палатка считается домом?", "My own words"))
    redrawn = browser.get("/letters", headers=vera | ENGLISH | {"Sec-Fetch-Dest": "empty"})
    assert "Вера" in redrawn.text
    assert "Does a tent count" in browser.get("/letters", headers=vera | ENGLISH).text
    assert game.look().state == english


def test_in_russian_no_page_has_a_name_or_a_text_in_english(game):
    skip_to(game, "morning")
    retell(game, "ru")
    english = [it["en"] for it in phrases() if it["en"] != it["ru"]]
    said = re.compile("|".join(rf"\b{re.escape(text)}\b" for text in english))
    browser, master = demo_app(game).test_client(), bearer(game, "master") | RUSSIAN
    for path in ("/master/story", "/master/players", "/master/map", "/api/v1/map.geojson"):
        reply = browser.get(path, headers=master)
        assert reply.status_code == 200
        assert said.findall(reply.text) == []
    # And the script has nothing that the phrases lack: a text has a space or starts with a capital.
    left = set()
    game.reword(lambda text: left.add(text) or text)
    latin = {it for it in left if re.search(r"[A-Z][a-z]{2}|[a-z] [a-z]", it)}
    assert latin <= {"Europe/Moscow", "Point", "Polygon", "LineString", "MultiLineString"}


def test_no_two_phrases_are_alike_in_one_language_only():
    pairs = {(it["en"], it["ru"]) for it in phrases()}
    assert len(pairs) == len({en for en, _ru in pairs}) == len({ru for _en, ru in pairs})
