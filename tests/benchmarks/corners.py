"""Can one pair find the Place by living at opposite corners of the fence, and knowing nobody?

python -m tests.benchmarks.corners
"""

from itertools import combinations
from random import Random

import numpy as np
import shapely

from geo.formulas import TITLES, Formula
from geo.place import Site
from tests.support.dormitories import dormitories
from web.demo.week import midweek

GAMES = 200
OTHER_PLAYERS = 18
TOLERANCE_M = 15


def admitted(site, listed, own):
    """How often the pair is right: from its own homes alone, and with the whole public list."""
    lots, hits = Random(0), []
    for _game in range(GAMES):
        pair = own or lots.sample(listed, 2)
        lists = [*pair, *lots.sample(listed, OTHER_PLAYERS)], pair, [*pair, *listed]
        place, *guesses = site.onto_allowed(
            np.array([site.method.place(np.array(it)) for it in lists])
        )
        hits.append(np.linalg.norm(guesses - place, axis=1) <= TOLERANCE_M)
    return np.mean(hits, axis=0)


def main():
    camps = {"demo": midweek("en").look().state, "dormitories": dormitories().state}
    columns = ("corners, alone", "corners, list", "at home, alone", "at home, list")
    print(" " * 22, *(f"{it:>15}" for it in columns))
    for title, state in camps.items():
        homes = [home.point for home in state.listed.values() if home]
        for name in TITLES:
            site = Site.of(homes, Formula(name), state.camp)
            listed = list(site.plane.xys(homes))
            fence = shapely.get_coordinates(site.allowed.convex_hull)
            corners = max(combinations(fence, 2), key=lambda ends: np.hypot(*ends[0] - ends[1]))
            shares = [*admitted(site, listed, corners), *admitted(site, listed, None)]
            print(f"{title:12}{name:10}", *(f"{it:15.0%}" for it in shares))


if __name__ == "__main__":
    main()
