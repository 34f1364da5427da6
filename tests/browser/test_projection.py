"""The page's own projection, which aims the Wand and fills in points, against pyproj."""

from itertools import product

import pytest
from pyproj import Proj

from tests.support.table import MIDWEEK, Table

ORIGINS = [(55.9, 48.9), (0, 0), (-33.9, 151.2), (78.2, 15.6), (64.5, 179.999), (-45, -179.999)]
BOTH_WAYS = """([origin, spots]) => {
    return spots.map(([east, north, lat, lng]) => {
        const metres = metresFrom(origin, { lat, lng });
        const spot = spotFrom(origin, east, north);
        return [metres.east, metres.north, spot.lat, spot.lng];
    });
}"""


def test_it_is_within_two_centimetres_as_far_as_the_wand_can_reach(serve):
    table = Table().at(MIDWEEK)
    served = serve(table.game)
    page = served.open(table.token("master"))
    page.goto(f"{served.url}/master/map")  # Any page with a map has it.
    offsets = list(product([-7000, -100, 0, 3, 7000], repeat=2))
    for lat, lon in ORIGINS:
        plane = Proj(proj="aeqd", lat_0=lat, lon_0=lon, ellps="WGS84")
        spots = [[*offset, *plane(*offset, inverse=True)[::-1]] for offset in offsets]
        found = page.evaluate(BOTH_WAYS, [{"lat": lat, "lng": lon}, spots])
        for offset, (east, north, spot_lat, spot_lon) in zip(offsets, found, strict=True):
            assert (east, north) == pytest.approx(offset, abs=0.02)
            assert plane(spot_lon, spot_lat) == pytest.approx(offset, abs=0.02)
