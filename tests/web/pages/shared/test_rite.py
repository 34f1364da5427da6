import re
from random import Random

import pytest

from engine.model.rite.cards import PACK
from engine.model.rite.hidden_rules import Rule
from engine.model.rite.round import Try
from tests.support.forms import Page
from tests.support.rite import claimed, later, opened, play, play_out, record, run_judged, won
from tests.support.site import Site
from tests.support.table import END, LAST_NIGHT, Table
from web.ui.cards import face_of, steps

DESK = ["/master/rite", "/master/rite/rules", "/master/rite/check?top=QH", "/master/rite/sheet"]
DESK += ["/master/rite/paper"]
AS_JSON = {"Accept": "application/json"}

STAGES = {
    "eve": Table,
    "claimed": lambda: claimed("Fox"),
    "cancelled": lambda: claimed().do("master", "open_rite"),
    "never opened": lambda: claimed("Fox").at(END),
    "opened": opened,
    "representative": lambda: play(opened(["Fox"]).do("master", "start_round")),
    "paused": lambda: opened().do("master", "start_round").do("master", "pause_round"),
    "between rounds": lambda: play_out(opened(cards=5).do("master", "start_round")),
    "unfinished": lambda: opened().at("2003-06-29T23:59").do("master", "start_round").at(END),
    "ended early": lambda: record(opened(), "openers", "openers").do("master", "end_rite"),
    "numbers needed": lambda: won(wand_needs_numbers=True),
    "masters won": lambda: won("closers", claimants=["Fox"]),
    "cast": lambda: won().do("Owl", "shift_place", east_m=5, north_m=5),
}


def post(table, name, path, **form):
    return Site(table).client(name).post(path, data=form, headers=AS_JSON).json


@pytest.mark.slow
@pytest.mark.parametrize("stage", STAGES)
def test_every_viewer_has_a_page_at_every_stage(stage):
    site = Site(STAGES[stage]())
    visits = [("master", path) for path in DESK]
    visits += [(name, "/rite") for name in ("Owl", "Raven", "Moth")]
    visits += [(name, "/") for name in ("representative", "spectator")]
    for name, path in visits:
        assert "<h1" in site.page(name, path)


@pytest.mark.parametrize(("rank", "pips"), [(str(n), n) for n in range(2, 11)] + [("Q", 0)])
def test_a_card_has_as_many_pips_as_its_rank(rank, pips):
    assert len(set(face_of(f"{rank}H").pips)) == pips


def test_refusals_stand_under_the_card_that_they_were_tried_on():
    no, yes = Try("openers", "5H", "2H", False), Try("closers", "5H", "9S", True)
    late = Try("openers", "9S", "3C", False)
    pile = steps([no, yes, late], "9S", rule_since=2)
    assert [(step.card, step.refused, step.new_rule) for step in pile] == [
        ("5H", [no], False),
        ("9S", [], False),
        ("9S", [late], True),
    ]


def test_5_2_masters_compose_a_rule_and_a_poor_one_is_refused_with_its_figure():
    table = Table()
    poor = post(table, "master", "/master/rite/rules", round=1, first="hearts", join="", second="")
    assert "accepts 13 of the 52" in poor["message"]
    post(table, "master", "/master/rite/rules", round=1, first="odd", join="top_red", second="low")
    assert table.state.rite.rules == {1: Rule("odd", "top_red", "low")}


@pytest.mark.slow
def test_5_2_the_card_check_offers_just_the_cards_that_the_rule_accepts():
    site = Site(opened().do("master", "choose_rule", round=1, rule={"first": "same_colour"}))
    page = site.page("master", "/master/rite/check?top=QH")
    offered = re.findall(r'href="[^"]*top=(\w+)', page)
    assert offered == [card for card in PACK if card[-1] in "HD"]
    assert site.client("master").get("/master/rite/check?top=ZZ").status_code == 404


def test_5_2_the_sheet_has_all_that_a_rite_beyond_the_wi_fi_needs():
    table = claimed("Fox", "Ёжик").do("master", "draw_rules")
    table.do("master", "reward", team="closers", cards=3, reason="A fine move")
    table.do("master", "grant_ingredient", pair="B", ingredient="Moss", power=2, kind="closing")
    page = Site(table).page("master", "/master/rite/sheet")
    rules = [rule.words() for rule in table.state.rite.rules.values()]
    for words in ("Owl", "Fox", "Raven", "Ёжик", "40 cards", "37 cards", "Moss", *rules):
        assert words in page
    assert "Badger" not in page


def test_a_round_is_recorded_from_the_form_even_after_the_end():
    table = opened().at(END)
    left = {"left.openers": 2, "left.closers": 0}
    bad = post(table, "master", "/do/record_round", **left | {"left.closers": "x"})
    assert bad["code"] == "malformed"
    assert post(table, "master", "/do/record_round", **left, when=LAST_NIGHT) == {"ok": True}
    assert table.summary.rite.rounds == ["closers"]


