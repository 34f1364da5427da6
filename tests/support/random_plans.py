"""Seeded plans with a crooked fence, lakes and houses."""

from math import cos, sin, tau

import shapely

from geo.plane import Plane, Point
from geo.shapes import on_plane

_PLANE = Plane(Point(55.7, 37.6))


def random_plan(lots):
    """About 500 m across. Lakes may cross the fence and one another."""

    def feature(kind, name, corners, least_m, most_m, spread_m):
        east, north = (lots.uniform(-spread_m, spread_m) for _axis in "en")
        rays = [(tau * it / corners, lots.uniform(least_m, most_m)) for it in range(corners)]
        ring = [_PLANE.point(east + far * cos(to), north + far * sin(to)) for to, far in rays]
        outline = [[it.lon, it.lat] for it in (*ring, ring[0])]
        return {
            "type": "Feature",
            "properties": {"kind": kind, "name": name},
            "geometry": {"type": "Polygon", "coordinates": [outline]},
        }

    features = [
        feature("boundary", "Fence", lots.randint(5, 14), 170, 280, 0),
        *(feature("forbidden", f"Lake {n}", lots.randint(3, 9), 15, 70, 170) for n in range(3)),
        *(feature("building", f"House {n}", 4, 6, 12, 85) for n in range(1, 9)),
    ]
    return {"type": "FeatureCollection", "features": features}


def from_danger_m(camp, point):
    """How far it is from the fence and forbidden ground: 0 outside the one, or on the other."""
    plane, here = camp.ground.plane, shapely.Point(camp.ground.plane.xy(point))
    (fence,) = (on_plane(it.shape, plane) for it in camp.of_kind("boundary"))
    dangers = [fence.boundary, *(on_plane(it.shape, plane) for it in camp.of_kind("forbidden"))]
    return shapely.distance(dangers, here).min() if fence.contains(here) else 0
