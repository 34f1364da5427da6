"""The centroid of the homes' convex hull."""

import numpy as np
import shapely
from numpy.typing import NDArray

from geo.base.language import N_, _, figure
from geo.formulas.method import Method
from geo.formulas.outline import by_outline
from geo.formulas.pencil import Blank, PencilStep, plotting_step
from geo.formulas.row import in_order, rows
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats


class Hull(Method):
    title = N_("Convex hull")
    warning = N_(
        "Under this formula one pair can often choose the Place, by living at opposite corners of "
        "the fence. The public list alone usually gives it away too."
    )

    def in_words(self) -> str:
        return _(
            "Stretch a band around the players' homes. The Place is the centre of gravity of the "
            "shape inside it, their convex hull."
        )

    def place(self, homes: Floats) -> Floats:
        if (row := in_order(homes)) is not None:
            return np.asarray((row[0] + row[-1]) / 2)
        return np.array(shapely.MultiPoint(homes).convex_hull.centroid.coords[0])

    def places(self, spots: Floats, counts: Floats) -> Floats:
        results = by_outline(_centroids, spots, counts)
        flat, along = rows(spots, counts)
        along[counts[flat] == 0] = np.nan
        results[flat] = (spots[np.nanargmin(along, 1)] + spots[np.nanargmax(along, 1)]) / 2
        return results

    def work(self, sheet: Sheet) -> None:
        if (row := in_order(sheet.homes)) is not None:
            sheet.say(
                _(
                    "The homes are in a row, so take the point halfway between its ends: {ends}.",
                    ends=pairs(row[[0, -1]]),
                )
            )
            sheet.draw_line(row[0], row[-1])
            return
        ring = shapely.get_coordinates(shapely.MultiPoint(sheet.homes).convex_hull)
        fan = [shapely.Polygon(ring[[0, i, i + 1]]) for i in range(1, len(ring) - 2)]
        areas = np.array([triangle.area for triangle in fan])
        middles = shapely.get_coordinates(shapely.centroid(fan))
        sheet.say(_("Join the outermost homes: {corners}.", corners=pairs(ring[:-1])))
        sheet.say(
            _(
                "Cut the shape into triangles from the first corner. Their areas, in square "
                "metres, are {areas}. The centre of each is the mean of its corners: {middles}.",
                areas="; ".join(map(figure, areas)),
                middles=pairs(middles),
            )
        )
        sheet.say(
            _(
                "Multiply each centre by its area, add them up, and divide by the whole area, "
                "{area}. That gives {result}.",
                area=figure(areas.sum()),
                result=pairs(areas @ middles / areas.sum()),
            )
        )
        for triangle in fan:
            sheet.draw_line(*shapely.get_coordinates(triangle))
            sheet.draw(triangle.centroid)

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        return [
            plotting_step(),
            PencilStep(
                _(
                    "Join the outermost homes, as a band stretched round them all would lie. Keep "
                    "one line of the table for each corner, and cross out the rest. If all the "
                    "homes are in a row, X and Y are halfway between its ends: go to the last step."
                )
            ),
            PencilStep(
                _(
                    "Go round anticlockwise. Beside each corner, copy the next one's x and y as "
                    "u and v."
                ),
                columns=(Blank("u"), Blank("v")),
            ),
            PencilStep(
                _("Fill in the other columns. Mind the minus signs."),
                columns=(
                    Blank("k", "x × v − u × y"),
                    Blank("p", "(x + u) × k"),
                    Blank("q", "(y + v) × k"),
                ),
            ),
            PencilStep(
                _("Add up the last three columns. Σ means the sum of a column."),
                (Blank("A", "Σk"), Blank("B", "Σp"), Blank("C", "Σq")),
            ),
            PencilStep(
                _("Divide, and round to whole metres."),
                (Blank("X", "B ÷ (3 × A)"), Blank("Y", "C ÷ (3 × A)")),
            ),
        ]


def _centroids(spots: Floats, present: NDArray[np.bool_]) -> Floats:
    origin = spots.mean(axis=0)
    order = np.lexsort(spots.T[::-1])
    around, present = spots[order] - origin, present.T[order]
    # The upper side of a hull is the lower side of the same homes turned half round.
    lower, upper = _lower_side(around, present), _lower_side(-around[::-1], present[::-1])
    with np.errstate(divide="ignore", invalid="ignore"):
        results: Floats = origin + (lower[:, 1:] - upper[:, 1:]) / (lower + upper)[:, :1]
    return results


def _lower_side(spots: Floats, present: NDArray[np.bool_]) -> Floats:
    """Area and moments of the triangles from the origin to each edge of each hull's lower side.

    The spots run from west to east, and `present` has a row for each. All lists are wrapped at
    once: from a corner, the next is the home further east that lies at the lowest bearing.
    """
    n = len(spots)
    here, there = spots[:, None], spots[None]
    east, north = (there - here).transpose(2, 0, 1)
    area = here[..., :1] * there[..., 1:] - here[..., 1:] * there[..., :1]
    triangles = np.concatenate([area, area * (here + there) / 3], axis=2)
    totals = np.zeros((present.shape[1], 3))
    unstarted = np.ones(present.shape[1], dtype=bool)
    arrived: list[list[NDArray[np.intp]]] = [[] for _spot in spots]
    for corner in range(n - 1):
        lists = np.concatenate([np.flatnonzero(unstarted & present[corner]), *arrived[corner]])
        unstarted &= ~present[corner]
        ahead = slice(corner + 1, n)
        for step in corner + 1 + np.arctan2(north[corner, ahead], east[corner, ahead]).argsort():
            if not len(lists):
                break
            stops = present[step].take(lists)
            arrived[step].append(lists[stops])
            totals[arrived[step][-1]] += triangles[corner, step]
            lists = lists[~stops]
    return totals
