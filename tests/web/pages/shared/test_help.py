"""Help in the product."""

import re

import pytest

from engine.model.clauses import CLAUSES
from tests.support.paths import ROOT
from tests.support.site import Site
from tests.support.table import MIDWEEK, Table
from tests.support.week import daily

GUIDES = ROOT / "data" / "guides"


def with_newcomer(table):
    return Site(table.at(MIDWEEK).do("master", "add_double", pair="A", name="Bee", role="caster"))


def guide(site, name, **headers):
    return site.page(name, "/help", **headers).partition("<main")[2].partition("</main>")[0]


def test_each_viewer_gets_his_own_guide_and_the_glossary_in_his_language():
    site = Site(daily())
    assert "<h1>A guide for masters</h1>" in guide(site, "master")
    assert "We gave the sign" in guide(site, "Owl")
    assert "for masters" not in guide(site, "Owl") + guide(site, "spectator")
    russian = guide(site, "Fox", **{"Accept-Language": "ru"})
    assert re.findall("<h1>(.*)</h1>", russian) == ["Памятка игроку", "Словарик"]
    assert "!--" not in russian
    assert "We gave the sign" not in guide(Site(Table()), "Owl")


def test_a_newcomers_help_holds_no_secret_rule_until_he_is_initiated():
    site, secrets = with_newcomer(daily()), ("Place", "Rite", "Wand", "Final Game", "Deck", "kill")
    assert [it for it in secrets if it in guide(site, "Bee")] == []
    site.table.do("master", "initiate", name="Bee")
    assert [it for it in secrets if it not in guide(site, "Bee")] == []
    site.table.do("master", "release_rules", clauses=["5.1"])
    assert "Wand" not in guide(site, "Bee")


def test_naming_an_opponent_tells_its_price_only_to_one_who_may_read_clause_5_5():
    site = with_newcomer(Table())
    assert ["sheds a card" in site.page(it, "/accuse") for it in ("Owl", "Bee")] == [True, False]


@pytest.mark.parametrize("name", ["masters", "players", "glossary"])
def test_both_languages_mark_the_same_lines_with_clauses_that_exist_and_link_nowhere(name):
    texts = [(GUIDES / it / f"{name}.md").read_text(encoding="utf-8") for it in ("en", "ru")]
    english, russian = (
        [re.findall("<!-- (.*) -->", it) for it in text.split("\n")] for text in texts
    )
    assert english == russian
    assert {mark for line in english for mark in line} <= {*CLAUSES, "daily"}
    assert "](" not in "".join(texts)
