"""Questions about names, merging, rooms and a corrected list, as pages with no scripts."""

import re
from html import unescape

import pytest

from engine.views.public import camp_list
from tests.support.dormitories import CALCULATOR, CASTER, DORMITORIES, dormitories
from tests.support.forms import Page
from tests.support.site import Site
from tests.support.table import EVE, MIDWEEK, SET_UP, Table
from tests.support.terminal import greatgame

DOUBLE = {"pair": "Совы", "role": "caster"}
REAL, TYPO = "Орлова Мария Маратовна", "Арлова Мария"


@pytest.fixture
def site():
    return Site(dormitories())


def answers(page):
    return re.findall(
        r'<button class="quiet" name="([\w.]+)" value="([^"]+)"', page.partition('"answers"')[2]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "verb", "form", "field"),
    [
        ("master", "add_double", DOUBLE | {"name": TYPO}, "name"),
        ("master", "add_people", {"people.name": TYPO}, "people.name"),
        (CASTER, "accuse", {"name": TYPO}, "name"),
        (CALCULATOR, "note_person", {"name": TYPO}, "name"),
    ],
)
def test_no_page_invents_a_person_from_a_typo(site, who, verb, form, field):
    client, last = site.client(who), site.table.last
    asked = client.post(f"/do/{verb}", data=form)
    assert (answers(asked.text), site.table.last) == ([(field, REAL), ("new_people", TYPO)], last)
    assert client.post(f"/do/{verb}", data=form | {"new_people": TYPO}).status_code == 303


@pytest.mark.slow
def test_a_masters_typo_in_who_was_meant_fines_nobody(site):
    table, master = site.table.do(CASTER, "accuse", name="Сафина Маша"), site.client("master")
    form = {"action": table.last, "name": "Сафина Марья"}
    assert answers(master.post("/do/match_accusation", data=form).text)[0] == (
        "name",
        "Сафина Мария Игоревна",
    )
    master.post("/do/match_accusation", data=form | {"name": "Сафина Мария"})
    assert table.decks == (39, 40)
    assert "Taken to mean: Сафина Мария Игоревна." in site.page("master", "/master/decks")


def test_a_taken_name_offers_a_merge_with_its_preview(site):
    site.table.do("master", "add_double", **DOUBLE, name=TYPO)
    refused = site.client("master").post("/do/rename", data={"name": TYPO, "to": REAL}).text
    page = site.page("master", unescape(re.search(r'href="(/master/merge[^"]+)', refused)[1]))
    assert f"{REAL}, home: Палатка 5." in page
    assert 'action="/do/merge_people"' in page


@pytest.mark.slow
def test_rooms_are_previewed_before_they_change(site):
    page = site.page("master", "/master/rooms?building=Корпус 1&rooms=101..116, 201 202&start=east")
    assert re.search(r"Корпус 1: these homes move, by up to \d+ m", page)
    assert page.count('"kind":"room"') == 18
    assert len(site.table.state.camp.of_kind("room")) == 36


def test_the_api_gives_squads_and_nicknames(site):
    people = site.client(CASTER).get("/api/v1/people").json
    assert [(it["squad"], it["nicknames"]) for it in people if it["nicknames"]] == [
        ("5", ["Шурик"]),
        ("4", ["Саня"]),
    ]


@pytest.mark.slow
def test_load_lays_out_rooms_when_asked(tmp_path):
    path = tmp_path / "camp.game"
    Table(path, lines=SET_UP[:1]).game.close()
    greatgame("load", path, DORMITORIES / "plan.geojson", "--now", EVE)
    loading = ["load", path, DORMITORIES / "list.xlsx", "--now", EVE]
    assert "add --rooms" in greatgame(*loading).stderr
    assert "Корпус 1 → Корпус 1, room 101" in greatgame(*loading, "--rooms").stdout


def test_one_who_does_not_play_is_changed_and_taken_off_on_his_own_page(site):
    table = site.table
    page = Page.at(site.client("master"), "/master/players").follow(REAL)
    assert page.form("add_people").send(**{"people.squad": "9"})["ok"]
    [line] = [it for it in camp_list(table.moment) if it.name == REAL]
    assert (line.squad, line.house.label) == ("9", "Палатка 5")
    page = Page.at(site.client("master"), f"/master/players/{table.state.named(REAL)}")
    assert page.form("remove_person").send()["ok"]
    assert REAL not in [it.name for it in camp_list(table.moment)]


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/master/players", "/master/setup"])
def test_one_press_initiates_the_newcomers_whom_the_page_showed(path):
    table = Table(withhold_secrets=True).at(MIDWEEK)
    table.do("master", "form_pair", pair="X", team="openers", caster="Bee", calculator="Carp")
    site = Site(table)
    master = site.client("master")
    assert "once a master initiates you" in site.page("Carp", "/notebook")
    assert "Initiate all" not in master.get(path).text
    table.do("master", "add_double", pair="X", name="Gnat", role="caster")
    page = master.get(path).text
    assert "Initiate all newcomers (3)" in page
    shown = {"newcomers": re.findall(r'name="newcomers" value="(\w+)"', page)}
    table.do("master", "add_double", pair="A", name="Pike", role="caster")
    for _press in range(2):
        assert master.post("/master/newcomers", data=shown).status_code == 303
        assert table.alerts["newcomer"] == "Not initiated yet: Pike."
    assert "once a master initiates you" not in site.page("Carp", "/notebook")
