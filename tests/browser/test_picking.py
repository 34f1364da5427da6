"""A tap means a label's thing or else the ground, and a building with rooms asks which."""

import pytest
from playwright.sync_api import expect

from geo.plane import Point, distance_m
from tests.support.browser import PHONE, tap_map
from tests.support.dormitories import CASTER, OPPONENT, dormitories
from tests.support.labels import labels
from tests.support.table import FINAL, MIDWEEK, Table

OVER_111 = (165, 209)
IS_IN_A_BAR = """(hide) => {
    const own = hide.getBoundingClientRect();
    const top = document.querySelector(".top").getBoundingClientRect();
    const tabs = document.querySelector(".tabs").getBoundingClientRect();
    const isLevel = (bar) => bar.top <= own.top + 1 && own.bottom <= bar.bottom + 1;
    return isLevel(top) || (isLevel(tabs) && tabs.right <= own.left + 1);
}"""


@pytest.fixture
def table():
    return dormitories().at(MIDWEEK)


def visit(serve, table, who, path, **options):
    served = serve(table.game)
    page = served.open(table.token(who), PHONE, **options)
    page.goto(served.url + path)
    return page


def tap(page, table, east_m, north_m):
    point = table.state.camp.from_grid(east_m, north_m)
    tap_map(page, point.lat, point.lon)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def final_game(serve, table):
    table.do("master", "set_weakness", name=OPPONENT, method="a spoon").at(FINAL)
    return visit(serve, table, "master", "/master/final-game")


def tap_label(page, text):
    page.evaluate("() => void campMap.leaflet.doubleClickZoom.disable()")
    page.locator("#map_camp").tap(
        position=next(it for it in labels(page) if it.text == text).middle
    )


def test_a_tap_on_a_label_means_what_it_names(serve, table):
    page, camp = final_game(serve, table), table.state.camp
    chosen = page.locator("#killing output")
    page.wait_for_function("() => window.campMap")
    tap_label(page, "Корпус 3")
    expect(page.locator("dialog[open] h2")).to_contain_text("Корпус 3")
    press(page, "Close")
    tap_label(page, "The Place")
    typed = (float(page.input_value(f"[name='where.{it}_m']")) for it in ("east", "north"))
    assert distance_m(camp.from_grid(*typed), table.summary.place) < 0.2

    middle = camp.from_grid(125, 207)
    view = [[middle.lat, middle.lon], 18.5, {"animate": False}]
    page.evaluate("view => void campMap.leaflet.setView(...view)", view)
    expect(page.locator("path.is-room").first).to_be_attached()
    number = max(it.text for it in labels(page) if it.text.isdigit())
    for label, room in ((number, number), ("Михайлова Александра", 101)):
        tap_label(page, label)
        expect(chosen).to_have_text(f"Корпус 1, room {room}")


def test_a_tap_on_the_victims_own_sign_finds_him_at_home(serve):
    table = Table().do("master", "report_home", as_="Heron", home="House 8")
    table.do("master", "set_weakness", name="Heron", method="a spoon").at(FINAL)
    page = visit(serve, table, "master", "/master/final-game")
    page.locator("[name=killer]").select_option("Owl")
    page.locator("[name=victim]").select_option("Heron")
    page.get_by_label("done that way").check()
    home = table.view("Heron").home.point
    page.evaluate(
        "at => void campMap.leaflet.setView(at, 18, {animate: false})", [home.lat, home.lon]
    )
    for label in ("Heron", "House 8"):
        tap_label(page, label)
        expect(page.locator("#killing output")).to_have_text("House 8")
        page.locator("#killing .send button").click()
        expect(page.locator("#killing .problem")).to_contain_text("The victim was at home")


def test_a_claim_takes_the_ground_under_a_label(serve, table):
    page = visit(serve, table, CASTER, "/claim")
    page.wait_for_function("() => window.campMap")
    middle = next(it for it in labels(page) if it.text == "Корпус 3").middle
    under = page.evaluate("at => campMap.leaflet.containerPointToLatLng(at)", middle)
    tap_label(page, "Корпус 3")
    typed = (float(page.input_value(f"[name='where.{it}_m']")) for it in ("east", "north"))
    assert distance_m(table.state.camp.from_grid(*typed), Point(under["lat"], under["lng"])) < 2


