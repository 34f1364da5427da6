"""Where thousands of simulated pairs claim: quick, rough forms of the push and of the search."""

from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.odds.pools import Bools
from geo.odds.search import Singles
from geo.place import Site
from geo.plane import Floats

_CELLS = 256  # Along a side.
_TRIED = 32
"""Of a pair's own Places, as spots to claim."""

_NUDGES = np.append(0, np.outer([0.45, 0.9], np.exp(2j * np.pi * np.arange(8) / 8))).astype("c8")
"""Spots tried around the best of those, in tolerances."""


class PushTable(Struct, frozen=True):
    """`Site.onto_allowed` for each cell of a grid. Points are complex: east + north × 1j."""

    corner: complex
    cell: float
    astray: Bools
    nearest: NDArray[np.complexfloating]

    @classmethod
    def of(cls, site: Site, low: Floats, high: Floats) -> Self:
        """Over a box and half as much again around it. Beyond that, the outermost cells serve."""
        side = 2 * max(float((high - low).max()), 1)
        corner, cell = (low + high - side) / 2, side / _CELLS
        middles = corner + cell * (np.indices((_CELLS, _CELLS)).reshape(2, -1).T + 0.5)
        nearest = site.onto_allowed(middles)
        return cls(complex(*corner), cell, (nearest != middles).any(axis=1), nearest @ (1, 1j))

    def onto_allowed(self, results: Floats) -> NDArray[np.complex64]:
        points = np.ascontiguousarray(results, dtype="f4").view("c8")[:, 0]
        steps = ((points - self.corner).view("f4") * (1 / self.cell)).clip(0, _CELLS - 1)
        cells = steps[::2].astype(np.intp) * _CELLS + steps[1::2].astype(np.intp)
        astray = np.flatnonzero(self.astray.take(cells))
        points[astray] = self.nearest.take(cells[astray])
        return points


def best_claims(places: NDArray[np.complex64], tolerance_m: float) -> NDArray[np.complex64]:
    """For each row of equally likely Places, a spot within tolerance of many of them."""
    rows = np.arange(len(places))
    east, north = (np.ascontiguousarray(axis)[:, None] for axis in (places.real, places.imag))

    def best_of(spots: NDArray[np.complex64]) -> tuple[NDArray[np.complex64], Bools]:
        squares: Singles = np.square(east - spots.real[..., None])
        squares += np.square(north - spots.imag[..., None])
        covers = squares <= tolerance_m**2
        best = np.bitwise_count(np.packbits(covers, axis=2)).sum(axis=2).argmax(axis=1)
        return spots[rows, best], covers[rows, best]

    rough, _covered = best_of(places[:, :_TRIED])
    spot, covered = best_of(rough[:, None] + tolerance_m * _NUDGES)
    # The middle of what is covered leaves more room for error, if it covers as much.
    middle = (places * covered).sum(axis=1) / covered.sum(axis=1, dtype="f4")
    return best_of(np.column_stack([middle, spot]))[0]
