import pytest
import shapely

from geo.base.errors import InputError
from geo.base.names import natural_order, normalise, tidy
from geo.camp import NO_CAMP
from geo.plan import read_plan, write_plan
from geo.plane import Plane, Point
from geo.shapes import centre, spot
from tests.support.ground import CAMP, PLANE, feature, plan

SQUARE = shapely.box(-50, -50, 50, 50)


def test_the_grid_starts_at_the_south_west_corner():
    assert CAMP.to_grid(PLANE.centre) == pytest.approx((200, 150), abs=0.02)
    assert CAMP.to_grid(CAMP.from_grid(12, 34)) == pytest.approx((12, 34))
    with pytest.raises(InputError, match="no grid"):
        NO_CAMP.from_grid(0, 0)


def test_a_camp_may_straddle_the_date_line():
    plane = Plane(Point(-16.8, 180))
    camp = plan(feature("Camp", "boundary", SQUARE, plane))
    assert camp.to_grid(plane.point(30, 0)) == pytest.approx((80, 50), abs=0.01)
    assert camp.holds(spot(plane.point(-30, 0)))


def test_the_lake_is_in_the_camp_but_is_not_allowed_ground():
    lake, beyond = PLANE.point(150, -110), PLANE.point(201, 0)
    assert (CAMP.holds(spot(lake)), CAMP.allows(lake)) == (True, False)
    assert (CAMP.holds(spot(beyond)), CAMP.allows(beyond)) == (False, False)
    assert NO_CAMP.allows(beyond)


def test_without_a_boundary_only_forbidden_ground_is_barred():
    camp = plan(feature("Lake", "forbidden", SQUARE))
    assert not camp.allows(PLANE.centre)
    assert camp.allows(PLANE.point(5000, 0))


def test_a_building_is_found_by_name_or_by_a_tap():
    house = CAMP.building(" house2")
    assert house.name == "House 2"
    assert CAMP.building(house.id) is None
    assert CAMP.building_at(centre(house.shape)) == house
    assert CAMP.building_at(PLANE.centre) is None
    assert plan(feature("Camp", "boundary", SQUARE)).building_at(PLANE.centre) is None


def test_swapped_coordinates_are_noticed():
    assert CAMP.looks_swapped(Point(48.9, 55.9))
    assert not CAMP.looks_swapped(Point(10, 20))


def test_a_plan_is_read_back_as_it_was_written():
    assert read_plan(write_plan(CAMP)) == CAMP


def test_unnamed_polygons_become_numbered_buildings():
    camp = plan(feature(None, None, SQUARE), feature("building 1", None, SQUARE))
    assert [house.name for house in camp.of_kind("building")] == ["Building 2", "building 1"]


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ([], "FeatureCollection"),
        ([7], "Feature 1: The geometry"),
        ([feature("Hut", "castle", SQUARE)], r"1 \(Hut\): Its kind"),
        ([feature("Fence", "boundary", SQUARE.centroid)], "must be a polygon"),
        ([feature("Ёж", None, SQUARE), feature("еж", None, SQUARE)], "both named"),
        ([feature("", "boundary", SQUARE), feature("", "forbidden", SQUARE)], "the whole camp"),
        (
            [feature("", None, SQUARE)] * 2
            + [feature("Far", None, SQUARE, Plane(Point(48.9, 55.9)))],
            "“Far” is over 100 km.*swapped",
        ),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(features, cause):
    with pytest.raises(InputError, match=cause):
        plan(*features)


def test_names_are_tidied_matched_and_ordered():
    assert tidy(" Анна\u200b \n Ли\x00 ") == "Анна Ли"
    assert normalise("Е\u0308жик  Ли") == normalise("ежикли")
    assert sorted(["House 10", "house 2"], key=natural_order) == ["house 2", "House 10"]
