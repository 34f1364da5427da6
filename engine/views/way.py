"""The way to the Rite. Only masters and the admitted are led to the Place.

Other players are led to the gathering if one is called, and otherwise to their pair's claim.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.place import place
from engine.model.state import State
from engine.rules.rite.gathering import called_for
from engine.viewers import Id, Viewer
from engine.views.map_feature import MapFeature, plan_features
from geo.base.language import _
from geo.camp import Camp
from geo.plane import Point, distance_m
from geo.shapes import line, spot
from geo.way import Landmark, Way, is_on_earth, way_from, way_to

Goal = Literal["claim", "gathering", "place"]


class Destination(Struct, frozen=True):
    """Where a viewer is led."""

    goal: Goal
    point: Point
    way: Way | None
    """None if there is nothing to start from."""
    building: str = ""
    """That of the gathering."""

    @property
    def title(self) -> str:
        return self.building or (_("The Place") if self.goal == "place" else _("Your claim"))

    @property
    def has_coordinates(self) -> bool:
        return is_on_earth(self.point)


def destination(moment: Moment, viewer: Viewer) -> Destination | None:
    state = moment.state
    goal: Goal
    if viewer.kind == "master" or (viewer.kind == "player" and viewer.id in state.rite.admitted):
        goal, point = "place", place(state)
    elif viewer.kind == "player" and (gathering := state.rite.gathering) and called_for(state):
        # A building needs no paces, and once the duel begins nobody is left there.
        return (
            None
            if state.rite.has_begun
            else Destination("gathering", gathering.where, None, gathering.building)
        )
    elif viewer.kind == "player" and (claim := state.pair_of(viewer.id).claim):
        goal, point = "claim", claim.where
    else:
        return None
    if point is None:
        return None
    way = _way_for(viewer.id, point, state.camp) or _from_a_home(state, viewer, point)
    return Destination(goal, point, way)


def way_of(moment: Moment, viewer: Viewer) -> Way | None:
    found = destination(moment, viewer)
    return found.way if found else None


def way_map(moment: Moment, led: Destination) -> list[MapFeature]:
    return [*plan_features(moment.state.camp), *_route(led)]


def _route(led: Destination) -> Iterator[MapFeature]:
    if way := led.way:
        yield MapFeature("way", line(way.start, way.to))
        yield MapFeature("way", spot(way.start), _("Start here"))
    yield MapFeature(led.goal, spot(led.point), led.title)


@lru_cache(maxsize=1024)
def _way_for(_viewer: Id, point: Point, camp: Camp) -> Way | None:
    """Not cached across viewers: a fast reply would show that somebody else is led there too."""
    return way_to(point, camp)


def _from_a_home(state: State, viewer: Viewer, point: Point) -> Way | None:
    """With no plan, a player starts from his own home, and a master from the nearest one."""
    if viewer.kind == "player":
        home = state.home_of(viewer.id)
        return (
            way_from(Landmark(home.building or _("Your home"), home.point), point) if home else None
        )
    starts = [
        Landmark(_("Home: {home}", home=state.names[player.id]), home.point)
        for player in state.living
        if (home := state.home_of(player.id))
    ]
    nearest = min(starts, key=lambda start: distance_m(start.point, point), default=None)
    return way_from(nearest, point) if nearest else None
