import geopandas
import pytest
from msgspec.structs import replace

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from engine.views.master.export import export_items, export_sheets, template_sheets
from geo.readers import Source, read_homes
from geo.readers.suggestions import suggest
from geo.writers import write_workbook
from tests.support.files import MAP_WRITERS, workbook
from tests.support.paths import EXAMPLES, SAMPLES
from tests.support.table import SET_UP, Table


def draft(table, given, subject=None, reassign=suggest, **answers):
    source = Source.pasted(given) if isinstance(given, str) else Source.of(given)
    return draft_of(source, table.game, MASTER, subject, Answers(reassign=reassign, **answers))


def load(table, given, subject=None):
    drafted = draft(table, given, subject)
    assert drafted.report.problems == []
    table.game.submit(MASTER, *drafted.commands)
    return drafted


def roster(state):
    return {
        state.names[p.id]: (state.pair_of(p.id).name, state.team_of(p.id), p.role, p.weakness)
        for p in state.players.values()
    }


@pytest.fixture
def empty():
    return Table(lines=SET_UP[:1])


@pytest.mark.slow
def test_a_game_from_the_examples_and_nothing_from_them_twice(empty):
    files = [
        EXAMPLES / name for name in ("plan.kml", "camp-list.xlsx", "players.xlsx", "homes.csv")
    ]
    for file in files:
        assert load(empty, file).commands
    state = empty.state
    assert [f.name for f in state.camp.of_kind("boundary")] == ["Camp Lonesome Pine"]
    assert [f.name for f in state.camp.of_kind("forbidden")] == ["Still Lake"]
    assert (len(state.listed), len(state.players), len(state.ingredients)) == (18, 8, 4)
    assert roster(state)["Ada Finch"] == ("Owls", "openers", "caster", "a silver spoon")
    assert all(player.home for player in state.players.values())
    for file in files:
        again = draft(empty, file)
        assert (again.commands, again.report.problems, again.unchanged > 0) == ([], [], True)


def test_pins_are_not_published_as_the_plan_by_a_guess(empty):
    pins = SAMPLES / "awkward/two-folders.kml"
    guessed = draft(empty, pins)
    assert guessed.commands == []
    assert "Say what the file holds" in guessed.report.problems[0]
    load(empty, pins, "plan")
    assert len(empty.state.camp.of_kind("landmark")) == 3


def test_a_row_for_each_player_in_russian(empty):
    load(
        empty,
        "ФИО;Пара;Роль;Команда;Слабость;Координаты\n"
        "Аня;Совы;Заклинательница;Открывающие;соль;55,75 37,62\n"
        "Боря;совы;расчётчик;;;\n"
        "Вера;Совы;дублёр заклинателя;;;\n"
        "Гоша;;;;;",
    )
    assert roster(empty.state) == {
        "Аня": ("Совы", "openers", "caster", "соль"),
        "Боря": ("Совы", "openers", "calculator", None),
        "Вера": ("Совы", "openers", "caster", None),
    }
    assert empty.summary.place.lat == pytest.approx(55.75)
    assert empty.state.listed == {}


def test_pairs_with_no_names_or_teams(empty):
    pairs = "caster,calculator\nA,B\nC,D"
    assert "by lot" in load(empty, pairs).report.warnings[0]
    assert roster(empty.state)["D"] == ("C + D", "closers", "calculator", None)
    assert draft(empty, pairs).commands == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ("pair,team,caster,calculator\nG,openers,Bee,", "Row 2 (G): A pair needs a caster and"),
        ("pair,team,caster,calculator\nG,openers,Bee,Owl", "Row 2 (G): Owl is in a pair already."),
        ("pair,team,caster,calculator\nG,red,Bee,Carp", "“red” must be one of: Openers, Closers."),
        ("pair,team,caster,calculator\nA,closers,Owl,Fox", "on the other team"),
        ("name,weakness\nOwl,salt\nOwll,iron", "Row 3 (Owll): Nobody is named “Owll”."),
        ("pair,ingredient,power,kind\nA,Dew,4,opening", "Row 2 (Dew): The power must be"),
        ("pair,ingredient,power,kind\nZ,Dew,1,opening", "No pair is named “Z”."),
        ("name,weakness\nOwl,salt\nowl,iron", "Row 3 (owl): Number 2 has the same name."),
        ("name,home\nAnn,Huose 4", "Did you mean “House 4”?"),
        ("name,weakness\nRavven,salt", "Did you mean: Raven?"),
        ("pair,ingredient,power\nA,Dew,", "Row 2 (Dew): The power must be"),
        ("name,home\nAnn,House 99", "no building named “House 99”"),
        ("name,lat,lon\nAnn,48.9,55.9", "probably swapped"),
        ("name\nAnn\nMaster", "Row 3 (Master)"),
    ],
)
def test_a_problem_names_its_row(given, problem):
    (found,) = draft(Table(), given).report.problems
    assert problem in found


