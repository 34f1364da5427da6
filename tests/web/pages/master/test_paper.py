import re
from html import unescape

import pytest

from engine.model.clauses import CLAUSES, FOR_INITIATES, OPEN
from geo.camp import NO_CAMP
from geo.formulas import Formula
from geo.place import locate
from geo.plane import distance_m
from geo.shapes import Spot, corners
from tests.support.dormitories import dormitories
from tests.support.network import plug_in
from tests.support.site import Site
from tests.support.table import MIDWEEK, SET_UP, Table, grid
from web.maps.grid import printed_grid


@pytest.fixture
def site():
    return Site(Table())


def sheet(site, path):
    """The part of a master's page that is printed."""
    page = site.page("master", f"/master/{path}")
    return unescape(re.search(r'<article class="sheet"[^>]*>(.*)</article>', page, re.DOTALL)[1])


def own_sheet(site, name):
    return sheet(site, f"sheets/players/{site.table.viewer(name).id}")


def codes(text):
    return [code.replace(" ", "") for code in re.findall("<code>(.*?)</code>", text)]


@pytest.mark.slow
def test_the_players_cards_hold_no_masters_code_and_no_word_of_the_game(site):
    links, printed = site.table.game.links.of, sheet(site, "cards")
    assert sorted(codes(printed)) == sorted(links[it].code for it in site.table.state.players)
    assert not re.search("game|opener|closer|caster|calculator|player", printed, re.IGNORECASE)


@pytest.mark.parametrize("name", ["Fox", "master", "spectator"])
def test_the_code_on_one_persons_card_signs_him_in(site, name):
    holder = site.table.viewer(name).id
    [code] = re.findall("<code>(.*?)</code>", sheet(site, f"cards?who={holder}"))
    phone = site.client()
    phone.post("/k", data={"code": code})
    assert phone.get("/api/v1/view").json == site.client(name).get("/api/v1/view").json


@pytest.mark.slow
def test_a_loopback_address_is_warned_of_on_every_card(site, monkeypatch):
    plug_in(monkeypatch, wlan0="192.168.1.20")
    assert "start the server with --lan" in site.page("master", "/master/cards")
    assert sheet(site, "cards").count("Will not work on a phone!") == 12


@pytest.mark.slow
def test_cards_follow_the_machines_address_and_keep_their_codes(site, monkeypatch):
    site.app.config["LAN"] = True
    plug_in(monkeypatch, wlan0="192.168.1.20")
    before = sheet(site, "cards")
    plug_in(monkeypatch, wlan0="10.0.0.7")
    after = sheet(site, "cards")
    assert (before.count("<b>192.168.1.20:80</b>"), after.count("<b>10.0.0.7:80</b>")) == (12, 12)
    assert codes(before) == codes(after)
    assert "Will not work" not in after


@pytest.mark.slow
def test_a_typed_address_is_checked(site):
    assert "does not know this address" in site.page("master", "/master/cards?address=a.example")
    assert "not an address" in site.page("master", "/master/cards?address=a b")
    assert codes(sheet(site, "cards?address=a b")) == []


@pytest.mark.parametrize(
    "path", ["cards?who=x", "sheets/players/master", "print?who=master", "print?only=x"]
)
def test_a_sheet_for_nobody_is_not_found(site, path):
    assert site.client("master").get(f"/master/{path}").status_code == 404


def test_a_players_page_does_not_change_with_the_secrets_of_others(site):
    table = site.table.at(MIDWEEK)
    before = own_sheet(site, "Fox")
    table.do("Owl", "report_home", home=grid(10, 10))
    table.do("Raven", "accuse", name="Fox").do("Raven", "claim_place", where=grid(50, 50))
    table.do("master", "set_weakness", name="Owl", method="salt")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="opening")
    table.do("master", "form_pair", pair="G", team="closers", caster="Bee", calculator="Newt")
    assert own_sheet(site, "Fox") == before


def test_each_craft_is_printed_its_own_secrets(site):
    site.table.do(
        "master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="opening"
    )
    formula = site.table.state.settings.chosen_formula.in_words()
    pages = [own_sheet(site, name) for name in ("Owl", "Fox")]
    assert [("Fern" in it, formula in it) for it in pages] == [(True, False), (False, True)]


@pytest.mark.slow
def test_a_players_page_has_the_rules_that_he_may_read(site):
    table = site.table.do("master", "release_rules", clauses=["4.2"]).at(MIDWEEK)
    table.do("master", "add_double", pair="A", name="Bee", role="caster")
    for name, clauses in (("Bee", OPEN), ("Owl", (*OPEN, *FOR_INITIATES, "4.2"))):
        printed = own_sheet(site, name)
        assert tuple(number for number, text in CLAUSES.items() if text in printed) == clauses