def test_a_recorded_round_comes_back_as_two_numbers_to_correct():
    table = opened().do("master", "record_round", left={"openers": 7, "closers": 0})
    page = Site(table).page("master", f"/master/journal/{table.last}/correct")
    assert re.findall(r'name="left\.(\w+)" value="(\d+)"', page) == [
        ("openers", "7"),
        ("closers", "0"),
    ]


@pytest.mark.slow
def test_5_3_the_wand_is_aimed_by_typing_the_new_numbers():
    table = won()
    east, north = table.summary.true_numbers
    assert post(table, "Owl", "/rite/wand", east=east, north="")["code"] == "malformed"
    assert post(table, "Owl", "/rite/wand", east=east + 101, north=north)["code"] == "too_far"
    assert post(table, "Raven", "/rite/wand", east=east, north=north)["code"] == "no_wand"
    post(table, "Owl", "/rite/wand", east=east + 12, north=north - 7)
    assert table.summary.true_numbers == (east + 12, north - 7)


@pytest.mark.slow
def test_a_spell_whose_reply_was_lost_is_answered_as_done():
    table = won()
    east, north = table.summary.true_numbers
    drawn = dict(re.findall(r'name="(old_\w+)" value="(.*?)"', Site(table).page("Owl", "/rite")))
    for _try in range(2):
        assert post(table, "Owl", "/rite/wand", id="a", east=east + 12, north=north, **drawn)["ok"]
    assert table.summary.true_numbers == (east + 12, north)


class Draws(Random):
    """Lots that deal the Openers one hand in both worlds, and the Closers another in each."""

    def __init__(self, world):
        super().__init__(0)
        self.hands = iter([Random(0), Random(world + 1)])

    def sample(self, population, k):
        return next(self.hands).sample(population, k)


def two_worlds(claimants):
    """Rounds that differ in the Closers' hand and ingredients, and in all three rules."""
    worlds = []
    rules = [("other_colour", "higher", "lower"), ("other_parity", "far", "near_on_even")]
    for world, names in enumerate(rules):
        table = claimed(*claimants)
        for number, rule in enumerate(names, start=1):
            table.do("master", "choose_rule", round=number, rule=rule)
        table.do("master", "bring_grail", bearer="Bee", state="whole").do("master", "open_rite")
        own_lots, table.game.lots = table.game.lots, Draws(world)
        table.do("master", "start_round")
        table.game.lots = own_lots
        worlds.append(table)
    for name in ("Moss", "Salt"):
        worlds[1].do(
            "master", "grant_ingredient", pair="B", ingredient=name, power=3, kind="closing"
        )
    worlds[1].do("Raven", "use_ingredient", ingredient="Moss")
    worlds[1].do("master", "write_ending", team="openers", text="The Gate opens.")
    return worlds


def all_shown(table, name):
    client = Site(table).client(name)
    paths = ("/", "/rite", "/watch", "/api/v1/view", "/api/v1/map.geojson")
    replies = [client.get(path) for path in paths]
    for command in (
        {"do": "use_ingredient", "ingredient": "Salt"},
        {"do": "play_card", "card": min(table.state.rite.duel.round.spare("openers"))},
        {"do": "play_card", "card": "AS", "tries": 99},
    ):
        replies.append(client.post("/api/v1/commands", json=command))
    return [(reply.status_code, reply.headers.get("ETag"), reply.text) for reply in replies]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "claimants"),
    [
        ("Owl", ["Fox", "Ёжик"]),
        ("Fox", ["Fox", "Ёжик"]),
        ("spectator", ["Fox", "Ёжик"]),
        ("representative", ["Ёжик"]),
    ],
)
def test_two_worlds_hide_the_other_hand_the_rules_and_unused_ingredients(name, claimants):
    worlds = two_worlds(claimants)
    one, two = (table.state.rite.duel.round for table in worlds)
    assert one.hands["closers"] != two.hands["closers"]
    assert all_shown(worlds[0], name) == all_shown(worlds[1], name)
    card = next(c for c in one.hands["openers"] if one.judge(c) == two.judge(c))
    for table in worlds:
        table.do("Owl" if "Fox" in claimants else "representative", "play_card", card=card)
    assert all_shown(worlds[0], name) == all_shown(worlds[1], name)
    assert all_shown(worlds[0], "Raven") != all_shown(worlds[1], "Raven")


@pytest.mark.slow
def test_a_round_that_paused_itself_says_so_to_the_table_and_to_masters():
    table = later(play(opened().do("master", "start_round")), 3000)
    for name, path in (("Owl", "/rite"), ("master", "/master/rite")):
        assert 'id="silence"' in Site(table).page(name, path)
    assert "silence" in table.alerts
    assert Page.at(Site(table).client("master"), "/master/rite").form("resume_round").send()["ok"]
    assert 'id="silence"' not in Site(table).page("Owl", "/rite")


@pytest.mark.slow
def test_a_tie_is_explained_and_the_story_tells_who_never_came():
    table = claimed("Fox", "Ёжик", "Moth", roll_call=True)
    for name in ("Owl", "Fox", "Raven", "Ёжик"):
        table.do("master", "mark_present", name=name)
    table.do("master", "open_rite").do("master", "record_round", left={"openers": 2, "closers": 2})
    assert "a tie, won by the first move" in Site(table).page("Owl", "/rite")
    story = Site(table).page("master", "/master/story")
    assert "a tie goes to the side that moved first" in story
    assert re.findall("never came: (.*?)<", story) == ["Badger, Moth."]


