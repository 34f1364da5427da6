import json
import math

import msgspec
import numpy as np
import pytest
import shapely
from geographiclib.geodesic import Geodesic
from hypothesis import given, settings
from hypothesis import strategies as st
from pointpats import centrography
from scipy import optimize, spatial

from geo.base.errors import InputError
from geo.camp import NO_CAMP
from geo.formulas import TITLES, Formula
from geo.place import Site, locate
from geo.plan import read_plan
from geo.plane import Plane, Point, distance_m
from tests.support.ground import CAMP, PLANE, at, feature, layouts, plan, sample_homes
from tests.support.paths import ROOT, SAMPLES

CENTRES = ["mean", "median", "circle", "hull"]
PLANLESS = [*CENTRES, "spiral"]
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def worked(name, homes, **parameters):
    return Formula(name, **parameters).method().place(np.array(homes, dtype=float))


def cloud(seed):
    return np.random.default_rng(seed).uniform(-200, 200, (5 + 7 * seed, 2))


@pytest.mark.parametrize("name", [*PLANLESS, "remainder"])
def test_the_sample_homes_give_the_expected_place(name):
    expected = json.loads((SAMPLES / "homes.expected.json").read_text(encoding="utf-8"))[name]
    assert distance_m(locate(sample_homes(), Formula(name), CAMP).place, Point(**expected)) < 0.02


