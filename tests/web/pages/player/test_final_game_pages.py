import re

import pytest

from tests.support.forms import Page, go_on
from tests.support.site import Site
from tests.support.table import FINAL, Table, grid, moscow

YARD = {"where.east_m": "200", "where.north_m": "20"}
EARLIER = "2003-06-28T05:00"


@pytest.fixture
def site():
    table = Table().do("master", "join_final_masters", name="Owl", chief=True)
    table.do("master", "join_final_masters", name="Hare")
    for name in ("Heron", "Raven"):
        table.do("master", "set_weakness", name=name, method="salt")
    return Site(table.at(FINAL))


def at(site, name, path):
    return Page.at(site.client(name), path)


def test_two_of_its_masters_edit_at_once_and_neither_undoes_the_other_unasked(site):
    owl, hare = (at(site, it, "/today").follow("Run the Final Game") for it in ("Owl", "Hare"))
    assert owl.form("give_part").send(name="Bee", part="Clerk")["ok"]
    assert hare.form("give_part").send(name="Carp", part="Sock")["ok"]
    drop = at(site, "Owl", "/final-game").form("drop_part")
    asked = hare.form("give_part").send(name="Bee", part="Song")
    assert asked["message"] == "Bee has a part already: Clerk. Replace it?"
    assert hare.form("give_part").send(name="Bee", part="Song", sure=go_on(asked))["ok"]
    asked = drop.send()
    assert asked["message"] == "Bee will lose this part: Song."
    assert drop.send(sure=go_on(asked))["ok"]
    for page in (owl, hare):
        assert page.form("note_grail").send(holder="Carp")["ok"]
    shown = site.table.view("Owl").final_master
    assert ([it.name for it in shown.cast], [it.by for it in shown.grail]) == (
        ["Carp"],
        ["Owl", "Hare"],
    )


@pytest.mark.parametrize(
    ("language", "secrets"),
    [
        ("en", "game|grail|rite\\b|place|opener|closer|wand|seam|lining|caster|calculator|master"),
        ("ru", "игр|граал|обряд|мест[оа]\\b|крывающ|жезл|шов|подкладк|заклинат|расчётчик|мастер"),
    ],
)
def test_4_3_what_non_players_hear_has_none_of_the_great_games_words(site, language, secrets):
    page = site.page("Hare", "/final-game", **{"Accept-Language": language})
    aloud = re.search(r'id="read-aloud">(.*?)</div>', page, re.DOTALL)[1]
    assert len(aloud) > 500
    assert re.findall(secrets, aloud, re.IGNORECASE) == []


@pytest.mark.slow
def test_a_report_goes_from_the_phone_to_one_tap_that_rests_on_the_weakness_shown(site):
    form = at(site, "Fox", "/today").follow("Report a killing").form("report_kill")
    assert form.send(victim="Heron", method="a salt cellar", **YARD)["ok"]
    seen = at(site, "master", "/master/map")
    assert "It means the same: count it" in seen.html
    site.table.do("master", "set_weakness", name="Heron", method="iron", when=EARLIER)
    assert seen.form("approve").send()["code"] == "stale"
    assert at(site, "master", "/master/map").form("approve").send()["ok"]
    assert site.table.summary.dead == ["Heron"]


def test_a_report_that_cannot_count_offers_no_approval(site):
    site.table.do("Fox", "report_kill", victim="Bee", method="salt", where=grid(200, 20))
    page = at(site, "master", "/master/map")
    assert "It does not count. No player is named “Bee”." in page.html
    assert {it.split("-")[0] for it in page.forms} & {"approve", "dismiss"} == {"dismiss"}


def test_a_slip_is_entered_with_its_time(site):
    page = at(site, "master", "/master/final-game").follow("Enter a player's report from a slip")
    assert re.search(r'name="when"[^>]*required', page.html)
    slip = {"as": "Fox", "victim": "Heron", "method": "salt", "when": EARLIER}
    assert page.form("report_kill").send(**slip, **YARD)["ok"]
    assert site.table.view("master").waiting[0].at == moscow(EARLIER)


@pytest.mark.parametrize(
    ("link", "typed", "victim"),
    [
        ("Record an earlier killing by this player", {"victim": "Raven"}, "Raven"),
        ("Record an earlier death", {"killer": "Owl"}, "Heron"),
    ],
)
def test_a_dead_players_page_leads_to_his_earlier_killing(site, link, typed, victim):
    table = site.table.do("master", "sentence", name="Heron", reason="Told all")
    page = at(site, "master", f"/master/players/{table.viewer('Heron').id}").follow(link)
    assert page.form("record_kill").send(**typed, **YARD, when=EARLIER)["ok"]
    assert table.state.players[table.viewer(victim).id].death.at == moscow(EARLIER)


def test_a_killing_by_one_whose_death_was_approved_afterwards_asks_first(site):
    table, sent = site.table, {"victim": "Heron", "method": "salt", "where": grid(200, 20)}
    table.do("master", "report_kill", as_="Fox", when=EARLIER, **sent)
    table.do("master", "approve", action=table.last)
    form = at(site, "master", "/master/final-game").form("record_kill")
    asked = form.send(killer="Heron", victim="Raven", when="2003-06-28T06:00", **YARD)
    assert "the killer was dead by then" in asked["message"]
