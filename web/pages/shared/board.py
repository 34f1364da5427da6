"""The board of a round in play: the part of the Rite's page that a try changes.

All who sit on one side see the same board. It is drawn and compressed once for them, and is the
answer to their held requests, so that a try does not make each of them fetch his page.
"""

from flask import g, get_template_attribute
from msgspec.structs import replace

from engine.views.master.view import MasterView
from engine.views.view import View
from geo.base.language import spoken
from web.http.audience import SIGNED_IN, Pages
from web.http.compression import packed_for_all
from web.http.replies import etag_of
from web.http.services import Board, GameApp
from web.http.visit import Visit

_BOARDS_KEPT = 16

pages = Pages("board", SIGNED_IN)


@pages.app_template_global()
def around_board(view: View) -> str | None:
    """The version of all else that the page shows. None unless a round is in play."""
    if isinstance(view, MasterView) or not (view.rite and view.rite.table and view.rite.turn):
        return None
    rite, table = view.rite, view.rite.table
    rest = replace(view, rite=replace(rite, table=None, turn=None, hand=()))
    return etag_of((rest, table.round, table.representative, bool(rite.hand)))


def board_for(app: GameApp, here: Visit, around: str) -> Board | None:
    """None unless the board is all that a page with this `around_board` lacks."""
    view = here.view
    if isinstance(view, MasterView) or view.rite is None or around_board(view) != around:
        return None
    shown = replace(view.rite, ingredients=[], wand=None), "play_card" in view.allowed
    boards = app.services.boards
    key = spoken(), etag_of(shown)
    if key not in boards:
        if len(boards) > _BOARDS_KEPT:
            boards.clear()
        with app.app_context():
            g.visit = here
            html = get_template_attribute("rite/board.html", "board")(*shown, alone=True).encode()
        boards[key] = Board(html, packed_for_all(html))
    return boards[key]
