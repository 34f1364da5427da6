"""A master brings his own camp: from a KML plan and an XLSX list to the cards."""

from click.testing import CliRunner
from playwright.sync_api import expect

from engine.views.public import camp_list
from geo.readers import read_homes
from tests.support import dormitories
from tests.support.browser import LAPTOP, PHONE
from tests.support.paths import EXAMPLES, SAMPLES
from tests.support.table import SET_UP, Table
from web.cli import main


def preview(page, file=None, text=None):
    page.get_by_role("link", name="Load files").click()
    if file:
        page.get_by_label("Files", exact=True).set_input_files(EXAMPLES / file)
    else:
        page.locator("textarea").fill(text)
    page.get_by_role("button", name="Preview").click()


def load(page):
    page.get_by_role("button", name="Load into the game").click()
    page.wait_for_url("**/master/setup")


def test_from_files_to_cards(serve):
    table = Table(lines=SET_UP[:1])
    served = serve(table.game)
    page = served.open(table.token("master"), LAPTOP)
    page.goto(f"{served.url}/master/setup")

    preview(page, "plan.kml")
    expect(page.get_by_label("Camp Lonesome Pine")).to_have_value("boundary")
    expect(page.locator("#map")).to_contain_text("Workshop")
    page.get_by_label("Workshop").select_option("none")
    page.get_by_label("Infirmary").select_option("forbidden")
    expect(page.locator("#changes")).to_contain_text("with 18 buildings")
    expect(page.locator("#map")).not_to_contain_text("Workshop")
    load(page)
    assert [f.name for f in table.state.camp.of_kind("forbidden")] == ["Still Lake", "Infirmary"]

    preview(page, "camp-list.xlsx")
    expect(page.locator("#map")).to_contain_text("Ada Finch")
    load(page)

    pairs = "Pair\tTeam\tCaster\tCalculator\nOwls\tOpeners\tAda Finch\tHugo Lark\n"
    preview(page, text=pairs + "Foxes\tClosers\tLeo Ash\t")
    expect(page.locator("#problems")).to_contain_text("Row 3 (Foxes)")
    expect(page.get_by_role("button", name="Load into the game")).to_have_count(0)
    page.get_by_label("Mend the text here").fill(pairs + "Foxes\tClosers\tLeo Ash\tIda Brook")
    page.get_by_role("button", name="Preview", exact=True).click()
    load(page)
    assert (len(table.state.listed), table.summary.players) == (18, 4)
    assert table.state.camp.allows(table.summary.place)

    page.get_by_role("link", name="Links and other masters").click()
    page.get_by_role("link", name="Print the cards").click()
    expect(page.locator(".pass h2")).to_have_text(
        ["Ada Finch", "Hugo Lark", "Ida Brook", "Leo Ash"]
    )


def test_a_table_with_unknown_titles_is_loaded_by_choosing_its_columns(serve):
    table = Table(lines=SET_UP[:1])
    dormitories.load(table, SAMPLES / "lists/plan.geojson")
    served = serve(table.game)
    page = served.open(table.token("master"), PHONE)
    page.goto(f"{served.url}/master/setup")
    rows = "Lempinimi\tRyhmä\tMökki\naino\t7\t1\neero\t7\t2\nkokki\t8\t2\nlumi\t8\t9"
    preview(page, text=rows)
    expect(page.locator("#problems")).to_contain_text("No column was understood")

    page.get_by_label("Column Ryhmä").select_option("Name")
    page.get_by_label("Column Lempinimi").select_option("Name")
    expect(page.get_by_label("Column Ryhmä")).to_have_value("skip")
    page.get_by_label("Column Ryhmä").select_option("Squad")
    page.get_by_label("Column Mökki").select_option("Home")
    page.get_by_label("Row 4").select_option("Skipped")
    page.locator("#houses select").select_option("Сосна")
    expect(page.locator("#changes")).to_contain_text("aino, eero, lumi.")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    load(page)
    assert [(it.name, it.squad, it.house.label) for it in camp_list(table.moment)] == [
        ("aino", "7", "Корпус 1"),
        ("eero", "7", "Корпус 2"),
        ("lumi", "8", "Сосна"),
    ]


def test_a_written_map_shows_names_as_typed_with_no_server(serve, tmp_path):
    homes, out = SAMPLES / "awkward/names.csv", tmp_path / "map.html"
    assert CliRunner().invoke(main, ["locate", str(homes), "--map", str(out)]).exit_code == 0
    page = serve(Table(lines=[]).game).open(size=LAPTOP)
    page.goto(out.as_uri())
    for home in read_homes(homes).homes:
        expect(page.locator("#map_camp").get_by_text(home.name, exact=True)).to_be_visible()
