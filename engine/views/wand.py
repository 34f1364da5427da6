"""What the holders of the Wand know: where they may aim it, and where their mark is."""

import shapely
from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.course import winning_team
from engine.model.marks import mark_of, numbers_known
from engine.model.place import place, plane, true_numbers
from engine.model.state import State
from engine.rules.rite.wand import needs_numbers
from engine.views.map_feature import MapFeature
from geo.base.language import _
from geo.shapes import EDGE_M, line, spot

ReachRing = list[list[float]]
Numbers = tuple[int | None, int | None]

_DRAWN = 1.2
"""How far from the Place a mark or its line is drawn, in the Wand's reaches."""


class Aim(Struct, frozen=True):
    mark: tuple[int, int]
    """In True Numbers."""
    known: Numbers
    """Those of the frozen Place that the side has earned."""

    def shifts(self, typed: Numbers = (None, None)) -> Numbers:
        """Metres east and north to the mark. A typed Number stands in for one that is not known."""
        east, north = (
            None if (number := guess if known is None else known) is None else mark - number
            for mark, known, guess in zip(self.mark, self.known, typed, strict=True)
        )
        return east, north


class WandView(Struct, frozen=True):
    reach_m: float
    needs_numbers: bool
    numbers: tuple[int, int] | None
    """The True Numbers as they stand, once the Wand obeys. In a game with marks, see `aim`."""
    aim: Aim | None = None


def wand_view(state: State) -> WandView:
    settings, locked, team = state.settings, needs_numbers(state), winning_team(state)
    mark = mark_of(state, team) if team else None
    aim = Aim(mark.numbers, numbers_known(state, team)) if mark and team else None
    numbers = None if locked or settings.wand_marks else true_numbers(state)
    return WandView(settings.max_shift_m, locked, numbers, aim)


def aim_features(moment: Moment, wand: WandView, typed: Numbers = (None, None)) -> list[MapFeature]:
    """With both Numbers the mark, with one the line that it is on, and with none nothing."""
    frozen, numbered = place(moment.state), plane(moment.state)
    if not (wand.aim and frozen and numbered):
        return []
    (x, y), far = numbered.xy(frozen), _DRAWN * wand.reach_m
    east, north = wand.aim.shifts(typed)
    if any(it is not None and abs(it) > far for it in (east, north)):
        return []
    if east is not None and north is not None:
        return [MapFeature("mark", spot(numbered.point(x + east, y + north)), _("Your mark"))]
    if east is not None:
        ends = numbered.point(x + east, y - far), numbered.point(x + east, y + far)
    elif north is not None:
        ends = numbered.point(x - far, y + north), numbered.point(x + far, y + north)
    else:
        return []
    return [MapFeature("mark_line", line(*ends))]


def allowed_shifts(moment: Moment, wand: WandView | None) -> list[ReachRing] | None:
    """The outlines of the allowed ground in reach, in metres east and north of the Place.

    None if any ground will do, or if there is no Wand to aim.
    """
    state = moment.state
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
