"""A miss is shown on its own side of the tolerance, and credited only when it admitted somebody."""

import re

import pytest
from msgspec import to_builtins

from engine.model.labels import figure_beside
from geo.plane import Plane
from tests.support.rite import claimed
from tests.support.site import Site


@pytest.mark.parametrize(
    ("metres", "tolerance_m", "shown"),
    [
        (14.8, 15, "14.8"),
        (15.3, 15, "15.3"),
        (15.03, 15, "15.03"),
        (15.01, 15, "15"),
        (14.97, 15, "15"),
        (14.97, 14.96, "14.96"),
        (16.4, 15, "16"),
        (0.4, 0.1, "0.4"),
    ],
)
def test_a_distance_has_the_decimals_that_it_needs(metres, tolerance_m, shown):
    assert figure_beside(metres, tolerance_m) == shown


@pytest.fixture(scope="module")
def site():
    table = claimed()
    for name, metres in {"Fox": 14.8, "Ёжик": 15.3, "Moth": 15.04}.items():
        where = to_builtins(Plane(table.summary.place).point(metres, 0))
        table.do(name, "claim_place", where=where)
    return Site(table.do("master", "admit", name="Raven").do("master", "open_rite"))


@pytest.mark.parametrize(
    "page", ["map", "players", "rite", "standings", "story", "print?only=masters"]
)
def test_5_1_no_page_rounds_a_miss_onto_the_tolerance(site, page):
    text = site.page("master", f"/master/{page}")
    assert {"14.8", "15.3", "15.04"} <= set(re.findall(r"([\d.]+) m\b", text))


def test_the_story_credits_no_claim_for_one_whom_a_master_admitted(site):
    text = site.page("master", "/master/story")
    assert re.findall("Came to the Rite: (.*?)[.]", text) == ["Owl, Fox"]
    assert "came all the same: Raven." in text
