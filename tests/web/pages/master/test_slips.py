"""A pile of slips, entered on one page."""

import re
from html import unescape

import pytest

from engine.model.slips import slip_number
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.rituals import equipped
from tests.support.site import Site
from tests.support.table import FINAL, LAST_NIGHT, MIDWEEK, grid
from tests.support.week import daily, day, left, signed

EVENING = "2003-06-25T21:00"
JSON = {"Accept": "application/json"}


@pytest.fixture
def site():
    return Site(equipped(charges=1).at(EVENING))


def enter(site, kind, text="", who="Owl", day="25", time="1430", by=None, **more):
    slip = {"who": who, "day": day, "time": time, "kind": kind, "text": text, **more}
    return (by or site.client("master")).post("/master/slips", data=slip, headers=JSON).json


def outcomes(site):
    """The last entered first."""
    listed = (
        site.page("master", "/master/slips").partition('id="entered"')[2].partition("</main>")[0]
    )
    rows = listed.split('<li id="slip-')[1:]
    return [" ".join(unescape(re.sub("<.*?>", " ", it, flags=re.S)).split()) for it in rows]


def answers(reply):
    return re.findall(r'name="(\w+)" value="([^"]*)"', reply["follow_up"])


def test_a_pile_in_any_order_gives_the_game_that_phones_would_have(site):
    number = slip_number(site.table.viewer("Fox").id)
    pile = [
        enter(site, "claim_place", "(120,5; 80)", who=number, time="18:00"),
        enter(site, "report_home", "house 3", time="16.00"),
        enter(site, "claim_place", "10 20", time="9 05", day="24.06"),
        enter(site, "report_home", "100 100", time="1300"),
        enter(site, "accuse", "raven", who=number.replace(" ", "")),
    ]
    assert pile == [{"ok": True}] * 5
    by_phone = equipped().do("Owl", "report_home", home="House 3").do("Fox", "accuse", name="Raven")
    by_phone.do("Fox", "claim_place", where=grid(120.5, 80))
    assert (site.table.summary.place, site.table.decks) == (by_phone.summary.place, (39, 40))
    assert site.table.view("Owl").claim.where == by_phone.view("Owl").claim.where
    told = [
        "Openers: −1.",
        "A later home stands: House 3.",
        "later claim",
        "player's home",
        "the pair's claim",
    ]
    assert [words in row for words, row in zip(told, outcomes(site), strict=True)] == [True] * 5


def test_a_ritual_is_answered_after_the_pile_and_its_answer_is_there_to_copy(site):
    enter(site, "perform_ritual", "house 8", question="building_count")
    ritual = site.table.last
    before = int(site.table.view("master").waiting[0].question.split()[-1])
    enter(site, "report_home", "House 8", time="1300")
    assert "Approve the rituals: 1" in site.page("master", "/master/slips")
    site.client("master").post("/master/waiting/approve", data={"action": ritual})
    assert outcomes(site)[1].endswith(f"Copy onto the slip: = {before + 1}")


def test_a_cache_and_true_numbers_are_answered_in_figures(site):
    table = site.table.do(
        "master", "hide_cache", ingredient="Moss", power=1, kind="opening", where=grid(99, 99)
    )
    enter(site, "perform_ritual", question="cache")
    table.do("master", "approve", action=table.last)
    enter(site, "perform_ritual", "Rang it", time="1500")
    table.do("master", "reveal_numbers", pair="A", which="east")
    numbers, cache = outcomes(site)
    assert numbers.endswith(f"= {table.view('Owl').caster.numbers[0].east}; ?".replace("-", "−"))
    assert re.search(r"= within 25 m of: \d+ m east, \d+ m north$", cache)


def test_3_3_a_move_from_before_the_freeze_asks_for_freezing_again(site):
    frozen = site.table.at(FINAL).summary.place
    enter(site, "report_home", "House 3", day="28", time="0700")
    assert "Freeze again" not in site.page("master", "/master/slips")
    enter(site, "report_home", "100 100", day="27")
    assert "Freeze again" in site.page("master", "/master/slips")
    assert ["froze without it" in it for it in outcomes(site)] == [True, False]
    assert site.table.summary.place == frozen != site.table.do("master", "refreeze").summary.place
    assert "froze without it" not in outcomes(site)[0]


def test_5_1_a_claim_entered_after_the_opening_says_that_it_admitted_nobody(site):
    table = site.table.at(FINAL)
    table.do("Raven", "claim_place", where=table.place()).at(LAST_NIGHT).do("master", "open_rite")
    assert enter(site, "claim_place", "100 100", day="29")["ok"]
    assert "The Rite has opened without it." in outcomes(site)[0]


@pytest.mark.parametrize(
    ("kind", "texts", "more"),
    [
        ("report_home", ("House 3", "house3"), {}),
        ("accuse", ("Raven", "RAVEN"), {}),
        ("claim_place", ("10 20", "(10; 20)"), {}),
        ("perform_ritual", ("Raven", "raven"), {"question": "plays"}),
    ],
)
def test_a_slip_that_two_masters_enter_counts_once(site, kind, texts, more):
    table = site.table.do("master", "add_master", name="Second")
    second = site.client()
    second.environ_base["HTTP_AUTHORIZATION"] = (
        f"Bearer {table.game.links.of[[*table.state.masters][-1]].token}"
    )
    assert enter(site, kind, texts[0], id="a", **more) == {"ok": True}
    first = table.last
    assert enter(site, kind, texts[0], id="a", **more) == {"ok": True}
    assert "Entered already" in enter(site, kind, texts[1], id="a", by=second, **more)["message"]
    assert table.last == first
    table.void(first)
    assert enter(site, kind, texts[0], id="b", **more) == {"ok": True}