def test_the_new_place_has_the_colour_of_its_legend():
    table = won().do("Owl", "shift_place", east_m=5, north_m=5)
    features = Site(table).client("Moth").get("/api/v1/map.geojson").json["features"]
    (new,) = (it["properties"] for it in features if it["properties"]["kind"] == "shifted_place")
    assert not new.get("team")


def test_the_hour_offered_for_the_call_has_no_seconds():
    table = claimed("Fox").at("2003-06-29T21:52:37")
    form = Page.at(Site(table).client("master"), "/master/rite").form("call_rite")
    assert re.fullmatch(r"2003-06-29T22:\d[05]", form.fields["time"])


def test_masters_are_warned_in_time_that_the_game_may_end_in_mid_duel():
    table = record(opened(longest_run=3), "openers").at("2003-06-29T23:20")
    assert "running_late" not in table.alerts
    table.at("2003-06-29T23:35").do("master", "start_round")
    assert "running_late" in table.alerts
    page = Page.at(Site(table).client("master"), "/master/rite")
    assert page.html.index("/do/extend_game") < page.html.index('id="round"')
    assert page.form("extend_game").send()["ok"]
    assert "running_late" not in table.alerts


def test_5_7_the_story_tells_an_incident_under_its_round():
    table = record(opened(), "openers").do("master", "cause_incident", text="A comet")
    page = Site(record(table, "closers", "openers")).page("master", "/master/story")
    assert page.index("Round 2") < page.index("A comet") < page.index("Round 3")


def test_5_7_the_story_tells_what_an_incident_did():
    table = opened().do(
        "master", "cause_incident", text="Fog", effect="take_cards", team="closers", cards=4
    )
    assert "Closers: cards taken away, 4." in Site(record(table, "openers")).page(
        "master", "/master/story"
    )


def test_5_6_the_story_tells_a_team_put_out_in_mid_rite_from_one_that_never_came():
    def story(table):
        return Site(record(table, "openers")).page("master", "/master/story")

    table = record(opened(), "closers").do(
        "master", "put_out", team="closers", reason="Cheated", clause="4.7"
    )
    told, absent = story(table), story(opened(["Fox"]))
    assert ("In mid-Rite" in told, "Only one team" in told) == (True, False)
    assert ("In mid-Rite" in absent, "Only one team" in absent) == (False, True)


def test_5_2_the_story_tells_of_runs():
    table = opened(longest_run=3).do("master", "start_round")
    card, *then = run_judged(table, True, True, True)
    table.do("Owl", "play_card", card=card, then=then)
    story = Site(record(table, "openers")).page("master", "/master/story")
    assert "a run of up to 3 cards" in story
    assert "The longest run had 3 cards" in story


def test_5_7_between_rounds_the_score_counts_an_incident_and_no_secret_burn():
    table = record(opened(), "openers")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="personal")
    table.do("Owl", "use_ingredient", ingredient="Fern")
    table.do("master", "cause_incident", text="Owls", effect="give_cards", team="closers", cards=5)
    assert re.findall(r'class="held">(\d+)', Site(table).page("Raven", "/rite")) == ["40", "45"]


def test_every_form_of_a_round_names_it():
    table = record(opened(), "openers")
    table.do("master", "grant_ingredient", pair="A", ingredient="Fern", power=2, kind="personal")
    site, named = Site(table), {}
    for step in ("wait", "start_round", "pause_round"):
        table.do("master", step)
        for page in (site.page("master", "/master/rite"), site.page("Owl", "/rite")):
            for verb, form in re.findall(r'action="/do/(\w+)"(.*?)</form>', page, re.S):
                for number in re.findall(r'name="round" value="(\d)"', form) or [None]:
                    named.setdefault(verb, set()).add(number)
    rounds = ("start_round", "record_round", "pause_round", "resume_round", "cause_incident")
    assert [named[verb] for verb in rounds] == [{"2"}] * len(rounds)
    assert named["use_ingredient"] == {"2", "3"}


def test_masters_see_the_likely_length_when_they_open_and_whether_it_fits():
    def likely(table):
        page = Site(table).page("master", "/master/rite")
        return re.search(r"about (\d+) min", page)[1], "may end before" in page

    assert likely(claimed("Fox", "Ёжик")) == ("60", False)
    assert likely(claimed("Fox", "Ёжик", longest_run=3).at("2003-06-29T23:40")) == ("30", True)


def test_a_bad_value_is_named_by_its_label_on_pages_and_by_its_field_to_programs():
    table, left = opened(), {"openers": 99, "closers": 0}
    master = Site(table).client("master")
    told = master.post("/api/v1/commands", json={"do": "record_round", "left": left}).json
    shown = post(table, "master", "/do/record_round", **{f"left.{k}": n for k, n in left.items()})
    assert shown["message"].startswith("Cards left: ")
    assert told["message"] == f"{shown['message']} [left]"
