"""Every page, reply, refusal and header depends only on what its viewer may know."""

import re
from contextlib import ExitStack
from functools import partial

import pytest
from flask import request
from msgspec.structs import replace

from engine.journal.registry import COMMANDS
from engine.model.matching import whole_roll
from engine.views import public
from tests.support.chance import NICKNAMES, OFF_THE_LIST
from tests.support.crawl import crawl, in_short, path_of, told
from tests.support.served import hold, running
from tests.support.site import Site
from tests.support.table import END, EVE, FINAL, MIDWEEK
from tests.support.worlds import OBSERVERS, RITE_OPEN, TYPOS, Probe, Worlds
from web.http.services import the_game
from web.server.polls import Polls

pytestmark = pytest.mark.slow


class Watched:
    """Two worlds, each with its site."""

    def __init__(self, kind, seed, *, plan=True):
        self.worlds = Worlds(kind, seed, plan=plan)
        self.sites = {table: Site(table) for table in self.worlds.tables}
        self.name = self.worlds.observer

    def compare_pages(self, language="en", *, masters_too=False):
        def pages(table):
            found = crawl(
                self.sites[table],
                self.name,
                masters_too=masters_too,
                **{"Accept-Language": language},
            )
            statuses = [page["status"] for page in found.values()]
            assert max(statuses) < 500
            assert statuses.count(200) > (8 if self.name else 0)
            return found

        self.worlds.assert_same(pages)

    def compare_posts(self, monkeypatch):
        """Every command by the API and by its form, and every other POST. None is kept."""
        first = self.worlds.tables[0]
        chance, site = Probe(first, self.worlds.seed), self.sites[first]
        posts = [("/api/v1/commands", {"json": chance.command(verb)}) for verb in COMMANDS]
        posts += [(f"/do/{verb}", {"data": as_form(chance.command(verb))}) for verb in COMMANDS]
        for name in (*TYPOS, *NICKNAMES, *OFF_THE_LIST, "Ева Юдина"):
            posts += [
                (f"/do/{verb}", {"data": {"name": name}}) for verb in ("accuse", "note_person")
            ]
            if self.worlds.kind == "chief":
                killing = {"victim": name, "method": "salt", "where": "House 1"}
                posts += [
                    ("/do/give_part", {"data": {"name": name, "part": "The Clerk"}}),
                    ("/do/note_grail", {"data": {"holder": name, "state": "whole"}}),
                    ("/do/report_kill", {"data": killing}),
                ]
        for rule in site.app.url_map.iter_rules():
            if "POST" in rule.methods:
                posts.append((path_of(site, rule), {"data": as_form(chance.command("accuse"))}))

        def replies(table):
            client = self.sites[table].client(self.name)
            with monkeypatch.context() as patch:
                patch.setattr(
                    table.game, "submit", lambda *sent, vet=None: table.game.preview(*sent)
                )
                return {
                    (number, path): told(client.post(path, headers=in_short(path), **body))
                    for number, (path, body) in enumerate(posts)
                }

        self.worlds.assert_same(replies)

    def compare_held_requests(self):
        """One is held while the worlds go their ways. It must end only with news for all."""
        replies = {}
        with ExitStack() as servers:
            callers = {}
            for table, site in self.sites.items():
                server = servers.enter_context(running(site.app))
                callers[table] = [server.caller(table.token(it)) for it in ("master", self.name)]
                for caller in callers[table]:
                    hold(caller)
                    # Once this is answered, the server has read the request before it.
                    server.caller().get()
            self.worlds.keep_secrets()
            # The master's request is the oldest, and so the last to be compared.
            assert [master.reply().status for master, _observer in callers.values()] == [200, 200]
            for table in self.sites:
                table.at(END)
            for table, (_master, observer) in callers.items():
                status, headers, body = observer.reply()
                assert (status, b'"phase":"over"' in body) == (200, True), "A leak: woken early"
                replies[table] = (headers.items(), body)
        self.worlds.assert_same(replies.get)


def as_form(command):
    form = {}
    for name, value in command.items():
        parts = value if isinstance(value, dict) else {"": value}
        form |= {f"{name}.{part}".rstrip("."): str(it) for part, it in parts.items()}
    return form


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(OBSERVERS)))
def test_0_2_two_worlds_are_served_alike_all_week(kind, seed, monkeypatch):
    watched = Watched(kind, seed)
    for time, language in {MIDWEEK: "en", FINAL: "ru", RITE_OPEN: "en", END: "ru"}.items():
        watched.worlds.until(time)
        if kind == "duellist" and time in (MIDWEEK, FINAL):
            continue  # He is a caster like any other until then.
        tries_all = time == (RITE_OPEN if kind in ("duellist", "caster") else FINAL)
        watched.compare_pages(language, masters_too=tries_all)
        if tries_all:
            watched.compare_posts(monkeypatch)


@pytest.mark.parametrize("kind", ["caster", "calculator", "spectator"])
def test_3_2_with_no_plan_no_map_is_centred_on_the_homes_of_others(kind):
    watched = Watched(kind, 0, plan=False)
    for time in (MIDWEEK, FINAL):
        watched.worlds.until(time)
        watched.compare_pages()