@pytest.mark.parametrize(
    "given",
    [
        "name,home\nOwl,House 8\nFox,House 8\nRavven,House 8",
        "name,team\nAnn,openers",
        "name,chance\nAnn,1",
    ],
)
def test_a_table_of_players_is_never_made_public_by_a_guess(given):
    drafted = draft(Table(), given)
    assert drafted.commands == []
    assert "public list by mistake" in drafted.report.problems[0]


def test_a_workbook_offered_as_the_public_list_keeps_its_secret_sheets(empty):
    sheets = template_sheets()
    sheets["Camp list"].append(["Ann"])
    sheets["Pairs"].append(["A", "Openers", "Ann", "Bob"])
    sheets["Players' homes"].append(["Bob", None, 55.75, 37.62])
    sheets["Weaknesses"].append(["Bob", "salt"])
    load(empty, workbook(sheets), "people")
    assert empty.state.listed == {empty.state.named("Ann"): None}
    assert roster(empty.state)["Bob"] == ("A", "openers", "calculator", "salt")


def test_a_master_who_insists_on_listing_only_players_is_warned():
    (warning,) = draft(Table(), "name,home\nOwl,House 8", "people").report.warnings
    assert "give them away" in warning


def test_homes_of_players_stay_off_the_public_list():
    table = Table()
    listed = table.state.listed
    load(table, "name,home\nOwl,House 8\nFox,House 8")
    assert table.state.home_of(table.state.named("Owl")).building == "House 8"
    assert table.state.listed == listed


def test_names_alone_and_a_list_with_unknown_houses(empty):
    load(empty, "Ann\nBob Smith\nAnn")
    load(empty, "name,house\nCat,Hut 4", "names")
    assert sorted(empty.state.names.values()) == ["Ann", "Bob Smith", "Cat"]


def test_twin_ingredients_are_given_once_even_after_one_is_handed_on():
    table, twins = Table(), "caster,ingredient,power,kind\n" + "Owl,Dew,2,opening\n" * 2
    load(table, twins)
    table.do("master", "hand_over", ingredient=next(iter(table.state.ingredients)), pair="B")
    assert (len(table.state.ingredients), draft(table, twins).commands) == (2, [])


def test_a_plan_left_without_its_boundary_is_questioned(empty):
    warnings = draft(empty, EXAMPLES / "plan.kml", reassign=list).report.warnings
    assert "Is it the boundary?" in warnings[0]


def test_a_point_cannot_be_the_boundary(empty):
    def reassign(shapes):
        return [replace(shapes[-1], kind="boundary")]

    (problem,) = draft(empty, EXAMPLES / "plan.kml", reassign=reassign).report.problems
    assert "must be a polygon" in problem


def test_the_template_is_understood_once_filled_in(empty):
    sheets = template_sheets()
    sheets["Camp list"].append(["Ann"])
    sheets["Pairs"].append(["A", "Openers", "Ann", "Bob"])
    sheets["Players' homes"].append(["Bob", None, 55.75, 37.62])
    (warning,) = load(empty, workbook(sheets)).report.warnings
    assert warning.endswith("somebody new: Bob.")
    assert (len(empty.state.listed), empty.summary.players) == (1, 2)
    assert empty.summary.place.lat == pytest.approx(55.75)


@pytest.mark.slow
def test_an_exported_workbook_makes_the_same_game(empty):
    table = Table().do("master", "set_weakness", name="Owl", method="=salt")
    table.do("master", "grant_ingredient", pair="A", ingredient="Dew", power=2, kind="opening")
    load(empty, Source("game.xlsx", write_workbook(export_sheets(table.game.look()))))
    assert roster(empty.state) == roster(table.state)
    assert empty.place() == pytest.approx(table.place(), abs=1e-9)
    assert (len(empty.state.listed), len(empty.state.ingredients)) == (24, 1)


@pytest.mark.parametrize("suffix", MAP_WRITERS)
def test_an_exported_map_holds_the_homes_and_the_place(tmp_path, suffix):
    table, path = Table(), tmp_path / f"game{suffix}"
    path.write_bytes(MAP_WRITERS[suffix](export_items(table.game.look())))
    (place,) = geopandas.read_file(path).query("kind == 'place'").geometry
    assert {"lat": place.y, "lon": place.x} == table.place()
    assert [home.name for home in read_homes(path).homes] == list(roster(table.state))
