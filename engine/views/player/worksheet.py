"""A calculator's worksheet: the formula as blanks, and the camp's list on the grid."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.homes import home_at
from engine.views.player.view import PlayerView
from engine.views.public import HomeView, camp_list, home_view
from geo.base.language import figure
from geo.base.names import natural_order
from geo.camp import Camp
from geo.formulas import Formula
from geo.formulas.pencil import PencilStep


class GridHome(NamedTuple):
    label: str
    x: str
    y: str


class Worksheet(Struct, frozen=True):
    formula: Formula
    tolerance_m: float
    steps: list[PencilStep]
    homes: dict[GridHome, list[str]]
    """Every building and room, and any other listed home, with those who are listed there."""
    homeless: list[str]
    own_home: GridHome | None


def worksheet(moment: Moment, own: PlayerView) -> Worksheet | None:
    """None unless he may know the formula, and the camp has a plan to give it a grid."""
    state = moment.state
    camp = state.camp
    if own.calculator is None or camp.ground is None:
        return None
    formula = own.calculator.formula
    decimals = formula.pencil_decimals(own.tolerance_m)
    residents: dict[HomeView | None, list[str]] = defaultdict(list)
    for person in camp_list(moment):
        residents[person.house].append(person.name)
    indoors = (home_at(it, camp) for it in camp.features if it.kind in ("building", "room"))
    known = filter(None, [*residents, *(home_view(state, it) for it in indoors)])
    homes: dict[GridHome, list[str]] = {}
    for home in sorted(dict.fromkeys(known), key=lambda it: natural_order(it.label)):
        homes.setdefault(_on_grid(home, camp, decimals), []).extend(residents[home])
    return Worksheet(
        formula=formula,
        tolerance_m=own.tolerance_m,
        steps=formula.method(camp.ground.box).by_pencil(decimals),
        homes=homes,
        homeless=residents[None],
        own_home=_on_grid(own.home, camp, decimals) if own.home else None,
    )


def _on_grid(home: HomeView, camp: Camp, decimals: int) -> GridHome:
    east, north = camp.to_grid(home.point)
    return GridHome(home.label, figure(east, decimals), figure(north, decimals))
