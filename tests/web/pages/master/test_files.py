"""The masters' uploads and downloads."""

import re
from io import BytesIO

import pytest

from engine.importing.columns import GAME_TITLES
from engine.importing.subjects import SUBJECT_TITLES, draft_of
from engine.viewers import MASTER
from engine.views.master.export import export_sheets, template_sheets
from engine.views.public import camp_list
from geo.base.language import speaking
from geo.readers import Source, read_homes
from geo.writers import write_workbook
from tests.support.files import workbook
from tests.support.forms import Page
from tests.support.paths import SAMPLES
from tests.support.site import Site
from tests.support.table import SET_UP, Table
from web.maps.exports import FORMATS
from web.ui.languages import catalogue

DEW = "pair\tingredient\tpower\tkind\nA\tDew\t2\topening"


@pytest.fixture
def site():
    return Site(Table())


def preview(site, **fields):
    reply = site.client("master").post("/master/files", data=fields, follow_redirects=True)
    assert reply.status_code == 200
    return reply


def apply(site, shown, **fields):
    digest = re.search(r'name="digest" value="(\w+)"', shown.text)[1]
    return site.client("master").post(shown.request.path, data={"digest": digest, **fields})


def test_a_preview_changes_nothing_and_two_taps_apply_once(site):
    shown = preview(site, text=DEW)
    assert "Dew (opening, power 2)" in shown.text
    assert site.table.state.ingredients == {}
    assert [apply(site, shown).status_code for _tap in range(2)] == [303, 303]
    assert len(site.table.state.ingredients) == 1


def test_a_file_with_a_problem_cannot_be_applied(site):
    shown = preview(site, text=DEW + "\nZ\t<b>Ash</b>\t1\topening")
    assert "Row 3 (&lt;b&gt;Ash&lt;/b&gt;): No pair is named" in shown.text
    assert apply(site, shown).status_code == 400
    assert site.table.state.ingredients == {}


def test_only_what_was_previewed_is_applied(site):
    shown, listed = (
        preview(site, text="name,home\nOwl,House 8", what="homes"),
        site.table.state.listed,
    )
    assert apply(site, shown, what="people").status_code == 400
    assert site.table.state.listed == listed


def test_a_file_is_not_applied_once_it_would_move_the_place_otherwise_than_previewed(site):
    shown = preview(site, text="name,home\nOwl,House 8", what="homes")
    place = site.table.do("Raven", "report_home", home="House 1").place()
    refused = apply(site, shown, what="homes")
    assert (refused.status_code, site.table.place()) == (400, place)
    assert "no longer what the preview shows" in refused.text
    again = preview(site, text="name,home\nOwl,House 8", what="homes")
    assert apply(site, again, what="homes").status_code == 303


@pytest.mark.slow
@pytest.mark.parametrize("file", ["awkward/address-only.kml", "homes.csv", "week.jsonl"])
def test_any_file_taken_for_anything_gets_a_preview(site, file):
    for what in "", *SUBJECT_TITLES:
        shown = preview(site, file=(BytesIO((SAMPLES / file).read_bytes()), file), what=what)
        assert file in shown.text


@pytest.mark.slow
def test_nothing_given_and_an_old_upload(site):
    assert site.client("master").post("/master/files").status_code == 400
    first = preview(site, text=DEW)
    for _later in range(6):
        preview(site, text="Ann")
    assert "no longer kept" in site.page("master", first.request.path)
    assert apply(site, first).status_code == 400


@pytest.mark.parametrize("name", ["Owl", "spectator", None])
def test_files_are_for_masters_alone(site, name):
    paths = [preview(site, text=DEW).request.path, "/master/export/kml", "/master/template.xlsx"]
    assert [site.client(name).get(path).status_code for path in paths] == [404] * 3


@pytest.mark.slow
@pytest.mark.parametrize("suffix", sorted(FORMATS.keys() - {".html"}))
def test_a_download_holds_the_homes(site, suffix):
    reply = site.client("master").get(f"/master/export/{suffix[1:]}")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert len(read_homes(Source("", reply.data)).homes) == 12


@pytest.mark.slow
def test_the_russian_template_and_export_are_understood(site):
    site.table.do("master", "grant_ingredient", pair="A", ingredient="Dew", power=2, kind="closing")
    with speaking(catalogue("ru")):
        exported, sheets = export_sheets(site.table.game.look()), template_sheets()
    rows = ["Аня"], ["Совы", "Открывающие", "Аня", "Боря"], ["Боря", None, 55.7, 37.6]
    rows += ["Аня", "соль"], ["Совы", "Роса", 1, "личный"]
    filled = {title: [*sheets[title], row] for title, row in zip(sheets, rows, strict=True)}
    assert "Список лагеря" in filled
    for source, players in (workbook(filled), 2), (Source("", write_workbook(exported)), 12):
        draft = draft_of(source, Table(lines=SET_UP[:1]).game, MASTER)
        assert draft.report.problems == []
        assert (len(draft.state.players), len(draft.state.ingredients)) == (players, 1)
        assert all(player.home for player in draft.state.living[1:])


