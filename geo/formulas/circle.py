"""The centre of the smallest circle around the homes."""

import numpy as np
import shapely
from numpy.typing import NDArray

from geo.base.language import N_, _, figure
from geo.formulas.method import Method
from geo.formulas.outline import by_outline
from geo.formulas.pencil import RESULT, PencilStep, plotting_step
from geo.formulas.sheet import Sheet, pairs
from geo.plane import Floats

_SLACK_M = 1e-7


class Circle(Method):
    title = N_("Smallest circle")
    warning = N_(
        "Under this formula one pair can choose the Place, by living at opposite corners of the "
        "fence: it then lies halfway between their homes."
    )

    def in_words(self) -> str:
        return _("The Place is the centre of the smallest circle around the players' homes.")

    def place(self, homes: Floats) -> Floats:
        circle = shapely.minimum_bounding_circle(shapely.MultiPoint(homes))
        if circle.is_empty:  # Everybody lives at one spot.
            return np.array(homes[0])
        return np.array(circle.centroid.coords[0])

    def places(self, spots: Floats, counts: Floats) -> Floats:
        return by_outline(_centres, spots, counts)

    def work(self, sheet: Sheet) -> None:
        homes = np.unique(sheet.homes, axis=0)
        distances = np.linalg.norm(homes - sheet.result, axis=1)
        radius = distances.max()
        rim = homes[distances > radius - 0.15]
        sheet.say(
            _(
                "Take the two homes farthest apart as the ends of a diameter. If that circle "
                "leaves a home out, try circles through three outer homes instead: the centre "
                "is where the perpendicular bisectors of their triangle's sides meet."
            )
        )
        sheet.say(
            _(
                "The smallest circle that leaves nobody out passes through {rim}. Its radius is "
                "{radius} m, and its centre is at {result}.",
                rim=pairs(rim),
                radius=figure(radius),
                result=pairs(sheet.result),
            )
        )
        sheet.draw_circle(sheet.result, radius)
        for home in rim:
            sheet.draw_line(sheet.result, home)

    def by_pencil(self, decimals: int) -> list[PencilStep]:
        return [
            plotting_step(),
            PencilStep(
                _(
                    "Join the two homes that are farthest apart. Put the point of your compasses "
                    "halfway between them, and draw the circle through both."
                )
            ),
            PencilStep(
                _(
                    "If it leaves a home out, draw circles through three outer homes instead. To "
                    "find a centre, join the three, and draw a line at a right angle through the "
                    "middle of each side: the lines meet at it."
                )
            ),
            PencilStep(
                _("Read off the centre of the smallest circle that leaves no home out."), RESULT
            ),
        ]


def _centres(spots: Floats, present: NDArray[np.bool_]) -> Floats:
    """Elzinga and Hearn's method: grow each circle to take in its farthest home, and repeat.

    A circle rests on three homes, some of which may be the same. Lists share few such
    triples, so each step's geometry is done once for all the lists that have reached it.
    """
    absent = np.where(present, 0, -np.inf)
    results = np.empty((len(present), 2))
    todo = np.arange(len(present))
    rests = np.arange(len(spots)).repeat(3).reshape(-1, 3)
    centres, radii = spots, np.zeros(len(spots))
    circle = absent.argmax(axis=1)
    while len(todo):
        beyond = np.linalg.norm(centres[:, None] - spots, axis=2) - radii[:, None]
        farthest = (beyond.take(circle, axis=0) + absent).argmax(axis=1)
        results[todo] = centres.take(circle, axis=0)
        grow = np.flatnonzero(beyond[circle, farthest] > _SLACK_M)
        steps, circle = np.unique((circle * len(spots) + farthest)[grow], return_inverse=True)
        old, newcomer = np.divmod(steps, len(spots))
        rests, centres, radii = _grown(spots, rests[old], newcomer)
        todo, absent = todo[grow], absent.take(grow, axis=0)
    return results


def _grown(
    spots: Floats, rests: NDArray[np.intp], newcomer: NDArray[np.intp]
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The smallest circles around three homes and a fourth outside them, which is on the rim."""
    four = np.column_stack([rests, newcomer])
    triples = four[:, [(0, 0, 3), (1, 1, 3), (2, 2, 3), (0, 1, 3), (0, 2, 3), (1, 2, 3)]]
    z = spots @ (1, 1j)
    a, b = (z[triples[..., i]] - z[newcomer, None] for i in range(2))
    with np.errstate(divide="ignore", invalid="ignore"):
        through_three = a * b * (a - b).conj() / (2j * (a.conj() * b).imag)
    centres = z[newcomer, None] + np.where(
        np.isfinite(through_three) & (a != b), through_three, a / 2
    )
    radii = abs(centres[..., None] - z[four][:, None]).max(axis=2)
    best = np.arange(len(four)), radii.argmin(axis=1)
    return triples[best], np.column_stack([centres[best].real, centres[best].imag]), radii[best]
