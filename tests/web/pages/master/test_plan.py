import json
import re
from io import BytesIO

import pytest

from engine.game import Game
from engine.model.backdrop import BACKDROP, ONLY, PHOTO
from geo.plane import distance_m
from geo.shapes import centre
from tests.support.forms import Page
from tests.support.photos import BLUE, RED, encoded, pdf_of, plan_picture
from tests.support.site import Site
from tests.support.table import FINAL, Table

JSON = {"Accept": "application/json"}
TAPS = dict(zip(["a.x", "a.y", "b.x", "b.y"], RED + BLUE, strict=True))


@pytest.fixture
def site():
    return Site(Table())


def opened(site):
    """What the editor is given."""
    return json.loads(re.search('id="plan">(.*?)</script>', site.page("master", "/master/plan"))[1])


def save(site, editor, name, version=None, **more):
    """Save the plan with its last feature renamed."""
    editor["features"][-1]["properties"]["name"] = name
    plan = {"type": "FeatureCollection", "features": editor["features"]}
    body = {"plan": plan, "based_on.plan": version or editor["version"], **more}
    return site.client("master").post("/master/plan", json=body, headers=JSON)


def upload(site, data=None):
    file = (BytesIO(encoded(plan_picture()) if data is None else data), "plan.png")
    return site.client("master").post("/master/photo", data={"photo": file})


def place(site, **fields):
    version = re.search(
        r'name="based_on.photo" value="(\w+)"', site.page("master", "/master/photo")
    )[1]
    form = {"based_on.photo": version, "way": "length", "length_m": "250,5", "north_deg": 0, **TAPS}
    return site.client("master").post("/master/photo/place", data=form | fields, headers=JSON)


def choose_tiles(site, **form):
    return site.client("master").post("/master/plan/tiles", data=form, headers=JSON)


def image_sources(site, name, path):
    policy = site.client(name).get(path).headers["Content-Security-Policy"]
    return re.search("img-src ([^;]*)", policy)[1]


def test_a_second_master_must_choose_to_overwrite_the_first(site):
    first, second = opened(site), opened(site)
    assert save(site, first, "Mine").json == {"ok": True}
    refused = save(site, second, "Yours")
    assert (refused.status_code, site.table.state.camp.features[-1].name) == (409, "Mine")
    assert save(site, second, "Yours", version=refused.json["version"]).json == {"ok": True}
    assert site.table.state.camp.features[-1].name == "Yours"


def test_a_retried_save_is_applied_once_and_is_no_conflict(site):
    editor = opened(site)
    save(site, editor, "Mine", id="once")
    last = site.table.last
    assert save(site, editor, "Mine", id="once").json == {"ok": True}
    assert site.table.last == last


def test_a_frozen_plan_cannot_be_edited(site):
    editor = opened(site)
    site.table.at(FINAL)
    assert save(site, editor, "Late").json["code"] == "frozen"
    assert 'id="editor"' not in site.page("master", "/master/plan")


@pytest.mark.slow
def test_a_placed_photo_is_under_every_map_and_can_be_removed(site):
    upload(site)
    assert "photo.webp" not in site.page("Fox", "/map.js")
    assert place(site).json == {"ok": True}
    url = re.search(r"/photo\.webp\?v=\w+", site.page("Fox", "/map.js"))[0]
    reply = site.client("Fox").get(url)
    assert (reply.mimetype, reply.data[8:12]) == ("image/webp", b"WEBP")
    again = site.client("Fox").get(url, headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status_code == 304
    assert site.client().get(url).status_code == 404
    site.client("master").post("/master/photo/remove")
    assert "photo.webp" not in site.page("Fox", "/map.js")
    assert site.client("Fox").get(url).status_code == 404


@pytest.mark.slow
def test_a_photo_is_lined_up_with_two_buildings_and_outlives_the_server(tmp_path):
    site = Site(Table(tmp_path / "game"))
    upload(site)
    place(site, way="points", **{"a.where": "house 1", "b.where": "House 4"})
    site.table.game.close()
    with Game.read(tmp_path / "game") as game:
        moment = game.look()
    placement = moment.documents.get(BACKDROP, ONLY).placement
    houses = [centre(moment.state.camp.building(f"House {n}").shape) for n in (1, 4)]
    halfway_m = distance_m(*houses) / 2
    assert [distance_m(placement.centre, it) for it in houses] == pytest.approx([halfway_m] * 2)
    assert moment.documents.get(PHOTO, ONLY).width == 800


@pytest.mark.slow
def test_a_bad_upload_is_explained_and_keeps_the_old_photo(site):
    upload(site)
    reply = upload(site, b"%PDF-1.7")
    assert reply.status_code == 400
    assert "take a screenshot" in reply.text
    assert site.table.game.look().documents.get(PHOTO, ONLY).width == 800


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"b.x": ""}, "Tap two points"),
        ({"length_m": "nan"}, "Give the distance"),
        ({"north_deg": "up"}, "direction of north"),
        ({"based_on.photo": "old"}, "has been changed"),
        ({"way": "points", "a.where": "Barn", "b.where": "House 1"}, "“Barn” is not a latitude"),
        ({"way": "points", "a.where": "48.9, 55.9", "b.where": "House 1"}, "far from the camp"),
        ({"way": "points", "a.where": "House 1", "b.where": "House 1"}, "would be 0 m"),
    ],
)
def test_a_bad_placement_is_explained_and_changes_nothing(site, fields, cause):
    upload(site)
    assert cause in place(site, **fields).json["message"]
    assert site.table.game.look().documents.get(BACKDROP, ONLY) is None