def together(site, *files, **fields):
    given = [(BytesIO(data), name) for name, data in files]
    return Page(site.client("master"), preview(site, file=given, **fields).text)


PLAN = ("map.geojson", (SAMPLES / "lists/plan.geojson").read_bytes())
LIST = (
    "a.csv",
    "name,house\nAda Finch,Сосна\nHugo Lark,Сосна\nLeo Ash,Сосна\nCook,\nDriver,".encode(),
)
PAIRS = ("b.csv", b"pair,team,caster,calculator\nOwls,openers,Ada Finch,Hugo Lark")
HOMES = ("c.csv", "name,house\nAda Finch,Корпус 1\nHugo Lark,Корпус 2".encode())


@pytest.fixture
def empty():
    return Site(Table(lines=SET_UP[:1]))


def houses(table):
    return {it.name: it.house and it.house.label for it in camp_list(table.moment)}


@pytest.mark.slow
@pytest.mark.parametrize("files", [(HOMES, PAIRS, LIST, PLAN), (PAIRS, PLAN, HOMES, LIST)])
def test_files_in_any_order_are_loaded_by_one_tap_and_homes_stay_secret(empty, files):
    form = together(empty, *files).form("apply")
    assert empty.table.state.camp.features == ()
    assert form.send()["ok"]
    assert (houses(empty.table)["Ada Finch"], len(empty.table.state.listed)) == ("Сосна", 5)
    assert empty.table.view("Ada Finch").home.label == "Корпус 1"


def test_players_homes_that_come_with_no_list_do_not_become_it(empty):
    assert together(empty, HOMES, PAIRS, PLAN).form("apply").send()["ok"]
    assert (houses(empty.table), empty.table.summary.players) == ({}, 2)


@pytest.mark.slow
def test_a_list_that_comes_before_its_plan_takes_the_plan_along(empty):
    alone = together(empty, LIST)
    assert 'id="go"' not in alone.html
    both = together(empty, PLAN, key=alone.form("add-files").fields["key"])
    assert both.form("apply").send()["ok"]
    assert houses(empty.table)["Leo Ash"] == "Сосна"


@pytest.mark.slow
def test_files_with_a_doubt_among_them_are_loaded_one_by_one(empty):
    typo = ("b.csv", PAIRS[1].replace(b"Finch", b"Fimch"))
    page = together(empty, typo, LIST, PLAN)
    assert not page.form("apply").send()["ok"]
    assert empty.table.state.camp.features == ()
    page = page.follow("Check them one by one")
    assert page.form("apply").send()["ok"]
    page = Page.at(page.client, page.form("apply").fields["next"]).follow("Check them one by one")
    assert page.form("apply").send()["ok"]
    assert "Who is meant?" in Page.at(page.client, page.form("apply").fields["next"]).html


def test_too_many_files_at_once_are_refused(empty):
    files = [(BytesIO(b"Ann"), f"{number}.csv") for number in range(7)]
    reply = empty.client("master").post("/master/files", data={"file": files})
    assert (reply.status_code, "at most 6 files" in reply.text) == (400, True)


@pytest.mark.slow
def test_staff_marked_as_living_off_site_are_not_warned_of_again(empty):
    assert together(empty, PLAN).form("apply").send()["ok"]
    shown = preview(empty, file=(BytesIO(LIST[1]), LIST[0]))
    assert "2 people have no house: Cook, Driver." in shown.text
    cook = re.search(r'name="(tick-[\w-]+)" value="true" >\s*Cook', shown.text)[1]
    ticked = Page.at(empty.client("master"), f"{shown.request.path}?{cook}=true")
    assert ticked.form("apply").send()["ok"]
    assert "1 person has no house: Driver." in together(empty, LIST).html
    empty.table.do("master", "mark_off_site", name="Driver")
    assert "no house" not in together(empty, LIST).html
    empty.table.do("master", "mark_off_site", name="Cook", off_site=False)
    assert "1 person has no house: Cook." in together(empty, LIST).html


@pytest.mark.parametrize(
    ("file", "likely"),
    [
        (LIST, ["Not used", "Name", "Surname", "Home", "Room", "Squad"]),
        (PAIRS, ["Not used", "Pair", "Team", "Caster", "Calculator"]),
    ],
)
def test_a_columns_menu_leads_with_the_likely_few_and_keeps_the_rest(empty, file, likely):
    menu = re.search(r'<select name="column-.*?</select>', together(empty, file).html, re.DOTALL)[0]
    first, rest = (re.findall(r">([^<]+)</option>", it) for it in menu.split("<optgroup"))
    assert (first, len({*first, *rest})) == (likely, len(GAME_TITLES.columns) + 1)
