import re
from random import Random

import pytest

from engine.importing.paper_rite import FilledSheet, PaperRound, paper_commands
from engine.model.teams import TEAMS, other
from engine.viewers import MASTER
from engine.views.master.week import scene, week
from tests.support.forms import Page
from tests.support.rite import claimed, opened, record
from tests.support.site import Site
from tests.support.table import END, FINAL, LAST_NIGHT, Table

MORNING = "2003-06-30T09:00"
AS_JSON = {"Accept": "application/json"}
TIE = {"openers": 2, "closers": 2}


def ids(table, *names):
    return [table.viewer(name).id for name in names]


def with_fern(table):
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="personal")
    return table, table.last


def filled(table, *counts, present=("Owl", "Raven"), **more):
    left = {
        f"{number}.left.{seat}": count
        for number, pair in enumerate(counts, start=1)
        for seat, count in zip(TEAMS, pair, strict=True)
    }
    return {"present": ids(table, *present), "first": "closers"} | left | more


def post(table, form, path="/master/rite/paper", **headers):
    return Site(table).client("master").post(path, data=form, headers=headers)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_5_2_a_paper_rite_with_a_tie_gives_the_real_winner(seed):
    """Whatever the program draws, and whether or not it drew before the sheet came back."""
    real, was_opened = Random(seed).choice(TEAMS), seed % 4 > 1
    table = Table(seed=seed, roll_call=seed % 2 == 1).at(FINAL)
    for name in ("Fox", "Ёжик"):
        table.do(name, "claim_place", where=table.place())
    if was_opened:
        table.at(LAST_NIGHT).do("master", "open_rite")
    counts = [{real: 0, other(real): 3}, {real: 1, other(real): 0}, TIE]
    rounds = [PaperRound(left, [], []) for left in counts]
    sheet = FilledSheet(ids(table, "Owl", "Raven"), real, None, "", rounds)
    table.game.submit(MASTER, *paper_commands(sheet, table.at(MORNING).moment))
    rite = table.summary.rite
    assert (rite.winner, rite.first, rite.admitted) == (real, real, ["Owl", "Raven"])


@pytest.mark.slow
@pytest.mark.parametrize("time", ["2003-06-29T23:00", MORNING])
def test_one_form_takes_the_whole_sheet_after_a_preview_and_twice_is_once(time):
    table, fern = with_fern(claimed("Fox", "Ёжик", roll_call=True))
    page = Site(table.at(time)).page("master", "/master/rite/paper")
    incident = {"text": "A <gust>", "effect": "give_cards", "team": "closers", "cards": 3}
    more = {f"2.1.{name}": value for name, value in incident.items()} | {f"burn.{fern}": 2}
    more |= {"grail": "broken", "bearer": "Bee"}
    form = filled(table, (0, 4), (9, 0), (5, 5), present=("Fox", "Raven", "Heron"), **more)
    assert set(form) <= set(re.findall(r'name="([^"]+)"', page))
    assert "datetime-local" not in page

    preview = post(table, form, "/master/rite/paper/preview").text
    for words in ("The Closers have won", "a tie", "Fern", "A &lt;gust&gt;", "cards given, 3"):
        assert words in preview
    assert not table.state.rite.is_opened

    assert post(table, form, **AS_JSON).json == {"ok": True}
    seen, rite = table.view("Raven").rite, table.summary.rite
    assert (rite.winner, set(rite.admitted)) == ("closers", {"Fox", "Raven", "Heron"})
    assert [it.burnt["openers"] for it in seen.table.results] == [[], ["Fern"], []]
    assert [(it.round, it.cards) for it in seen.incidents] == [(2, 3)]
    last = table.last
    assert (post(table, form, **AS_JSON).json, table.last) == ({"ok": True}, last)


def test_5_6_a_team_with_a_right_claim_that_never_came_does_not_get_the_masters_win():
    table = claimed("Fox", "Ёжик").at(MORNING)
    post(table, filled(table, (3, 0), (3, 0), present=["Owl"]))
    assert (table.summary.rite.winner, table.summary.rite.rounds) == ("masters", ["masters"] * 2)


def test_the_form_takes_the_rest_of_a_rite_that_was_begun_within_the_wi_fi():
    table = record(opened(), "closers").at(MORNING)
    form = {"2.left.openers": 0, "2.left.closers": 1, "3.left.openers": 4, "3.left.closers": 4}
    for disagreeing in (
        {"1.left.openers": 0, "1.left.closers": 5},
        {"1.1.text": "Fog"},
        {"first": "closers"},
        {"present": ids(table, "Owl")},
    ):
        assert post(table, form | disagreeing, **AS_JSON).json["code"] == "too_late"
    post(table, form)
    assert table.summary.rite.rounds == ["closers", "openers", "openers"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"first": ""}, "which side moved first"),
        ({"present": []}, "Tick those who came"),
        ({"present": ["nobody"]}, "does not play"),
        ({"grail": "whole", "bearer": "Bee"}, "first move to the other side"),
        ({"grail": "broken"}, "Bearer"),
        ({"bearer": "Bee"}, "whole or broken"),
        ({"1.left.openers": "", "1.left.closers": ""}, "left after round 1"),
        ({"2.left.openers": ""}, "left after round 2"),
        ({"2.left.openers": "many"}, "not a number of cards"),
        ({"2.left.openers": 41}, "41 cannot be left of 40"),
        ({"3.1.text": "Fog"}, "left after round 3"),
        ({"1.1.text": "Fog", "1.1.effect": "change_rule"}, "what the rule became"),
        ({"burn.gone": 1}, "not in the Game any more"),
    ],
)
def test_a_sheet_with_a_mistake_is_refused_whole_and_comes_back_as_typed(mistake, cause):
    table = claimed("Fox", "Ёжик").at(MORNING)
    reply = post(table, filled(table, (0, 4), (9, 17)) | mistake)
    assert reply.status_code in (400, 409)
    assert cause in reply.text
    assert 'name="2.left.closers" value="17"' in reply.text
    assert not table.state.rite.is_opened


