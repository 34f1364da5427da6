"""True Numbers and marks reach only those who earned them.

In two worlds the Openers' mark has the same True Numbers. The Place's Numbers, that mark's spot
and the Closers' mark differ.
"""

import pytest

from engine.model.rite.state import Marks, TeamMark
from engine.rules.setup import CreateGame
from engine.views.viewer_map import whole_map
from geo.plane import Plane
from tests.support.crawl import crawl
from tests.support.marks import at_the_wand, find, marked
from tests.support.site import Site
from tests.support.table import FINAL

pytestmark = pytest.mark.slow


def world(monkeypatch, origin, found=(), mark_by=0):
    """`mark_by` changes the Numbers of the Openers' mark too."""

    def draw(state, frozen, centre, _lots):
        plane = Plane(centre)
        x, y = plane.xy(frozen)
        east, north = round(x - origin[0]), round(y - origin[1])
        shifts = {"openers": (origin[0] - 30 + mark_by, origin[1] - 40), "closers": (origin[1], 50)}
        marks = {
            team: TeamMark(plane.point(x + dx, y + dy), (east + dx, north + dy))
            for team, (dx, dy) in shifts.items()
        }
        return Marks(frozen, (east, north), marks)

    monkeypatch.setattr(CreateGame, "settle", lambda self, *_given: self.but(origin=origin))
    monkeypatch.setattr("engine.rules.time.draw_marks", draw)
    table = find(marked(), "Owl", *found)
    # Allies who are not admitted, and opponents who are, know both.
    for other in ("Badger", "Raven"):
        find(table, other, "east", "north")
    assert table.at(FINAL).state.rite.marks
    return table


def alike(worlds, name):
    first, second = ((it.view(name), whole_map(it.moment, it.viewer(name))) for it in worlds)
    return first == second


@pytest.mark.parametrize(
    ("found", "origin", "is_hidden"),
    [
        ((), (7, 9), True),
        (("east",), (0, 9), True),
        (("north",), (7, 0), True),
        (("east",), (7, 0), False),
        (("north",), (0, 9), False),
    ],
)
def test_a_number_reaches_only_the_pair_that_found_it(monkeypatch, found, origin, is_hidden):
    worlds = [world(monkeypatch, it, found) for it in ((0, 0), origin)]
    assert (alike(worlds, "Owl"), alike(worlds, "Fox")) == (is_hidden, True)
    for table in worlds:
        at_the_wand(table)
    assert alike(worlds, "Owl") == alike(worlds, "Fox") == is_hidden
    assert all(alike(worlds, name) for name in ("Сова", "Moth", "Ёжик", "spectator"))


def test_a_mark_reaches_only_its_teams_casters_and_then_the_winners(monkeypatch):
    worlds = [world(monkeypatch, (0, 0), mark_by=it) for it in (0, 5)]
    names = ("Owl", "Badger", "Fox", "Moth", "Raven", "Ёжик", "spectator", "representative")
    assert [it for it in names if not alike(worlds, it)] == ["Owl", "Badger"]
    for table in worlds:
        at_the_wand(table)
    assert [it for it in names if not alike(worlds, it)] == ["Owl", "Badger", "Fox"]


@pytest.mark.parametrize(("found", "origin"), [((), (7, 9)), (("east",), (0, 9))])
def test_no_page_gives_the_winners_a_number_that_they_lack(monkeypatch, found, origin):
    worlds = [at_the_wand(world(monkeypatch, it, found)) for it in ((0, 0), origin)]
    sites = [Site(it.do("master", "reveal_game")) for it in worlds]
    first, second = (crawl(it, "Owl") for it in sites)
    assert first == second
    east, north = worlds[0].summary.true_numbers
    first, second = (it.page("Owl", f"/rite?heard_east={east}&heard_north={north}") for it in sites)
    assert first == second
    assert "the map shows the mark" in first
