"""What every page does by itself: staying up to date, retrying, hiding and signing out."""

import pytest
from playwright.sync_api import expect

from engine.viewers import MASTER
from tests.support.browser import LAPTOP, tap_map
from tests.support.driving import go, mark
from tests.support.table import MIDWEEK, Table
from web.app import create_app

HOUSE_3 = (55.8999461, 48.9015507)
VIEWPOINT = "() => [campMap.leaflet.getCenter(), campMap.leaflet.getZoom()]"


@pytest.fixture
def table():
    return Table().at(MIDWEEK)


def test_a_move_on_a_phone_reaches_the_masters_map_and_keeps_pan_and_zoom(serve, table):
    served = serve(table.game)
    master = served.open(table.token("master"), LAPTOP)
    master.evaluate("at => void campMap.leaflet.setView(at, 19, {animate: false})", list(HOUSE_3))
    viewpoint = master.evaluate(VIEWPOINT)
    fox_on_map = master.locator(".sign.is-home", has_text="Fox").locator("span")
    expect(fox_on_map).not_to_be_in_viewport()

    fox = served.open(table.token("Fox"))
    go(fox, "Me", "Home")
    tap_map(fox, *HOUSE_3)
    fox.get_by_role("button", name="Report the home").click()

    expect(fox.get_by_role("heading", level=1)).to_have_text("Your home: House 3")
    expect(master.locator("#latest")).to_contain_text("Fox reports a home: House 3")
    expect(fox_on_map).to_be_in_viewport()
    assert master.evaluate(VIEWPOINT) == viewpoint


def test_a_tapped_spot_is_the_spot_that_is_stored(serve, table):
    fox = serve(table.game).open(table.token("Fox"), LAPTOP)
    fox.goto(fox.url + "home")
    tap_map(fox, 55.8993, 48.8990)
    fox.get_by_role("button", name="Report the home").click()
    expect(fox.get_by_role("heading", level=1)).to_contain_text("m east")
    point = table.view("Fox").home.point
    assert (point.lat, point.lon) == pytest.approx((55.8993, 48.8990), abs=2e-5)


def test_news_and_a_refusal_both_spare_what_is_being_typed(serve, table):
    master = serve(table.game).open(table.token("master"), LAPTOP)
    go(master, "People")
    master.locator("#new-pair > summary").click()
    form = master.locator("#form_pair")
    form.get_by_label("Name of the pair").fill("G")
    form.get_by_label("Team").select_option("openers")
    form.get_by_label("Calculator").fill("Owl")
    form.get_by_label("Caster").fill("Bee")

    table.do("master", "add_double", pair="A", name="Carp", role="caster")
    expect(master.get_by_role("link", name="Carp")).to_be_visible()
    expect(form.get_by_label("Caster")).to_be_focused()

    form.get_by_role("button").click()
    expect(form.get_by_role("alert")).to_have_text("Owl is in a pair already.")
    expect(form.get_by_label("Caster")).to_have_value("Bee")


def test_a_lost_server_is_shown_until_it_is_back(serve, table):
    served = serve(table.game)
    fox = served.open(table.token("Fox"))
    served.stop()
    expect(fox.locator("#offline")).to_be_visible()
    served.start(create_app(table.game))
    expect(fox.locator("#offline")).to_be_hidden()


def test_the_countdown_runs_on_the_games_clock(serve, table):
    table.at("2003-06-26T09:30")
    fox = serve(table.game).open(table.token("Fox"))
    expect(fox.locator("#deadline time")).to_have_text("1d 14h")


def test_back_shows_nothing_after_signing_out(serve, table):
    fox = serve(table.game).open(table.token("Fox"))
    go(fox, "Letters", "Notebook")
    fox.get_by_text("Menu").click()
    fox.get_by_role("button", name="Sign out").click()
    expect(fox.get_by_label("Code")).to_be_visible()
    for _page in ("letters", "today"):
        fox.go_back()
        expect(fox.get_by_label("Code")).to_be_visible()
        assert "Fox" not in fox.content()


def test_an_open_page_empties_when_its_link_is_reissued(serve, table):
    fox = serve(table.game).open(table.token("Fox"))
    table.game.reissue(MASTER, table.viewer("Fox").id)
    expect(fox.get_by_label("Code")).to_be_visible()


def test_an_idle_page_holds_a_request_for_itself_until_it_sends_a_command(serve, monkeypatch):
    monkeypatch.setattr("web.server.polls.LONGEST_WAIT_S", 1)
    table = Table(calculator_aids="place").at(MIDWEEK)
    served = serve(table.game)
    fox = served.open(table.token("Fox"))
    with fox.expect_request(lambda it: it.url.endswith("/notebook") and "prefer" in it.headers):
        fox.goto(f"{served.url}/notebook")
    monkeypatch.setattr("web.server.polls.LONGEST_WAIT_S", 30)
    fetched = []
    fox.on("request", lambda it: "prefer" in it.headers or fetched.append(it.url))
    for count in ("1", "2"):
        table.do("master", "write_to_player", name="Fox", text="Run")
        expect(fox.locator("nav .count")).to_have_text(count)
    assert fetched == []

    with fox.expect_request(f"{served.url}/api/v1/view"):
        mark(fox, "Raven", "Sure")
    table.game.reissue(MASTER, table.viewer("Fox").id)
    expect(fox.get_by_label("Code")).to_be_visible()


def test_a_first_page_whose_every_piece_changes_is_patched_and_not_reloaded(serve, table):
    fox = serve(table.game).open(table.token("Fox"))
    fox.evaluate("window.stays = true")
    table.do("master", "announce", text="Supper")
    expect(fox.locator("nav .count")).to_have_text("1")
    assert fox.evaluate("window.stays")
