"""Maps of a real camp stay legible: long buildings, three floors, and full names."""

import pytest
from playwright.sync_api import expect

from engine.views.map_feature import plan_features, room_features
from engine.views.player.notebook import notebook_view
from geo.shapes import centre
from tests.support.browser import LAPTOP, PHONE, tap_map
from tests.support.dormitories import CALCULATOR, CASTER, DORMITORIES, dormitories
from tests.support.labels import labels, legible
from tests.support.table import FINAL, MIDWEEK
from web.maps.exports import FORMATS
from web.maps.features import collection


@pytest.fixture(scope="module")
def table():
    table = dormitories().at(MIDWEEK)
    table.do(CALCULATOR, "claim_place", where=table.place())
    for name in list(table.state.names.values())[::3]:
        table.do(CALCULATOR, "note_person", name=name, belief="sure")
    return table


def visit(served, table, who, path, size=PHONE):
    page = served.open(table.token(who), size, locale="ru")
    page.goto(served.url + path)
    return page


def zoom_to(page, table, zoom):
    point = table.state.camp.from_grid(125, 207)
    view = [[point.lat, point.lon], zoom, {"animate": False}]
    page.evaluate("view => void campMap.leaflet.setView(...view)", view)


def legible_at_every_zoom(page, table):
    """What the first view shows, and what the closer ones do."""
    first, closer = legible(page), set()
    for zoom in (16, 17.3, 18.5, 20):
        zoom_to(page, table, zoom)
        if zoom > 18.4:
            expect(page.locator("path.is-room").first).to_be_attached()
        closer |= set(legible(page))
    return first, closer


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_masters_map_counts_from_afar_and_names_from_close_by(serve, table, size):
    page = visit(serve(table.game), table, "master", "/master/map", size)
    counts = page.locator(".tally:not(.in-a-row)")
    expect(counts.locator(".of-openers")).to_have_text(["4", "3", "2"])
    expect(counts.locator(".of-closers")).to_have_text(["3", "2", "3"])
    first, closer = legible_at_every_zoom(page, table)
    assert {"Место", "Совы", "Корпус 1", "Корпус 3"} <= set(first)
    assert {"101", "Михайлова Александра"} <= closer - set(first)


def test_a_tap_lists_a_building_and_its_floors_are_shown_one_at_a_time(serve, table):
    page = visit(serve(table.game), table, "master", "/master/map")
    building = centre(table.state.camp.building("Корпус 1").shape)
    tap_map(page, building.lat, building.lon)
    expect(page.locator(".roll-call > div")).to_have_count(7)
    expect(page.locator(".roll-call > div").first).to_contain_text(f"101{CASTER}")
    page.get_by_role("button", name="Показать комнаты").click()
    page.locator(".floors").get_by_role("button", name="3").click()
    numbers = {text for text in legible(page) if len(text) == 3 and text.isdigit()}
    assert numbers == {"301", "306", "311", "316"}


def test_the_notebook(serve, table):
    page = visit(serve(table.game), table, CALCULATOR, "/notebook")
    expect(page.locator(".tally .is-suspect").first).to_be_visible()
    people = notebook_view(table.moment, table.viewer(CALCULATOR).id).people
    counts = page.locator(".tally .is-suspect").all_text_contents()
    assert sum(map(int, counts)) == sum(it.belief == "sure" for it in people)
    first, closer = legible_at_every_zoom(page, table)
    assert "Ваша заявка" in first
    assert "101" in closer


def test_the_preview_of_a_list(serve, table):
    page = visit(serve(table.game), table, "master", "/master/files")
    page.locator("[type=file]").set_input_files(DORMITORIES / "list.xlsx")
    page.locator("main form button").first.click()
    expect(page.locator(".tally").first).to_be_attached()
    assert sum(map(int, page.locator(".tally em").all_text_contents())) == 120
    first, _closer = legible_at_every_zoom(page, table)
    assert "Корпус 1" in first


def test_rooms_among_the_features_take_the_place_of_saved_ones_from_the_first_view(serve, table):
    page = visit(serve(table.game), table, "master", "/master/map", LAPTOP)
    camp = table.state.camp
    proposed = [it for it in room_features(camp) if (it.building, it.name) == ("Корпус 1", "106")]
    saved = page.evaluate("JSON.parse(document.getElementById('map-marks').text).rooms")
    marks = collection(plan_features(camp) + proposed) | {"rooms": saved}
    page.evaluate("marks => campMap.show(marks)", marks)
    expect(page.locator("path.is-room")).to_have_count(1)
    assert "106" in legible(page)
    zoom_to(page, table, 19)
    expect(page.locator("path.is-room")).to_have_count(1 + 4 + 4)


def test_paper(serve, table):
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP, locale="ru")
    page.emulate_media(media="print")
    for sheet in (
        "sheets/map",
        "print?only=masters",
        f"sheets/players/{table.viewer(CALCULATOR).id}",
    ):
        page.goto(f"{served.url}/master/{sheet}")
        assert {"Корпус 1", "Корпус 2", "Корпус 3", "0", "300", "400"} <= set(legible(page))


def test_an_exported_map_has_its_rooms_and_asks_for_nothing(serve, table, tmp_path):
    path = tmp_path / "map.html"
    path.write_bytes(FORMATS[".html"].write(table.moment))
    page, asked = serve(table.game).open(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(path.as_uri())
    _first, closer = legible_at_every_zoom(page, table)
    assert "101" in closer
    assert asked == [path.as_uri()]


def test_victims_names_give_way_to_the_buildings(serve):
    table = dormitories().at(FINAL)
    page = visit(serve(table.game), table, "master", "/master/map")
    buildings = {it.name for it in table.state.camp.of_kind("building")}
    page.wait_for_function("() => window.campMap")
    named = {it.text: it for it in labels(page) if it.text in buildings}
    victims = (
        table.state.names[it] for it in table.state.players if table.state.names[it] != CASTER
    )
    for victim, label in zip(victims, named.values(), strict=False):
        beside = {"x": label.x - 12, "y": label.middle["y"]}
        spot = page.evaluate("at => campMap.leaflet.containerPointToLatLng(at)", beside)
        where = {"lat": spot["lat"], "lon": spot["lng"]}
        table.do(CASTER, "report_kill", victim=victim, method="a spoon", where=where)
    expect(page.locator(".sign.is-reported")).to_have_count(len(named))
    assert len(named) >= 3
    assert set(named) <= set(legible(page))
