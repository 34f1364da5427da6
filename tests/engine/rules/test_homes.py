import pytest
import shapely
from msgspec.structs import replace

from engine.views.viewer_map import viewer_map
from geo.plan import write_plan
from geo.plane import distance_m
from tests.support.ground import feature
from tests.support.table import END, FINAL, FREEZE, MIDWEEK, SET_UP, Table, grid, moscow


def drawn(geometry):
    """GeoJSON from metres around the middle of the camp."""
    return feature("", "", geometry)["geometry"]


def on_grid(table, point):
    return pytest.approx(table.state.camp.to_grid(point), abs=0.1)


@pytest.mark.parametrize(
    ("home", "counts_at"),
    [
        (" house1", (56, 255)),
        (grid(10, 20), (10, 20)),
        ({"lat": 55.9, "lon": 48.9}, (200, 150)),
        ({"type": "Point", "coordinates": [48.9, 55.9]}, (200, 150)),
        (drawn(shapely.Polygon([(0, 0), (30, 0), (0, 30)])), (210, 160)),
        (grid(0, 300), (0, 300)),
    ],
)
def test_3_1_a_home_is_a_building_a_point_or_a_polygon_at_its_centroid(home, counts_at):
    table = Table().do("Fox", "report_home", home=home)
    assert on_grid(table, table.view("Fox").home.point) == counts_at


@pytest.mark.parametrize(
    ("home", "code"),
    [
        (grid(-0.1, 20), "outside_camp"),
        ({"lat": 48.9, "lon": 55.9}, "outside_camp"),
        (drawn(shapely.box(300, 0, 310, 10)), "outside_camp"),
        (drawn(shapely.box(0, 0, 40, 31)), "malformed"),
        (drawn(shapely.box(0, 0, 2, 2) | shapely.box(60, 0, 62, 2)), "malformed"),
        (drawn(shapely.LineString([(0, 0), (5, 5)])), "malformed"),
        ({"lat": 55.9, "lon": 48.9, "east_m": 1}, "malformed"),
        ("Lake", "malformed"),
    ],
)
def test_3_1_what_is_not_a_home(home, code):
    assert Table().refusal("Fox", "report_home", home=home) == code


def test_3_1_a_player_draws_up_to_50_m_and_a_master_any_size():
    table = Table().do("Fox", "report_home", home=drawn(shapely.box(0, 0, 40, 30)))
    table.do("master", "report_home", as_="Fox", home=drawn(shapely.box(0, 0, 80, 80)))
    assert on_grid(table, table.view("Fox").home.point) == (240, 190)


def test_3_1_with_no_plan_any_ground_will_do_and_masters_hear_of_strays():
    table = Table(lines=[SET_UP[0], *SET_UP[3:5]])
    for name, lat in {"Owl": 55.9, "Fox": 55.901, "Raven": 5.59}.items():
        table.do(name, "report_home", home={"lat": lat, "lon": 48.9})
    assert table.alerts["stray_home"] == "Home outside the camp: Raven."
    assert table.refusal("Owl", "report_home", home=grid(1, 1)) == "malformed"


def test_3_masters_are_told_of_every_move():
    table = Table().at(MIDWEEK).do("Fox", "report_home", home="House 2")
    assert "Fox" in table.sentence
    assert "House 2" in table.sentence
    assert table.at(END).refusal("Fox", "report_home", home="House 3") == "too_late"


def test_3_one_who_reports_nothing_counts_at_his_listed_house_or_not_at_all():
    reported = Table()
    silent = Table(lines=SET_UP[:9])
    assert silent.summary.place == reported.summary.place
    assert "listed_home" in silent.alerts

    silent.do("master", "add_double", pair="A", name="The cook", role="caster")
    assert silent.summary.place == reported.summary.place
    assert silent.alerts["no_home"].endswith(": The cook.")


def test_3_moves_can_be_made_to_wait_for_a_master():
    table = Table(approve_moves=True)
    before = table.at(MIDWEEK).summary.place
    table.do("Fox", "report_home", home="House 1").do("Fox", "report_home", home="House 3", id="m")
    assert table.waiting == [("move", "Fox")]
    assert (table.summary.place, table.view("Fox").waiting_home.label) == (before, "House 3")

    table.do("master", "approve", action="m")
    assert table.view("Fox").home.label == "House 3"
    assert table.summary.place != before
    assert table.refusal("master", "approve", action="m") == "already_done"


def test_3_a_dismissed_move_changes_nothing_and_a_masters_own_does_not_wait():
    table = Table(approve_moves=True).at(MIDWEEK)
    table.do("Fox", "report_home", home="House 3", id="m").do("master", "dismiss", action="m")
    assert (table.view("Fox").home.label, table.waiting) == ("House 6", [])
    table.do("master", "report_home", as_="Fox", home="House 2")
    assert table.view("Fox").home.label == "House 2"


