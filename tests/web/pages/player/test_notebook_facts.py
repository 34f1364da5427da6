import html
import json
import re

import pytest

from engine.views.player.workbench import workbench
from tests.support.rituals import divine
from tests.support.site import Site
from tests.support.table import MIDWEEK, SET_UP, Table
from tests.support.week import asks, daily, day, signed


def part(site, path, opening, closing, reader="Fox"):
    """The words between a tag with these attributes and the closing tag."""
    page = site.page(reader, f"/notebook{path}")
    markup = re.search(f"{opening}[^>]*>(.*?)</{closing}>", page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def verdict(site):
    return part(site, "", 'id="verdict"', "div")


def figures(site):
    page = site.page("Fox", "/notebook")
    found = json.loads(re.search('id="figures">(.*?)</script>', page)[1])
    return re.findall('data-person="(.*?)"', page.partition('id="rows"')[2]), found


def chance_of(site, name):
    names, found = figures(site)
    return found["chances"][names.index(name)]


def opens_on(site, reader="Fox"):
    page = site.page(reader, "/notebook").partition('id="rows"')[0]
    return re.findall('data-person="(.*?)"', page)


@pytest.mark.slow
def test_facts_are_dated_and_switched_beside_what_they_concern():
    site = Site(divine(divine(Table().at(MIDWEEK), "head_count"), "plays", "Raven"))
    pages = ("/counts", "/person?name=Raven")
    assert [part(site, path, 'id="facts"', "ul", "Owl") for path in pages] == [
        "How many count for the Place? 12 Answered: Wed 25 Jun, 12:00 Switch off",
        "Raven: a player? yes Answered: Wed 25 Jun, 12:00 Switch off",
    ]
    assert part(site, "", 'id="told"', "p") == "Counts Whole camp: 12"
    assert part(site, "", 'data-person="Raven', "li").startswith("Raven answer: plays")
    assert chance_of(site, "Bee") == "43%"
    form = {"question": "head_count", "about": "", "on": "false"}
    assert site.client("Fox").post("/do/switch_fact", data=form).status_code == 303
    assert chance_of(site, "Bee") == "20%"
    assert "Pendulum" not in site.page("Fox", "/notebook/counts")
    site.table.do("master", "send_omen")
    for path in pages:
        assert "an omen has come since. Switch on" in part(site, path, 'id="facts"', "ul")
    assert opens_on(site) == ["Fox", "Owl", "Raven"]


def test_an_answer_about_somebody_who_is_not_in_the_notebook_can_be_switched_too():
    table = signed(daily(), 1)
    asks(table, "plays", "The cook", new_people=["The cook"])
    assert part(Site(table), "/counts", 'id="facts"', "ul").startswith("The cook: a player? no")


def test_what_to_count_and_whom_to_watch_are_shown_with_their_worth():
    table = Table(formula="remainder").at(MIDWEEK)
    for name in (table.state.names[who] for who in table.state.listed):
        if name not in ("Fox", "Owl"):
            table.do("Fox", "note_person", name=name, belief="ruled_out")
    site = Site(table.do("Fox", "note_person", name="Raven", belief="doubtful"))
    assert part(site, "", 'id="count-next"', "p") == "Worth counting: The head count 50% → 100%"
    assert part(site, "", 'id="advice"', "p").startswith("Worth watching Raven 50% → 100%")
    assert part(site, "/counts", 'id="questions"', "li") == (
        "The head count 50% → 100% Divides the possible lists by about 2."
    )
    assert "It becomes 100% if" in part(site, "/person?name=Raven", 'id="worth"', "p")
    assert site.client("Fox").get("/notebook/status").json == {"pending": False}
    assert site.client("Owl").get("/notebook/status").status_code == 404


def test_only_a_dozen_people_are_offered_to_watch():
    assert len(figures(Site(Table().at(MIDWEEK)))[1]["telling"]) == 12


def test_it_opens_on_eight_whose_case_is_open_and_names_the_others_who_are_marked():
    table = Table(calculator_aids="place").at(MIDWEEK)
    others = sorted({table.state.names[who] for who in table.state.listed} - {"Fox", "Owl"})
    cleared, sure, doubtful = others[:3], others[3:6], others[6:13]
    for belief, names in {"ruled_out": cleared, "sure": sure, "doubtful": doubtful}.items():
        for name in names:
            table.do("Fox", "note_person", name=name, belief=belief)
    site = Site(table.do("Fox", "note_person", name="A cook", belief="sure"))
    assert set(opens_on(site)) == {"A cook", *doubtful}
    assert part(site, "", 'id="named-cleared"', "p") == f"Do not play, +3 : {', '.join(cleared)}"
    named = part(site, "", 'id="named-players"', "p").partition(": ")[2]
    assert set(named.split(", ")) == {*sure, "Fox", "Owl"}
    without_scripts = site.page("Fox", "/notebook?everybody")
    assert without_scripts.count('href="/notebook/person?name=') >= len(others) + 3


@pytest.mark.slow
def test_the_daily_week_advises_a_building_once_counts_are_released_and_shows_strangers():
    table = daily().do("Moth", "report_home", home="House 6").at(day(6))
    site = Site(table)
    assert part(site, "", 'id="strangers"', "p").endswith("Somebody: House 6")
    assert "Have the caster ask" in part(site, "", 'id="advice"', "form")
    assert 'id="count-next"' not in site.page("Fox", "/notebook")
    table.do("master", "release_counts", counts=1)
    assert part(site, "", 'id="count-next"', "p").startswith("Worth counting: House")


@pytest.mark.slow
def test_a_claim_from_before_the_freeze_can_be_made_again_on_the_same_spot():
    site = Site(daily(calculator_aids="place"))
    spot = workbench(site.table.moment, site.table.viewer("Fox").id).place
    where = {"lat": spot.lat, "lon": spot.lon}
    site.table.do("Fox", "claim_place", where=where)
    assert verdict(site).endswith("Claimed")
    site.table.at(day(6))
    assert verdict(site).endswith("Claim again")
    site.table.do("Fox", "claim_place", where=where)
    assert verdict(site).endswith("Claimed")


@pytest.mark.slow
def test_a_pair_that_knows_only_itself_is_not_promised_the_place():
    table = Table(lines=SET_UP[:2])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    for name in ("Fox", "Owl"):
        table.do("Fox", "note_person", name=name, home="House 1")
    site = Site(table)
    assert verdict(site).startswith("? but only if nobody else plays")
    assert '"name":"?"' in site.page("Fox", "/notebook")


@pytest.mark.slow
def test_somebody_sure_with_no_home_is_named_beside_the_figure():
    site = Site(Table().at(MIDWEEK).do("Fox", "note_count", players=24))
    assert verdict(site).startswith("100% at the best spot")
    site.table.do("Fox", "note_person", name="The cook", belief="sure")
    assert verdict(site).startswith("? Has no home, so is not counted: The cook")


@pytest.mark.slow
def test_a_clash_is_shown_beside_the_figure_and_at_the_mark():
    table = Table().at(MIDWEEK).do("Fox", "note_person", name="Bee", belief="sure")
    site = Site(divine(table, "plays", "Bee"))
    assert "The notebook clashes with a fact" in verdict(site)
    assert "clashes with a fact" in part(site, "", 'data-person="Bee', "li")
    assert "Bee is on your short list" in part(site, "", 'id="clashes"', "details", "Owl")


@pytest.mark.slow
def test_a_newcomer_has_the_notebook_without_the_formula():
    table = Table(withhold_secrets=True).at(MIDWEEK)
    site = Site(table.do("master", "add_double", pair="A", name="Bee", role="calculator"))
    assert table.view("Bee").calculator is None
    for path in ("", "/counts", "/working", "/person?name=Bee"):
        page = site.page("Bee", f"/notebook{path}")
        assert not re.search('137.5°|id="chance"|id="steps"|"heat"|"guess"', page)
    assert site.client("Bee").get("/notebook/status").status_code == 404
