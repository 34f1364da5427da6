"""The game that a forecast is made for: the masters' own camp, people and settings."""

import math
from statistics import median_low

from msgspec import Struct

from engine.model.evidence import COUNTS
from engine.model.place import census, lacks_boundary
from engine.model.state import State
from engine.model.week import game_days
from geo.base.errors import InputError
from geo.base.language import _
from geo.camp import Camp
from geo.formulas import Formula
from geo.plane import Point
from geo.shapes import centre

_USUAL_PLAYERS = 24
_USUAL_CROWD = 80
_LARGEST_GUESS = 300
_FEWEST_PLAYERS = 4
"""A pair for each team."""


class Lodger(Struct, frozen=True):
    home: Point
    building: str | None = None
    """Any key. With None, only the head count covers him."""


class Scenario(Struct, frozen=True):
    camp: Camp
    tolerance_m: float
    playing: tuple[Lodger, ...]
    """Those who are in every game."""
    others: tuple[Lodger, ...]
    players: int
    """How many to expect: all those `playing`, and `others` by lot."""
    formula: Formula
    charges: int
    """The counts that each pair may ask for."""
    daily_questions: int = 0
    """Above 0, it is a daily week of so many `days`, and has no charges."""
    days: int = 7

    def __post_init__(self) -> None:
        if not 0 < self.tolerance_m < math.inf:
            raise InputError(_("The tolerance must be a positive number of metres."))
        if self.charges < 0:
            raise InputError(_("A count must be a whole number, 0 or more."))
        if not max(2, len(self.playing)) <= self.players <= len(self.people):
            raise InputError(
                _(
                    "A forecast needs at least two players, no fewer than are known, and no more "
                    "than there are people with homes."
                )
            )

    @property
    def people(self) -> tuple[Lodger, ...]:
        return self.playing + self.others


def scenario_of(state: State, players: int | None = None) -> Scenario:
    """With no number given: the players there are or, with under two pairs, a usual game's."""
    formula = state.settings.chosen_formula
    if lacks_boundary(formula, state.camp):
        raise InputError(_("The remainder formula needs a camp plan with a boundary."))
    playing = census(state).homes
    others = _others(state, playing)
    people = len(playing) + len(others)
    if people < _FEWEST_PLAYERS:
        raise InputError(
            _(
                "There is nothing to forecast yet. Load a camp plan with buildings, "
                "or a list of people with their houses."
            )
        )
    if players is None:
        usual = max(_FEWEST_PLAYERS, min(_USUAL_PLAYERS, people // 3))
        players = len(playing) if len(playing) >= _FEWEST_PLAYERS else usual
    if players not in (allowed := player_numbers(len(playing), people)):
        raise InputError(
            _(
                "The number of players must be from {low} to {high}.",
                low=allowed[0],
                high=allowed[-1],
            )
        )

    def lodgers(homes: tuple[Point, ...]) -> tuple[Lodger, ...]:
        buildings = map(state.camp.building_for, homes)
        return tuple(
            Lodger(home, it.name if it else None) for home, it in zip(homes, buildings, strict=True)
        )

    settings = state.settings
    return Scenario(
        state.camp,
        settings.tolerance_m,
        lodgers(playing),
        lodgers(others),
        players,
        formula,
        0 if settings.is_daily else median_low(charges_given(state)),
        settings.daily_questions,
        len(game_days(state)),
    )


def player_numbers(playing: int, people: int) -> range:
    return range(max(_FEWEST_PLAYERS, playing), people + 1)


def charges_given(state: State) -> list[int]:
    """What each pair was given to ask for counts with."""
    given = [
        sum(it.charges for it in pair.artifacts if set(it.answers) & set(COUNTS))
        for pair in state.pairs.values()
    ]
    return given or [state.standard_artifact.charges if state.standard_artifact else 0]


def _others(state: State, playing: tuple[Point, ...]) -> tuple[Point, ...]:
    """With no list of non-players, they are taken to fill the buildings, or the players' homes."""
    listed = [home.point for who, home in state.listed.items() if home and who not in state.players]
    houses = [centre(building.shape) for building in state.camp.of_kind("building")]
    lodgers = houses * math.ceil(_USUAL_CROWD / len(houses)) if houses else playing * 2
    return tuple(listed or lodgers[:_LARGEST_GUESS])
