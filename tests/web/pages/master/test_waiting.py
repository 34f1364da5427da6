"""“Needs attention” loses nothing, and the console has no dead ends."""

import re

import pytest

from geo.shapes import centre
from tests.support.dormitories import CASTER, dormitories
from tests.support.forms import JSON, Page, go_on, post
from tests.support.site import Site
from tests.support.table import END, FINAL, MIDWEEK, Table, grid


@pytest.fixture
def table():
    return Table(approve_moves=True).at(MIDWEEK)


@pytest.fixture
def site(table):
    return Site(table)


def settle(site, verb, actions, **more):
    form = {"action": actions, **more}
    return site.client("master").post(f"/master/waiting/{verb}", data=form, headers=JSON).json


def at(point):
    return {f"where.{part}": value for part, value in point.items()}


@pytest.mark.slow
def test_a_flood_of_accusations_hides_no_move_and_goes_in_one_tap(table, site):
    flood = [table.do("Hare", "accuse", name=f"Nobody {n}").last for n in range(40)]
    table.do("Owl", "write_to_masters", text="Help").do("Fox", "report_home", home=grid(50, 50))
    page = site.page("master", "/master/map")
    assert re.findall(r'<li id="waiting-(\w+)', page) == ["move", "message", "unmatched"]
    assert "It would shift the Place" in page
    assert "And 39 more" in page
    assert "See all 42" in page
    assert "Nobody 39" in site.page("master", "/master/waiting")

    for _again in range(2):
        assert settle(site, "dismiss", flood, id="once") == {"ok": True}
    assert table.waiting == [("message", "Owl"), ("move", "Fox")]


def test_several_are_approved_together_or_not_at_all(table, site):
    moves = [table.do(it, "report_home", home=grid(50, 50)).last for it in ("Fox", "Owl", "Hare")]
    table.do("master", "dismiss", action=moves[2])
    assert settle(site, "approve", moves)["code"] == "already_done"
    assert settle(site, "approve", [])["message"] == "Nothing is ticked."
    assert len(table.waiting) == 2
    assert settle(site, "approve", moves[:2]) == {"ok": True}
    assert [table.state.names[move.player] for move in table.state.moves[-2:]] == ["Fox", "Owl"]


def test_a_letter_is_not_answered_until_it_is_answered_or_dismissed(table, site):
    def his_page():
        return site.page("master", f"/master/players/{table.viewer('Fox').id}")

    letter = table.do("Fox", "write_to_masters", text="Is Hare playing?").last
    assert f'name="answers" value="{letter}"' in his_page()
    post(site.client("master"), "write_to_player", name="Fox", text="Supper", answers="nothing")
    assert "not answered" in his_page()
    table.do("master", "dismiss", action=letter)
    assert "not answered" not in his_page()


def test_an_accusation_is_said_to_put_the_team_out_only_while_it_would(table, site):
    table.do("master", "penalise", team="openers", cards=12, reason="Noise")
    accusation = table.do("Fox", "accuse", name="Bee").last
    assert "The deck would overflow." in site.page("master", "/master/map")
    asked = post(site.client("master"), "approve", action=accusation)
    assert asked["message"] == "This puts the team out."

    table.do("master", "reward", team="openers", cards=5, reason="Quiet")
    assert "The deck would overflow." not in site.page("master", "/master/map")
    assert post(site.client("master"), "approve", action=accusation) == {"ok": True}
    assert (table.waiting, table.summary.out) == ([], [])


def test_a_dead_chief_is_shown_dead_and_a_master_can_take_over(table, site):
    table.do("master", "join_final_masters", name="Owl", chief=True)
    table.do("master", "join_final_masters", name="Hare")
    assert "Make chief" not in site.page("master", "/master/final-game")
    table.do("master", "sentence", name="Owl", reason="Told all")
    page = site.page("master", "/master/final-game")
    assert re.search(r'chief</span> <span class="tag bad">dead', page)
    assert page.count("Make chief") == 1


def test_a_dead_players_page_says_when_how_where_and_by_whom(table, site):
    table.do("master", "set_weakness", name="Heron", method="A red scarf").at(FINAL)
    killing = {"killer": "Owl", "victim": "Heron", "method": "A red scarf", "where": grid(9, 7)}
    table.do("master", "record_kill", **killing)
    page = site.page("master", f"/master/players/{table.viewer('Heron').id}")
    facts = dict(re.findall(r"<dt>(.*?)</dt><dd[^>]*>(.*?)</dd>", page))
    assert "08:00" in facts["Died"]
    assert (facts["Killer"], facts["The one way to kill"]) == ("Owl", "A red scarf")
    assert facts["Where"] == "9 m east, 7 m north"


