"""The game that a forecast is made for: the masters' own camp, people and settings."""

import math
from statistics import median_low

from engine.journal.moment import Moment
from engine.model.evidence import COUNTS
from engine.model.place import census, lacks_boundary
from engine.model.state import State
from geo.base.errors import InputError
from geo.base.language import _
from geo.odds.forecast import Lodger, Scenario
from geo.plane import Point
from geo.shapes import centre

_USUAL_PLAYERS = 24
_USUAL_CROWD = 80
_LARGEST_GUESS = 300
_FEWEST_PLAYERS = 4
"""A pair for each team."""


def scenario(moment: Moment, players: int | None = None) -> Scenario:
    """With no number given: the players there are or, with under two pairs, a usual game's."""
    state = moment.state
    formula = state.settings.chosen_formula
    if lacks_boundary(formula, state.camp):
        raise InputError(_("The remainder formula needs a camp plan with a boundary."))
    playing = census(state).homes
    others = _others(state, playing)
    if len(playing) + len(others) < _FEWEST_PLAYERS:
        raise InputError(
            _(
                "There is nothing to forecast yet. Load a camp plan with buildings, "
                "or a list of people with their houses."
            )
        )
    if players is None:
        usual = max(_FEWEST_PLAYERS, min(_USUAL_PLAYERS, (len(playing) + len(others)) // 3))
        players = len(playing) if len(playing) >= _FEWEST_PLAYERS else usual

    def lodgers(homes: tuple[Point, ...]) -> tuple[Lodger, ...]:
        buildings = map(state.camp.building_for, homes)
        return tuple(
            Lodger(home, it.name if it else None) for home, it in zip(homes, buildings, strict=True)
        )

    tolerance_m = state.settings.tolerance_m
    return Scenario(
        state.camp,
        tolerance_m,
        lodgers(playing),
        lodgers(others),
        players,
        formula,
        usual_charges(moment),
    )


def usual_charges(moment: Moment) -> int:
    """What the middling pair was given to ask for counts with."""
    state = moment.state
    given = [
        sum(it.charges for it in pair.artifacts if set(it.answers) & set(COUNTS))
        for pair in state.pairs.values()
    ]
    return median_low(given or [state.standard_artifact.charges if state.standard_artifact else 0])


def _others(state: State, playing: tuple[Point, ...]) -> tuple[Point, ...]:
    """With no list of non-players, they are taken to fill the buildings, or the players' homes."""
    listed = [home.point for who, home in state.listed.items() if home and who not in state.players]
    houses = [centre(building.shape) for building in state.camp.of_kind("building")]
    lodgers = houses * math.ceil(_USUAL_CROWD / len(houses)) if houses else playing * 2
    return tuple(listed or lodgers[:_LARGEST_GUESS])
