import json
import math

import pytest
import shapely

from geo.base.errors import InputError
from geo.camp import Camp, Feature
from geo.plan import read_plan, write_plan
from geo.plane import Plane, Point, distance_m
from geo.shapes import centre, circle, off_plane, reaches, read_shape, spot, width_m
from tests.support.ground import PLANE
from tests.support.paths import SAMPLES
from tests.support.tangles import outline


@pytest.mark.parametrize("plane", [PLANE, Plane(Point(-17, 180)), Plane(Point(90, 0))])
def test_a_polygon_counts_at_its_centroid_and_is_as_wide_as_its_longest_side(plane):
    triangle = off_plane(shapely.Polygon([(-10, -10), (20, -10), (-10, 30)]), plane)
    assert plane.xy(centre(triangle)) == pytest.approx((0, 10 / 3), abs=0.001)
    assert width_m(triangle) == pytest.approx(50)


def test_the_edge_is_inside():
    house = off_plane(shapely.box(0, 0, 20, 10), PLANE)
    assert reaches(house, PLANE.point(20, 5), radius_m=10)
    assert not reaches(house, PLANE.point(20.1, 5), radius_m=10)
    assert reaches(spot(PLANE.centre), PLANE.point(6, 8), radius_m=10)
    assert not reaches(spot(PLANE.centre), PLANE.point(6, 8.1), radius_m=10)


def test_a_circle_has_its_radius_in_metres():
    assert width_m(circle(PLANE.centre, 15)) == pytest.approx(30)


def test_a_bow_tie_is_repaired_with_both_halves():
    drawn = json.loads((SAMPLES / "awkward/bowtie.geojson").read_text(encoding="utf-8"))
    shape, repaired = read_shape(drawn.get("features", [drawn])[0]["geometry"])
    assert repaired
    assert distance_m(centre(shape), Point(55.750103, 37.620293)) < 0.1


def test_an_open_ring_is_closed_and_heights_are_dropped():
    ring = [[0, 0, 9], [0.001, 0, 9], [0, 0.001, 9]]
    shape, repaired = read_shape({"type": "Polygon", "coordinates": [ring]})
    assert (shape.coordinates, repaired) == ((((0, 0), (0.001, 0), (0, 0.001), (0, 0)),), False)


@pytest.mark.parametrize(
    ("kind", "coordinates", "cause"),
    [
        ("Circle", [0, 0], "not a point, a line or a polygon"),
        ("Point", None, "no coordinates"),
        ("Point", ["1", 2], "two numbers"),
        ("Point", [10**400, 2], "two numbers"),
        ("Point", [math.inf, 2], "not a number"),
        ("LineString", [[0, 0]], "too few corners"),
        ("LineString", [[0, 0], [2, 0]], "100 km across"),
        ("LineString", [[0, 0]] * 10_001, "at most 10000"),
        ("Polygon", [[[0, 0], [0.001, 0]]], "too few corners"),
        ("MultiPolygon", [[[[0, 0]]]], "too few corners"),
        ("Polygon", [[[0, 0], [0.001, 0], [0.002, 0], [0, 0]]], "no area"),
    ],
)
def test_a_bad_geometry_is_refused_with_its_cause(kind, coordinates, cause):
    with pytest.raises(InputError, match=cause):
        read_shape({"type": kind, "coordinates": coordinates})


@pytest.mark.parametrize(
    ("name", "corners"), [("scribble", 250), ("hedgehog", 5000), ("retraced", 5000)]
)
def test_a_tangled_outline_is_refused_before_any_repair(name, corners, monkeypatch):
    monkeypatch.delattr(shapely, "make_valid")
    with pytest.raises(InputError, match="too tangled"):
        read_shape(outline(name, corners))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "repaired"), [("circle", False), ("islands", False), ("wandering", True)]
)
def test_many_corners_or_parts_or_a_wandering_track_are_no_tangle(name, repaired):
    shape, was_repaired = read_shape(outline(name, 5000))
    assert was_repaired == repaired
    assert 40 < width_m(shape) < 50


@pytest.mark.slow
def test_a_plan_whose_shapes_weave_through_each_other_is_refused():
    def plan(strips):
        along = [shapely.box(0, n, strips, n + 0.5) for n in range(strips)]
        across = [shapely.box(n, 0, n + 0.5, strips) for n in range(strips)]
        drawn = [Feature("", "", "forbidden", off_plane(it, PLANE)) for it in along + across]
        return write_plan(Camp(tuple(drawn)))

    assert len(read_plan(plan(20)).features) == 40
    with pytest.raises(InputError, match="cross one another"):
        read_plan(plan(100))
