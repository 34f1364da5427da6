"""Where the holders of the Wand may aim it."""

import shapely

from engine.journal.moment import Moment
from engine.model.place import place, plane
from engine.views.rite import RiteView
from geo.shapes import EDGE_M

ReachRing = list[list[float]]


def allowed_shifts(moment: Moment, rite: RiteView) -> list[ReachRing] | None:
    """The outlines of the allowed ground in reach, in metres east and north of the Place.

    None if any ground will do, or if whoever sees `rite` may not aim the Wand.
    """
    state, wand = moment.state, rite.wand
    frozen, numbered, ground = place(state), plane(state), state.camp.ground
    if not (wand and frozen and numbered and ground) or ground.allowed is None:
        return None
    shifts = shapely.transform(
        ground.allowed.buffer(EDGE_M, quad_segs=2),
        lambda xy: numbered.project(ground.plane.unproject(xy)) - numbered.xy(frozen),
    )
    side = wand.reach_m + 1
    rings = shapely.get_rings(shapely.get_parts(shifts & shapely.box(-side, -side, side, side)))
    return [shapely.get_coordinates(ring).round(3).tolist() for ring in rings]
