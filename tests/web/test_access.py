"""Every route and every command, against every kind of viewer. What is missing here fails."""

from functools import cache

import pytest
from flask import request

from engine.actions.conditions import DAILY
from engine.journal.registry import COMMANDS
from tests.support.chance import Chance
from tests.support.crawl import path_of
from tests.support.site import Site
from tests.support.table import END, FINAL, LAST_NIGHT, MIDWEEK, Table
from web.demo.site import demo_app

VIEWERS = {
    "stranger": None,
    "newcomer": "Pike",
    "caster": "Badger",
    "calculator": "Moth",
    "chief": "Сова",
    "dead": "Otter",
    "out": "Raven",
    "duellist": "Owl",
    "master": "master",
    "representative": "representative",
    "spectator": "spectator",
}

NOBODY = set()
MASTER = {"master"}
GUESTS = {"representative", "spectator"}
CASTERS = {"newcomer", "caster", "chief", "out", "duellist"}
CALCULATORS = {"calculator", "dead"}
PLAYERS = CASTERS | CALCULATORS
SIGNED_IN = PLAYERS | MASTER | GUESTS
ANYONE = SIGNED_IN | {"stranger"}

JSON = {"Accept": "application/json"}

ROUTES = {
    "aids.status": CALCULATORS,
    "api.commands": SIGNED_IN,
    "api.map_layers": SIGNED_IN,
    "api.openapi": SIGNED_IN,
    "api.view": SIGNED_IN,
    "api_camp.versions": PLAYERS | MASTER,
    "api_camp.plan": PLAYERS | MASTER,
    "api_camp.people": PLAYERS | MASTER,
    "help.guide": SIGNED_IN,
    "backups.download": MASTER,
    "player.hunt": PLAYERS,
    "player.me": PLAYERS,
    "console.signs": MASTER,
    "commands.send": SIGNED_IN,
    "console.decks": MASTER,
    "console.initiate": MASTER,
    "console.kill_slip": MASTER,
    "killing.report": PLAYERS,
    "staff.final_game": {"chief"},
    "console.live_map": MASTER,
    "console.player": MASTER,
    "console.players": MASTER,
    "console.record_kill": MASTER,
    "console.reissue": MASTER,
    "console.rules": MASTER,
    "demo.skip": SIGNED_IN,
    "demo.take_seat": SIGNED_IN,
    "auth.follow_link": ANYONE,
    "auth.sign_out": ANYONE,
    "auth.type_code": ANYONE,
    "files.apply": MASTER,
    "files.download": MASTER,
    "files.downloads": MASTER,
    "files.preview": MASTER,
    "files.preview_all": MASTER,
    "files.apply_all": MASTER,
    "files.receive": MASTER,
    "files.template": MASTER,
    "files.upload": MASTER,
    "front.home": ANYONE,
    "gallery.watch": GUESTS,
    "journal.correct": MASTER,
    "journal.entries": MASTER,
    "journal.foresee": MASTER,
    "journal.refreeze": MASTER,
    "journal.void": MASTER,
    "maps.photo": SIGNED_IN,
    "maps.rooms": SIGNED_IN,
    "maps.script": SIGNED_IN,
    "masters_story.file": MASTER,
    "masters_story.preview": MASTER,
    "paper.camp_map": MASTER,
    "paper.cards": MASTER,
    "printing.pack": MASTER,
    "start.create": MASTER,
    "paper.player": MASTER,
    "pencil.strips": MASTER,
    "slips.enter": MASTER,
    "slips.pile": MASTER,
    "caches.hide": MASTER,
    "take_back.show": MASTER,
    "tags.enter": PLAYERS | MASTER,
    "standings.standings": MASTER,
    "standings.status": MASTER,
    "phone.address": SIGNED_IN,
    "photo.original": MASTER,
    "photo.place": MASTER,
    "photo.remove": MASTER,
    "photo.show": MASTER,
    "photo.upload": MASTER,
    "plan.choose_tiles": MASTER,
    "plan.changes": MASTER,
    "plan.edit": MASTER,
    "plan.save": MASTER,
    "way.walk": PLAYERS | MASTER,
    "way.gpx": PLAYERS | MASTER,
    "player.accuse": PLAYERS,
    "player.briefing": PLAYERS,
    "player.claim": PLAYERS,
    "player.home": PLAYERS,
    "player.letters": PLAYERS,
    "player.rules": PLAYERS,
    "player.today": PLAYERS,
    "preferences.choose": SIGNED_IN,
    "rite.cast": PLAYERS,
    "rite.duel": PLAYERS,
    "last_night.chosen": MASTER,
    "last_night.due": MASTER,
    "last_night.final_game": MASTER,
    "last_night.rite": MASTER,
    "rite_console.check": MASTER,
    "rite_console.compose": MASTER,
    "rite_console.rules": MASTER,
    "rite_console.sheet": MASTER,
    "rite_paper.enter": MASTER,
    "rite_paper.form": MASTER,
    "rite_paper.preview": MASTER,
    "rite_paper.referee": MASTER,
    "setup.links": MASTER,
    "people.merge": MASTER,
    "rooms.lay_out": MASTER,
    "start.checklist": MASTER,
    "static": SIGNED_IN,
    "story_pack.dealt": MASTER,
    "story_pack.overview": MASTER,
    "story_pack.preview": MASTER,
    "story_pack.save": MASTER,
    "story_pack.workbook": MASTER,
    "story.file": NOBODY,
    "story.reveal": NOBODY,
    "forecast.apply": MASTER,
    "forecast.formulas": MASTER,
    "forecast.resize": MASTER,
    "forecast.start": MASTER,
    "race.status": MASTER,
    "waiting.everything": MASTER,
    "waiting.settle": MASTER,
    "what_if.what_if": MASTER,
    "week.scene_at": MASTER,
    "week.travel": MASTER,
    "workbench.counts": PLAYERS,
    "workbench.download": PLAYERS,
    "workbench.new_person": PLAYERS,
    "workbench.notebook": PLAYERS,
    "workbench.person": PLAYERS,
    "workbench.working": PLAYERS,
    "workbench.write": PLAYERS,
}
"""Who reaches each endpoint, on the last night. To all others it does not exist."""

