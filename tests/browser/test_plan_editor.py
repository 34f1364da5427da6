import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from geo.shapes import Area, Line, Spot, centre, corners
from tests.support.browser import LAPTOP, PHONE
from tests.support.dormitories import CASTER, dormitories
from tests.support.photos import BLUE, RED, encoded, plan_picture
from tests.support.table import SET_UP, Table


class Editor:
    """A master at the plan editor: by touch on a phone, by mouse on a laptop."""

    def __init__(self, served, table, size=LAPTOP):
        self.table, self.touch = table, size is PHONE
        self.page = served.open(table.token("master"), size)
        self.page.goto(f"{served.url}/master/plan")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def pixel(self, east_m, north_m):
        point = self.table.state.camp.from_grid(east_m, north_m)
        self.page.locator("#map_camp").scroll_into_view_if_needed()
        box = self.page.locator("#map_camp").bounding_box()
        at = self.page.evaluate(
            "at => campMap.leaflet.latLngToContainerPoint(at)", [point.lat, point.lon]
        )
        return box["x"] + at["x"], box["y"] + at["y"]

    def tap(self, *points):
        for point in points:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(
                *self.pixel(*point)
            )

    def drag(self, start, end):
        (x0, y0), (x1, y1) = self.pixel(*start), self.pixel(*end)
        path = [(x0 + (x1 - x0) * step / 4, y0 + (y1 - y0) * step / 4) for step in range(5)]
        if self.touch:
            screen = self.page.context.new_cdp_session(self.page)
            for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 4, path, strict=True):
                screen.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(x0, y0)
            self.page.mouse.down()
            self.page.mouse.move(x1, y1, steps=4)
            self.page.mouse.up()

    def name(self, text):
        self.page.get_by_label("Its name").fill(text)

    def save(self, button="Save the plan"):
        with self.page.expect_navigation():
            self.press(button)

    def saved(self, name):
        return next(it for it in self.table.state.camp.features if it.name == name)

    def outline(self, name):
        """A saved polygon's corners on the grid, as one flat list."""
        ring = corners(self.saved(name).shape)[:-1]
        return [metres for it in ring for metres in self.table.state.camp.to_grid(it)]


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["touch", "mouse"])
def test_a_shape_is_drawn_and_its_corners_moved_added_and_removed(serve, size):
    table = Table()
    editor = Editor(serve(table.game), table, size)
    editor.press("+ Forbidden ground")
    editor.tap((100, 30), (250, 30), (250, 120), (170, 160), (10, 10))
    editor.press("Undo")
    editor.tap((100, 120), (100, 30))
    editor.name("<b>Bog</b>")
    editor.drag((250, 120), (280, 110))
    editor.tap((170, 160))
    editor.press("Remove the corner")
    editor.drag((175, 30), (175, 70))
    editor.save()
    drawn = [100, 30, 175, 70, 250, 30, 280, 110, 100, 120]
    assert editor.outline("<b>Bog</b>") == pytest.approx(drawn, abs=4)
    assert not table.state.camp.allows(table.state.camp.from_grid(175, 90))
    expect(editor.page.locator(".sign.is-forbidden", has_text="<b>Bog</b>")).to_have_count(1)


def test_a_name_is_typed_in_place_and_undone_whole(serve):
    table = Table()
    editor = Editor(serve(table.game), table)
    editor.press("Lake")
    name = editor.page.get_by_label("Its name")
    name.press("Home")
    name.press_sequentially("Big ")
    expect(name).to_have_value("Big Lake")
    editor.press("Undo")
    expect(name).to_have_value("Lake")
    expect(editor.page.get_by_role("button", name="Discard")).to_be_disabled()


def test_a_landmark_is_a_point_a_line_or_an_area(serve):
    table = Table()
    editor = Editor(serve(table.game), table)
    taps = {
        "Well": [(150, 50)],
        "Track": [(20, 20), (90, 40), (120, 90)],
        "Lawn": [(200, 50), (250, 50), (250, 90), (200, 50)],
    }
    for name, points in taps.items():
        editor.press("+ Landmark")
        editor.name(name)
        editor.tap(*points)
        if name != "Lawn":
            editor.press("Finish")
        editor.press("Done")
    editor.save()
    assert [type(editor.saved(name).shape) for name in taps] == [Spot, Line, Area]


def test_the_lists_do_what_the_map_does(serve):
    table = Table()
    editor = Editor(serve(table.game), table)
    page, untouched = editor.page, editor.saved("House 1").shape
    editor.press("House 8")
    editor.press("Delete the shape")
    editor.press("Lake")
    page.get_by_label("What it is").select_option("landmark")
    editor.press("Done")
    editor.press("+ Building")
    editor.name("Barn")
    page.get_by_text("Corners, in metres").click()
    for east, north in [(10, 10), (30, 10), (30, 25.5)]:
        editor.press("Add a corner")
        page.get_by_label("Metres east").last.fill(str(east))
        page.get_by_label("Metres north").last.fill(str(north))
    editor.save()
    assert editor.outline("Barn") == pytest.approx([10, 10, 30, 10, 30, 25.5], abs=0.02)
    assert (editor.saved("Lake").kind, table.state.camp.building("House 8")) == ("landmark", None)
    assert editor.saved("House 1").shape == untouched


