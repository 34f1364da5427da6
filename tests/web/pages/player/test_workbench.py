import html
import json
import re

import pytest

from geo.formulas import TITLES
from geo.odds import percent
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, SET_UP, Table
from tests.support.worlds import Worlds

PAGES = [f"/notebook{it}" for it in ("", "/counts", "/working", "/new", "/person?name=Raven")]


def site_of(**settings):
    table = Table(**settings).at(MIDWEEK)
    for name, belief in {"Raven": "sure", "Hare": "likely", "Bee": "doubtful"}.items():
        table.do("Fox", "note_person", name=name, belief=belief)
    return Site(table.do("Fox", "save_hypothesis", name="First"))


def marks_on(page):
    data = json.loads(re.search(r'id="map-marks">(.*?)</script>', page, re.DOTALL)[1])
    apart = map(json.loads, re.findall(r"data-marks>(.*?)</script>", page, re.DOTALL))
    return {it["properties"]["kind"]: it for some in (*apart, data["features"]) for it in some}


def place_of(table):
    return [table.summary.place.lon, table.summary.place.lat]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["calculator", "caster"])
@pytest.mark.parametrize("time", [MIDWEEK, FINAL])
def test_two_worlds_give_the_same_workbench(kind, time):
    # A caster's two worlds differ in their formulas too.
    worlds = Worlds(kind, seed=5).until(time)

    def seen(table):
        site, who = Site(table), worlds.observer
        client = site.client(who)
        replies = [
            client.post("/api/v1/commands", json={"do": "note_person", "name": name}).json
            for name in ("Ёжик", "the cook", "Nobody at all")
        ]
        pages = [site.page(who, path) for path in [*PAGES, "/notebook/person?name=THE COOK"]]
        csrf = re.search(r'data-csrf="(\w+)"', pages[0])[1]
        replies.append(client.get("/notebook/notes.geojson").json)
        return replies, [page.replace(csrf, "") for page in pages]

    worlds.assert_same(seen)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reader", "aids", "drawn"),
    [
        ("Fox", "everything", {"heat", "best", "guess", "hypothesis"}),
        ("Fox", "place", {"guess", "hypothesis"}),
        ("Fox", "none", set()),
        ("Owl", "everything", set()),
    ],
)
def test_the_aids_are_the_calculators_and_masters_can_switch_them_off(reader, aids, drawn):
    site = site_of(calculator_aids=aids)
    pages = [site.page(reader, path) for path in PAGES]
    kinds = {kind for page in pages for kind in marks_on(page)}
    assert kinds & {"heat", "best", "guess", "hypothesis", "place"} == drawn
    assert ("137.5°" in pages[0]) == (reader == "Fox")
    for aid in ('id="advice"', 'id="questions"', 'id="steps"', '"kind":"construction"'):
        assert any(aid in page for page in pages) == ("heat" in drawn), aid
    # The one way to claim is the spot that is shown or, with none, the claim's own page.
    claims = [page.count('action="/do/claim_place"') for page in pages]
    assert claims == [bool(drawn), 0, 0, 0, 0]
    assert ('href="/claim"' in pages[0]) == (not drawn)


@pytest.mark.slow
@pytest.mark.parametrize("formula", TITLES)
@pytest.mark.parametrize("with_plan", [True, False])
def test_every_page_opens_for_every_formula_from_the_first_pair_on(formula, with_plan):
    table = Table(lines=SET_UP[: 1 + with_plan], formula=formula)
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    site = Site(table)
    for home in (None, {"lat": 55.9, "lon": 48.9}):
        table.do("Fox", "note_person", name="Raven", belief="likely", home=home)
        pages = [site.page("Fox", path) for path in PAGES]
        has_place = bool(home) and (with_plan or formula != "remainder")
        assert ("best" in marks_on(pages[0])) == has_place


def test_a_note_is_rubbed_out_by_sending_it_empty():
    site = site_of()
    for note in ("Carries a bell", ""):
        site.client("Owl").post("/notebook/person", data={"name": "Raven", "note": note})
        assert ("Carries a bell" in site.page("Fox", "/notebook")) == bool(note)


def test_a_chance_is_never_rounded_to_a_certainty():
    shown = [percent(chance) for chance in (0, 0.0004, 0.0172, 0.336, 0.996, 1 - 1e-12)]
    assert shown == ["0%", "<0.1%", "1.7%", "34%", ">99%", "100%"]


@pytest.mark.parametrize(
    ("query", "commands"),
    [
        ("event=moves&who=Owl&home=House 3", [("Owl", "report_home", {"home": "House 3"})]),
        ("event=dies&who=Owl", [("master", "sentence", {"name": "Owl", "reason": "Told"})]),
        (
            "event=joins&home.east_m=30&home.north_m=40",
            [
                ("master", "add_double", {"pair": "B", "name": "Bee", "role": "caster"}),
                ("Bee", "report_home", {"home": {"east_m": 30, "north_m": 40}}),
            ],
        ),
    ],
)
def test_what_if_foretells_the_place_and_changes_nothing(query, commands):
    site = site_of()
    table, state = site.table, site.table.state
    features = marks_on(site.page("master", f"/master/what-if?{query}"))
    assert table.state == state
    assert features["place"]["geometry"]["coordinates"] == place_of(table)
    for by, verb, fields in commands:
        table.do(by, verb, **fields)
    assert features["guess"]["geometry"]["coordinates"] == place_of(table)


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("what-if?who=Owl&home.east_m=900&home.north_m=0", "outside the camp"),
        ("what-if?who=Nobody&event=dies", "Nobody is named"),
        ("what-if?who=Owl&home.lat=x", "A point is"),
    ],
)
def test_what_if_says_what_is_wrong(path, said):
    assert said in html.unescape(site_of().page("master", f"/master/{path}"))


def test_what_if_opens_in_an_empty_game():
    site = Site(Table(lines=SET_UP[:1]))
    assert "Nobody plays yet" in site.page("master", "/master/what-if?event=joins&home.lat=1")
