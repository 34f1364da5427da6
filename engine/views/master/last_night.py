"""The masters' last night: which part of it is due, and where to gather."""

from typing import Literal

from engine.journal.moment import Moment
from engine.model.course import is_unrecorded, status, winner, winning_team
from geo.shapes import on_plane

NightPart = Literal["final_game", "gathering", "duel", "wand", "morning"]


def due_part(moment: Moment) -> NightPart:
    state, part = moment.state, due_part_of_rite(moment)
    is_near = state.rite.closed or moment.now >= state.settings.schedule.rite
    return "final_game" if part == "gathering" and not is_near else part


def due_part_of_rite(moment: Moment) -> NightPart:
    state = moment.state
    is_over = state.phase == "over" or state.revealed
    if winning_team(state) and not state.rite.shifted_place:
        return "wand"
    if winner(state) == "masters" and not state.rite.consequences:
        return "wand"
    if is_over and not is_unrecorded(state):
        return "morning"
    if status(state) == "waiting":
        return "gathering"
    return "wand" if winner(state) else "duel"


def building_to_gather_in(moment: Moment) -> str | None:
    """The largest that is nobody's house on the camp's list, or else the largest."""
    camp = moment.state.camp
    if camp.ground is None:
        return None
    houses = {home.building for home in moment.state.listed.values() if home}
    sizes = {it.name: on_plane(it.shape, camp.ground.plane).area for it in camp.of_kind("building")}
    return max(sizes, key=lambda name: (name not in houses, sizes[name]), default=None)
