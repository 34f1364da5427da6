"""The heat layer: at every spot, the chance that a claim there would be admitted."""

import math

import numpy as np
import shapely
from contourpy import FillType, contour_generator
from msgspec import Struct

from geo.odds.cloud import Cloud
from geo.plane import Floats, Plane
from geo.shapes import Shape, off_plane

_LEVELS = (0.02, 0.1, 0.25, 0.45, 0.65, 0.85)  # Of the highest chance.
_STANDARD_ERRORS = 4  # Below a sample's highest chance. A band above that would trace only noise.


class Band(Struct, frozen=True):
    """The ground where a claim has at least this chance. Each band holds the next."""

    chance: float
    shape: Shape


def heat_bands(
    cloud: Cloud, plane: Plane, tolerance_m: float, max_cells: int, grain: float
) -> tuple[Band, ...]:
    """On a grid of `max_cells` along a side. `grain` is the weight of one list in a sample."""
    low, high = cloud.points.min(axis=0), cloud.points.max(axis=0)
    cell = max(tolerance_m / 20, ((high - low).max() + 2 * tolerance_m) / max_cells)
    margin = math.ceil(tolerance_m / cell) + 2
    columns, rows = ((cloud.points - low) / cell + margin).round().astype(int).T
    # Transforms are quickest at round sizes.
    weights = np.zeros([32 * math.ceil((axis.max() + margin + 1) / 32) for axis in (rows, columns)])
    np.add.at(weights, (rows, columns), cloud.weights)
    chances = _within_reach(weights, tolerance_m / cell)

    contours = contour_generator(z=chances, fill_type=FillType.OuterOffset)
    peak = float(chances.max())
    lowest, *higher = (share * peak for share in _LEVELS)
    clear = peak - _STANDARD_ERRORS * math.sqrt(peak * grain)
    bands = []
    for level in [lowest, *(level for level in higher if level <= clear)]:
        patches = shapely.MultiPolygon(
            [
                (outer, holes)
                for points, starts in zip(*contours.filled(level, math.inf), strict=True)
                for outer, *holes in [np.split((points - margin) * cell + low, starts[1:-1])]
            ]
        )
        bands.append(Band(level, off_plane(patches.simplify(cell / 2), plane)))
    return tuple(bands)


def _within_reach(weights: Floats, radius: float) -> Floats:
    """The weight within a radius of each cell. The margins must be wider than the radius."""
    north, east = (np.fft.fftfreq(size, 1 / size) for size in weights.shape)
    disc = np.clip(radius + 0.5 - np.hypot(north[:, None], east), 0, 1)
    disc[0, 0] = 1
    return np.fft.irfft2(np.fft.rfft2(weights) * np.fft.rfft2(disc), weights.shape)