@pytest.mark.parametrize("near", [{"text": "10 21"}, {"text": "10 20", "time": "1530"}])
def test_a_slip_much_like_another_is_asked_about(site, near):
    enter(site, "claim_place", "10 20")
    asked = enter(site, "claim_place", **near)
    assert "much like it" in asked["message"]
    assert enter(site, "claim_place", **near, **dict(answers(asked))) == {"ok": True}


def test_a_misspelt_name_is_asked_about(site):
    assert answers(enter(site, "accuse", "Raven", who="Owll")) == [("who", "Owl")]
    assert answers(enter(site, "accuse", "Ravn")) == [("text", "Raven"), ("new_people", "Ravn")]
    assert enter(site, "accuse", "The cook", new_people="The cook")["ok"]
    assert "It waits for a master." in outcomes(site)[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slip", "field", "cause"),
    [
        ({"who": "111 111"}, "who", "No player has the number"),
        ({"who": "Bee"}, "who", "No player is named"),
        ({"day": "31.06"}, "day", "Write the date"),
        ({"day": "26"}, "time", "has not come yet"),
        ({"time": "2460"}, "time", "Write the time"),
        ({"kind": "void"}, "kind", "which digit"),
        ({"text": ""}, "text", "Home"),
        ({"text": "The moon"}, "", "no building"),
        ({"text": "900 900"}, "", "outside the camp"),
        ({"kind": "perform_ritual", "question": "cache", "day": "24"}, "question", "no artifact"),
    ],
)
def test_a_bad_slip_changes_nothing_and_says_why(site, slip, field, cause):
    last = site.table.last
    reply = enter(site, **{"kind": "report_home", "text": "House 3"} | slip)
    assert (reply["ok"], reply["field"], site.table.last) == (False, field, last)
    assert cause in reply["message"]


def test_a_room_is_read_however_it_is_written():
    site = Site(dormitories().at(MIDWEEK))
    homes = {
        "Корпус 1 101": "Корпус 1, room 101",
        "корпус 2, комн. 216": "Корпус 2, room 216",
        "палатка 3": "Палатка 3",
        "100; 101": "100 m east, 101 m north",
    }
    for minute, (text, label) in enumerate(homes.items()):
        assert enter(site, "report_home", text, who=CALCULATOR, time=f"100{minute}") == {"ok": True}
        assert site.table.view(CALCULATOR).home.label == label


def sign_slip(site, *names, who="Fox", **more):
    fields = dict(zip(("first", "second", "third"), names, strict=False))
    return enter(site, "give_sign", who=who, day="23", **fields, **more)


def strip_of(site, name, path="/master/sheets/answers?day=2003-06-23"):
    number = slip_number(site.table.viewer(name).id)
    [strip] = [it for it in site.page("master", path).split('class="strip"') if number in it]
    return unescape(strip)


def test_one_slip_holds_a_sign_and_three_names_and_a_strip_brings_the_answers():
    site = Site(daily().at(day(2, "08:00")))
    assert sign_slip(site, "Raven", "bee", "Hare") == {"ok": True}
    strip, owl = strip_of(site, "Owl"), site.table.view("Owl")
    assert f"Raven: a player? — yes ({owl.facts[1].home})" in strip
    assert "Bee: a player? — no" in strip
    assert f"{owl.week.clues[0].near}; within 25 m of" in strip
    assert owl.sign.text in strip
    assert "a player?" not in strip_of(site, "Raven")
    assert "Bee" not in strip_of(site, "Owl", "/master/sheets/answers")


def test_a_signs_slip_counts_once_and_adds_only_what_the_game_lacks():
    site = Site(signed(daily(), 1).at(day(1, "20:00")))
    assert sign_slip(site, "Raven", "Raven") == {"ok": True}
    assert "entered already" in sign_slip(site, "Raven")["message"]
    assert sign_slip(site, "Raven", "Bee", who="Owl") == {"ok": True}
    assert left(site.table) == (1, 1, 0)


def test_a_doubtful_name_on_a_signs_slip_holds_it_all_up_and_asks_in_its_own_field():
    site = Site(daily().at(day(1, "20:00")))
    assert ("second", "Raven") in answers(sign_slip(site, "Bee", "Ravn"))
    assert not site.table.view("Owl").sign.given


def test_the_masters_sheet_has_the_signs_to_come_and_a_players_slips_only_the_first():
    site = Site(daily().at(day(2)))
    signs = site.table.state.signs[:7]
    for path, shown in {"masters": signs[1:], "slips": signs[1:2]}.items():
        page = unescape(site.page("master", f"/master/print?only={path}"))
        assert tuple(it for it in signs if it in page) == shown


@pytest.mark.parametrize(("kind", "text"), [("accuse", "Raven"), ("claim_place", "10 20")])
def test_a_slip_dated_before_the_start_is_given_back(site, kind, text):
    last, refused = site.table.last, enter(site, kind, text, day="22")
    assert (refused["code"], refused["field"], site.table.last) == ("too_early", "day", last)
    assert enter(site, "report_home", "House 3", day="22") == {"ok": True}


def test_a_move_into_a_dormitory_with_no_room_gets_a_question():
    site = Site(dormitories().at(EVENING))
    asked = enter(site, "report_home", "Корпус 1", who=CALCULATOR)
    assert "the whole building would be a shelter: Корпус 1" in asked["message"]
    assert enter(site, "report_home", "Корпус 1", who=CALCULATOR, **dict(answers(asked)))["ok"]
    assert enter(site, "report_home", "Палатка 1", who=CALCULATOR, time="1500")["ok"]
