import html
import re

from tests.support.rituals import divine
from tests.support.site import Site
from tests.support.table import MIDWEEK, SET_UP, Table


def part(site, path, opening, closing, reader="Fox"):
    """The words between a tag with these attributes and the closing tag."""
    page = site.page(reader, f"/notebook{path}")
    markup = re.search(f"{opening}[^>]*>(.*?)</{closing}>", page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def verdict(site):
    return part(site, "", 'id="verdict"', "div")


def test_facts_are_dated_and_switched_by_their_forms():
    site = Site(divine(divine(Table().at(MIDWEEK), "head_count"), "plays", "Raven"))
    assert part(site, "/facts", 'id="facts"', "ul", "Owl") == (
        "How many count for the Place? 12 Ritual, Wed 25 Jun, 12:00 Switch off "
        "Raven: a player? yes Ritual, Wed 25 Jun, 12:00 Switch off"
    )
    assert part(site, "", 'data-person="Raven', "li").startswith("Raven ritual: plays")
    assert part(site, "", 'data-person="Bee', "li").startswith("Bee 43%")
    form = {"question": "head_count", "about": "", "on": "false"}
    assert site.client("Fox").post("/do/switch_fact", data=form).status_code == 303
    assert part(site, "", 'data-person="Bee', "li").startswith("Bee 20%")
    assert "Pendulum" not in site.page("Fox", "/notebook/facts")
    site.table.do("master", "send_omen")
    assert part(site, "/facts", 'id="facts"', "ul").count("an omen has come since. Switch on") == 2


def test_what_to_ask_next_is_shown_with_its_worth():
    table = Table(formula="remainder").at(MIDWEEK)
    for name in (table.state.names[who] for who in table.state.listed):
        if name not in ("Fox", "Owl"):
            table.do("Fox", "note_person", name=name, belief="ruled_out")
    site = Site(table.do("Fox", "note_person", name="Raven", belief="doubtful"))
    assert part(site, "", 'id="ask-next"', "p") == "Ask next: The head count 50% → 100%"
    assert part(site, "/watch", 'id="questions"', "li") == (
        "The head count 100% on average Divides the possible lists by about 2."
    )
    assert site.client("Fox").get("/notebook/status").json == {"pending": False}
    assert site.client("Owl").get("/notebook/status").status_code == 404


def test_only_a_dozen_people_are_offered_to_watch():
    page = Site(Table().at(MIDWEEK)).page("Fox", "/notebook/watch")
    assert page.count('value="ruled_out"') == 12


def test_a_pair_that_knows_only_itself_is_not_promised_the_place():
    table = Table(lines=SET_UP[:2])
    table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    for name in ("Fox", "Owl"):
        table.do("Fox", "note_person", name=name, home="House 1")
    site = Site(table)
    assert verdict(site).startswith("? but only if nobody else plays")
    assert '"name":"?"' in site.page("Fox", "/notebook")


def test_somebody_sure_with_no_home_is_named_beside_the_figure():
    site = Site(Table().at(MIDWEEK).do("Fox", "note_count", players=24))
    assert verdict(site).startswith("100% at the best spot")
    site.table.do("Fox", "note_person", name="The cook", belief="sure")
    assert verdict(site).startswith("? Has no home, so is not counted: The cook")


def test_a_clash_is_shown_beside_the_figure_and_at_the_mark():
    table = Table().at(MIDWEEK).do("Fox", "note_person", name="Bee", belief="sure")
    site = Site(divine(table, "plays", "Bee"))
    assert "The notebook clashes with a fact" in verdict(site)
    assert "clashes with a fact" in part(site, "", 'data-person="Bee', "li")
    assert "Bee is on your short list" in part(site, "/facts", 'id="clashes"', "section", "Owl")


def test_a_newcomer_has_the_notebook_without_the_formula():
    table = Table(withhold_secrets=True).at(MIDWEEK)
    site = Site(table.do("master", "add_double", pair="A", name="Bee", role="calculator"))
    assert table.view("Bee").calculator is None
    for path in ("", "/facts", "/hypotheses", "/person?name=Bee"):
        page = site.page("Bee", f"/notebook{path}")
        assert not re.search('137.5°|id="verdict"|"heat"|"guess"', page)
    assert site.client("Bee").get("/notebook/watch").status_code == 404