def test_tiles_are_off_until_chosen_and_then_only_in_the_editor(site):
    own = image_sources(site, "master", "/master/plan")
    assert ("http" in own, opened(site)["tiles"]) == (False, None)
    choose_tiles(site, provider="osm")
    assert image_sources(site, "master", "/master/plan") == f"{own} https://tile.openstreetmap.org"
    assert "OpenStreetMap contributors" in site.page("master", "/master/plan")
    assert image_sources(site, "master", "/master/map") == own
    assert image_sources(site, "Fox", "/home") == own
    choose_tiles(site, provider="none")
    assert image_sources(site, "master", "/master/plan") == own


@pytest.mark.slow
@pytest.mark.parametrize(
    ("url", "credit"),
    [
        ("https://tiles.example/{z}/{x}/{y}.png", " "),
        ("https://tiles.example/{z}/{x}.png", "Us"),
        ("https://tiles.example/{z}/{x}/{y}{scale}.png", "Us"),
        ("https://tiles.example; script-src */{z}/{x}/{y}", "Us"),
        ("https://*/{z}/{x}/{y}", "Us"),
        ("file:///{z}/{x}/{y}", "Us"),
    ],
)
def test_a_provider_needs_a_plain_address_and_a_credit(site, url, credit):
    assert choose_tiles(site, provider="other", url=url, credit=credit).status_code == 400
    assert opened(site)["tiles"] is None


@pytest.mark.slow
def test_a_pdf_s_page_is_chosen_and_its_points_may_be_links(site):
    client, book = (
        site.client("master"),
        pdf_of(plan_picture().rotate(90, expand=True), plan_picture()),
    )
    fields = {"photo": (BytesIO(book), "plan.pdf"), "page": "2"}
    assert "page 2 of 2" in client.post("/master/photo", data=fields, follow_redirects=True).text
    assert site.table.game.look().documents.get(PHOTO, ONLY).width == 2400
    ends = [site.table.state.camp.from_grid(east_m, 100) for east_m in (100, 200)]
    links = {f"{pin}.where": f"geo:{it.lat},{it.lon}" for pin, it in zip("ab", ends, strict=True)}
    version = client.get("/api/v1/versions?of=photo").json["photo"]
    fields = TAPS | links | {"way": "points", "based_on.photo": version}
    assert client.post("/master/photo/place", data=fields, headers=JSON).json == {"ok": True}


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/master/photo", "/master/photo/remove"])
def test_a_photo_is_not_replaced_or_removed_from_a_page_that_showed_another(site, path):
    def send(form):
        file = (BytesIO(encoded(plan_picture().rotate(90))), "mine.png")
        return form.client.post(path, data=form.fields | {"photo": file}, headers=JSON)

    def drawn():
        forms = Page.at(site.client("master"), "/master/photo").forms.values()
        return next(form for form in forms if form.url == path)

    upload(site)
    old = drawn()
    upload(site, encoded(plan_picture().rotate(180)))
    present = drawn()
    assert send(old).json["code"] == "stale"
    assert send(present).status_code == 303
