"""The ground that a game may send its players to."""

from copy import copy

from shapely.geometry.base import BaseGeometry

from engine.model.state import State
from engine.refusals import Refusal
from geo import safe_ground as geometry
from geo.base.language import _, figure
from geo.camp import ANYWHERE, Camp


def safe_ground(state: State, *, outdoors: bool = False) -> BaseGeometry | None:
    """The allowed ground less the margin, in metres on `state.camp.ground.plane`.

    None with no plan. A plan with no boundary leaves ground without end.
    """
    if state.camp.ground is None:
        return None
    safe = geometry.safe_ground(state.camp, state.settings.margin_m, outdoors=outdoors)
    return copy(ANYWHERE) if safe is None else safe


def check_ground_is_left(camp: Camp, margin_m: float) -> None:
    """Refuse a plan and a margin that together leave nowhere for the Place."""
    if not geometry.leaves_ground(camp, margin_m):
        raise Refusal(
            "no_place",
            _(
                "No ground is left {metres} m from the boundary and from forbidden ground. "
                "Choose a smaller margin in the settings, or correct the plan.",
                metres=figure(margin_m),
            ),
        )
