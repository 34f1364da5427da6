"""The duel's board, which answers a held request in place of a fetch of the whole page."""

import gzip
import re

import pytest

from tests.support import rite
from tests.support.served import running
from tests.support.site import Site
from web.server.polls import POLL

WATCHERS = ["Owl", "Raven", "Fox", "spectator"]


@pytest.fixture
def table():
    return rite.opened().do("master", "start_round")


@pytest.fixture
def server(table):
    with running(Site(table).app) as server:
        yield server


class Watcher:
    def __init__(self, server, table, name, language="en"):
        self.caller = server.caller(table.token(name))
        self.caller.headers["Accept-Language"] = language
        self.path = "/watch" if name == "spectator" else "/rite"
        self.drawn = self.page()

    def page(self):
        return self.caller.get(self.path).body.decode()

    def news(self, **headers):
        etag, around = (attribute(self.drawn, it) for it in ("etag", "around"))
        asking = {"If_None_Match": f'"{etag}"', "Prefer": "wait=30, return=minimal"}
        return self.caller.get(POLL, X_Around_Board=around, **asking, **headers)


def attribute(page, name):
    return re.search(f'data-{name}="(.*?)"', page)[1]


def with_board(page, board):
    """What a browser makes of the two."""
    start, depth = page.index('<div id="board">'), 0
    for tag in re.finditer("<div|</div>\n?", page[start:]):
        depth += 1 if tag[0] == "<div" else -1
        if not depth:
            break
    end = start + tag.end()
    form = re.search(r'<form id="try".*?</form>', page, re.DOTALL)
    board = board.replace('<form id="try" data-same></form>', form[0] if form else "")
    return page[:start] + board + page[end:]


def shown(page):
    return re.sub(r'data-(etag|now)=".*?"', "", page).split()


@pytest.mark.slow
def test_with_its_board_each_page_is_what_a_fetch_would_give(table, server):
    watchers = [Watcher(server, table, name, it) for name in WATCHERS for it in ("en", "ru")]
    for accepted in (True, False, True):
        rite.play(table, accepted)
        for watcher in watchers:
            news, fresh = watcher.news(Accept_Encoding="gzip"), watcher.page()
            board = gzip.decompress(news.body).decode()
            assert shown(with_board(watcher.drawn, board)) == shown(fresh) != shown(watcher.drawn)
            assert news.headers["ETag"] == f'"{attribute(fresh, "etag")}"'


def test_any_other_news_is_an_empty_reply(table, server):
    fox = Watcher(server, table, "Fox")
    rite.play(table)
    assert fox.news().body.startswith(b'<div id="board">')
    table.do("master", "write_to_player", name="Fox", text="Run")
    assert fox.news()[::2] == (204, b"")


def test_one_who_is_not_admitted_gets_no_board_by_asking_for_anothers(table, server):
    state = table.state
    absent = next(state.names[it] for it in state.players if it not in state.rite.admitted)
    fox, outsider = Watcher(server, table, "Fox"), Watcher(server, table, absent)
    rite.play(table)
    assert fox.news().status == 200
    outsider.drawn = fox.drawn
    assert outsider.news()[::2] == (204, b"")
