"""Camps and homes laid out in metres, for the tests of geometry."""

import csv
import json
from itertools import cycle, islice

import numpy as np
import shapely
from hypothesis import strategies as st

from geo.plan import read_plan
from geo.plane import Plane, Point
from geo.shapes import centre
from tests.support.paths import SAMPLES

PLANE = Plane(Point(55.9, 48.9))
CAMP = read_plan(json.loads((SAMPLES / "camp.geojson").read_text(encoding="utf-8")))
"""400 × 300 m around the plane's centre, with a lake and eight houses."""


def sample_homes():
    rows = csv.DictReader((SAMPLES / "homes.csv").read_text(encoding="utf-8").splitlines())
    return [Point(float(row["lat"]), float(row["lon"])) for row in rows]


def at(*metres, plane=PLANE):
    return [plane.point(east, north) for east, north in metres]


def scattered(n, seed=0):
    """Homes all over the camp, no two alike."""
    return at(*np.random.default_rng(seed).uniform((-190, -140), (190, 140), (n, 2)))


def feature(name, kind, geometry, plane=PLANE):
    """A GeoJSON feature from a geometry in metres."""
    drawn = json.loads(shapely.to_geojson(shapely.transform(geometry, plane.unproject)))
    return {"type": "Feature", "properties": {"name": name, "kind": kind}, "geometry": drawn}


def plan(*features):
    return read_plan({"type": "FeatureCollection", "features": list(features)})


def layouts(max_size=9):
    """Homes in metres: anywhere; on a lattice, full of room-mates and ties; or along a street."""
    anywhere = st.tuples(st.integers(-19_000, 19_000), st.integers(-14_000, 14_000))
    kinds = [
        anywhere.map(lambda cm: (cm[0] / 100, cm[1] / 100)),
        st.tuples(st.integers(-2, 2), st.integers(-2, 2)).map(lambda i: (i[0] * 60, i[1] * 60)),
        anywhere.map(lambda cm: (cm[0] / 100, cm[0] / 300 + cm[1] / 5000)),
        anywhere.map(lambda cm: (cm[0] / 100, cm[0] / 300)),
    ]
    return st.one_of(st.lists(kind, min_size=1, max_size=max_size) for kind in kinds)


def lodgers(people, rooms, camp=CAMP, houses=8):
    """A home and a building's name for each person, in rooms scattered over the first houses."""
    plane, buildings = camp.ground.plane, camp.of_kind("building")[:houses]
    offsets = np.random.default_rng(0).uniform(-10, 10, (rooms, 2))
    homes = [
        (plane.point(*plane.xy(centre(house.shape)) + offset), house.name)
        for house, offset in zip(cycle(buildings), offsets)
    ]
    return list(islice(cycle(homes), people))
