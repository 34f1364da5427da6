"""One game in which every action happens, and every collection gets a document."""

import json
from io import BytesIO

from PIL import Image

from engine.model.backdrop import Backdrop, Tiles
from engine.model.hosting import LATEST, RESTORES, Restore
from engine.model.table_choices import ListChoices
from engine.rules.backdrop import ChooseTiles, PlacePhoto, UploadPhoto
from engine.rules.hosting import RememberAddress
from engine.rules.messages import MarkRead
from engine.rules.table_choices import RememberChoices
from engine.storage.store import StoredData
from engine.viewers import MASTER
from geo.photo import Placement, read_page
from geo.plan_edits import editable
from geo.plane import Point
from tests.support.rite import a_card, later
from tests.support.table import END, EVE, FINAL, LAST_NIGHT, MIDWEEK, SET_UP

YARD = {"lat": 55.9, "lon": 48.9027177}
ROOM = {"building": "House 6", "room": "201"}
TENT = {
    "type": "Polygon",
    "coordinates": [[[48.9027, 55.9], [48.9028, 55.9], [48.9028, 55.9001], [48.9027, 55.9]]],
}


def play_every_verb(table):
    """Play it at a table made with `lines=[]`. Every command goes through `table.do`."""
    for part in (
        _set_up,
        _backdrop,
        _midweek,
        _evidence,
        _notebook,
        _daily,
        _final_game,
        _duel,
        _ending,
    ):
        part(table)
    return table


def _set_up(table):
    do = table.at(EVE).do
    for line in map(json.loads, SET_UP):
        do(line.pop("by"), line.pop("do"), **{k: v for k, v in line.items() if k != "at"})
    do("master", "name_master", name="Jack")
    do("master", "add_master", name="Jill")
    do("master", "reschedule", rite_hours=5)
    do("master", "set_formula", formula="spiral", reach=0.5, turn_deg=100)
    do("master", "change_settings", approve_moves=True, wand_needs_numbers=True)
    do("master", "change_settings", withhold_secrets=True)
    do("master", "release_rules", clauses=["4.1", "5.1"])
    do("master", "draw_teams", id="draw")
    do("master", "void", action="draw", ground="mistake")
    do("master", "set_team", pair="F", team="openers")
    do("master", "remove_person", name="Carp")
    do("master", "add_people", people=[{"name": "Cook"}])
    do("master", "mark_off_site", name="Cook")
    do("master", "rename", name="Crane", to="Журавль")
    do("master", "lay_out_rooms", building="House 6", rooms=["101", "102", "201"], start="east")
    do("master", "edit_camp", plan=editable(table.state.camp))
    twin = {"name": "Пчела", "home": ROOM, "squad": "2", "nicknames": ["Жужа"]}
    do("master", "add_people", people=[twin, {"name": "Журавль", "home": ""}])
    do("master", "merge_people", name="Пчела", into="Bee")
    do("master", "set_weakness", name="Heron", method="a silver spoon")
    do("master", "set_story_pack", language="ru", pack={"title": "The Gate"})


def _backdrop(table):
    picture = BytesIO()
    Image.new("RGB", (64, 48), "green").save(picture, "PNG")
    photo, _pages = read_page(picture.getvalue(), 1)
    backdrop = Backdrop.of(photo, Placement(Point(**YARD), metres_per_pixel=5, north_deg=10))
    tiles = Tiles("https://tiles.example/{z}/{x}/{y}.png", "Nobody")
    for action in (UploadPhoto(photo), PlacePhoto(backdrop), ChooseTiles(tiles)):
        table.game.perform(MASTER, action)
    chosen = ListChoices(("title-0a",), ("row-0b",), {"column-0c": "home"})
    table.game.perform(MASTER, RememberChoices(chosen))
    table.game.perform(MASTER, RememberAddress("https://192.168.0.2:8000"))
    # Too long ago to be shown, so the game looks the same in memory as from its file.
    long_ago = table.game.last_action.replace(year=2000)
    restored = RESTORES.put(LATEST, Restore(long_ago, long_ago))
    table.game.store.write(StoredData(documents=restored), after=0)


