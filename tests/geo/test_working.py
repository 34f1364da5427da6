import re
from gettext import NullTranslations

import pytest

from geo.base.language import figure, speaking
from geo.camp import NO_CAMP
from geo.formulas import TITLES, Formula
from geo.place import locate
from geo.plane import distance_m
from geo.shapes import corners
from geo.working import explain
from tests.support.ground import CAMP, at, sample_homes, scattered


def last_point(step):
    return [float(n) for n in re.findall(r"\((\S+);\s(\S+)\)", step.replace("−", "-"))[-1]]


def test_the_spiral_of_two_homes_can_be_checked_in_the_head():
    homes = [CAMP.from_grid(100, 100), CAMP.from_grid(160, 180)]
    text = " ".join(explain(locate(homes, Formula(turn_deg=225), CAMP)).steps).replace("\xa0", " ")
    for part in [
        "2 in all: (100; 100), (160; 180)",
        "east: 260",
        "The mean is at (130; 140)",
        "add up to 5000",
        "the standard distance is 50 m",
        "2 × 225° = 450°",
        "that is 90°",
        "(130; 140) + (50; 0) = (180; 140)",
    ]:
        assert part in text


@pytest.mark.parametrize("name", ["spiral", "mean", "median", "circle", "hull"])
def test_the_paper_result_is_the_place_on_the_printed_grid(name):
    located = locate(scattered(24), Formula(name), CAMP)
    *_earlier, on_paper, last = explain(located).steps
    assert last_point(on_paper) == pytest.approx(CAMP.to_grid(located.place), abs=0.25)
    assert last_point(last) == pytest.approx(CAMP.to_grid(located.place), abs=0.051)


def test_the_remainders_are_written_as_sums():
    steps = explain(locate(sample_homes(), Formula("remainder"), CAMP)).steps
    assert steps[-3].endswith("496 − 1 × 400.01 = 96.")
    assert steps[-2].endswith("535.2 − 1 × 300.01 = 235.2.")


@pytest.mark.parametrize("name", TITLES)
@pytest.mark.parametrize("homes", [[(5, 5)], [(5, 5)] * 3, [(0, 0), (9, 9), (50, 50)]])
def test_awkward_homes_have_a_working_drawn_on_the_camp(name, homes):
    located = locate(at(*homes), Formula(name), CAMP if name == "remainder" else NO_CAMP)
    working = explain(located)
    assert "nan" not in " ".join(working.steps)
    drawn = [corner for shape in working.construction for corner in corners(shape)]
    assert min(distance_m(corner, located.raw) for corner in drawn) < 40


def test_a_move_out_of_the_lake_is_told_and_drawn():
    located = locate(at((125, -110)), Formula("mean"), CAMP)
    working = explain(located)
    assert "Move 5 m to the nearest allowed ground" in working.steps[-2]
    assert distance_m(corners(working.construction[-1])[-1], located.place) < 0.001


def test_a_formula_in_words_has_its_parameters():
    assert (
        "turn 99.5° clockwise for every player. Walk 2 ×" in Formula("spiral", 2, 99.5).in_words()
    )
    assert "divide by 7," in Formula("remainder", divisor=7).in_words()


def test_figures_are_written_in_the_readers_language():
    class Commas(NullTranslations):
        def gettext(self, message):
            return message.replace(".", ",")

    assert [figure(n) for n in (100, -0.04, -2.46)] == ["100", "0", "−2.5"]
    with speaking(Commas()):
        assert figure(137.5) == "137,5"
