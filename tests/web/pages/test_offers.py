"""Pages offer only the forms that can succeed, and say first what a correction will do."""

import re

import pytest

from tests.support.site import Site
from tests.support.table import END, LAST_NIGHT, MIDWEEK, SET_UP, Table


def test_a_correction_is_previewed_without_being_done():
    table = Table().at(MIDWEEK)
    site = Site(table)
    table.do("master", "penalise", team="closers", cards=3, reason="Noise")
    path = f"/master/journal/{table.view('master').last_action}/changes"
    form = {"team": "closers", "reason": "Noise"}
    assert "from 43 to 41" in site.client("master").post(path, data=form | {"cards": 1}).text
    assert "whole number" in site.client("master").post(path, data=form | {"cards": "x"}).text
    assert table.summary.decks["closers"] == 43


def commands_on(site, name, *paths):
    pages = "".join(site.page(name, path) for path in paths)
    return set(re.findall(r'<form id="[^"]*" method="post" action="/do/(\w+)', pages))


def test_a_form_with_nothing_to_choose_from_is_not_offered():
    site = Site(Table(lines=SET_UP[:1]))
    offered = commands_on(site, "master", "/master/players", "/")
    assert offered == {"add_people", "form_pair", "announce", "equip_casters", "send_omen"}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["death", "reveal"])
def test_one_whose_game_is_over_is_offered_letters_alone(ending):
    table = Table().at(MIDWEEK)
    site = Site(table)
    table.do("master", "grant_artifact", pair="A", artifact="Bell")
    paths = ("/", "/home", "/claim", "/accuse", "/hunt", "/letters", "/notebook")
    paths += (
        "/notebook/new",
        "/notebook/person?name=Raven",
        "/notebook/counts",
        "/notebook/working",
    )
    assert {"accuse", "perform_ritual", "note_person"} < commands_on(site, "Owl", *paths)
    if ending == "death":
        table.do("master", "sentence", name="Owl", reason="Told a counsellor")
    else:
        table.at(LAST_NIGHT).do("master", "open_rite").do("master", "reveal_game")
    assert commands_on(site, "Owl", *paths) == {"write_to_masters"}
    assert "Seek the True Numbers" not in site.page("Owl", "/")


def test_a_form_names_clauses_by_their_words_to_masters_alone():
    site = Site(Table().at(MIDWEEK))
    words = re.search(r'<option value="5.6"[^>]*>([^<]*)', site.page("master", "/master/decks"))[1]
    assert re.fullmatch(r"5\.6 \w.+…", words)
    assert words not in site.client("Fox").post("/do/penalise", data={"cards": "x"}).text


def test_after_the_end_masters_are_asked_when_it_happened():
    page = Site(Table().at(END)).page("master", "/master/final-game")
    assert re.search(
        r'action="/do/bring_grail"(?:(?!</form>).)*name="when"[^>]*required', page, re.S
    )
