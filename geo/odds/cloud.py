"""Up to a million weighted Places, merged into few enough points to search."""

from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.plane import Floats

FEW_POINTS = 24_000
"""What a search takes in its stride, even for forty answers at once."""

MAX_POINTS = 160_000

_CELLS_PER_TOLERANCE = (2000, 32, 16, 8, 4)
_ROUGH_CELLS_PER_TOLERANCE = (16, 8, 4, 3, 2)


class Cloud(Struct, frozen=True):
    """Places that share a cell of a grid become one point, at their centre of gravity."""

    points: Floats
    """The heaviest first."""
    weights: Floats
    _few: int
    _point_of: NDArray[np.intp]
    """For each list. All the points after the `heaviest` share one number."""
    _list_weights: Floats

    @classmethod
    def of(cls, places: Floats, weights: Floats, tolerance_m: float) -> Self:
        """On the finest grid that will do. Of too many cells, only the heaviest are kept."""
        sizes = [tolerance_m / fineness for fineness in _CELLS_PER_TOLERANCE]
        return cls(*_merged(places, weights, sizes, FEW_POINTS), weights)

    @property
    def heaviest(self) -> Floats:
        return self.points[: self._few]

    def coarser(self, few: int, tolerance_m: float) -> Self:
        """The `heaviest` points merged further, until there are `few` or the grid is too rough."""
        sizes = [tolerance_m / fineness for fineness in _ROUGH_CELLS_PER_TOLERANCE]
        points, weights, few, merged = _merged(self.heaviest, self.weights[: self._few], sizes, few)
        point_of = np.append(merged, few)[self._point_of]
        return type(self)(points, weights, few, point_of, self._list_weights)

    def split(self, answers: NDArray[np.unsignedinteger], size: int) -> Floats:
        """The weights of the `heaviest` points, in a row for each answer that a list may give."""
        width = self._few + 1
        slots = np.multiply(answers, width, dtype=np.intp)
        slots += self._point_of
        mass = np.bincount(slots, self._list_weights, size * width)
        return np.asarray(mass.reshape(size, width)[:, :-1], dtype=float)


def _merged(
    places: Floats, weights: Floats, sizes: list[float], few: int
) -> tuple[Floats, Floats, int, NDArray[np.intp]]:
    # A sample rules out most grids for a fraction of the work.
    sample = places[:: len(places) // (4 * few) | 1]
    for size in sizes:
        if all(_are_few(_cells(some, size), few) for some in (sample, places)):
            break
    cell_of = _numbered(_cells(places, size))
    # The floor gives a centre of gravity even to a cell of impossible lists.
    floored = weights + 1e-200
    mass, *moments = (np.bincount(cell_of, floored * by).astype(float) for by in (1, *places.T))
    kept = np.argsort(-mass, kind="stable")[:MAX_POINTS]
    few = min(few, len(kept))
    rank = np.full(len(mass), few)
    rank[kept[:few]] = np.arange(few)
    return np.divide(moments, mass).T[kept], mass[kept], few, rank[cell_of]


def _cells(places: Floats, size: float) -> NDArray[np.intp]:
    """The number of each Place's cell, counting row by row."""
    east, north = (axis - axis.min() for axis in places.T)
    size = max(size, east.max() / 2**30, north.max() / 2**30)
    column, row = (np.divide(axis, size, out=axis).astype(np.intp) for axis in (east, north))
    return np.asarray(row * (column.max() + 1) + column)


def _are_few(cells: NDArray[np.intp], few: int) -> bool:
    return bool(np.count_nonzero(np.diff(np.sort(cells))) < few)


def _numbered(cells: NDArray[np.intp]) -> NDArray[np.intp]:
    """The same cells, numbered with no gaps. A small grid needs no sorting."""
    if cells.max() > 4 * len(cells):
        return np.unique(cells, return_inverse=True)[1]
    return np.asarray((np.bincount(cells) > 0).cumsum() - 1)[cells]
