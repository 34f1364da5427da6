"""The page that lays out a building's rooms."""

import pytest

from tests.support.dormitories import dormitories
from tests.support.site import Site

pytestmark = pytest.mark.slow

PAGE = "/master/rooms?building=Корпус 1"


@pytest.fixture(scope="module")
def site():
    return Site(dormitories())


def test_ranges_and_a_new_room_take_nobodys_room_and_move_nobody(site):
    page = site.page("master", f"{PAGE}&rooms=101-116, 201-216, 301-316, вожатская")
    assert page.count('"kind":"room"') == 49
    assert "No home moves." in page


def test_the_preview_counts_those_who_lose_their_rooms(site):
    assert "35 people are left with no room" in site.page("master", f"{PAGE}&rooms=2-14")


def test_a_range_that_is_too_long_cannot_be_saved(site):
    page = site.page("master", f"{PAGE}&rooms=101-216")
    assert "is over 100 rooms" in page
    assert "/lay_out_rooms" not in page


def test_the_last_change_is_offered_to_be_undone():
    table = dormitories().do("master", "lay_out_rooms", building="Корпус 1", rooms=[])
    assert f"/journal/{table.last}/void" in Site(table).page("master", PAGE)
