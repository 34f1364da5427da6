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
from geo.room_numbers import read_room_numbers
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


@pytest.mark.slow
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


@pytest.mark.slow
@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(
        st.sampled_from(["101", "102", "104", "116", "130", "7", "201", "105А", "вожатская"]),
        min_size=2,
        unique=True,
    ),
    st.sampled_from([BLOCK, ELL, affinity.rotate(BLOCK, 40)]),
    st.sampled_from([with_rooms, with_more_rooms]),
)
def test_a_new_room_moves_no_other_and_overlaps_none(names, outline, add):
    camp = laid(names[:1], outline)
    for number in range(2, len(names) + 1):
        before, building = set(camp.features), camp.building("Block")
        camp = add(camp, building, names[:number], building.layout, NEW_ID)
        assert before < set(camp.features)
    flat = {room: on_plane(room.shape, PLANE) for room in camp.of_kind("room")}
    assert all(it.area >= 1 and outline.buffer(0.01).contains(it) for it in flat.values())
    assert all(
        a.floor != b.floor or (flat[a] & flat[b]).area < 0.1 for a, b in combinations(flat, 2)
    )


def test_a_named_room_takes_a_gap_and_leaves_the_numbers_their_places():
    plain = ["101", "106", "116", "201"]
    assert middles(laid([*plain, "вожатская"])) == middles(laid(plain)) | {"вожатская": (75, 11)}


def test_a_full_floor_gives_its_corridor_until_it_is_laid_out_afresh():
    camp, names = laid(["101", "102"]), ["101", "102", "103", "104"]
    building = camp.building("Block")
    assert middles(with_rooms(camp, building, names, building.layout, NEW_ID))["103"][1] == 7
    again = with_rooms(camp, building, names, building.layout, NEW_ID, afresh=True)
    assert middles(again) == middles(laid(names))


def test_a_room_with_no_space_is_refused():
    camp = drawn(feature("101", BLOCK, kind="room"))
    building = camp.building("Block")
    with pytest.raises(InputError, match="no space left for room 102"):
        with_more_rooms(camp, building, ["102"], layout_of(building), NEW_ID)


def test_added_rooms_keep_their_places_in_a_building_that_is_moved():
    camp = laid(["101", "104"])
    building = camp.building("Block")
    camp = with_more_rooms(camp, building, ["116"], building.layout, NEW_ID)
    plan = editable(camp)
    plan["features"][0]["geometry"] = feature("", affinity.translate(BLOCK, 0, 5))["geometry"]
    moved = {name: (x, y + 5) for name, (x, y) in middles(camp).items()}
    assert middles(read_edit(plan, camp, NEW_ID)) == moved


@pytest.mark.parametrize(
    ("typed", "rooms"),
    [
        ("101-103, 201-202", "101|102|103|201|202"),
        ("101 - 102 201–202\n301..302;7", "101|102|201|202|301|302|7"),
        ("с 101 по 103, комн. 201-202, 301 to 302", "101|102|103|201|202|301|302"),
        ("103-101", "101|102|103"),
        ("2-14, 1-8, 12-105, 101-2", "2-14|1-8|12-105|101-2"),
        ("2-9..2-11, 3-1..2", "2-9|2-10|2-11|3-1|3-2"),
        ("А1-А3, 08..10", "А1|А2|А3|08|09|10"),
        ("вожатская, Blue room 2, 101 101А", "вожатская|Blue room 2|101|101А"),
    ],
)
def test_ranges_are_read(typed, rooms):
    assert read_room_numbers(typed) == rooms.split("|")


def test_a_room_that_is_named_like_a_range_stays_one():
    assert read_room_numbers("101-102, 103-104", known=["101-102"]) == ["101-102", "103", "104"]


def test_a_range_across_floors_is_refused():
    with pytest.raises(InputError, match="“101-216” is over 100 rooms"):
        read_room_numbers("101-216")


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
