"""A change that passes a deadline is asked about on a page, and can be taken back."""

import pytest

from tests.support.forms import Page, go_on, post
from tests.support.laptop import on_laptop
from tests.support.site import Site
from tests.support.table import FINAL, Table, moscow

TAKE_BACK = "Take back a start or a freeze"


def test_a_start_in_the_past_is_asked_about():
    table = Table()
    master = Site(table).client("master")
    asked = post(master, "reschedule", starts="2003-06-21T00:00")
    assert (
        asked["message"] == "The start, 21.06.2003 00:00, has passed: the Game will start at once."
    )
    assert table.state.phase == "before"

    another = post(master, "reschedule", starts="2003-06-20T00:00", sure=go_on(asked))
    assert (another["code"], table.state.phase) == ("question", "before")

    assert post(master, "reschedule", starts="2003-06-21T00:00", sure=go_on(asked))["ok"]
    assert table.state.phase == "main"


def test_a_start_ahead_is_not_asked_about():
    assert post(Site(Table()).client("master"), "reschedule", starts="2003-06-24T00:00")["ok"]


def test_a_game_of_the_wrong_year_is_asked_about_for_each_deadline():
    table = Table(lines=[])
    asked = post(
        Site(table).client("master"), "create_game", starts="2002-06-23T00:00", timezone="UTC"
    )
    assert asked["message"].count("has passed") == 3
    assert table.state.made_with is None


def test_a_question_needs_no_scripts():
    table = Table()
    page = Site(table).client("master").post("/do/reschedule", data={"starts": "2003-06-21T00:00"})
    assert page.status_code == 409
    assert 'value="2003-06-21T00:00"' in page.text
    assert 'name="sure"' in page.text


def test_a_program_is_not_asked():
    table = Table()
    command = {"do": "reschedule", "starts": "2003-06-21T00:00"}
    assert Site(table).client("master").post("/api/v1/commands", json=command).json == {"ok": True}
    assert table.state.phase == "main"


def test_a_start_is_taken_back_to_the_dates_that_it_had():
    table = Table().do("master", "reschedule", starts="2003-06-21T00:00")
    page = Page.at(Site(table).client("master"), "/master/setup").follow(TAKE_BACK)
    assert page.changes == [
        "Taken back: the start of the Game. It will come on 23.06.2003 00:00.",
        "The settings change.",
    ]
    assert page.form("take_back").send()["ok"]
    assert table.state.phase == "before"


def test_other_dates_are_previewed_and_bad_ones_kept_in_their_fields():
    master = Site(Table().at(FINAL)).client("master")
    assert "no deadline came too early" in Page.at(master, "/master/take-back").html
    bad = Page.at(master, "/master/take-back?days=many")
    assert (bad.changes, bad.form("true-dates").fields["days"]) == (None, "many")
    assert "30.06.2003 00:00" in Page.at(master, "/master/take-back?days=9").changes[0]


@pytest.mark.slow
def test_a_leap_is_asked_about_and_a_wrong_yes_is_taken_back():
    table, laptop = on_laptop("2003-06-27T14:00")
    master = Site(table).client("master")
    laptop.set("2003-06-28T02:00")
    assert Page.at(master, "/master/decks").form("confirm_time").send()["ok"]
    laptop.set("2003-06-27T14:05")
    page = Page.at(master, "/master/decks").follow(TAKE_BACK)
    assert page.changes == [
        "Taken back: the freeze of the Place. It will come on 28.06.2003 00:00.",
        (
            "The game's time goes back from 28.06.2003 02:00 to the laptop's. "
            "What was done meanwhile stands, as done just now."
        ),
    ]
    laptop.run(90)
    assert page.form("take_back").send()["ok"]
    assert (table.state.phase, table.moment.now) == ("main", moscow("2003-06-27T14:06:30"))


def test_a_yes_to_one_wrong_time_is_no_yes_to_another():
    table, laptop = on_laptop("2003-06-27T14:00")
    laptop.set(FINAL)
    form = Page.at(Site(table).client("master"), "/master/decks").form("confirm_time")
    laptop.set("2013-06-28T08:00")
    assert form.send()["code"] == "stale"
