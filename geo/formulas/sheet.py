"""A sheet of squared paper, on which a formula shows its working."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from geo.base.language import figure
from geo.plane import Floats


class Sheet:
    """Everything on it is in metres east and north of the grid's corner."""

    def __init__(self, homes: Floats, result: Floats) -> None:
        self.homes = homes.round(1)
        """Rounded as they are printed, so that a sum done by hand comes out the same."""
        self.result = result
        self.steps: list[str] = []
        self.drawing: list[BaseGeometry] = []

    def say(self, step: str) -> None:
        self.steps.append(step)

    def draw(self, geometry: BaseGeometry) -> None:
        self.drawing.append(geometry)

    def draw_line(self, *points: Floats) -> None:
        self.draw(shapely.LineString(points))

    def draw_circle(self, middle: Floats, radius_m: float) -> None:
        if radius_m > 0:
            self.draw_line(*shapely.get_coordinates(shapely.Point(middle).buffer(radius_m)))

    def draw_spokes(self, hub: Floats) -> None:
        """A line from every home."""
        self.draw(shapely.MultiLineString([(home, hub) for home in np.unique(self.homes, axis=0)]))


def pairs(points: ArrayLike) -> str:
    """One or more points, each as (east; north)."""
    rows = np.reshape(points, (-1, 2)).tolist()
    return ", ".join(f"({figure(east)};\N{NO-BREAK SPACE}{figure(north)})" for east, north in rows)