@pytest.mark.parametrize("seed", range(4))
def test_mean_spiral_and_median_agree_with_pointpats(seed):
    homes = cloud(seed)
    mean, bearing = centrography.mean_center(homes), math.radians(len(homes) * 100)
    walk = 1.5 * centrography.std_distance(homes) * np.array([np.sin(bearing), np.cos(bearing)])
    assert worked("mean", homes) == pytest.approx(mean)
    assert worked("spiral", homes, reach=1.5, turn_deg=100) == pytest.approx(mean + walk)
    assert worked("median", homes) == pytest.approx(centrography.euclidean_median(homes), abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_circle_and_hull_agree_with_scipy(seed):
    homes = cloud(seed)
    inside = {"type": "ineq", "fun": lambda c: c[2] - np.linalg.norm(homes - c[:2], axis=1)}
    circle = optimize.minimize(lambda c: c[2], [0, 0, 400], constraints=inside, tol=1e-10).x
    triangles = homes[spatial.Delaunay(homes).simplices]
    areas = abs(np.linalg.det(triangles[:, 1:] - triangles[:, :1]))
    assert worked("circle", homes) == pytest.approx(circle[:2], abs=0.001)
    assert worked("hull", homes) == pytest.approx(areas @ triangles.mean(axis=1) / areas.sum())


@pytest.mark.slow
@settings(seeded, max_examples=100)
@given(layouts(max_size=14))
def test_scipy_cannot_better_the_median(layout):
    homes = np.array(layout)
    median = worked("median", homes)

    def total(point):
        return np.linalg.norm(homes - point, axis=1).sum()

    rival = optimize.minimize(total, median + 1, method="Nelder-Mead", options={"fatol": 1e-9})
    in_a_row = np.linalg.svd(homes - homes.mean(axis=0))[1][-1] < 0.02 * len(homes) ** 0.5
    assert total(median) <= rival.fun + (0.05 if in_a_row else 1e-6)


def test_the_median_along_a_street_is_where_the_diagonals_cross():
    homes = [(-150, -0.1), (-100, 0.2), (170, 0.1), (120, -0.3)]
    crossing = shapely.LineString(homes[::2]) & shapely.LineString(homes[1::2])
    assert worked("median", homes) == pytest.approx(crossing.coords[0], abs=0.001)


@pytest.mark.parametrize("middle", [(55.9, 48.9), (-33.9, 151.2), (0, 180), (78.2, -179.999)])
def test_the_spiral_walks_true_metres_on_a_true_bearing_anywhere(middle):
    ends = [Geodesic.WGS84.Direct(*middle, bearing, 120) for bearing in (10, 130, 250)]
    place = locate([Point(end["lat2"], end["lon2"]) for end in ends], Formula()).place
    walk = Geodesic.WGS84.Inverse(*middle, place.lat, place.lon)
    assert (walk["s12"], walk["azi1"]) == pytest.approx((120, 3 * 137.5 - 360), abs=0.001)


@pytest.mark.parametrize("name", CENTRES)
@pytest.mark.parametrize("middle", [Point(90, 0), Point(-90, 0), Point(12, 180)])
def test_homes_around_a_pole_or_the_date_line_have_it_as_their_centre(name, middle):
    homes = at((80, 0), (0, 80), (-80, 0), (0, -80), plane=Plane(middle))
    assert distance_m(locate(homes, Formula(name)).place, middle) < 0.001


@pytest.mark.parametrize("name", PLANLESS)
@pytest.mark.parametrize("players", [1, 2, 7])
def test_one_home_is_its_own_place(name, players):
    [home] = at((31, 47))
    assert distance_m(locate([home] * players, Formula(name), CAMP).place, home) < 1e-6


@pytest.mark.parametrize(
    ("name", "east"), [("mean", 35), ("median", 20), ("circle", 50), ("hull", 50)]
)
def test_homes_in_a_row_with_rounded_coordinates(name, east):
    row = at((0, 0), (10, 5), (30, 15), (100, 50))
    homes = [Point(round(home.lat, 7), round(home.lon, 7)) for home in row]
    assert PLANE.xy(locate(homes, Formula(name)).place) == pytest.approx((east, east / 2), abs=0.02)


def test_room_mates_each_count():
    homes = [(0, 0)] * 3 + [(100, 0), (0, 100)]
    assert worked("mean", homes) == pytest.approx((20, 20))
    assert worked("median", homes) == pytest.approx((0, 0))


@pytest.mark.slow
@seeded
@given(st.lists(st.builds(Point, st.floats(-90, 90), st.floats(-180, 180)), min_size=1, max_size=6))
def test_any_homes_on_earth_give_a_place_whatever_their_order(homes):
    for name, camp in [(name, NO_CAMP) for name in PLANLESS] + [(name, CAMP) for name in TITLES]:
        place = locate(homes, Formula(name), camp).place
        assert abs(place.lat) <= 90
        assert abs(place.lon) <= 180
        assert camp.allows(place)
        assert locate(homes[::-1], Formula(name), camp).place == place


def test_a_result_in_the_lake_moves_to_the_nearest_shore():
    located = locate(at((125, -110)), Formula("mean"), CAMP)
    assert located.pushed
    assert PLANE.xy(located.raw) == pytest.approx((125, -110), abs=0.02)
    assert PLANE.xy(located.place) == pytest.approx((120, -110), abs=0.02)
    assert not locate(at((115, -110)), Formula("mean"), CAMP).pushed


def test_a_result_outside_moves_to_the_fence():
    located = locate(at((0, 100), (0, 140)), Formula(reach=3, turn_deg=0), CAMP)
    assert PLANE.xy(located.place) == pytest.approx((0, 150), abs=0.02)


def test_a_lake_drawn_up_to_the_fence_leaves_no_shore_behind_it():
    camp = plan(
        feature("Camp", "boundary", shapely.box(-100, -100, 100, 100)),
        feature("Lake", "forbidden", shapely.box(50, -99.99, 99.99, 99.99)),
    )
    place = locate(at((95, 0)), Formula("mean"), camp).place
    assert PLANE.xy(place) == pytest.approx((50, 0), abs=0.01)


def test_what_has_no_place_says_why():
    with pytest.raises(InputError, match="at least one home"):
        locate([], Formula())
    with pytest.raises(InputError, match="boundary"):
        locate(sample_homes(), Formula("remainder"))


@pytest.mark.parametrize("bad", [{"reach": -1}, {"turn_deg": math.nan}, {"divisor": 0}])
def test_a_parameter_out_of_range_is_refused(bad):
    with pytest.raises(InputError, match="must be from"):
        Formula(**bad)
    with pytest.raises(msgspec.ValidationError, match="must be from"):
        msgspec.convert(bad, Formula)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "camp"),
    [pytest.param(name, NO_CAMP, id=name) for name in PLANLESS]
    + [pytest.param(name, CAMP, id=f"{name}-on-a-plan") for name in TITLES],
)
@seeded
@given(layout=layouts(), seed=st.integers(0, 999))
def test_batched_results_equal_the_one_list_formulas(name, camp, layout, seed):
    homes, rng = at(*layout), np.random.default_rng(seed)
    sure = rng.integers(len(homes) + 1) // 2
    plays = rng.random((len(homes) - sure, 8)) < 0.6
    plays[0] |= ~plays.any(axis=0)
    site = Site.of(homes, Formula(name), camp)
    batched = site.onto_allowed(site.results(homes, plays))
    for place, playing in zip(batched, plays.T, strict=True):
        listed = homes[:sure] + [homes[sure + i] for i in np.flatnonzero(playing)]
        assert (
            distance_m(site.plane.point(*place), locate(listed, Formula(name), camp).place) < 0.01
        )


@pytest.mark.parametrize("plan_file", [SAMPLES / "camp.geojson", ROOT / "data" / "camp.geojson"])
def test_many_results_move_to_where_shapely_would_put_them(plan_file):
    camp = read_plan(json.loads(plan_file.read_text(encoding="utf-8")))
    site = Site.of([camp.ground.plane.centre], Formula(), camp)
    results = np.random.default_rng(0).uniform(-300, 300, (3000, 2))
    ways = shapely.shortest_line(site.allowed, shapely.points(results))
    assert site.onto_allowed(results) == pytest.approx(shapely.get_coordinates(ways)[::2], abs=1e-9)