def _midweek(table):
    do = table.at(MIDWEEK).do
    do("master", "add_double", pair="B", name="Pike", role="caster")
    do("master", "initiate", name="Pike")
    do("master", "mark_left", name="Pike", id="gone")
    do("master", "void", action="gone", ground="returned")
    do("Owl", "report_home", home=TENT, id="move")
    do("master", "approve", action="move")
    do("master", "report_home", home=TENT, corrects="move")
    do("Fox", "accuse", name="Ravn", id="slip")
    do("master", "match_accusation", action="slip", name="Raven")
    do("master", "reward", team="openers", reason="A false trail", cards=2, id="prize")
    do("master", "reward", team="openers", reason="A false trail", cards=3, corrects="prize")
    do("master", "penalise", team="closers", reason="Talked at dinner", clause="0.2")
    do("master", "join_final_masters", name="Сова", chief=True)
    do("master", "grant_artifact", pair="A", artifact="Bell", effect="Rings near the Place")
    do("Owl", "perform_ritual", artifact="Bell", account="Rang it at midnight")
    do("master", "reveal_numbers", pair="A", which="both")
    do("master", "grant_ingredient", pair="C", ingredient="Fern", power=2, kind="opening")
    do("master", "hand_over", ingredient="Fern", pair="A")
    do("Heron", "need_master")
    do("Raven", "write_to_masters", text="Is the lake allowed?", id="question")
    do("master", "dismiss", action="question")
    do("master", "write_to_player", name="Raven", text="No.")
    do("master", "announce", text="The moon is full.", team="closers")
    do("master", "wait")
    raven = table.state.players[table.viewer("Raven").id]
    table.game.perform(table.viewer("Raven"), MarkRead(frozenset({raven.letters[-1].id})))


def _evidence(table):
    do = table.do
    do("master", "equip_casters", charges=2)
    answers = ["plays", "numbers", "cache"]
    do("master", "grant_artifact", pair="A", artifact="Bell", answers=answers, charges=4)
    do("master", "hide_cache", ingredient="Amber", power=1, kind="closing", where=YARD)
    code = table.state.caches[table.last].code
    questions = {"head_count": None, "building_count": "House 6", "plays": "Raven"}
    for question, about in (questions | {"numbers": "north", "cache": None}).items():
        ritual = {"artifact": "Bell", "account": "Rang it", "question": question, "about": about}
        do("Owl", "perform_ritual", **ritual)
        do("master", "approve", action=table.last)
    do("Raven", "find_cache", code=code)
    do("master", "send_omen", charges=1)
    do("Fox", "switch_fact", question="plays", about="Raven", on=True)
    do("Fox", "note_count", building="House 2", players=1)
    do("master", "deal_story")
    do("master", "redraw_weakness", name="Wren")
    dealt = table.view("Wren").caster
    do("master", "change_artifact", pair="F", artifact=dealt.artifacts[0].name)
    do("master", "change_ingredient", ingredient=dealt.ingredients[0].name, power=3)


def _notebook(table):
    do = table.do
    do("Fox", "note_person", name="Bee", belief="doubtful", home=YARD, note="Out at night")
    do("Fox", "note_person", name="The cook", belief="doubtful")
    do("Fox", "save_hypothesis", name="First")
    do("Fox", "save_hypothesis", name="Second")
    do("Fox", "erase_person", name="The cook")
    do("Fox", "restore_hypothesis", name="First")
    do("Fox", "drop_hypothesis", name="Second")


def _daily(table):
    do = table.do
    do("master", "change_settings", daily_questions=3)
    do("master", "deal_story")
    do("master", "set_sign", day="2003-06-27", text="Wave at lunch")
    do("Fox", "give_sign")
    do("Fox", "note_person", name="Hare", wanted=True)
    do("Owl", "perform_ritual", question="plays", about="Hare")
    do("Owl", "perform_ritual", question="cache")
    code = table.state.caches[table.state.pair_named("A").facts[-1].finding.cache].code
    do("Owl", "report_tag_missing", clue=2)
    do("master", "move_cache", code=code, where=YARD)
    do("master", "mark_sign_unseen", pair="A", day=MIDWEEK[:10])


