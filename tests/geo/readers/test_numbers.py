import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geo.base.errors import InputError
from geo.readers.cells.numbers import read_chance, read_lat_lon, read_pair


def degrees(point):
    return round(point.lat, 6), round(point.lon, 6)


@pytest.mark.parametrize(
    ("lat", "lon", "expected"),
    [
        ("55°45′04″ с. ш.", "37°37′06″ в. д.", (55.751111, 37.618333)),
        ("51°28'40\"N", "-0°07'30\"", (51.477778, -0.125)),
        ("55°45,5'N", "37°37,25'E", (55.758333, 37.620833)),
        ("N 55° 45.5", "Е 037° 37.25", (55.758333, 37.620833)),
        ("33 54 00 ю.ш.", "70:36:00 З", (-33.9, -70.6)),
        ("−33,9", "70.6° west", (-33.9, -70.6)),
        ("55º45’04’’С", "37º37’06”В", (55.751111, 37.618333)),
        ("'55.75", '="37.62"', (55.75, 37.62)),
        ("5.575E+01", "+.5", (55.75, 0.5)),
        ("37.62E", "55.75N", (55.75, 37.62)),
        ("55 град. 45 мин. 04 сек. с.ш.", "37 градусов 37 минут", (55.751111, 37.616667)),
        ("55d45m04s", "70d36m00s W", (55.751111, -70.6)),
        ("33 deg 54' 0.00\" S", "37 deg 37 min 6 sec", (-33.9, 37.618333)),
        ("55-45-04N", "037-37-06E", (55.751111, 37.618333)),
        ("55°45'04\".3", "37о37'06\"", (55.751194, 37.618333)),
        ("\N{LEFT-TO-RIGHT MARK}55.75", "37.62\N{RIGHT-TO-LEFT MARK}", (55.75, 37.62)),
    ],
)
def test_two_cells(lat, lon, expected):
    assert degrees(read_lat_lon(lat, lon)) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "55.75, 37.625",
        "55.75,37.625",
        "55.75 37.625",
        "55,75 37,625",
        "55,75, 37,625",
        "55,75;37,625",
        "55,75,37,625",
        "(55.75, 37.625)",
        "geo:55.75,37.625",
        "55°45′ с. ш. 37°37′30″ в. д.",
        "55°45'00.0\"N 37°37'30.0\"E",
        "55°45'N37°37'30\"E",
        "55° 45' 37° 37' 30\"",
        "N55 45.000 E37 37.500",
        "E37.625 N55.75",
    ],
)
def test_one_cell(typed):
    assert degrees(read_pair(typed)) == (55.75, 37.625)


@pytest.mark.parametrize(
    "typed", ["55,75", "55.75", "55 45 37 37", "55.75, 37.62, 140", "55.7N 37.6N", "55,75,37", ""]
)
def test_half_a_pair_or_a_doubtful_one_is_refused(typed):
    with pytest.raises(InputError):
        read_pair(typed)


@pytest.mark.parametrize(
    "lat",
    [
        "55°61′",
        "55.5°30′",
        "-55N",
        "N55N",
        "nan",
        "1e999",
        "5_5",
        "55.751.200",
        "55 751,2",
        "55-75",
    ],
)
def test_a_bad_coordinate_is_refused(lat):
    with pytest.raises(InputError):
        read_lat_lon(lat, "37.62")


@pytest.mark.parametrize(
    ("typed", "share"),
    [("", 1), ("1", 1), ("0", 0), ("0,25", 0.25), ("25 %", 0.25), ("25", 0.25), ("0.5%", 0.005)],
)
def test_chances(typed, share):
    assert read_chance(typed) == share


@pytest.mark.parametrize("typed", ["1.5", "101", "150%", "-0.1", "maybe", "-", "nan"])
def test_a_bad_chance_is_refused(typed):
    with pytest.raises(InputError, match="chance"):
        read_chance(typed)


@pytest.mark.slow
@settings(derandomize=True, deadline=None)
@given(st.integers(-89 * 3600, 89 * 3600), st.integers(-179 * 3600, 179 * 3600))
def test_any_whole_second_is_read_back(lat, lon):
    def typed(seconds, sides):
        minutes, rest = divmod(abs(seconds), 60)
        return f"{minutes // 60}°{minutes % 60:02}′{rest:02}″ {sides[seconds < 0]}"

    point = read_pair(f"{typed(lat, ('с. ш.', 'ю. ш.'))} {typed(lon, 'EW')}")
    assert (point.lat * 3600, point.lon * 3600) == pytest.approx((lat, lon), abs=1e-6)
