"""Rooms as homes (clauses 3.1 and 4.2), and homes that follow the plan."""

import pytest

from engine.viewers import MASTER
from engine.views.master.differences import differences, plan_differences
from engine.views.player.workbench import workbench
from geo.plan import write_plan
from geo.plan_edits import editable
from geo.plane import distance_m
from geo.shapes import centre
from tests.support.dormitories import CALCULATOR, CASTER, OPPONENT, dormitories, load
from tests.support.files import geojson
from tests.support.table import FINAL, grid


@pytest.fixture
def table():
    return dormitories()


def home(table, name):
    return table.state.home_of(table.state.named(name))


def room(number, building="Корпус 1"):
    return {"building": building, "room": number}


def believed_place(table):
    return workbench(table.moment, table.viewer(CALCULATOR).id).place


def edited(table, change):
    plan = editable(table.state.camp)
    change({item["properties"]["name"]: item for item in plan["features"]}, plan["features"])
    return plan


def swap(named, _features):
    named["Корпус 1"]["properties"]["name"] = "Корпус 2"
    named["Корпус 2"]["properties"]["name"] = "Корпус 1"


def push_north(named, _features):
    geometry = named["Корпус 1"]["geometry"]
    geometry["coordinates"] = [[[lon, lat + 0.00027] for lon, lat in geometry["coordinates"][0]]]


def test_3_1_a_room_counts_at_its_centroid(table):
    camp = table.do(CASTER, "report_home", home=room("комн. 216")).state.camp
    assert home(table, CASTER).point == centre(camp.room(camp.building("Корпус 1"), "216").shape)
    assert table.view(CASTER).home.label == "Корпус 1, room 216"
    assert table.refusal(CASTER, "report_home", home=room("999")) == "malformed"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("own", "where", "dies"),
    [
        (room("111"), room("111"), False),
        (room("111"), grid(165, 211), False),
        (room("111"), room("211"), True),
        (room("111"), room("111", "Корпус 2"), True),
        (room("111"), {"building": "Корпус 1"}, True),
        (room("111"), grid(120, 211), True),
        ("Корпус 1", room("211"), False),
        ("Корпус 1", {"building": "Корпус 1"}, False),
        ("Корпус 1", room("111", "Корпус 2"), True),
        (grid(165, 211), room("211"), False),
    ],
)
def test_4_2_only_his_own_room_protects(table, own, where, dies):
    table.do(OPPONENT, "report_home", home=own).do(
        "master", "set_weakness", name=OPPONENT, method="salt"
    )
    killing = {"killer": CASTER, "victim": OPPONENT, "method": "salt", "where": where}
    if dies:
        assert table.at(FINAL).do("master", "record_kill", **killing).summary.dead == [OPPONENT]
    else:
        assert table.at(FINAL).refusal("master", "record_kill", **killing) == "at_home"


def test_2_2_the_right_people_in_their_listed_rooms_give_the_true_place(table):
    table.do("master", "set_formula", formula="remainder")
    for player in table.state.players:
        table.do(CALCULATOR, "note_person", name=table.state.names[player], belief="sure")
    assert believed_place(table) == table.summary.place


def test_swapping_two_names_moves_nobody_and_renames_every_home(table):
    before, place = home(table, CASTER), table.summary.place
    table.do("master", "edit_camp", plan=edited(table, swap))
    assert (home(table, CASTER).point, table.summary.place) == (before.point, place)
    assert table.view(CASTER).home.label == "Корпус 2, room 101"


def test_homes_rooms_and_beliefs_follow_a_moved_building_as_previewed(table):
    table.do(CALCULATOR, "note_person", name=OPPONENT, belief="sure", home=room("201"))
    before, place, believed = home(table, CASTER), table.summary.place, believed_place(table)
    command = {"do": "edit_camp", "plan": edited(table, push_north)}
    homes, shift = plan_differences(table.moment, table.game.preview(MASTER, command))
    table.game.submit(MASTER, command)
    assert distance_m(before.point, home(table, CASTER).point) == pytest.approx(30, abs=0.1)
    assert homes.startswith("Корпус 1: these homes move, by up to 30 m: Михайлова Александра, ")
    assert homes.endswith("and 32 more.")
    assert f"moves {round(distance_m(place, table.summary.place))} m" in shift
    assert believed_place(table) != believed


