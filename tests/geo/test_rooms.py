"""Rooms laid out along a building, read from a plan, and carried with their building."""

from itertools import combinations, count

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import affinity

from geo.base.errors import InputError
from geo.camp import Camp, Feature, RoomLayout
from geo.plan import read_plan, write_plan
from geo.plan_edits import editable, read_edit
from geo.plane import Plane, Point
from geo.rooms import floor_of, layout_of, with_more_rooms, with_rooms
from geo.shapes import off_plane, on_plane

PLANE = Plane(Point(55.73, 48.75))
BLOCK = shapely.box(0, 0, 80, 14)
ELL = BLOCK | shapely.box(0, 0, 12, 40)
NEW_ID = map("r{}".format, count()).__next__


def laid(names, outline=BLOCK, layout=None):
    building = Feature("b", "Block", "building", off_plane(outline, PLANE))
    return with_rooms(Camp((building,)), building, names, layout or layout_of(building), NEW_ID)


def middles(camp):
    rooms = {room.name: on_plane(room.shape, PLANE).centroid for room in camp.of_kind("room")}
    return {name: (round(at.x, 1), round(at.y, 1)) for name, at in rooms.items()}


def feature(name, outline, **properties):
    geometry = shapely.geometry.mapping(shapely.transform(outline, PLANE.unproject))
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def drawn(*rooms):
    return read_plan({"features": [feature("Block", BLOCK), *rooms]})


@pytest.mark.parametrize(
    ("room", "floor"),
    [("214", 2), ("1203", 12), ("2-14", 2), ("комн. 305", 3), ("301А", 3), ("7", 1), ("Blue", 1)],
)
def test_the_number_tells_the_floor(room, floor):
    assert floor_of(room) == floor


@pytest.mark.parametrize(
    ("layout", "first", "second"),
    [
        (RoomLayout("west", True), (5, 11), (5, 3)),
        (RoomLayout("east", True), (75, 3), (75, 11)),
        (RoomLayout("west", False), (2.5, 8), (7.5, 8)),
    ],
)
def test_numbers_run_from_the_chosen_end_and_floors_line_up(layout, first, second):
    found = middles(laid(["101", "102", "116", "201"], layout=layout))
    assert (found["101"], found["102"], found["201"]) == (first, second, first)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.sets(
        st.one_of(st.integers(1, 330).map(str), st.sampled_from(["3А", "Blue"])),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([BLOCK, ELL, shapely.box(0, 0, 4, 4)]),
    st.integers(0, 179),
    st.booleans(),
)
def test_rooms_lie_inside_their_building_and_apart_on_each_floor(names, outline, turn, both_sides):
    outline = affinity.rotate(outline, turn)
    rooms = laid(names, outline, RoomLayout("west", both_sides)).of_kind("room")
    flat = {room: on_plane(room.shape, PLANE) for room in rooms}
    assert {room.name for room in rooms} == names
    assert all(it.area > 0.01 and outline.buffer(0.01).contains(it) for it in flat.values())
    for a, b in combinations(rooms, 2):
        assert a.floor != b.floor or (flat[a].buffer(-0.001) & flat[b]).is_empty


def test_a_plan_with_rooms_is_written_and_read_back():
    camp = laid(["101", "201"])
    assert write_plan(read_plan(write_plan(camp))) == write_plan(camp)


def test_a_room_of_a_file_needs_neither_its_building_nor_its_floor():
    (room,) = drawn(feature("214", shapely.box(0, 0, 5, 5), kind="room")).of_kind("room")
    assert (room.building, room.floor) == ("1", 2)


@pytest.mark.parametrize(
    ("name", "properties", "cause"),
    [
        ("", {}, "needs a name"),
        ("1", {"building": "Hut"}, "no building “Hut”"),
        ("1", {"floor": "top"}, "whole number"),
        ("№ 7", {}, "another room of that name"),
    ],
)
def test_a_bad_room_is_named(name, properties, cause):
    cell = shapely.box(0, 0, 5, 5)
    with pytest.raises(InputError, match=cause):
        drawn(feature("7", cell, kind="room"), feature(name, cell, kind="room", **properties))


def test_a_room_outside_its_building_is_refused():
    with pytest.raises(InputError, match="outside its building"):
        drawn(feature("1", shapely.box(90, 0, 95, 5), kind="room", building="Block"))


def test_more_rooms_leave_drawn_ones_as_they_are():
    camp = drawn(feature("101", shapely.box(0, 8, 50, 14), kind="room"))
    building = camp.building("Block")
    more = with_more_rooms(camp, building, ["103"], layout_of(building), NEW_ID)
    assert middles(more) == {"101": (25, 11), "103": (65, 11)}


@pytest.mark.parametrize(
    "camp", [laid(["101"]), drawn(feature("101", shapely.box(0, 8, 80, 14), kind="room"))]
)
def test_rooms_go_with_a_building_that_is_moved_and_stretched(camp):
    plan = editable(camp)
    plan["features"][0]["geometry"] = feature("", shapely.box(100, 50, 200, 64))["geometry"]
    edited = read_edit(plan, camp, NEW_ID)
    assert middles(edited) == {"101": (150, 61)}
    assert edited.by_id.keys() == camp.by_id.keys()
