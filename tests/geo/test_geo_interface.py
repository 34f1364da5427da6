"""Homes and the plan go into shapely and GeoPandas as they are."""

import pytest
from geopandas import GeoDataFrame
from shapely.geometry import shape

from engine.model.players import Home
from engine.views.public import HomeView
from geo.formulas import Formula
from geo.place import locate
from geo.plane import Point, distance_m
from geo.readers import read_camp, read_homes
from geo.shapes import Area, Areas, Line, Lines, Spot, spot
from tests.support.paths import ROOT

RING = ((38.0, 56.0), (39.0, 56.0), (39.0, 57.0), (38.0, 56.0))
TEXT = "38 56, 39 56, 39 57, 38 56"


@pytest.fixture(scope="module")
def camp():
    return read_camp(ROOT / "data/camp.geojson")[0]


@pytest.mark.parametrize(
    ("given", "wkt"),
    [
        (Point(lat=56, lon=38), "POINT (38 56)"),
        (Spot(RING[0]), "POINT (38 56)"),
        (Line(RING), f"LINESTRING ({TEXT})"),
        (Lines((RING,)), f"MULTILINESTRING (({TEXT}))"),
        (Area((RING,)), f"POLYGON (({TEXT}))"),
        (Areas(((RING,),)), f"MULTIPOLYGON ((({TEXT})))"),
    ],
)
def test_a_shape_is_a_geometry_with_longitude_first(given, wkt):
    assert shape(given).wkt == wkt


def test_a_plan_is_a_collection_of_its_features(camp):
    frame = GeoDataFrame.from_features(camp, crs="EPSG:4326")
    assert [*zip(frame["id"], frame["name"], frame["kind"], frame.geometry, strict=True)] == [
        (it.id, it.name, it.kind, shape(it.shape)) for it in camp.features
    ]


def test_a_file_of_homes_gives_the_same_place_through_a_frame(camp):
    listed = read_homes(ROOT / "data/examples/suspects.csv", camp)
    frame = GeoDataFrame.from_features(listed, crs="EPSG:4326")
    assert [*zip(frame["name"], frame["chance"], strict=True)] == [
        (it.name, it.chance) for it in listed.homes
    ]
    expected = locate([it.point for it in listed.homes], Formula("mean")).place
    assert distance_m(locate(frame, Formula("mean")).place, expected) < 0.02


def test_a_player_s_home_is_a_feature():
    point = Point(lat=56, lon=38)
    held = Home(spot(point), point, "Pine", "12")
    shown = HomeView("Pine, 12", point, spot(point), "Pine", "12")
    for home in held, shown:
        assert shape(home).wkt == "POINT (38 56)"
        assert home.__geo_interface__["properties"] == {"building": "Pine", "room": "12"}
