"""A caster's page, a player's news, and what a newcomer is not shown."""

import re
from html import unescape

import pytest

from engine.model.evidence import QUESTION_TITLES
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, Table, grid


@pytest.fixture
def site():
    table = Table(withhold_secrets=True).at(MIDWEEK)
    table.do("master", "grant_artifact", pair="A", artifact="Rod", answers=list(QUESTION_TITLES))
    return Site(table)


def offered(site, name):
    return re.findall(r'name="question" value="(\w+)"', site.page(name, "/hunt"))


def test_a_weakness_is_offered_only_in_the_final_game(site):
    assert offered(site, "Owl") == [it for it in QUESTION_TITLES if it != "weakness"]
    site.table.at(FINAL)
    assert offered(site, "Owl") == list(QUESTION_TITLES)


def test_no_question_is_offered_while_the_last_charge_waits(site):
    site.table.do("Owl", "perform_ritual", artifact="Rod", account="x", question="head_count")
    assert offered(site, "Owl") == []
    site.table.do("master", "dismiss", action=site.table.last)
    assert "head_count" in offered(site, "Owl")
    assert "gave no answer, and cost no charge" in site.page("Owl", "/today")


def test_a_caches_circle_is_drawn_for_the_caster_alone(site):
    table = site.table
    table.do(
        "master", "hide_cache", ingredient="Pearl", power=1, kind="opening", where=grid(90, 90)
    )
    table.do("Owl", "perform_ritual", artifact="Rod", account="x", question="cache")
    table.do("master", "approve", action=table.last)
    assert '"cache_circle"' in site.page("Owl", "/hunt")
    assert '"cache_circle"' not in site.page("Fox", "/today")
    assert "Pearl" not in site.page("Owl", "/hunt")


def test_an_omen_is_news_and_marks_older_answers(site):
    table = site.table
    table.do("Owl", "perform_ritual", artifact="Rod", account="x", question="head_count")
    table.do("master", "approve", action=table.last)
    assert "in doubt since an omen" not in site.page("Owl", "/hunt")
    table.do("master", "send_omen")
    assert "in doubt since an omen" in site.page("Owl", "/hunt")
    assert "An omen: something has shifted" in site.page("Raven", "/today")


def test_a_newcomer_gets_the_powers_and_the_formula_once_initiated(site):
    table = site.table
    table.do("master", "form_pair", pair="G", team="openers", caster="Bee", calculator="Carp")
    table.do("master", "grant_artifact", pair="G", artifact="Lens", answers=["head_count"])
    table.do("master", "grant_ingredient", pair="G", ingredient="Dew", power=3, kind="personal")
    formula = table.state.settings.chosen_formula.in_words()

    def shown():
        sheets = [f"/master/sheets/players/{table.viewer(it).id}" for it in ("Bee", "Carp")]
        paper = unescape("".join(site.page("master", path) for path in sheets))
        return offered(site, "Bee"), "3 cards" in site.page("Bee", "/hunt"), formula in paper

    assert shown() == ([], False, False)
    assert site.client("Carp").get("/today").status_code == 200
    table.do("master", "initiate", name="Bee").do("master", "initiate", name="Carp")
    assert shown() == (["head_count"], True, True)
