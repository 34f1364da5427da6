"""Worksheets and slips, as they are printed."""

import re
from math import dist

import pytest

from engine.model.slips import slip_number
from geo.formulas import TITLES
from tests.support import pencil
from tests.support.dormitories import CALCULATOR, dormitories
from tests.support.rituals import equipped
from tests.support.site import Site
from tests.support.table import MIDWEEK, Table


def printed(site, name, only="worksheets", **headers):
    path = f"/master/print?who={site.table.viewer(name).id}&only={only}"
    return (
        site.page("master", path, **headers)
        .partition('<article class="sheet" tabindex="0">')[2]
        .partition("</article>")[0]
    )


@pytest.fixture(scope="module")
def camp():
    return Site(dormitories())


TUNED = [
    {"formula": "spiral", "reach": 3, "turn_deg": 100},
    {"formula": "spiral", "reach": 0.3, "outdoors": True},
    {"formula": "remainder", "divisor": 0.05},
    {"formula": "remainder", "divisor": 7, "outdoors": True},
]


@pytest.mark.slow
@pytest.mark.parametrize("formula", [*({"formula": it} for it in TITLES), *TUNED], ids=str)
def test_2_2_the_printed_numbers_and_steps_lead_to_the_place(camp, formula):
    table = camp.table.do("master", "set_formula", **{"outdoors": False} | formula)
    state, sheet = table.state, printed(camp, CALCULATOR)
    players = [state.names[it] for it in state.players]
    place = state.camp.to_grid(table.summary.place)
    assert dist(pencil.work(sheet, players), place) < 3


@pytest.mark.slow
def test_the_worksheet_lists_the_whole_camp_with_the_same_numbers_in_russian(camp):
    english, russian = (
        pencil.listed_homes(printed(camp, CALCULATOR, **{"Accept-Language": it}))
        for it in ("en", "ru")
    )
    assert (len(english), russian) == (120, english)


def test_2_2_the_formula_is_printed_for_those_alone_who_may_know_it():
    table = Table(withhold_secrets=True).at(MIDWEEK)
    site = Site(table.do("master", "add_double", pair="A", name="Bee", role="calculator"))

    def knows(name):
        return "137.5" in printed(site, name)

    assert [knows(it) for it in ("Fox", "Owl", "Bee")] == [True, False, False]
    assert "Bee: no worksheet" in site.page("master", "/master/print?only=worksheets")
    table.do("master", "initiate", name="Bee")
    assert knows("Bee")


def test_2_1_a_key_lists_only_the_questions_that_its_reader_knows():
    table = equipped(withhold_secrets=True)
    site = Site(table.do("master", "add_double", pair="A", name="Bee", role="caster"))
    told = [
        "Does this person play?" in printed(site, it, "slips")
        for it in ("Owl", "Fox", "Bee", "Raven")
    ]
    assert told == [True, False, False, False]


def test_0_2_a_slip_has_no_name_and_no_word_of_the_game():
    site = Site(Table())

    def words(page):
        slips = re.findall(r'<div class="slip">(.*?)</div>', page, re.S)
        return [re.sub("<.*?>", " ", it).split() for it in slips]

    rest = ["Date", "Time", "1", "2", "3", "4", "="]
    for name in ("Owl", "Fox"):
        number = slip_number(site.table.viewer(name).id).split()
        assert words(printed(site, name, "slips")) == [["№", *number, *rest]] * 8