SENDERS = {
    "accuse": PLAYERS,
    "add_double": MASTER,
    "add_master": MASTER,
    "add_people": MASTER,
    "edit_camp": MASTER,
    "lay_out_rooms": MASTER,
    "merge_people": MASTER,
    "admit": MASTER,
    "call_rite": MASTER,
    "mark_present": MASTER,
    "announce": MASTER,
    "announce_consequences": MASTER,
    "approve": MASTER,
    "bring_grail": MASTER,
    "cause_incident": MASTER,
    "change_settings": MASTER,
    "choose_rule": MASTER,
    "claim_place": PLAYERS,
    "confirm_time": MASTER,
    "create_game": MASTER,
    "change_artifact": MASTER,
    "change_ingredient": MASTER,
    "redraw_weakness": MASTER,
    "deal_story": MASTER,
    "set_story_pack": MASTER,
    "dismiss": MASTER,
    "divine": MASTER,
    "draw_rules": MASTER,
    "draw_teams": MASTER,
    "drop_hypothesis": PLAYERS,
    "end_rite": MASTER,
    "equip_casters": MASTER,
    "erase_person": PLAYERS,
    "extend_game": MASTER,
    "find_cache": PLAYERS,
    "form_pair": MASTER,
    "give_numbers": {"duellist"},
    "give_ruling": {"chief"},
    "give_part": {"chief"},
    "drop_part": {"chief"},
    "note_grail": {"chief"},
    "report_kill": PLAYERS,
    "match_victim": MASTER,
    "grant_artifact": MASTER,
    "grant_ingredient": MASTER,
    "hand_over": MASTER,
    "hide_cache": MASTER,
    "move_cache": MASTER,
    "report_tag_missing": CASTERS,
    "give_sign": PLAYERS,
    "mark_sign_unseen": MASTER,
    "set_sign": MASTER,
    "release_counts": MASTER,
    "release_questions": MASTER,
    "initiate": MASTER,
    "join_final_masters": MASTER,
    "match_accusation": MASTER,
    "name_master": MASTER,
    "note_count": PLAYERS,
    "note_person": PLAYERS,
    "open_rite": MASTER,
    "pause_round": MASTER,
    "penalise": MASTER,
    "perform_ritual": CASTERS,
    "play_card": {"duellist", "representative", "master"},
    "put_out": MASTER,
    "record_kill": MASTER,
    "record_lot": MASTER,
    "record_round": MASTER,
    "refreeze": MASTER,
    "release_rules": MASTER,
    "remove_person": MASTER,
    "mark_off_site": MASTER,
    "rename": MASTER,
    "report_home": PLAYERS,
    "reschedule": MASTER,
    "restore_hypothesis": PLAYERS,
    "resume_round": MASTER,
    "reveal_game": MASTER,
    "reveal_numbers": MASTER,
    "reward": MASTER,
    "save_hypothesis": PLAYERS,
    "send_omen": MASTER,
    "mark_left": MASTER,
    "sentence": MASTER,
    "set_camp": MASTER,
    "set_formula": MASTER,
    "seat_bot": MASTER,
    "set_representative": MASTER,
    "set_team": MASTER,
    "set_weakness": MASTER,
    "shift_place": {"duellist"},
    "start_round": MASTER,
    "switch_fact": PLAYERS,
    "take_back": MASTER,
    "use_ingredient": {"duellist"},
    "void": MASTER,
    "wait": MASTER,
    "waive_numbers": MASTER,
    "write_ending": MASTER,
    "write_to_masters": PLAYERS,
    "need_master": PLAYERS,
    "confirm_walk": MASTER,
    "write_to_player": MASTER,
}
"""Who may send each command in his own name."""


