"""Points on the Earth, and the flat plane in metres that a camp is worked on."""

import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray
from pyproj import Geod

from geo.base.errors import InputError
from geo.base.language import _

Floats = NDArray[np.float64]

MAX_SPREAD_M = 100_000
"""Anything farther than this from the rest is a mistake, not part of a camp."""
MAX_SPREAD_KM = MAX_SPREAD_M // 1000

_WGS84 = Geod(ellps="WGS84")


class Point(Struct, frozen=True, gc=False):
    """A spot in WGS 84 degrees: `lat` from -90 to 90, `lon` from -180 to 180."""

    lat: float
    lon: float

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Point", "coordinates": (self.lon, self.lat)}

    def swapped(self) -> "Point | None":
        """The point with its coordinates changed over, if that is on the Earth."""
        return Point(self.lon, self.lat) if abs(self.lon) <= 90 else None

    def is_near(self, other: "Point") -> bool:
        """Whether the two could be in one camp."""
        return distance_m(self, other) <= MAX_SPREAD_M

    def is_near_if_swapped(self, other: "Point") -> bool:
        swapped = self.swapped()
        return swapped is not None and swapped.is_near(other)

    def as_text(self, decimals: int = 7) -> str:
        """As maps take it in their search boxes. Seven decimals are about a centimetre."""
        return f"{self.lat:.{decimals}f}, {self.lon:.{decimals}f}"


def checked_point(lat: float, lon: float) -> Point:
    """A point from coordinates that somebody gave."""
    if not (math.isfinite(lat) and math.isfinite(lon)):
        raise InputError(_("A coordinate is not a number."))
    if abs(lat) > 90:
        cause = _("Latitude {lat} is not between -90 and 90.", lat=format(lat, ".10g"))
        if abs(lat) > 1000:
            advice = _("Give degrees in WGS 84, not metres, and check the decimal point.")
            raise InputError(f"{cause} {advice}")
        raise InputError(with_swap_hint(cause, abs(lat) <= 180 and abs(lon) <= 90))
    if abs(lon) > 180:
        raise InputError(_("Longitude {lon} is not between -180 and 180.", lon=format(lon, ".10g")))
    return Point(float(lat), float(lon))


def swap_hint() -> str:
    return _("Latitude and longitude are probably swapped.")


def with_swap_hint(cause: str, looks_swapped: bool) -> str:
    return f"{cause} {swap_hint()}" if looks_swapped else cause


def distance_m(a: Point, b: Point) -> float:
    """Metres along the ground."""
    return float(_WGS84.inv(a.lon, a.lat, b.lon, b.lat)[2])


def middle_of(points: Iterable[Point]) -> Point:
    """The one with the median latitude: where most of them are, however far a few have strayed."""
    ordered = sorted(points, key=lambda point: point.lat)
    return ordered[len(ordered) // 2]


class Plane(Struct, frozen=True):
    """Metres east and north of a centre, on the azimuthal equidistant projection.

    The projection is a bearing and a distance from the centre, so it is taken straight from the
    geodesic: nothing to set up, no axis order to mistake, and safe to share between threads.
    """

    centre: Point

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        """The plane centred among one or more points, across the date line or a pole too."""
        lon, lat = np.radians(_lonlat(points)).T
        x, y = np.mean(np.cos(lat) * np.cos(lon)), np.mean(np.cos(lat) * np.sin(lon))
        up = math.atan2(np.mean(np.sin(lat)), math.hypot(x, y))
        return cls(Point(math.degrees(up), math.degrees(math.atan2(y, x))))

    def project(self, lonlat: ArrayLike) -> Floats:
        """Rows of (longitude, latitude) as rows of (east, north)."""
        lon, lat = np.asarray(lonlat, dtype=float).reshape(-1, 2).T
        bearing, _back, metres = _WGS84.inv(*self._centres(len(lon)), lon.tolist(), lat.tolist())
        angle = np.radians(bearing)
        return np.column_stack([metres * np.sin(angle), metres * np.cos(angle)])

    def unproject(self, xy: ArrayLike) -> Floats:
        """Rows of (east, north) as rows of (longitude, latitude)."""
        east, north = np.asarray(xy, dtype=float).reshape(-1, 2).T
        bearing, metres = np.degrees(np.arctan2(east, north)), np.hypot(east, north)
        lon, lat, _back = _WGS84.fwd(*self._centres(len(east)), bearing.tolist(), metres.tolist())
        return np.column_stack([lon, lat])

    def xys(self, points: Iterable[Point]) -> Floats:
        """Points as rows of (east, north)."""
        return self.project(_lonlat(points))

    def xy(self, point: Point) -> tuple[float, float]:
        # Arrays would take several times as long for one point.
        bearing, _back, metres = _WGS84.inv(self.centre.lon, self.centre.lat, point.lon, point.lat)
        angle = math.radians(bearing)
        return metres * math.sin(angle), metres * math.cos(angle)

    def point(self, east_m: float, north_m: float) -> Point:
        lon, lat = self.unproject([east_m, north_m])[0].tolist()
        return Point(lat, lon)

    def _centres(self, n: int) -> tuple[list[float], list[float]]:
        # Lists, because pyproj takes an array of one element for a scalar.
        return [self.centre.lon] * n, [self.centre.lat] * n


def _lonlat(points: Iterable[Point]) -> Floats:
    return np.array([(point.lon, point.lat) for point in points], dtype=float).reshape(-1, 2)
