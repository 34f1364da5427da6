import pytest

from engine.model.players import Death
from engine.rules.killing import died
from geo.shapes import corners
from tests.support.table import END, FINAL, FREEZE, MIDWEEK, Table, grid, moscow

KILL = {"killer": "Owl", "victim": "Heron", "method": "A Silver  spoon", "where": grid(200, 100)}
NOON, EVENING = "2003-06-28T12:00", "2003-06-28T20:00"


def armed(**settings):
    table = Table(**settings).do("master", "set_weakness", name="Heron", method="a silver spoon")
    return table.at(FINAL)


@pytest.mark.parametrize("killer", ["Owl", "Lynx"])
def test_4_2_the_one_way_kills_and_a_team_mate_can_use_it(killer):
    table = armed().at(FREEZE).do("master", "record_kill", **KILL | {"killer": killer})
    assert table.summary.dead == ["Heron"]


def test_4_2_only_the_player_himself_knows_his_weakness():
    table = armed()
    assert (table.view("Heron").weakness, table.view("Lynx").weakness) == ("a silver spoon", None)
    assert "Heron" not in table.alerts["no_weakness"]


@pytest.mark.parametrize(
    ("time", "change", "code"),
    [
        (MIDWEEK, {"method": "a fork", "where": grid(99, 198)}, "too_early"),
        (FINAL, {"method": "a fork", "where": grid(99, 198)}, "wrong_method"),
        (FINAL, {"where": grid(99, 198)}, "at_home"),
        (FINAL, {"victim": "Lynx"}, "wrong_method"),
        (FINAL, {"victim": "Bee"}, "unknown_name"),
        (FINAL, {"killer": "Nobody"}, "unknown_name"),
        (FINAL, {"killer": "Heron"}, "malformed"),
        (FINAL, {"where": {"lat": 48.9, "lon": 55.9}}, "malformed"),
        (FINAL, {"when": MIDWEEK}, "too_early"),
        (END, {}, "too_late"),
    ],
)
def test_4_2_refusals_come_in_their_order(time, change, code):
    assert armed().at(time).refusal("master", "record_kill", **KILL | change) == code


@pytest.mark.parametrize(("settings", "reach"), [({}, 10), ({"home_radius_m": 25}, 25)])
def test_4_2_a_point_home_reaches_its_radius_and_the_edge_is_inside(settings, reach):
    table = armed(**settings).do("Heron", "report_home", home=grid(200 - reach, 100))
    assert table.refusal("master", "record_kill", **KILL) == "at_home"
    table.do("master", "record_kill", **KILL | {"where": grid(200.1, 100)})
    assert table.summary.dead == ["Heron"]


def test_4_2_a_building_ends_at_its_walls():
    table = armed()
    corner = corners(table.view("Heron").home.shape)[0]
    at_corner = {"where": {"lat": corner.lat, "lon": corner.lon}}
    assert table.refusal("master", "record_kill", **KILL | at_corner) == "at_home"
    assert table.do("master", "record_kill", **KILL | {"where": grid(112, 198)}).summary.dead


def test_4_2_the_dead_neither_die_again_nor_kill():
    table = armed().do("master", "record_kill", **KILL)
    assert table.refusal("master", "record_kill", **KILL) == "dead"
    revenge = {"killer": "Heron", "victim": "Owl"}
    assert table.refusal("master", "record_kill", **KILL | revenge) == "dead"


def test_4_2_a_team_that_is_out_does_not_kill():
    table = armed().do("master", "put_out", team="openers", reason="Told all")
    assert table.refusal("master", "record_kill", **KILL) == "team_out"


def test_4_2_a_killing_is_judged_by_the_home_held_when_it_happened():
    table = armed().at(NOON).do("Heron", "report_home", home=KILL["where"]).at(EVENING)
    assert table.refusal("master", "record_kill", **KILL) == "at_home"
    old_home = {"where": grid(99, 198), "when": FINAL}
    assert table.refusal("master", "record_kill", **KILL | old_home) == "at_home"
    table.do("master", "record_kill", **KILL, when=FINAL)
    assert table.state.players[table.viewer("Heron").id].death.at == moscow(FINAL)


def test_4_2_a_death_heard_of_late_does_not_undo_what_was_done_meanwhile():
    table = armed().at(NOON).do("Heron", "accuse", name="Owl")
    table.at(EVENING).do("master", "record_kill", **KILL, when=FINAL)
    table.do("master", "reward", team="openers", reason="Neat").void(table.last)
    assert (table.summary.dead, table.decks) == (["Heron"], (40, 39))


def test_4_2_a_late_move_cannot_put_a_recorded_victim_at_home():
    table = armed().at(NOON).do("master", "record_kill", **KILL).at(EVENING)
    move = {"as_": "Heron", "home": KILL["where"], "when": FINAL}
    assert table.refusal("master", "report_home", **move) == "has_dependents"


def test_4_2_the_dead_are_listed_in_the_order_that_they_died():
    table = armed().at(NOON).do("master", "sentence", name="Owl", reason="Told all")
    table.do("master", "record_kill", **KILL, when=FINAL)
    assert table.summary.dead == ["Heron", "Owl"]


def test_4_2_of_two_deaths_at_one_instant_the_first_recorded_stands():
    table = armed().do("master", "record_kill", **KILL)
    heron = table.viewer("Heron").id
    first = table.state.players[heron].death
    assert died(table.state, heron, Death(first.at, "Told all")).players[heron].death == first