def last_night():
    """The Rite is open: pair A against the masters' representative, as the Closers are out."""
    table = Table().at(MIDWEEK).do("master", "add_double", pair="C", name="Pike", role="caster")
    table.do("master", "join_final_masters", name="Сова", chief=True)
    table.do("master", "sentence", name="Otter", reason="Told all")
    table.do("master", "put_out", team="closers", reason="Told all")
    table.at(FINAL).do("Fox", "claim_place", where=table.place())
    return table.at(LAST_NIGHT).do("master", "open_rite")


@pytest.fixture(scope="module")
def site():
    table = last_night()
    # Commands are judged in full and then dropped, so that one game serves every test.
    table.game.submit = table.game.preview
    site = Site(table)
    site.app = demo_app(table.game)
    return site


@cache
def nowhere(site, kind, method):
    return answer(site.client(VIEWERS[kind]), method, "/nowhere")


def answer(client, method, path):
    reply = client.open(path, method=method, headers=JSON)
    return reply.status_code, sorted(reply.headers), reply.data


def requests_to(site, endpoint):
    for rule in site.app.url_map.iter_rules(endpoint):
        for method in sorted(rule.methods):
            yield method, path_of(site, rule)


def test_the_tables_hold_every_route_and_command(site):
    assert ROUTES.keys() == site.app.view_functions.keys()
    assert SENDERS.keys() == COMMANDS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("endpoint", ROUTES)
def test_a_route_is_reached_by_its_audience_alone(site, endpoint, monkeypatch):
    monkeypatch.setitem(site.app.view_functions, endpoint, lambda **_: (request.endpoint, 299))
    for method, path in requests_to(site, endpoint):
        if method != "OPTIONS":
            replies = {
                k: site.client(name).open(path, method=method, headers=JSON)
                for k, name in VIEWERS.items()
            }
            assert {k for k, reply in replies.items() if reply.status_code == 299} == ROUTES[
                endpoint
            ]


@pytest.mark.slow
@pytest.mark.parametrize("endpoint", [name for name in ROUTES if ROUTES[name] != ANYONE])
def test_to_all_others_a_route_is_like_one_that_does_not_exist(site, endpoint):
    for kind in ANYONE - ROUTES[endpoint]:
        client = site.client(VIEWERS[kind])
        for method, path in requests_to(site, endpoint):
            assert answer(client, method, path) == nowhere(site, kind, method), (kind, method)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/story", "/story/file"])
def test_the_story_opens_to_players_alone_and_only_when_it_is_revealed(path):
    def readers():
        return {k for k, name in VIEWERS.items() if site.client(name).head(path).status_code == 200}

    site = Site(last_night().at(END))
    assert readers() == NOBODY
    site.table.do("master", "reveal_game")
    assert readers() == PLAYERS


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(SIGNED_IN))
def test_every_page_of_a_viewer_can_be_drawn(site, kind):
    client = site.client(VIEWERS[kind])
    for endpoint in (endpoint for endpoint, audience in ROUTES.items() if kind in audience):
        for method, path in requests_to(site, endpoint):
            if method == "GET":
                with client.get(path) as reply:
                    assert reply.status_code < 500, path


def verdict(site, name, command):
    """Whether the sender was turned away, and how; otherwise the command's own rules judged it."""
    reply = site.client(name).post("/api/v1/commands", json=command)
    message = reply.json.get("message")
    if reply.status_code == 401 or message == COMMANDS[command["do"]].sender.refusal:
        assert reply.json["code"] == "not_allowed"
        return "not_allowed"
    if message == DAILY.refusal:
        return None
    return reply.json.get("code") if name != "master" or "as" in command else None


@pytest.mark.slow
@pytest.mark.parametrize("verb", SENDERS)
def test_a_command_is_taken_from_its_senders_alone(site, verb):
    command = Chance(site.table).command(verb)
    verdicts = {kind: verdict(site, name, command) for kind, name in VIEWERS.items()}
    assert {kind for kind in VIEWERS if verdicts[kind] != "not_allowed"} == SENDERS[verb]

    fallen = (
        {"dead": "dead", "out": "team_out"}
        if verb not in ("write_to_masters", "need_master")
        else {}
    )
    for kind in PLAYERS:
        if kind in SENDERS[verb]:
            assert (verdicts[kind] in ("dead", "team_out")) == (kind in fallen), kind
        # A master acting for a player has that player's rights, and none of his own.
        for_him = verdict(site, "master", command | {"as": VIEWERS[kind]})
        assert for_him in (verdicts[kind], "unknown_name"), kind


@pytest.mark.parametrize("kind", sorted(SIGNED_IN - MASTER))
def test_only_a_master_looks_through_anothers_eyes(site, kind):
    client, fox = site.client(VIEWERS[kind]), site.table.viewer("Fox").id
    assert client.get(f"/api/v1/view?as={fox}").data == client.get("/api/v1/view").data
    reply = client.post("/api/v1/commands", json={"do": "accuse", "as": "Fox", "name": "Hare"})
    assert reply.json["code"] == "not_allowed"
