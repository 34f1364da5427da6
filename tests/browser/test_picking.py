"""A tap means the ground under the finger, and a building with rooms asks which."""

import pytest
from playwright.sync_api import expect

from geo.plane import Point, distance_m
from tests.support.browser import PHONE, tap_map
from tests.support.dormitories import CALCULATOR, CASTER, OPPONENT, dormitories
from tests.support.labels import labels
from tests.support.table import FINAL, MIDWEEK

OVER_111 = (165, 209)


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


def test_a_tap_on_any_label_gets_the_ground_under_it(serve, table):
    table.do(CALCULATOR, "claim_place", where=table.place())
    page, camp = final_game(serve, table), table.state.camp
    middle = camp.from_grid(125, 207)
    tapped = set()
    for view in (None, [[middle.lat, middle.lon], 18.5, {"animate": False}]):
        if view:
            page.evaluate("view => void campMap.leaflet.setView(...view)", view)
            expect(page.locator("path.is-room").first).to_be_attached()
        page.evaluate("() => void campMap.leaflet.doubleClickZoom.disable()")
        for label in labels(page):
            under = page.evaluate("at => campMap.leaflet.containerPointToLatLng(at)", label.middle)
            ground = Point(under["lat"], under["lng"])
            page.locator("#map_camp").tap(position=label.middle)
            building = camp.building_at(ground)
            if building and camp.rooms_of(building):
                expect(page.locator("dialog[open] h2")).to_contain_text(building.name)
                press(page, "Close")
                expect(page.locator(".room-question")).to_have_count(0)
            else:
                typed = (page.input_value(f"[name='where.{it}_m']") for it in ("east", "north"))
                assert distance_m(camp.from_grid(*map(float, typed)), ground) < 2, label.text
            tapped.add(label.text)
    assert {"The Place", "Совы", "Корпус 1", "101", "Михайлова Александра"} <= tapped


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