def test_3_2_not_even_a_partner_is_shown_a_home():
    table = Table()

    def seen_by_owl():
        return table.view("Owl"), viewer_map(table.game.look(), table.viewer("Owl"))

    before = seen_by_owl()
    table.do("Fox", "report_home", home=grid(5, 5))
    assert seen_by_owl() == before


def test_3_3_each_of_two_room_mates_counts():
    table = Table(lines=SET_UP[:5], formula="mean")
    for name, east in {"Owl": 100, "Fox": 100, "Raven": 100, "Ёжик": 200}.items():
        table.do(name, "report_home", home=grid(east, 100))
    assert on_grid(table, table.summary.place) == (125, 100)

    table.do("master", "sentence", name="Ёжик", reason="Told all")
    assert on_grid(table, table.summary.place) == (100, 100)


@pytest.mark.parametrize(("time", "moves"), [("2003-06-27T23:59:59", True), (FREEZE, False)])
def test_3_3_a_move_at_the_very_instant_is_after_the_freeze(time, moves):
    table = Table()
    before = table.summary.place
    table.at(time).do("Fox", "report_home", home="House 4").at(FINAL)
    assert (table.summary.place != before) == moves
    assert table.view("Fox").home.label == "House 4"


def test_3_3_neither_death_nor_joining_nor_a_new_plan_moves_a_frozen_place():
    table = Table()
    before = table.summary
    table.at(FINAL).do("master", "sentence", name="Fox", reason="Told all")
    table.do("master", "add_double", pair="B", name="Bee", role="caster")
    table.do("master", "add_double", pair="B", name="Carp", role="calculator")
    assert table.refusal("master", "set_formula", formula="mean") == "frozen"
    assert table.refusal("master", "set_camp", plan=write_plan(table.state.camp)) == "frozen"
    assert (table.summary.place, table.summary.true_numbers) == (before.place, before.true_numbers)


def test_3_3_the_freeze_keeps_its_own_time_though_nobody_was_looking():
    table = Table().at("2003-06-29T12:00")
    assert table.state.frozen[0].at == moscow(FREEZE)


def test_3_3_with_no_homes_there_is_no_place():
    table = Table(lines=[SET_UP[0], SET_UP[3]]).at(FINAL)
    table.do("Fox", "report_home", home={"lat": 55.9, "lon": 48.9})
    assert (table.summary.frozen, table.summary.place) == (True, None)
    assert table.summary.true_numbers is None
    assert "no_place" in table.alerts


def test_3_3_a_mistake_is_mended_in_two_acts_and_both_places_stay_on_record():
    right = Table().at(MIDWEEK).do("Fox", "report_home", home="House 4").summary.place
    table = Table().at(FINAL)
    wrong = table.summary.place
    table.do("master", "report_home", as_="Fox", home="House 4", when=MIDWEEK)
    table.do("Owl", "report_home", home="House 3")
    assert table.summary.place == wrong
    assert "refreeze" in table.alerts

    table.do("master", "refreeze")
    assert [frozen.place for frozen in table.state.frozen] == [wrong, right]
    assert distance_m(wrong, right) > 1
    assert "refreeze" not in table.alerts
    assert table.void(table.last).summary.place == wrong


def test_3_3_a_plan_mended_as_of_before_the_freeze_calls_for_a_refreeze():
    table = Table().at(FINAL)
    plan = write_plan(table.state.camp)
    plan["features"].append(feature("Bog", "forbidden", shapely.box(-120, -100, -80, -60)))
    table.do("master", "set_camp", plan=plan, when=MIDWEEK)
    assert "refreeze" in table.alerts
    assert table.state.camp.allows(table.do("master", "refreeze").summary.place)


def test_3_3_a_formula_that_lacked_its_boundary_can_be_mended_after_the_freeze():
    table = Table(lines=[SET_UP[0], SET_UP[3]], formula="remainder")
    table.do("Fox", "report_home", home={"lat": 55.9, "lon": 48.9}).at(FINAL)
    assert "no_boundary" in table.alerts
    table.do("master", "set_formula", formula="mean", when=MIDWEEK).do("master", "refreeze")
    assert table.place() == pytest.approx({"lat": 55.9, "lon": 48.9})


def test_3_3_refreezing_is_for_the_final_game():
    assert Table().at(MIDWEEK).refusal("master", "refreeze") == "too_early"
    assert Table().at(END).refusal("master", "refreeze") == "too_late"


def test_5_1_a_claim_is_sealed():
    near, far = Table().at(FINAL), Table().at(FINAL)
    near.do("Fox", "claim_place", where=near.place())
    far.do("Fox", "claim_place", where=grid(-900, 0))
    # The way leads to the pair's own claim.
    own = {"claim": None, "way": None}
    assert replace(near.view("Fox"), **own) == replace(far.view("Fox"), **own)
    assert near.at(END).refusal("Fox", "claim_place", where=grid(1, 1)) == "too_late"