@pytest.mark.parametrize("kind", ["caster", "calculator", "spectator"])
def test_0_2_no_secret_ends_a_held_request(kind):
    watched = Watched(kind, 1)
    watched.worlds.until(MIDWEEK)
    watched.compare_held_requests()


def test_a_planted_wake_at_every_change_is_caught(monkeypatch):
    def also_wake(polls, held, *rest):
        compare(polls, held, *rest)
        if polls._game.rows_from != rows[polls._game]:
            held.over.set()

    watched, compare = Watched("caster", 1), Polls._compare
    watched.worlds.until(MIDWEEK)
    rows = {table.game: table.game.rows_from.copy() for table in watched.sites}
    monkeypatch.setattr(Polls, "_compare", also_wake)
    with pytest.raises(AssertionError, match="A leak"):
        watched.compare_held_requests()


def a_row_count_in_a_header(response):
    response.headers["X-Version"] = len(the_game().look().journal.rows)
    return response


def a_hint_in_a_refusal(response):
    if response.status_code == 403 and request.is_json:
        state = the_game().look().state
        response.status_code += state.named(request.json.get("name", "")) in state.players
    return response


@pytest.mark.parametrize("leak", [a_row_count_in_a_header, a_hint_in_a_refusal])
def test_a_planted_leak_in_a_reply_is_caught(leak, monkeypatch):
    watched = Watched("caster", 0)
    for site in watched.sites.values():
        site.app.after_request(leak)
    watched.worlds.until(MIDWEEK)
    with pytest.raises(AssertionError, match="A leak"):
        watched.compare_posts(monkeypatch)


def test_a_planted_leak_in_a_page_is_caught(monkeypatch):
    def players_first(moment):
        state = moment.state
        return sorted(
            public.camp_list(moment), key=lambda it: state.named(it.name) in state.players
        )

    watched = Watched("calculator", 0)
    watched.worlds.until(MIDWEEK)
    watched.compare_pages()
    monkeypatch.setattr("web.pages.player.own.camp_list", players_first)
    with pytest.raises(AssertionError, match="A leak"):
        watched.compare_pages()


def test_a_planted_suggestion_from_off_the_list_is_caught(monkeypatch):
    watched = Watched("caster", 0)
    watched.worlds.until(EVE)
    watched.worlds.tables[0].do("master", "add_double", pair="A", name="Zebra", role="caster")
    watched.worlds.tables[1].do("master", "add_double", pair="A", name="Zebu", role="caster")

    def asked(table):
        return told(
            watched.sites[table]
            .client("Owl")
            .post("/api/v1/commands", json={"do": "accuse", "name": "Zebre", "new_people": []})
        )

    watched.worlds.assert_same(asked)
    monkeypatch.setattr("engine.actions.people_fields.public_roll", whole_roll)
    with pytest.raises(AssertionError, match="A leak"):
        watched.worlds.assert_same(asked)


@pytest.mark.parametrize("kind", ["caster", "calculator", "newcomer"])
def test_2_a_briefing_and_an_envelope_hold_nothing_of_other_pairs_or_of_the_other_team(kind):
    watched = Watched(kind, 0)
    worlds = watched.worlds.until(MIDWEEK)
    worlds.keep_secrets("set_story_pack", "deal_story", "redraw_weakness", "change_artifact")
    assert worlds.tables[0].state.story_pack != worlds.tables[1].state.story_pack

    def read(table):
        site, who = watched.sites[table], table.viewer(watched.name).id
        printed = site.page("master", f"/master/print?only=envelopes&who={who}")
        envelope = re.search("<article.*</article>", printed, re.S)[0]
        assert "salt" in envelope
        assert ("You are an Opener" in envelope) == (kind != "newcomer")
        return {"phone": site.page(watched.name, "/briefing"), "paper": envelope}

    worlds.assert_same(read)


def inserts(watched, table):
    who = table.viewer(watched.name).id
    site, parts = watched.sites[table], ("slips", "worksheets")
    printed = {it: site.page("master", f"/master/print?who={who}&only={it}") for it in parts}
    return {it: re.search("<article.*</article>", printed[it], re.S)[0] for it in parts}


@pytest.mark.parametrize("kind", ["caster", "calculator", "newcomer"])
def test_0_2_a_worksheet_and_slips_hold_only_what_their_reader_may_know(kind):
    watched = Watched(kind, 2)
    for time in (MIDWEEK, FINAL):
        watched.worlds.until(time).assert_same(partial(inserts, watched))


def test_true_homes_planted_on_a_worksheet_are_caught(monkeypatch):
    def as_they_live(moment):
        state = moment.state
        return [
            replace(it, house=public.home_view(state, state.home_of(who)))
            for it in public.camp_list(moment)
            if (who := state.named(it.name)) in state.players
        ]

    watched = Watched("calculator", 2)
    monkeypatch.setattr("engine.views.player.worksheet.camp_list", as_they_live)
    with pytest.raises(AssertionError, match="A leak"):
        watched.worlds.until(MIDWEEK).assert_same(partial(inserts, watched))
