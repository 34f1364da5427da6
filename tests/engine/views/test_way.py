"""The way tells nothing of the Place to one who is not admitted."""

import pytest
from msgspec.structs import replace

from engine.model.place import place
from engine.views import way
from tests.support.crawl import told
from tests.support.site import Site
from tests.support.table import FINAL, LAST_NIGHT, Table

pytestmark = pytest.mark.slow


def stages(*, roll_call):
    """Two games in which pair A has one claim. It is right in the first, and far out in the other.

    With no roll call the comparison ends before the opening, which tells A whether it was right.
    """
    tables = [Table(roll_call=roll_call) for _world in range(2)]
    tables[1].do("master", "set_formula", formula="spiral", turn_deg=5)
    claim = tables[0].place()

    def both(by, do, **fields):
        return [table.do(by, do, **fields) for table in tables]

    for table in tables:
        table.at(FINAL).do("Ёжик", "claim_place", where=table.place())
    yield both("Fox", "claim_place", where=claim)
    yield both("master", "call_rite", time=LAST_NIGHT)
    both("master", "mark_present", name="Raven")
    yield both("master", "admit", name="Fox")
    if roll_call:
        for table in tables:
            table.at(LAST_NIGHT)
        yield both("master", "open_rite")
        assert [table.view("Fox").way.to for table in tables] == [
            table.summary.place for table in tables
        ]


def compare(*, roll_call):
    sites = {}
    for tables in stages(roll_call=roll_call):
        sites = sites or [Site(table) for table in tables]
        assert tables[0].summary.place != tables[1].summary.place
        for path in ("/api/v1/view", "/api/v1/map.geojson", "/today", "/way", "/way.gpx"):
            first, second = (told(site.client("Owl").get(path)) for site in sites)
            assert first["status"] == 200
            assert first == second, f"A leak at {path}"


@pytest.mark.parametrize("roll_call", [False, True])
def test_5_1_the_way_to_a_claim_is_the_same_for_a_hit_and_a_miss(roll_call):
    compare(roll_call=roll_call)


def test_a_start_chosen_by_the_place_is_caught(monkeypatch):
    honest = way.destination

    def from_the_place(moment, viewer):
        led = honest(moment, viewer)
        start = way.way_to(place(moment.state), moment.state.camp).start
        return replace(led, way=replace(led.way, start=start))

    monkeypatch.setattr(way, "destination", from_the_place)
    with pytest.raises(AssertionError, match="A leak"):
        compare(roll_call=False)
