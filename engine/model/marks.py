"""The Wand's marks: drawing them, telling pairs the True Numbers, and grading a spell."""

import math
from datetime import datetime
from random import Random

import numpy as np
import shapely

from engine.model.ground import safe_ground
from engine.model.pairs import AXES, Asked, Fact, Finding, FoundNumber, Reveal
from engine.model.place import place
from engine.model.players import Notice
from engine.model.rite.state import GradedSpell, Marks, TeamMark
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.viewers import Id
from geo.plane import Floats, Plane, Point, distance_m
from geo.shapes import EDGE_M

NEARER_M = 5
"""A spell that brings the Place so much nearer to its mark is partial."""
_RINGS = ((0.4, 0.9), (0.1, 0.9))
"""In the Wand's reaches. The second is for a camp too small for the first."""
_APART = 0.6
"""In the Wand's reaches, where the ground allows."""
_TRIES = 2_000


def mark_of(state: State, team: Team) -> TeamMark | None:
    marks = state.rite.marks
    return marks.by_team.get(team) if marks and state.settings.wand_marks else None


def marks_are_amiss(state: State) -> bool:
    """The Place is frozen and the Wand unused, but a team has no mark that it could hit."""
    frozen = place(state) if state.frozen and state.settings.wand_marks else None
    if frozen is None or state.rite.shifted_place:
        return False
    return not all(
        mark
        and state.camp.allows(mark.where)
        and distance_m(frozen, mark.where) <= state.settings.max_shift_m
        for mark in (mark_of(state, team) for team in TEAMS)
    )


def draw_marks(
    state: State, frozen: Point | None, centre: Point | None, lots: Random
) -> Marks | None:
    """For a Place frozen there, whose True Numbers are measured on the plane round `centre`."""
    is_wanted = state.settings.wand_marks or any(it.number for it in state.caches.values())
    if not (is_wanted and frozen and centre):
        return None
    plane = Plane(centre)
    x, y = plane.xy(frozen)
    east, north = round(x - state.origin[0]), round(y - state.origin[1])
    by_ring = (_two_apart(_safe_shifts(state, plane, frozen, it, lots), state) for it in _RINGS)
    shifts = next(filter(None, by_ring), [])
    lots.shuffle(shifts)
    marks = [TeamMark(plane.point(x + dx, y + dy), (east + dx, north + dy)) for dx, dy in shifts]
    return Marks(frozen, (east, north), dict(zip(TEAMS, marks, strict=False)))


def with_marks(state: State, marks: Marks | None, at: datetime) -> State:
    """The state once casters are told their marks, and the Numbers that their pairs have found."""
    state = state.but(rite=state.rite.but(marks=marks))
    for pair in state.pairs.values():
        if mark_of(state, pair.team):
            state = state.with_notice(state.casters(pair.id), Notice(at, "mark"))
        for found in pair.numbers_found:
            state = with_number_told(state, pair.id, found, at)
    return state


def with_number_told(state: State, pair_id: Id, found: FoundNumber, at: datetime) -> State:
    """Nothing is told before the freeze. A refreeze replaces what was."""
    if state.rite.marks is None:
        return state
    pair, number = state.pairs[pair_id], state.rite.marks.numbers[AXES.index(found.which)]
    fact = Fact(found.id, at, Asked("", "numbers", found.which), Finding(number, None))
    if any((it.id, it.finding) == (fact.id, fact.finding) for it in pair.facts):
        return state
    reveal = Reveal(at, number, None) if found.which == "east" else Reveal(at, None, number)
    facts = (*(it for it in pair.facts if it.id != fact.id), fact)
    return state.with_pair(pair_id, facts=facts, reveals=(*pair.reveals, reveal))


def numbers_known(state: State, team: Team) -> tuple[int | None, int | None]:
    """Those of the frozen Place that a pair with somebody admitted has been told."""
    rite = state.rite
    if rite.marks is None:
        return None, None
    east, north = rite.marks.numbers
    if rite.numbers_spoken:
        return east, north
    side = (state.pair_of(who) for who in rite.admitted if state.team_of(who) == team)
    told = [reveal for pair in side for reveal in pair.reveals]
    return (
        east if any(it.east == east for it in told) else None,
        north if any(it.north == north for it in told) else None,
    )


def graded(state: State, team: Team, to: Point) -> GradedSpell | None:
    mark, frozen = mark_of(state, team), place(state)
    if mark is None or frozen is None:
        return None
    miss_m = distance_m(to, mark.where)
    if miss_m <= state.settings.tolerance_m + EDGE_M:
        return GradedSpell(miss_m, "whole")
    gain_m = distance_m(frozen, mark.where) - miss_m
    return GradedSpell(miss_m, "partial" if gain_m >= NEARER_M - EDGE_M else "astray")


def _safe_shifts(
    state: State, plane: Plane, frozen: Point, ring: tuple[float, float], lots: Random
) -> Floats:
    """In random order. They are whole metres, so that True Numbers give a mark exactly."""
    near, far = (share * state.settings.max_shift_m for share in ring)
    side = math.floor(far)
    shifts = np.random.default_rng(lots.getrandbits(128)).integers(-side, side + 1, (_TRIES, 2))
    metres = np.hypot(*shifts.T)
    kept = (near + EDGE_M < metres) & (metres < far - EDGE_M)
    if (ground := state.camp.ground) and (safe := safe_ground(state)) is not None:
        on_ground = ground.plane.project(plane.unproject(shifts + np.array(plane.xy(frozen))))
        kept &= shapely.contains_xy(safe, *on_ground.T)
    # Where it can be helped, leaving the Place as it is makes no whole spell.
    beyond = kept & (metres > state.settings.tolerance_m + 1)
    found: Floats = shifts[beyond if beyond.sum() > 1 else kept].astype(float)
    return found


def _two_apart(shifts: Floats, state: State) -> list[tuple[int, int]]:
    """Not simply the farthest two, or one team's mark would tell of the other's."""
    if len(shifts) < 2:
        return []
    gaps = np.hypot(*(shifts[:, None] - shifts[:50]).T)
    wanted = max(_APART * state.settings.max_shift_m, 2 * state.settings.tolerance_m + 1)
    first, second = np.argwhere(gaps >= min(wanted, 0.9 * gaps.max()))[0]
    return [(int(east), int(north)) for east, north in shifts[[first, second]]]