def test_the_sheet_has_the_roll_the_way_the_first_move_the_grail_burns_and_incidents():
    table, _fern = with_fern(claimed("Fox", "Ёжик", roll_call=True))
    page = Site(table).page("master", "/master/rite/sheet")
    for words in ("☐ Owl", "☐ Ёжик", "☐ Fern", "☐ whole", "paces", "Burns and incidents"):
        assert words in page
    table.do("master", "mark_present", name="Owl").do("master", "open_rite", first="closers")
    table.do("master", "cause_incident", text="Fog", effect="lose_turn", team="openers")
    page = Site(table).page("master", "/master/rite/sheet")
    assert "☒ Owl" in page
    assert "Openers: a turn is lost" in page
    assert re.findall(r'☒ <span class="team team-(\w+)', page) == ["closers"]


def test_the_referees_entries_are_taken_after_the_end_and_a_repeat_is_one():
    table, path = opened(), "/master/rite/check/record_round"
    entries = [{"id": f"e{n}", "round": n, "left.openers": 0, "left.closers": n} for n in (1, 2)]
    post(table, entries[0], path)
    for entry in entries * 2:
        assert post(table.at(MORNING), entry, path, **AS_JSON).json["ok"]
    assert (table.summary.rite.rounds, table.summary.rite.winner) == (["openers"] * 2, "openers")
    assert post(table, {}, "/master/rite/check/reveal_game").status_code == 404


@pytest.mark.parametrize("stage", [lambda: claimed("Fox"), lambda: record(opened(), "openers")])
def test_until_a_paper_rite_is_entered_it_is_not_recorded_yet_and_the_reveal_warns(stage):
    site = Site(stage().at(END))
    for name, path in (("Owl", "/"), ("Owl", "/rite"), ("master", "/master/rite")):
        page = site.page(name, path)
        assert "not recorded yet" in page
        assert not re.search("is cancelled|Nobody has won", page)
    story = site.page("master", "/master/story")
    assert re.search('data-confirm="The Rite is not recorded yet', story)
    assert not re.search("never took place|nobody sat down|Time ran out", story)
    site.table.do("master", "reveal_game")
    assert "not recorded yet" not in site.page("Owl", "/story") + site.page("Owl", "/rite")


def test_a_rite_that_was_opened_for_nobody_is_cancelled():
    assert "The Rite is cancelled" in Site(opened(claimants=()).at(END)).page("Owl", "/rite")


@pytest.mark.slow
def test_a_rite_opened_with_nobody_ticked_is_unrecorded_and_not_cancelled():
    table = claimed("Fox", "Ёжик", roll_call=True).do("master", "open_rite")
    site = Site(table)
    for time in (LAST_NIGHT, MORNING):
        table.at(time)
        for path in ("/", "/rite"):
            assert "cancelled" not in site.page("Owl", path)
        assert "/master/rite/paper" in site.page("master", "/master/rite")
        story = site.page("master", "/master/story")
        assert ('id="unrecorded"' in story, "never took place" in story) == (True, False)
    assert "The Rite is not recorded yet" in site.page("master", "/master/map")
    assert post(table, filled(table, (0, 1), (0, 1)), **AS_JSON).json["ok"]
    assert (table.summary.rite.winner, table.alerts) == ("openers", {})


@pytest.mark.parametrize("time", ["2003-06-29T23:00", MORNING])
@pytest.mark.parametrize("was_opened", [False, True])
def test_the_story_tells_only_the_rules_that_a_paper_rite_had(time, was_opened):
    table = claimed("Fox", "Ёжик", roll_call=True).do("master", "choose_rule", round=2, rule="far")
    if was_opened:
        table.do("master", "open_rite")
    form = Page.at(Site(table.at(time)).client("master"), "/master/rite/paper").form("paper")
    assert form.send(**filled(table, (0, 1), (1, 0), (0, 1)))["ok"]
    story = Site(table).page("master", "/master/story")
    assert [it.words() in story for it in table.state.rite.rules.values()] == [False, True, False]


def test_a_rule_that_a_late_opening_drew_is_not_told():
    table = claimed("Fox", "Ёжик").at(MORNING).do("master", "open_rite", when=LAST_NIGHT)
    table.do("master", "record_round", left=TIE, when=LAST_NIGHT)
    assert table.view("Owl").rite.table.results[0].rules == []


def test_the_week_tells_a_paper_rites_rounds_however_long_its_roll():
    table = claimed("Fox", "Ёжик", "Moth", "Lynx", roll_call=True).at(MORNING)
    present = ("Owl", "Fox", "Raven", "Ёжик", "Badger", "Moth", "Heron", "Lynx")
    post(table, filled(table, (0, 1), (1, 0), (0, 1), present=present))
    told = scene(table.moment, week(table.moment).stops[-2]).happened
    assert sum("A round is recorded" in sentence for sentence in told) == 3