def test_a_home_outlives_its_room_and_then_its_building(table):
    table.do("master", "lay_out_rooms", building="Корпус 1", rooms=["106"])
    shape = home(table, CASTER).shape
    assert table.view(CASTER).home.label == "Корпус 1"
    table.do(
        "master",
        "edit_camp",
        plan=edited(table, lambda named, features: features.remove(named["Корпус 1"])),
    )
    assert (home(table, CASTER).shape, home(table, CASTER).building) == (shape, None)


def test_a_counsellors_room_in_a_list_moves_nobody(table):
    before = table.state.listed
    load(table, "ФИО;Корпус;Комната\nЯшина Вера;Корпус 1;вожатская", rooms=True)
    assert table.state.listed.items() > before.items()
    assert table.state.listed[table.state.named("Яшина Вера")].room == "вожатская"


def test_lost_rooms_are_counted_and_come_back_by_a_void_or_when_typed_again(table):
    table.do(CASTER, "report_home", home=room("216")).do(OPPONENT, "report_home", home=room("201"))
    listed, numbers = table.state.listed, [it.name for it in table.state.camp.of_kind("room")]
    command = {"do": "lay_out_rooms", "building": "Корпус 1", "rooms": ["1"]}
    told = plan_differences(table.moment, table.game.preview(MASTER, command))
    assert told[0].startswith("35 people are left with no room: Михайлова")
    table.game.submit(MASTER, command)
    assert table.void(table.last).state.listed == listed

    table.game.submit(MASTER, command)
    table.do(OPPONENT, "report_home", home="Палатка 1")
    table.do("master", "lay_out_rooms", building="Корпус 1", rooms=numbers)
    assert {who: (it.room, it.point) for who, it in table.state.listed.items()} == {
        who: (it.room, it.point) for who, it in listed.items()
    }
    assert (home(table, CASTER).room, home(table, OPPONENT).building) == ("216", "Палатка 1")
    undo = {"do": "void", "action": table.last, "ground": "mistake"}
    assert "35 people are left" in differences(table.moment, table.game.preview(MASTER, undo))[-1]


def test_an_edited_or_a_loaded_plan_that_takes_rooms_says_how_many(table):
    plan = edited(table, lambda named, features: features.remove(named["Корпус 1"]))
    preview = table.game.preview(MASTER, {"do": "edit_camp", "plan": plan})
    assert plan_differences(table.moment, preview)[0].startswith("35 people are left with no room")
    draft = load(table, geojson(*edited(table, push_north)["features"]))
    assert any(it.startswith("35 people are left with no room") for it in draft.report.warnings)


def test_the_other_end_mirrors_the_rooms_and_their_people(table):
    table.do("master", "lay_out_rooms", building="Корпус 1", rooms=[], keep=True, start="east")
    assert table.state.camp.to_grid(home(table, CASTER).point) == pytest.approx(
        (185.4, 203), abs=0.1
    )
    table.void(table.last)
    assert table.state.camp.to_grid(home(table, CASTER).point) == pytest.approx(
        (115.3, 211), abs=0.1
    )


def test_plain_set_camp_moves_no_home_but_warns_and_the_editor_mends_it(table):
    tent, plan = "Воробьёва Полина Маратовна", write_plan(table.state.camp)
    before = home(table, tent)
    for item in plan["features"]:
        names = {"Палатка 1": "Палатка 2", "Палатка 2": "Палатка 1"}
        item["properties"]["name"] = names.get(
            item["properties"]["name"], item["properties"]["name"]
        )
    table.do("master", "set_camp", plan=plan)
    assert home(table, tent) == before
    assert "Воробьёва Полина" in table.alerts["adrift_home"]
    table.do("master", "edit_camp", plan=editable(table.state.camp))
    assert (home(table, tent).building, home(table, tent).point) == ("Палатка 2", before.point)
    assert "adrift_home" not in table.alerts


def test_3_3_rooms_cannot_change_after_the_freeze(table):
    assert (
        table.at(FINAL).refusal("master", "lay_out_rooms", building="Корпус 1", rooms=[])
        == "frozen"
    )


def test_a_warning_names_three_and_counts_the_rest(table):
    assert table.alerts["no_weakness"].endswith("Алексеев Илья, Сафина Мария and 17 more.")