@pytest.mark.parametrize(("who", "path"), [(CASTER, "/home"), ("master", "/master/final-game")])
def test_hide_keeps_to_its_bar_and_covers_an_open_question(serve, table, who, path):
    page = visit(serve, table.at(FINAL), who, path)
    tap(page, table, *OVER_111)
    page.evaluate("() => scrollTo(0, 150)")
    hide = page.get_by_role("button", name="Hide")
    assert hide.evaluate(IS_IN_A_BAR)
    hide.tap()
    expect(page.locator(".room-question")).to_be_hidden()
    page.locator("#cover").dblclick()
    press(page, "211")
    expect(page.locator("main output:not(:empty)")).to_have_text("Корпус 1, room 211")


def test_a_home_is_a_building_a_floor_and_a_room_and_outlives_a_refresh(serve, table):
    page = visit(serve, table, CASTER, "/home")
    tap(page, table, *OVER_111)
    expect(page.locator(".suggested button")).to_have_text(["111", "211", "311"])
    press(page, "3")
    table.do("master", "announce", text="Supper")
    page.evaluate("page.refresh()")
    press(page, "306")
    expect(page.locator("output")).to_have_text("Корпус 1, room 306")
    page.evaluate("page.refresh()")
    press(page, "Report the home")
    expect(page.locator("h1")).to_have_text("Your home: Корпус 1, room 306")


@pytest.mark.parametrize("way", ["building", "metres"])
def test_a_dormitory_is_not_sent_as_a_home_unasked(serve, table, way):
    page, last = visit(serve, table, CASTER, "/home"), table.last
    if way == "building":
        page.locator("[data-pick] select").select_option("Корпус 1")
    else:
        for label, metres in zip(("Metres east", "Metres north"), OVER_111, strict=True):
            page.get_by_label(label).fill(str(metres))
    press(page, "Report the home")
    expect(page.locator("dialog[open]")).to_contain_text("Which room?")
    assert table.last == last
    press(page, "No room: the whole building")
    expect(page.locator("output")).to_have_text("Корпус 1")
    press(page, "Report the home")
    expect(page.locator("h1")).to_have_text("Your home: Корпус 1")


def test_the_room_is_typed_if_the_rooms_cannot_be_fetched(serve, table):
    page = visit(serve, table, CASTER, "/home")
    page.route("**/rooms.json*", lambda route: route.abort())
    tap(page, table, *OVER_111)
    expect(page.locator("main .problem")).to_contain_text("Type the number")
    page.keyboard.type("211")
    press(page, "Report the home")
    expect(page.locator("h1")).to_have_text("Your home: Корпус 1, room 211")


def test_the_room_is_typed_with_no_scripts(serve, table):
    page = visit(serve, table, CASTER, "/home", java_script_enabled=False)
    page.locator("[data-pick] select").select_option("Корпус 3")
    page.get_by_label("Room", exact=True).fill("206")
    press(page, "Report the home")
    assert table.view(CASTER).home.label == "Корпус 3, room 206"


def test_a_killing_fails_in_the_victims_room_and_counts_on_the_stairs(serve, table):
    page = final_game(serve, table)
    page.locator("[name=killer]").select_option(CASTER)
    page.locator("[name=victim]").select_option(OPPONENT)
    page.get_by_label("done that way").check()
    send = page.locator("#killing .send button")
    tap(page, table, *OVER_111)
    press(page, "111")
    send.click()
    expect(page.locator("#killing .problem")).to_contain_text("home")
    tap(page, table, *OVER_111)
    press(page, "Corridors and stairs")
    expect(page.locator("#killing output")).to_have_text("Корпус 1, corridors and stairs")
    send.click()
    expect(page.locator(".sign.is-killing")).to_have_count(1)

    page.goto(page.url.replace("final-game", f"journal/{table.last}/correct"))
    expect(page.locator("[data-pick] select")).to_have_value("Корпус 1")
    press(page, "Choose")
    press(page, "106")
    with page.expect_navigation():
        press(page, "Correct")
    page.go_back()
    expect(page.get_by_label("Room", exact=True)).to_have_value("106")
