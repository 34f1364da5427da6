"""Correcting and voiding through the pages does what they lead a master to expect."""

import re

import pytest

from engine.views.master.journal import JournalReader
from tests.support.forms import Page, go_on, post
from tests.support.site import Site
from tests.support.table import FINAL, MIDWEEK, START, Table, grid, moscow


@pytest.fixture
def table():
    return Table(approve_moves=True).at(MIDWEEK)


@pytest.fixture
def visit(table):
    master = Site(table).client("master")
    return lambda page: Page.at(master, f"/master/{page}")


def penalised(table, *cards):
    """A penalty, and its corrections."""
    first = None
    for count in cards:
        table.do("master", "penalise", team="closers", reason="Noise", cards=count, corrects=first)
        first = first or table.last


@pytest.mark.parametrize("page", ["decks", "journal"])
def test_void_on_a_corrected_penalty_loses_the_penalty(table, visit, page):
    penalised(table, 5, 1)
    void = visit(page).follow("Void")
    assert "Penalty (Closers, +1)" in void.html
    assert void.changes == ["Closers: the deck goes from 41 to 40."]
    assert void.form("void").send(ground="mistake")["ok"]
    assert table.decks == (40, 40)


def test_only_the_last_correction_stands_and_it_can_be_undone_alone(table, visit):
    penalised(table, 5, 1, 3)

    def marks():
        return [
            (it.corrected, it.voided)
            for it in JournalReader(table.moment).search("Penalty")
            if it.verb == "penalise"
        ]

    assert marks() == [(False, False), (True, False), (True, False)]
    journal = visit("journal")
    assert len(journal.targets("Undo the correction")) == 1
    assert journal.follow("Undo the correction").form("void").send(ground="mistake")["ok"]
    assert (table.decks, marks()) == ((40, 41), [(False, True), (False, False), (True, False)])


def test_a_superseded_correction_opens_with_what_stands(table, visit):
    penalised(table, 5, 1, 3)
    superseded = table.moment.journal.rows[-2].meta.id
    assert visit(f"journal/{superseded}/correct").form("penalise").fields["cards"] == "3"


@pytest.mark.parametrize(
    ("typed", "stands_at"), [({"when": ""}, MIDWEEK), ({}, "2003-06-24T10:00:30")]
)
def test_an_emptied_time_is_dropped_and_an_untouched_one_kept(table, visit, typed, stands_at):
    table.do("master", "sentence", name="Owl", reason="Told", when="2003-06-24T10:00:30")
    table.at("2003-06-26T09:00")
    form = visit("journal").follow("Correct").form("sentence")
    assert ("It counts as of 25.06.2003 12:00." in form.preview(**typed).changes) is bool(typed)
    assert form.send()["ok"]
    assert table.state.players[table.viewer("Owl").id].death.at == moscow(stands_at)


def test_a_program_that_gives_no_time_keeps_the_old_one(table):
    table.do("master", "sentence", name="Owl", reason="Told", when=START)
    table.do("master", "sentence", name="Owl", reason="Told all", corrects=table.last)
    assert table.state.players[table.viewer("Owl").id].death.at == moscow(START)


@pytest.mark.slow
def test_an_approved_move_is_corrected_and_still_counts_from_its_approval(table, visit):
    table.do("Owl", "report_home", home="House 8")
    move = table.last
    table.at("2003-06-25T15:00").do("master", "approve", action=move)
    approval = table.last
    assert visit("journal").targets("Correct")[:2] == [f"/master/journal/{move}/correct"] * 2
    for house in ("House 7", "House 6"):
        form = visit("journal").follow("Correct").form("report_home")
        assert f"Owl, home: {house}." in form.preview(home=house).changes
        assert form.send()["ok"]
        assert (table.view("Owl").home.label, table.waiting) == (house, [])
    assert table.state.moves[-1].at == moscow("2003-06-25T15:00")
    assert "House 6" in JournalReader(table.moment).entry(approval).about


def test_the_freeze_lines_say_where(table, visit):
    first = table.at(FINAL).summary.place
    table.do("master", "report_home", as_="Owl", home="House 8", when=MIDWEEK)
    second = table.do("master", "refreeze").summary.place
    assert "m east" in table.sentence
    assert first != second
    assert all(it.as_text(decimals=6) in visit("journal").html for it in (first, second))


def test_a_deck_dates_its_lines_by_when_they_happened(table, visit):
    table.do("master", "accuse", as_="Owl", name="Raven", when="2003-06-24T10:15")
    penalised(table, 5)
    fixed = {"team": "closers", "reason": "Noise", "corrects": table.last}
    table.at("2003-06-26T09:00").do("master", "penalise", **fixed)
    dates = re.findall(r"\d\d Jun, \d\d:\d\d", visit("decks").html)
    assert dates == ["24 Jun, 10:15", "25 Jun, 12:00"]


def test_what_stands_in_the_way_is_named_with_its_person_and_time(table, visit):
    move = table.do("Owl", "report_home", home="House 8").last
    table.at("2003-06-25T15:00").do("master", "approve", action=move)
    assert (
        "“What was waiting is approved. Owl reports a home: House 8.” (Master, 25.06.2003 15:00)."
        in visit(f"journal/{move}/void").html
    )


def test_another_victim_brings_the_weakness_that_he_had_then(table, visit):
    for name, method in (("Heron", "a scarf"), ("Hare", "a bell")):
        table.do("master", "set_weakness", name=name, method=method)
    killing = {"killer": "Owl", "victim": "Heron", "method": "a scarf", "where": grid(9, 7)}
    action = table.at(FINAL).do("master", "record_kill", **killing).last
    table.at("2003-06-28T09:00").do("master", "set_weakness", name="Hare", method="a key")
    form = visit(f"journal/{action}/correct").form("record_kill")
    assert form.preview(victim="Hare").changes
    assert form.send()["ok"]
    assert (table.summary.dead, "by a bell" in table.sentence) == (["Hare"], True)


def test_an_open_correction_says_that_its_action_was_voided_and_offers_it_back(table, visit):
    penalised(table, 5)
    address = f"journal/{table.last}/correct"
    table.void(table.last)
    page = visit(address)
    assert "This action has been voided" in page.html
    assert page.follow("Bring it back").form("void").send(ground="mistake")["ok"]
    assert visit(address).form("penalise").fields["cards"] == "5"


@pytest.mark.parametrize(
    ("time", "second", "is_asked"),
    [
        ("12:30", {"reason": "Shouted at supper"}, True),
        ("20:00", {"reason": "noise"}, True),
        ("20:00", {"reason": "Shouted at supper"}, False),
        ("12:30", {"reason": "Noise", "team": "openers"}, False),
    ],
)
def test_a_penalty_that_may_be_entered_already_gets_a_question(table, time, second, is_asked):
    penalised(table, 1)
    master, second = (
        Site(table.at(f"2003-06-25T{time}")).client("master"),
        {"team": "closers"} | second,
    )
    answer = post(master, "penalise", **second)
    if is_asked:
        assert "“Penalty (Closers, +1): Noise” (Master, 25.06.2003 12:00)" in answer["message"]
        assert sum(table.decks) == 81
        answer = post(master, "penalise", **second, sure=go_on(answer))
    assert (answer["ok"], sum(table.decks)) == (True, 82)
