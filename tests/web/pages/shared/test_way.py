"""The way on its page, in the view and as a file; and the masters' roll call."""

import html
import re

import pytest
from msgspec import to_builtins

from geo.plane import Point, distance_m
from geo.readers import read_homes
from tests.support.rite import claimed
from tests.support.site import Site
from tests.support.table import FINAL, SET_UP, Table, grid


def way_of(site, name):
    return site.client(name).get("/api/v1/view").json["way"]


def test_5_1_a_pair_is_led_to_its_claim_and_the_admitted_to_the_place():
    table = claimed()
    site, place = Site(table), table.place()
    east, north = table.state.camp.to_grid(table.summary.place)
    assert way_of(site, "Owl") is None
    table.do("Fox", "claim_place", where=grid(east + 6, north))
    table.do("Hare", "claim_place", where=grid(5, 5)).do("master", "admit", name="Hare")
    claims = {name: to_builtins(table.view(name).claim.where) for name in ("Owl", "Wren", "Hare")}
    assert {name: way_of(site, name)["to"] for name in claims} == claims
    assert "The way to your claim" in site.page("Owl", "/way")

    table.do("master", "open_rite")
    assert [way_of(site, name)["to"] for name in ("Owl", "Hare", "master")] == [place] * 3
    assert way_of(site, "Wren")["to"] == claims["Wren"]
    assert way_of(site, "Owl").keys() >= {"to", "from", "start", "bearing_deg", "metres"}
    assert way_of(site, "Owl")["from"] in {it.name for it in table.state.camp.features}
    for path in ("/way", "/today"):
        assert "The way to the Place" in site.page("Owl", path)
        assert table.view("Owl").way.in_words() in site.page("Owl", path)


def test_the_words_are_russian_with_the_name_as_it_stands():
    table = claimed("Fox")
    page = Site(table).page("Owl", "/way", **{"Accept-Language": "ru"})
    name = table.view("Owl").way.landmark
    assert re.search(f"Ориентир: «{name}», [а-я-]+ угол. Оттуда \\d+ шаг(а|ов)? на [а-я-]+", page)


def test_the_link_and_the_gpx_file_open_at_the_goal(tmp_path):
    table = claimed("Fox")
    site, place = Site(table), table.summary.place
    lat, lon = re.search(r'href="geo:([\d.-]+),([\d.-]+)', site.page("Owl", "/way")).groups()
    assert distance_m(Point(float(lat), float(lon)), place) < 0.1
    (tmp_path / "walk.gpx").write_bytes(site.client("Owl").get("/way.gpx").data)
    start, goal = read_homes(tmp_path / "walk.gpx").homes[:2]
    assert start.name == table.view("Owl").way.landmark
    assert distance_m(goal.point, place) < 0.02
    assert site.client("Raven").get("/way.gpx").status_code == 404


def with_a_well(name, lat, lon):
    well = {"type": "Point", "coordinates": [lon, lat]}
    feature = {"properties": {"name": name, "kind": "landmark"}, "geometry": well}
    table = Table(lines=SET_UP[:1]).do("master", "set_camp", plan={"features": [feature]})
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    return table.do("Fox", "claim_place", where=grid(0, 30))


@pytest.mark.slow
def test_a_plan_with_no_coordinates_keeps_the_words_and_offers_no_gps():
    site = Site(with_a_well("Well", 0.001, -0.001))
    page = site.page("Owl", "/way")
    assert "40 paces north of “Well”." in page
    assert "no real coordinates" in page
    assert not re.search('geo:|gpx|id="pointer"', page)
    assert site.client("Owl").get("/way.gpx").status_code == 404


@pytest.mark.slow
def test_a_name_stays_text():
    site = Site(with_a_well("<b>{n}&", 56, 36))
    for text in (site.page("Owl", "/way"), site.client("Owl").get("/way.gpx").text):
        assert "<b>{n}" not in text
        assert "<b>{n}&" in html.unescape(text)


def test_with_no_plan_the_way_starts_at_a_home():
    table = Table(lines=SET_UP[:1])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    table.do("Owl", "report_home", home={"lat": 56, "lon": 36})
    site = Site(table.do("Fox", "claim_place", where={"lat": 56.001, "lon": 36}))
    assert "148 paces north of “Your home”." in site.page("Owl", "/way")
    assert "Right at “Home: Owl”." in site.page("master", "/way")
    assert way_of(site, "Fox") is None
    assert "geo:56.001000,36.000000" in site.page("Fox", "/way")


@pytest.mark.parametrize("name", ["Owl", "master"])
def test_with_nowhere_to_go_the_page_says_so(name):
    table = Table(lines=SET_UP[:1])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    assert "There is no way to show yet." in Site(table).page(name, "/way")


def test_the_call_is_counted_down():
    site = Site(claimed("Fox").do("master", "call_rite", time="2003-06-29T22:30"))
    for name, path in (("Owl", "/today"), ("Raven", "/today"), ("Owl", "/way")):
        assert 'datetime="2003-06-29T22:30:00+04:00" data-countdown' in site.page(name, path)
    assert "Change the call" in site.page("master", "/master/rite")


def test_the_console_offers_an_hour_that_is_accepted():
    table = Table().at(FINAL)
    page = Site(table).page("master", "/master/rite")
    offered = re.search(r'name="time" value="(.*?)"', page)[1]
    assert table.do("master", "call_rite", time=offered).sentence.endswith("29.06.2003 22:00.")


def test_the_roll_call_offers_a_tick_for_a_right_claim_and_admission_for_the_rest():
    table = claimed("Fox", roll_call=True).do("master", "mark_present", name="Owl")
    page = Site(table).page("master", "/master/rite")
    forms = re.findall(r'name="name" value="(\w+)">.*?<button.*?>(.*?)<', page, re.S)
    assert forms[:3] == [("Fox", "Fox"), ("Owl", "Owl"), ("Raven", "Admit")]
    assert re.findall('name="present" value="(.*?)"', page) == ["true", "false"]
