"""Where thousands of simulated pairs claim: quick, rough forms of the push and of the search."""

from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from geo.odds.pools import Bools
from geo.place import Site
from geo.plane import Floats

_CELLS = 256  # Along a side.
_AT_ONCE = 12  # Pairs, in the processor's cache.
_TRIED = 48  # Discs, in each of the two rounds.
_NEAR = 1.7  # In tolerances, as is the next.
_RIM = 0.999

Complexes = NDArray[np.complex128]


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

    def onto_allowed(self, results: Floats) -> Complexes:
        points = np.array(results, order="C").view(complex)[:, 0]
        steps = ((points - self.corner).view(float) / self.cell).clip(0, _CELLS - 1).astype(np.intp)
        cells = steps[::2] * _CELLS + steps[1::2]
        astray = np.flatnonzero(self.astray.take(cells))
        points[astray] = self.nearest.take(cells[astray])
        return points


def best_claims(places: Complexes, tolerance_m: float) -> Complexes:
    """For each row of equally likely Places, a spot within tolerance of many of them.

    A best disc has two Places on its rim. Some such discs are tried all over the camp, and then
    some around the best of those.
    """
    claims = []
    for batch in np.split(places / tolerance_m, range(_AT_ONCE, len(places), _AT_ONCE)):
        rough = _fullest(_through(batch[:, :_TRIED]), batch)
        nearest = (abs(batch - rough) > _NEAR).argsort(axis=1, kind="stable")[:, :_TRIED]
        around = _through(np.take_along_axis(batch, nearest, axis=1))
        claims.append(_fullest(np.hstack([rough, around]), batch)[:, 0])
    return np.concatenate(claims) * tolerance_m


def _through(places: Complexes) -> Complexes:
    """The centre of a unit disc with each Place and the next on its rim, or else the Place."""
    half = (np.roll(places, -1, axis=1) - places) / 2
    length = abs(half)
    aside = np.sqrt(np.maximum((_RIM / np.maximum(length, 1e-9)) ** 2 - 1, 0))
    return places + half * (1 + 1j * aside) * (length < _RIM)


def _fullest(centres: Complexes, places: Complexes) -> Complexes:
    """In each row, the centre whose unit disc covers the most Places."""
    # |c − p|² − |c|² as one matrix product.
    left = np.stack([-2 * centres.real, -2 * centres.imag, np.ones(centres.shape)], axis=2)
    right = np.stack([places.real, places.imag, places.real**2 + places.imag**2], axis=1)
    covers = left @ right <= 1 - abs(centres[..., None]) ** 2
    covered = np.bitwise_count(np.packbits(covers, axis=2)).sum(axis=2)
    return np.take_along_axis(centres, covered.argmax(axis=1)[:, None], axis=1)
