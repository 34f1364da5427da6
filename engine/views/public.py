"""What any viewer may know: the deadlines, and the camp's public list."""

from datetime import datetime

from msgspec import Struct

from engine.model.labels import home_label
from engine.model.state import Home, State
from geo.base.names import natural_order
from geo.plane import Point
from geo.shapes import Shape


class Deadlines(Struct, frozen=True):
    """Times, not countdowns, so that a view changes only when the game does."""

    timezone: str
    start: datetime
    freeze: datetime
    rite: datetime
    end: datetime


class HomeView(Struct, frozen=True):
    label: str
    point: Point
    shape: Shape


class Resident(Struct, frozen=True):
    name: str
    house: HomeView | None


def deadlines(state: State) -> Deadlines:
    settings = state.settings
    return Deadlines(settings.timezone, *(at.astimezone(settings.zone) for at in settings.schedule))


def home_view(state: State, home: Home | None) -> HomeView | None:
    return HomeView(home_label(state.camp, home), home.point, home.shape) if home else None


def camp_list(state: State) -> list[Resident]:
    """By name, since the order of entry could tell who was known to the game first."""
    people = [
        Resident(state.names[p], home_view(state, house)) for p, house in state.listed.items()
    ]
    return sorted(people, key=lambda person: natural_order(person.name))


def building_names(state: State) -> list[str]:
    return sorted((b.name for b in state.camp.of_kind("building")), key=natural_order)