def test_divining_offers_living_casters_and_shows_what_it_told(table, site):
    table.do("master", "sentence", name="Wren", reason="Told all").at(FINAL)
    table.do("master", "divine", caster="Owl", name="Hare")
    assert table.sentence == "Divining. Caster: Owl; about: Hare; answer: Closers."
    owl, fox, wren = (
        site.page("master", f"/master/players/{table.viewer(it).id}")
        for it in ("Owl", "Fox", "Wren")
    )
    assert ["/do/divine" in page for page in (owl, fox, wren)] == [True, False, False]
    assert 'Hare: <strong><span class="team team-closers">' in owl


def test_a_spot_far_outside_or_on_forbidden_ground_gets_a_question(table, site):
    table.do("master", "set_weakness", name="Heron", method="Scarf")
    lake = table.state.camp.of_kind("forbidden")[0]
    wet = centre(lake.shape)
    asked = post(site.client("Fox"), "report_home", **{"home.lat": wet.lat, "home.lon": wet.lon})
    assert asked["message"] == f"That spot is on forbidden ground: {lake.name}."

    table.at(FINAL)
    far = at(grid(-2000, 150))
    killing = {"killer": "Owl", "victim": "Heron", "method": "Scarf"}
    for who, verb, fields in (("Fox", "claim_place", {}), ("master", "record_kill", killing)):
        asked = post(site.client(who), verb, **fields, **far)
        assert re.fullmatch(r"That spot is 20\d\d m outside the camp.", asked["message"])
        assert post(site.client(who), verb, **fields, **far, sure=go_on(asked)) == {"ok": True}


def test_replacing_a_pairs_claim_gets_a_question(table, site):
    assert post(site.client("Fox"), "claim_place", **at(grid(200, 150))) == {"ok": True}
    asked = post(site.client("Owl"), "claim_place", **at(grid(210, 150)))
    assert asked["message"] == (
        "This replaces the pair's claim of 25.06.2003 12:00: 200 m east, 150 m north."
    )


def test_a_move_waits_only_while_it_can_matter(table):
    for name in ("Fox", "Hare", "Owl"):
        table.do(name, "report_home", home="House 8")
    death = table.do("master", "sentence", name="Fox", reason="Told all").last
    table.do("master", "mark_left", name="Hare")
    assert table.at(FINAL).waiting == [("move", "Owl")]
    assert table.void(death).waiting == [("move", "Fox"), ("move", "Owl")]
    assert table.at(END).waiting == []


def test_a_killing_just_outside_the_victims_home_gets_a_question(table, site):
    table.do("master", "report_home", as_="Heron", home=grid(100, 100))
    table.do("master", "set_weakness", name="Heron", method="Scarf").at(FINAL)
    edge = 100 + table.state.settings.home_radius_m
    killing = {"victim": "Heron", "method": "Scarf"}
    for east in (edge + 3, edge + 15):
        table.do("Owl", "report_kill", **killing, where=grid(east, 100))
    near, far = (it.caution for it in table.view("master").waiting)
    assert (near.endswith("Was the victim outside?"), far) == (True, "")

    form = killing | {"killer": "Owl"} | at(grid(edge + 3, 100))
    asked = post(site.client("master"), "record_kill", **form)
    assert (asked["message"], table.summary.dead) == (near, [])
    assert post(site.client("master"), "record_kill", **form, sure=go_on(asked))["ok"]


@pytest.mark.slow
def test_six_hundred_accusations_leave_the_pages_light_and_go_in_one_tap():
    table = dormitories().at(MIDWEEK)
    master = Site(table).client("master")
    calm = len(master.get("/").data)
    flood = [{"do": "accuse", "name": f"Nobody {number}"} for number in range(600)]
    table.game.submit(table.viewer(CASTER), *flood)
    assert len(master.get("/").data) < calm + 30_000
    assert len(master.get("/master/waiting").data) < 150_000
    assert Page.at(master, "/").form("dismiss-unmatched").send() == {"ok": True}
    assert table.waiting == []
