"""A player's main pages and the duel in Safari's engine, in Russian, in one session."""

import os

import pytest

from engine.views.player.notebook import notebook_view
from tests.support.browser import PHONE
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.rite import opened, play, run_judged
from tests.support.served import running
from tests.support.table import FINAL, MIDWEEK
from tests.support.webkit import DRIVER, SCREEN, watched, webkit_phone
from web.app import create_app

OVER_111 = (165, 209)
ASKED = "return performance.getEntriesByType('resource').map((it) => it.name)"


@pytest.fixture
def phone(tmp_path):
    if not (DRIVER and SCREEN):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("NO WEBKIT TEST: install Debian's webkit2gtk-driver and xvfb")
    with webkit_phone(tmp_path) as phone:
        yield phone


def sign_in(phone, server, table, who):
    phone.driver.get(f"http://127.0.0.1:{server.port}/k/{table.token(who)}")
    phone.tap("#menu summary")
    phone.tap("#menu [value=ru]")
    phone.find("html[lang=ru]")
    phone.arrive(phone.run("return location.pathname"))


def check_page(phone):
    """It fits the screen, has asked nobody but its server, and no script has failed."""
    assert phone.run("return document.documentElement.scrollWidth") <= PHONE["width"]
    own = phone.run("return location.origin") + "/"
    assert [url for url in phone.run(ASKED) if not url.startswith(own)] == []
    assert phone.errors == []


def hear_an_announcement_and_write_back(phone, table):
    phone.follow("/me")
    phone.follow("/letters")
    table.do("master", "announce", text="Ужин в семь")
    phone.find(".letter", "Ужин в семь")
    phone.find("textarea").send_keys("Where is the key?")
    phone.run("document.addEventListener('outbox:done', () => (window.wasSent = true))")
    phone.tap("main .send button")
    phone.find(".letter.own", "Where is the key?")
    phone.until(lambda: phone.run("return window.wasSent"), "it did not go through the outbox")
    check_page(phone)


def pick_a_home(phone, table):
    phone.follow("/me")
    phone.follow("/home")
    spot = table.state.camp.from_grid(*OVER_111)
    pixel = phone.run(
        "const {x, y} = campMap.leaflet.latLngToContainerPoint([...arguments]); return [x, y]",
        spot.lat,
        spot.lon,
    )
    phone.tap("#map_camp", at=pixel)
    phone.find("dialog .suggested button", "311")
    check_page(phone)
    phone.tap("dialog .suggested button", "311")
    phone.find("output", "311")
    phone.tap("main .send button")
    phone.find("h1", "311")
    assert table.view(CALCULATOR).home.label == "Корпус 1, room 311"


def mark_a_suspect(phone, table):
    phone.follow("/notebook")
    phone.find("#chance", "%")  # The rows may move when the odds come.
    phone.tap("[data-show=everybody]")
    row = "#people li:not([data-known])"
    name = phone.find(row).get_attribute("data-person")
    phone.tap(f"{row} button[value=sure]")
    phone.find(f"#people li[data-person='{name}'][data-belief=sure] b", "100")
    people = notebook_view(table.moment, table.viewer(CALCULATOR).id).people
    assert {it.name: it.belief for it in people}[name] == "sure"
    phone.find("#chance", "%")
    phone.find("path.is-heat")
    check_page(phone)


def hide_and_come_back(phone):
    phone.tap("[data-cover]")
    phone.find("#cover", ":")
    phone.driver.refresh()
    assert phone.find("body").text == phone.find("#cover", ":").text
    # By script, since a busy machine may put a second between the driver's two taps.
    phone.run("arguments[0].click(); arguments[0].click()", phone.find("#cover"))
    phone.find("#people")


def see_the_way(phone, table):
    table.at(FINAL).do(CALCULATOR, "claim_place", where=table.place())
    phone.follow("/today")
    phone.follow("/way")
    phone.find("#pointer [data-when]")
    phone.find("#way-map path")
    check_page(phone)


def lay_a_run(phone, table):
    phone.follow("/today")
    phone.follow("/rite")
    run = run_judged(table, True, True, True, among=table.view("Owl").rite.hand[::-1])
    for card in run:
        # At its corner: the rest of a card lies under the next one.
        phone.tap(f"#hold-{card}", at=(8, 12))
    phone.find(f"#hold-{run[-1]}[data-order='3']")
    check_page(phone)
    phone.tap("#try-card")
    phone.until(lambda: table.state.rite.duel.round.tries, "the run was not sent")
    assert table.state.rite.duel.round.tries[0].cards == run
    play(table)
    tries = "return document.querySelector('[name=tries]')?.value"
    phone.until(lambda: phone.run(tries) == "2", "the answering card was not shown")
    check_page(phone)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call.
def test_a_players_main_pages_and_the_duel_work_in_webkit(phone):
    table = dormitories().at(MIDWEEK)
    with running(watched(create_app(table.game))) as server:
        sign_in(phone, server, table, CALCULATOR)
        phone.find("#next", "Корпус 2")
        check_page(phone)
        hear_an_announcement_and_write_back(phone, table)
        pick_a_home(phone, table)
        mark_a_suspect(phone, table)
        hide_and_come_back(phone)
        see_the_way(phone, table)
        phone.driver.get("about:blank")

    table = opened(longest_run=3).do("master", "start_round")
    with running(watched(create_app(table.game))) as server:
        sign_in(phone, server, table, "Owl")
        lay_a_run(phone, table)

        # The watch itself must work: an event with no details breaks its listeners.
        phone.run("document.body.dispatchEvent(new CustomEvent('outbox:done', {bubbles: true}))")
        phone.until(lambda: phone.errors, "a script's error went unseen")
