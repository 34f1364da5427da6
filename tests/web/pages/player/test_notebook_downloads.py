from io import BytesIO

import openpyxl
import pytest

from tests.support.site import Site
from tests.support.table import SET_UP, Table
from tests.support.week import asks, daily, day, signed


@pytest.fixture(scope="module")
def site():
    table = signed(daily().do("Moth", "report_home", home="House 6"), 1)
    asks(table, "plays", "Raven")
    table.do("Fox", "note_person", name="Bee", belief="likely", home="House 1", note="=1+1")
    table.do("Fox", "note_person", name="The cook", belief="sure")
    table.do("Raven", "note_person", name="Hare", note="Another pair's")
    return Site(table.do("Fox", "note_count", building="House 2", players=3))


def sheets(site):
    reply = site.client("Fox").get("/notebook/notes.xlsx")
    assert reply.headers["Content-Disposition"].startswith("attachment; filename=notes-")
    return openpyxl.load_workbook(BytesIO(reply.data))


def features(site):
    found = site.client("Fox").get("/notebook/notes.geojson").json["features"]
    return {(it["properties"]["kind"], it["properties"]["name"]): it for it in found}


def test_the_workbook_has_the_list_with_its_marks_and_homes_and_the_facts(site):
    book = sheets(site)
    titles, *rows = book["People"].values
    people = {row[0]: dict(zip(titles, row, strict=True)) for row in rows}
    assert len(people) == len(site.table.state.listed) + 1
    bee = people["Bee"]
    assert (bee["Plays?"], bee["Chance before the counts"], bee["Home"]) == (
        "Likely",
        0.8,
        "House 1",
    )
    assert (people["Raven"]["The answer"], people["Hare"]["Notes"]) == ("yes", None)
    assert [it.data_type for row in book["People"] for it in row if it.value == "=1+1"] == ["s"]
    assert [row[1:4] for row in book["Facts"].values][1:] == [
        ("Raven", "yes", "2003-06-23 12:00"),
        ("House 2", 3, "Your own count"),
    ]


def test_the_geojson_has_what_the_pair_believes_and_not_the_truth(site):
    found, state = features(site), site.table.state
    listed = state.listed[state.named("Moth")]
    assert listed.building != "House 6"
    assert found["person", "Moth"]["geometry"]["coordinates"] == [
        listed.point.lon,
        listed.point.lat,
    ]
    assert found["person", "Moth"]["properties"]["plays"] is None
    assert found["person", "The cook"]["geometry"] is None
    count = found["building_count", "House 2"]
    assert count["properties"]["players"] == 3
    assert count["geometry"] == found["building", "House 2"]["geometry"]


def test_after_the_freeze_it_has_the_head_count_and_the_strangers():
    found = features(Site(daily().do("Moth", "report_home", home="House 6").at(day(6))))
    assert found["head_count", ""]["properties"]["players"] == 12
    assert found["person", "Somebody: House 6"]["properties"]["chance"] == 1


def test_a_camp_with_no_plan_has_both_files():
    table = Table(lines=SET_UP[:1])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    site = Site(table.do("Fox", "note_person", name="Owl", home={"lat": 55.9, "lon": 48.9}))
    assert features(site)["person", "Owl"]["properties"]["east_m"] is None
    assert sheets(site)["People"].max_row == 3
