"""Spots that the rules allow but that look like a mistake."""

import shapely

from engine.model.labels import home_label
from engine.model.players import Home, KillSite
from engine.model.state import State
from geo.base.language import _
from geo.plane import Point, distance_m
from geo.shapes import EDGE_M, reaches

_UNFENCED_M = 500
"""How far past its plan or its houses a camp with no boundary may reach."""
_FINGER_M = 10
"""How far a tap can miss on a phone that shows the whole camp."""


def odd_spot(state: State, point: Point, home: Point | None = None) -> str | None:
    """Why it is odd, judged by what is public and by a `home` that the sender knows."""
    if metres := _outside_m(state, point, home):
        return _("That spot is {metres} m outside the camp.", metres=max(1, round(metres)))
    for ground in state.camp.of_kind("forbidden"):
        if reaches(ground.shape, point, radius_m=0):
            named = _("That spot is on forbidden ground: {name}.", name=ground.name)
            return named if ground.name else _("That spot is on forbidden ground.")
    return None


def near_home(state: State, home: Home | None, site: KillSite) -> str | None:
    """For masters alone: a killing that a slip of the finger may have put outside the home."""
    if home is None or (home.building and site.indoors):
        return None
    if not reaches(home.shape, site.point, state.settings.home_radius_m + _FINGER_M):
        return None
    return _(
        "That spot is close to the victim's home ({home}). Nobody can be killed inside it. "
        "Was the victim outside?",
        home=home_label(state.camp, home),
    )


def _outside_m(state: State, point: Point, home: Point | None) -> float:
    if ground := state.camp.ground:
        area = ground.boundary or shapely.box(*ground.box)
        metres = area.distance(shapely.Point(ground.plane.xy(point)))
        return metres if metres > (EDGE_M if ground.boundary else _UNFENCED_M) else 0
    houses = {it.point for it in state.listed.values() if it} | ({home} if home else set())
    metres = min((distance_m(point, it) for it in houses), default=0)
    return metres if metres > _UNFENCED_M else 0
