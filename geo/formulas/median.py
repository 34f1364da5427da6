"""The point with the least total distance to the homes.

Weiszfeld's iteration crawls along a street of homes and stops far short, so this is Newton's.
The total has a sharp point at every home, where Newton's method would stick. Starting downhill
from the best home, and only ever going down, keeps clear of them all.
"""

import numpy as np
from numpy.typing import NDArray

from geo.base.language import N_, _, figure
from geo.formulas.method import Method
from geo.formulas.pencil import RESULT, Blank, PencilStep, mean_steps, plotting_step
from geo.formulas.row import in_order, rows
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats

_CLOSE_M = 1e-4
_MAX_STEPS = 200


class Median(Method):
    title = N_("Median")

    def in_words(self) -> str:
        return _("The Place is the point with the least total distance to the players' homes.")

    def place(self, homes: Floats) -> Floats:
        spots, counts = np.unique(homes, axis=0, return_counts=True)
        result: Floats = self.places(spots, counts[None].astype(float))[0]
        return result

    def places(self, spots: Floats, counts: Floats) -> Floats:
        results, downhill = _from_best_home(spots, counts)
        flat, along = rows(spots, counts)
        results[flat] = _middle_of_row(spots, counts[flat], along)
        downhill[flat] = False
        results[downhill] = _descend(spots, counts[downhill], results[downhill])
        return results

    def work(self, sheet: Sheet) -> None:
        sheet.draw_spokes(sheet.result)
        if in_order(sheet.homes) is not None:
            sheet.say(
                _(
                    "The homes are in a row, so take the middle one, or the point halfway "
                    "between the two middle ones."
                )
            )
            return
        east, north, west, south = (
            figure(np.linalg.norm(sheet.homes - sheet.result - shift, axis=1).sum())
            for shift in [(10, 0), (0, 10), (-10, 0), (0, -10)]
        )
        sheet.say(
            _(
                "No sum gives this point at once. Start at the mean, {mean}, measure the "
                "distance to every home, and add them up. Move to wherever the total is smaller, "
                "in shorter and shorter steps.",
                mean=pairs(sheet.homes.mean(axis=0)),
            )
        )
        sheet.say(
            _(
                "The total is least at {result}: {total} m. To check, go 10 m away: it is {east} "
                "to the east, {north} to the north, {west} to the west and {south} to the south.",
                result=pairs(sheet.result),
                total=figure(np.linalg.norm(sheet.homes - sheet.result, axis=1).sum()),
                east=east,
                north=north,
                west=west,
                south=south,
            )
        )

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        return [
            *mean_steps("C", "D"),
            plotting_step(),
            PencilStep(
                _(
                    "Mark (C; D) too. Measure from it to the home on every line of the table, "
                    "write the distances in a free column, and add them up."
                ),
                columns=(Blank(""),) * 8,
            ),
            PencilStep(
                _(
                    "Do the same for spots {metres} m away: along the grid's lines, and slantwise. "
                    "As soon as one has a smaller total, move there and try round it. If none of "
                    "the eight has, halve the step. Go on on squared paper.",
                    metres=32,
                )
            ),
            PencilStep(
                _(
                    "Stop when a step of {metres} m finds nothing smaller, and read off the spot.",
                    metres=2,
                ),
                RESULT,
            ),
        ]


def _middle_of_row(spots: Floats, counts: Floats, along: Floats) -> Floats:
    order = along.argsort(axis=1)
    passed = np.take_along_axis(counts, order, axis=1).cumsum(axis=1)
    half = passed[:, -1:] / 2
    middles = np.column_stack([(passed >= half).argmax(axis=1), (passed > half).argmax(axis=1)])
    first, second = np.take_along_axis(order, middles, axis=1).T
    return np.asarray((spots[first] + spots[second]) / 2)


def _from_best_home(spots: Floats, counts: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Each list's best spot or, where the rest outpull it, a point downhill (Vardi and Zhang)."""
    offsets = spots - spots[:, None]
    apart = np.linalg.norm(offsets, axis=2)
    together = apart < _CLOSE_M
    nearness = np.divide(1, apart, out=np.zeros_like(apart), where=~together)
    best = (counts @ apart).argmin(axis=1)
    east, north, stiffness, hold = (
        np.einsum("ij,ij->i", counts, table.take(best, axis=0))
        for table in (
            offsets[..., 0] * nearness,
            offsets[..., 1] * nearness,
            nearness,
            1.0 * together,
        )
    )
    pull = np.sqrt(east**2 + north**2)
    downhill = pull > hold
    stride = np.divide(pull - hold, pull * stiffness, out=np.zeros_like(pull), where=downhill)
    return spots[best] + (stride * [east, north]).T, downhill


def _descend(spots: Floats, counts: Floats, start: Floats) -> Floats:
    """Newton's method. A step that goes uphill is cut to a quarter and tried again."""
    results = start.copy()
    todo = np.arange(len(start))
    weights, at = np.ascontiguousarray(counts.T), start.T.copy()
    step, lowest = np.zeros_like(at), np.full(len(start), np.inf)
    for _step in range(_MAX_STEPS):
        if not len(todo):
            break
        total, onward = _newton(spots, weights, at + step)
        better = total <= lowest
        at, lowest = at + step * better, np.minimum(total, lowest)
        step = np.where(better, onward, step / 4)
        results[todo] = at.T
        going = np.flatnonzero(abs(step).max(axis=0) > _CLOSE_M / 100)
        if len(going) < len(todo):
            todo, lowest = todo[going], lowest[going]
            at, step, weights = (rest.take(going, axis=1) for rest in (at, step, weights))
    return results


def _newton(spots: Floats, weights: Floats, at: Floats) -> tuple[Floats, Floats]:
    """The total distance at each point, and the step to the bottom of the bowl that fits there."""
    east, north = spots[:, :1] - at[0], spots[:, 1:] - at[1]
    squares = east * east + north * north + 1e-24
    pulls = weights / np.sqrt(squares)
    total = np.einsum("ij,ij->j", pulls, squares)
    gx, gy = np.einsum("ij,ij->j", pulls, east), np.einsum("ij,ij->j", pulls, north)
    bends = pulls / squares
    xx = np.einsum("ij,ij,ij->j", bends, north, north)
    xy = -np.einsum("ij,ij,ij->j", bends, east, north)
    yy = pulls.sum(axis=0) - xx
    determinant = np.maximum(xx * yy - xy * xy, 1e-16 * (xx + yy) ** 2)
    return total, np.array([yy * gx - xy * gy, xx * gy - xy * gx]) / determinant