def _final_game(table):
    do = table.at(FINAL).do
    do("master", "confirm_time")
    table.at("2003-06-27T20:00").do("master", "take_back").at(FINAL)
    do("master", "report_home", as_="Hare", home="House 3", when="2003-06-27T10:00")
    do("master", "refreeze")
    do("master", "confirm_walk")
    do("master", "mark_left", name="Pike")
    do("master", "release_counts", counts=1)
    do("master", "release_questions", questions=2)
    do("master", "divine", caster="Owl", name="Raven")
    do("Сова", "give_ruling", text="The bridge is closed.")
    do("master", "record_kill", killer="Owl", victim="Heron", method="a silver spoon", where=ROOM)
    do("Сова", "give_part", name="Bee", part="The Clerk")
    do("Сова", "give_part", name="The cook", part="The Rainy Day")
    do("Сова", "drop_part", name="The cook")
    do("Сова", "note_grail", state="whole", holder="Bee", text="Found under the stairs.")
    do("master", "set_weakness", name="Ёжик", method="a paper crane")
    do("Fox", "report_kill", victim="Ёж", method="an origami bird", where=ROOM, id="report")
    do("master", "match_victim", action="report", name="Ёжик")
    do("master", "approve", action="report", same_method=True)
    do("master", "sentence", name="Lynx", reason="Told a stranger")
    do("Fox", "claim_place", where=table.place())
    do("master", "put_out", team="closers", reason="Broke the Final Game", clause="4.7")


def _duel(table):
    do = table.at(LAST_NIGHT).do
    do("master", "bring_grail", bearer="Bee", state="whole")
    do("master", "draw_rules")
    rule = {"first": "same_parity", "join": "top_red", "second": "higher"}
    do("master", "choose_rule", round=3, rule=rule)
    do("master", "write_ending", team="openers", text="The Gate opens.")
    do("master", "set_representative", bot=True)
    do("master", "seat_bot", teams=[])
    do("master", "call_rite", time="2003-06-29T21:30", building="House 1")
    do("master", "mark_present", name="Owl")
    do("master", "admit", name="Badger")
    do("master", "open_rite", first="closers")
    do("master", "record_lot", first="openers")
    do("master", "extend_game", minutes=30)
    do("master", "change_settings", longest_run=3)
    do("Owl", "use_ingredient", ingredient="Fern")
    do("master", "start_round")
    do("Owl", "play_card", card=a_card(table, accepted=True), tries=0)
    later(table, 100)  # The bot tries a card, and the next turn lapses.
    do("master", "pause_round")
    do(
        "master",
        "cause_incident",
        text="A gust of wind.",
        effect="give_cards",
        team="openers",
        cards=2,
    )
    do("master", "resume_round")
    later(table, 10).game.keep_time()  # A server that has just started finds an outage.
    do("master", "resume_round")
    for _beat in range(50):  # Nobody is heard from, and the round pauses itself.
        later(table, 4).game.keep_time()
    do("master", "record_round", left={"openers": 0, "closers": 4})
    do("master", "record_round", left={"openers": 0, "closers": 2}, round=2, id="second")
    do("master", "end_rite", id="early")
    do("master", "void", action="early", ground="mistake")
    do("master", "record_round", left={"openers": 2, "closers": 0}, corrects="second")


def _ending(table):
    do = table.do
    do("master", "record_round", left={"openers": 1, "closers": 0}, id="miscount")
    do("master", "announce_consequences", text="The masters rule.", id="hasty")
    do("master", "void", action="hasty", ground="mistake")
    do("master", "void", action="miscount", ground="mistake")
    do("master", "record_round", left={"openers": 0, "closers": 1})
    do("master", "waive_numbers", id="waiver")
    do("master", "void", action="waiver", ground="mistake")
    east, north = table.summary.true_numbers
    table.refusal("Owl", "give_numbers", east=east + 1, north=north)
    do("Owl", "give_numbers", east=east, north=north)
    do("Owl", "shift_place", east_m=3, north_m=-4)
    later(table.at(END), 1800).do("master", "reveal_game")
