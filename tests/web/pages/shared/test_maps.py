import gzip
import json
import re

import pytest

from engine.views.map_feature import plan_features
from tests.support.dormitories import CASTER, dormitories
from tests.support.site import Site
from tests.support.table import Table
from web.maps.drawing import draw


@pytest.fixture(scope="module")
def site():
    return Site(dormitories())


def marks(page):
    return json.loads(re.search(r'id="map-marks">(.*?)</script>', page, re.DOTALL)[1])


@pytest.mark.slow
def test_the_same_plan_gives_the_same_script(site):
    features = plan_features(site.table.game.look().state.camp)
    assert draw(features) == draw(features)
    assert '"map_camp"' in draw(features)


@pytest.mark.slow
def test_a_page_only_says_where_the_rooms_are(site):
    given = marks(site.page("master", "/master/map"))
    assert given["rooms"]["buildings"] == ["Корпус 1", "Корпус 2", "Корпус 3"]
    assert "room" not in {it["properties"]["kind"] for it in given["features"]}
    assert "rooms" not in marks(Site(Table()).page("master", "/master/map"))


def test_the_rooms_are_the_same_for_all_and_are_sent_once(site):
    url = marks(site.page(CASTER, "/home"))["rooms"]["source"]
    reply = site.client(CASTER).get(url)
    assert len(reply.json) == 36
    assert reply.data == site.client("master").get(url).data
    again = site.client(CASTER).get(url, headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status_code == 304
    assert again.headers["Cache-Control"] == "private, max-age=31536000, immutable"


def test_the_rooms_are_compressed_for_a_browser_that_takes_it():
    client = Site(dormitories()).client("master")
    plain = client.get("/rooms.json")
    packed = client.get("/rooms.json", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