def test_unsaved_work_outlives_a_refusal_a_reload_and_another_masters_save(serve):
    table = Table()
    served = serve(table.game)
    first, second = Editor(served, table), Editor(served, table)
    second.tap((56, 255))
    second.name("House 2")
    second.press("Save the plan")
    expect(second.page.locator("#saving .problem")).to_contain_text("both named")
    second.name("Tower")
    first.press("Lake")
    first.name("Pond")
    first.save()

    asked = []
    second.page.on("dialog", lambda dialog: asked.append(dialog.type))
    second.page.reload()
    assert asked == ["beforeunload"]
    expect(second.page.locator("#restored")).to_be_visible()
    second.press("Save the plan")
    expect(second.page.locator("#saving .problem")).to_contain_text("has been changed")
    assert table.state.camp.building("Tower") is None
    second.save("Replace it with mine")
    assert table.state.camp.building("Tower")


def test_a_master_with_no_coordinates_traces_a_photo(serve):
    table = Table(lines=SET_UP[:1])
    page = (editor := Editor(serve(table.game), table)).page
    page.get_by_role("link", name="Load the photo").click()
    picture = {"name": "plan.png", "mimeType": "image/png", "buffer": encoded(plan_picture())}
    page.locator("[type=file]").set_input_files(picture)
    editor.press("Load the photo")

    def tap(image, *pixels):
        box = page.locator(image).bounding_box()
        for x, y in pixels:
            page.mouse.click(box["x"] + box["width"] * x / 800, box["y"] + box["height"] * y / 600)

    tap("#photo img", RED, BLUE)
    page.get_by_label("Distance between the points").fill("360,6")
    editor.save("Put it under the map")
    editor.press("+ Boundary")
    editor.name("Camp")
    tap(".backdrop", RED, (700, 100), BLUE, (100, 500))
    before = page.locator(".backdrop").bounding_box()
    editor.press("Finish")
    assert page.locator(".backdrop").bounding_box() == pytest.approx(before, abs=1)
    editor.save()
    assert editor.outline("Camp") == pytest.approx([0, 200, 300, 200, 300, 0, 0, 0], abs=2)
    assert page.locator(".backdrop").evaluate("image => image.naturalWidth") == 800
    page.goto(urljoin(page.url, "/master/sheets/map"))
    page.evaluate("page.refresh()")
    expect(page.locator("path.is-boundary")).to_have_css("fill", "none")


@pytest.fixture
def tile_server():
    """A provider on loopback: its origin, and each request's path and Referer."""
    asked, tile = [], encoded(plan_picture().resize((256, 256)))

    class Provider(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append((self.path, self.headers["Referer"]))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(tile)

    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_tiles_are_credited_and_their_provider_is_told_only_the_origin(serve, tile_server):
    (provider, asked), table = tile_server, Table()
    served = serve(table.game)
    page = (editor := Editor(served, table)).page
    page.get_by_text("A background to trace").click()
    page.get_by_label("Another provider").check()
    page.get_by_label("Address of the tiles").fill(provider + "/{z}/{x}/{y}.png")
    page.get_by_label("Credit to show").fill("<i>Our surveyors</i>")
    assert asked == []
    editor.save("Use this map")
    expect(page.locator(".leaflet-tile-loaded").first).to_be_visible()
    expect(page.locator(".credit")).to_have_text("<i>Our surveyors</i>")
    assert {referer for _path, referer in asked} == {f"{served.url}/"}
    page.goto(f"{served.url}/master/map")
    expect(page.locator(".leaflet-tile")).to_have_count(0)
    served.faults[:] = [fault for fault in served.faults if provider not in fault]


def test_swapped_names_leave_each_home_in_its_building_under_the_new_name(serve):
    table = dormitories()
    before, place = table.view(CASTER).home.point, table.summary.place
    editor = Editor(serve(table.game), table)
    for inside, name in {(150, 207): "Корпус 2", (150, 167): "Корпус 1"}.items():
        editor.tap(inside)
        editor.name(name)
        editor.press("Done")
    editor.save()
    home, camp = table.view(CASTER).home, table.state.camp
    assert (home.label, home.point) == ("Корпус 2, room 101", before)
    assert centre(camp.room(camp.building("Корпус 2"), "101").shape) == before
    assert table.summary.place == place


def test_the_editor_says_who_would_move_and_saves_an_unchanged_plan(serve):
    table = dormitories()
    editor = Editor(serve(table.game), table)
    changes = editor.page.locator("#changes")
    expect(changes).to_contain_text("No home moves.")
    last = table.last
    editor.save()
    assert table.last != last
    editor.tap((150, 207))
    editor.drag((190, 214), (230, 240))
    expect(changes).to_contain_text("Михайлова")
    expect(changes).not_to_contain_text("The Place stays")


def test_three_taps_make_a_rectangle_and_each_copy_takes_the_next_free_number(serve):
    table = Table()
    editor = Editor(serve(table.game), table)
    editor.press("Rectangle")
    editor.tap((20, 20), (60, 50), (28, 51))
    editor.name("Hut 09 (new)")
    editor.press("Duplicate")
    editor.tap((104, 43))
    editor.press("Duplicate")
    editor.page.locator(".shapes button", has_text="House 1").first.click()
    editor.press("Duplicate")
    houses = sum(it.name.startswith("House") for it in table.state.camp.features)
    first = table.state.camp.building("House 1")
    editor.save()
    for number, east in (("09", 0), ("10", 70), ("11", 140)):
        expected = [20 + east, 20, 60 + east, 50, 48 + east, 66, 8 + east, 36]
        assert editor.outline(f"Hut {number} (new)") == pytest.approx(expected, abs=3)
    assert editor.saved("House 1") == first
    assert editor.saved(f"House {houses + 1}").id != first.id