@pytest.mark.slow
@pytest.mark.parametrize(
    ("phones", "aids", "slips", "worksheets"),
    [
        ("always", "everything", 0, 0),
        ("always", "none", 0, 0),
        ("hour", "everything", 12, 0),
        ("hour", "none", 12, 6),
        ("never", "everything", 12, 6),
    ],
)
def test_the_print_pack_suits_the_answers(phones, aids, slips, worksheets):
    table = Table(daily_questions=3, phone_hours=phones, calculator_aids=aids)
    printed = sheet(Site(table.do("master", "deal_story")), "print")
    marks = ('id="director"', 'id="masters"', 'id="walk"', '"envelope"', "slip-key", "pencil-steps")
    assert [printed.count(it) for it in marks] == [1, 1, 1, 12, slips, worksheets]
    assert ("type the code" in printed) == (phones != "never")


def test_one_players_pack_has_nothing_of_the_masters_or_of_other_players():
    table = Table(daily_questions=3, phone_hours="hour").do("master", "deal_story")
    printed = sheet(Site(table), f"print?who={table.viewer('Fox').id}")
    assert codes(printed) == [table.game.links.of[table.viewer("Fox").id].code]
    assert (printed.count('"slip-key"'), printed.count('class="part"')) == (1, 0)


def test_the_masters_sheet_holds_what_is_needed_to_judge(site):
    table = site.table.at(MIDWEEK).do("Fox", "accuse", name="Raven")
    table.do("master", "set_weakness", name="Owl", method="a pinch of salt")
    printed = sheet(site, "print?only=masters")
    east, north = table.state.camp.to_grid(table.summary.place)
    assert f"{east:.0f} m east, {north:.0f} m north" in printed
    assert "will not count again: Raven." in printed
    assert "39 cards" in printed
    assert "a pinch of salt" in printed


@pytest.mark.slow
def test_names_stay_text_on_every_sheet(site):
    site.table.do("master", "rename", name="Fox", to="<i>{{7*7}}</i>")
    fox = site.table.viewer("<i>{{7*7}}</i>").id
    for path in ("cards", "print", f"sheets/players/{fox}"):
        page = site.page("master", f"/master/{path}")
        assert "&lt;i&gt;{{7*7}}" in page
        assert "<i>{{" not in page


def test_the_grids_lines_are_where_their_numbers_say(site):
    camp = site.table.state.camp
    printed = printed_grid(camp)
    lines = [feature.shape for feature in printed.features if not isinstance(feature.shape, Spot)]
    ends = {tuple(round(m) for it in corners(line) for m in camp.to_grid(it)) for line in lines}
    upright, level = range(0, 401, 20), range(0, 301, 20)
    assert ends == {(x, 0, x, 300) for x in upright} | {(0, y, 400, y) for y in level}
    for feature in printed.features:
        if feature.name:
            assert max(camp.to_grid(*corners(feature.shape))) == pytest.approx(
                int(feature.name), abs=0.01
            )
    assert printed.buildings["House 1"] == pytest.approx((56, 255), abs=0.1)


def test_a_game_with_no_plan_has_every_sheet_but_the_map():
    site = Site(Table(lines=SET_UP[:1]))
    site.table.do("master", "form_pair", pair="A", team="openers", caster="Owl", calculator="Fox")
    assert printed_grid(NO_CAMP) is None
    assert "It needs a camp plan." in site.page("master", "/master/print?only=worksheets")
    assert "Owl" in own_sheet(site, "Fox")
    assert "Owl" in sheet(site, "print?only=masters")


@pytest.mark.slow
def test_the_printed_centres_of_the_players_rooms_give_the_true_place():
    table = dormitories()
    state, printed = table.state, sheet(Site(table), "sheets/map")
    point = r"\(([\d.]+);\s([\d.]+)\)"
    buildings = re.findall(rf'<span>([^<]+)</span> <span class="number">{point}', printed)
    centres = {(name, None): at for name, *at in buildings}
    for building, rooms in re.findall(r"<caption>(.*?)</caption>(.*?)</table>", printed, re.DOTALL):
        found = re.findall(rf"<b>(.*?)</b> {point}", rooms)
        centres |= {(building, room): at for room, *at in found}
    assert sum(room is not None for _building, room in centres) == 36
    homes = [state.home_of(player) for player in state.players]
    read = [state.camp.from_grid(*map(float, centres[it.building, it.room])) for it in homes]
    assert distance_m(locate(read, Formula(), state.camp).place, table.summary.place) < 0.25
