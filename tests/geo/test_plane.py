import math

import pytest
from geographiclib.geodesic import Geodesic

from geo.base.errors import InputError
from geo.plane import Plane, Point, checked_point, distance_m

CENTRES = [Point(55.9, 48.9), Point(-33.9, -70.6), Point(0, 180), Point(89.9999, 20)]


@pytest.mark.parametrize("centre", CENTRES)
def test_the_plane_agrees_with_geographiclib(centre):
    end = Geodesic.WGS84.Direct(centre.lat, centre.lon, math.degrees(math.atan2(3, -4)), 500)
    point = Point(end["lat2"], end["lon2"])
    assert Plane(centre).xy(point) == pytest.approx((300, -400), abs=1e-6)
    assert distance_m(Plane(centre).point(300, -400), point) < 1e-6
    assert distance_m(centre, point) == pytest.approx(500)


@pytest.mark.parametrize("centre", CENTRES)
def test_a_plane_is_centred_among_its_points(centre):
    points = [Plane(centre).point(*xy) for xy in [(200, 0), (-100, 50), (-100, -50)]]
    assert distance_m(Plane.around(points).centre, centre) < 0.01


def test_no_points_project_to_no_rows():
    assert Plane(CENTRES[0]).xys([]).shape == (0, 2)


@pytest.mark.parametrize(
    ("lat", "lon", "cause"),
    [(math.nan, 0, "not a number"), (151.2, -33.9, "swapped"), (0, 181, "Longitude 181")],
)
def test_a_point_off_the_earth_is_refused(lat, lon, cause):
    with pytest.raises(InputError, match=cause):
        checked_point(lat, lon)
