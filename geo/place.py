"""The Place for a list of homes: a formula's result, moved onto allowed ground."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from geo.base.errors import InputError
from geo.base.language import _
from geo.bits import Bits
from geo.camp import NO_CAMP, Camp
from geo.formulas import Formula
from geo.formulas.method import Method
from geo.frames import homes_in, is_frame
from geo.plane import Floats, Plane, Point
from geo.safe_ground import safe_ground

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

_BATCH = 2**19
"""Lists times homes worked at once: few enough to stay in the processor's cache."""

_EDGE_BATCH = 2**14
"""Likewise, points times sides of the allowed ground."""


class Located(Struct, frozen=True):
    """The Place, with all that it was worked out from."""

    place: Point
    raw: Point
    """The formula's own result, before any move to allowed ground."""
    homes: tuple[Point, ...]
    formula: Formula
    camp: Camp

    @property
    def pushed(self) -> bool:
        return self.place != self.raw


class Site(Struct, frozen=True):
    """A formula set up on a plane, in metres. It belongs to one thread."""

    plane: Plane
    method: Method
    allowed: BaseGeometry | None

    @classmethod
    def of(cls, homes: Sequence[Point], formula: Formula, camp: Camp) -> Self:
        """On the camp's plane, or else the homes' own."""
        if not homes:
            raise InputError(_("There is no Place without at least one home."))
        if formula.needs_boundary and not camp.has_boundary:
            raise InputError(_("The remainder formula needs a camp plan with a boundary."))
        if (ground := camp.ground) is None:
            return cls(Plane.around(homes), formula.method(), None)
        allowed = safe_ground(camp, formula.margin_m, outdoors=formula.outdoors)
        return cls(ground.plane, formula.method(ground.box), allowed)

    def results(
        self,
        homes: Sequence[Point],
        plays: NDArray[np.bool_] | Bits,
        progress: Callable[[float], None] = lambda share: None,
    ) -> Floats:
        """The formula's results for many lists, none of them empty.

        `plays` has a column for each list, and a row for each of the last homes. Any homes before
        those are on every list.
        """
        spots, spot_of = np.unique(self.plane.xys(homes), axis=0, return_inverse=True)
        # NumPy 2.0.0 gives the inverse as a column.
        always, sometimes = np.split(spot_of.ravel(), [len(homes) - len(plays)])
        results = np.empty((plays.shape[1], 2))
        # Some formulas make a table of every pair of spots, which a small batch would not repay.
        size = max(_BATCH >> (len(spots) - 1).bit_length(), len(spots))
        for start in range(0, len(results), size):
            batch = slice(start, start + size)
            counts = np.empty(
                (len(spots), len(results[batch])), dtype=np.min_scalar_type(len(homes))
            )
            counts[:] = np.bincount(always, minlength=len(spots))[:, None]
            for row, spot in enumerate(sometimes):
                counts[spot] += plays[row, batch].view(np.uint8)
            results[batch] = self.method.places(spots, counts.astype(float).T)
            progress(min((start + size) / len(results), 1))
        return results

    def onto_allowed(self, results: Floats) -> Floats:
        """The nearest allowed ground to each row of (east, north)."""
        if self.allowed is None or self.allowed.is_empty:
            return results
        astray = ~shapely.intersects_xy(self.allowed, results)
        places = results.copy()
        if astray.any():
            distinct, which = np.unique(results[astray] @ (1, 1j), return_inverse=True)
            points = np.column_stack([distinct.real, distinct.imag])
            places[astray] = _onto_edge(self.allowed, points)[which]
        return places


def _onto_edge(area: BaseGeometry, points: Floats) -> Floats:
    """The nearest point of the area's outline. Shapely would make two objects for each."""
    corners, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(area)), return_index=True
    )
    sides = np.diff(corners, axis=0)
    real = (np.diff(ring) == 0) & sides.any(axis=1)
    starts, lengths = corners[:-1][real], np.hypot(*sides[real].T)
    forward = sides[real] / lengths[:, None]
    sideways = forward[:, ::-1] * (-1, 1)
    nearest = np.empty_like(points)
    size = max(_EDGE_BATCH // len(starts), 1)
    for start in range(0, len(points), size):
        batch = points[start : start + size]
        along, aside = (batch @ it.T - (starts * it).sum(axis=1) for it in (forward, sideways))
        on_side = np.minimum(np.maximum(along, 0), lengths)
        side = ((along - on_side) ** 2 + aside**2).argmin(axis=1)
        steps = on_side[np.arange(len(batch)), side, None]
        nearest[start : start + size] = starts[side] + steps * forward[side]
    return nearest


def locate(
    homes: "Sequence[Point] | GeoDataFrame", formula: Formula, camp: Camp = NO_CAMP
) -> Located:
    """The Place for one home a player. The order of the homes makes no difference."""
    homes = homes_in(homes) if is_frame(homes) else homes
    ordered = sorted(homes, key=lambda home: (home.lat, home.lon))
    site = Site.of(ordered, formula, camp)
    raw = site.method.place(site.plane.xys(ordered))
    place = site.onto_allowed(raw[None])[0]
    return Located(site.plane.point(*place), site.plane.point(*raw), tuple(homes), formula, camp)
