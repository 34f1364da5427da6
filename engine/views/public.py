"""What any viewer may know: the plan, the deadlines and the camp's public list."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.backdrop import BACKDROP, ONLY, Backdrop
from engine.model.constants import RuleConstants
from engine.model.labels import home_label
from engine.model.matching import public_roll
from engine.model.players import Home
from engine.model.state import State
from engine.rules.rite.gathering import called_for, closes_at
from geo.base.names import natural_order
from geo.camp import Camp
from geo.plane import Point
from geo.shapes import Shape, geo_feature


class Common(Struct, frozen=True):
    """What every page is drawn with."""

    camp: Camp
    backdrop: Backdrop | None
    zone: ZoneInfo | None
    """None until the game is made."""
    constants: RuleConstants


class Deadlines(Struct, frozen=True):
    """Times, not countdowns, so that a view changes only when the game does."""

    timezone: str
    start: datetime
    freeze: datetime
    rite: datetime
    end: datetime
    called: datetime | None = None
    """The hour that masters have called the Rite for."""
    gathering: str | None = None
    """The building where everybody meets then."""
    closes: datetime | None = None
    """Claims, accusations and killings, if there is a gathering."""
    closed: bool = False


class HomeView(Struct, frozen=True):
    label: str
    point: Point
    shape: Shape
    building: str | None
    room: str | None

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return geo_feature(self.shape, building=self.building, room=self.room)


class Resident(Struct, frozen=True):
    name: str
    house: HomeView | None
    short_name: str
    squad: str
    nicknames: tuple[str, ...]


def common(moment: Moment) -> Common:
    state = moment.state
    zone = state.made_with.zone if state.made_with else None
    return Common(state.camp, moment.documents.get(BACKDROP, ONLY), zone, state.constants)


def deadlines(state: State) -> Deadlines:
    settings, called = state.settings, called_for(state)
    start, freeze, rite, end = (at.astimezone(settings.zone) for at in settings.schedule)
    called = called and called.astimezone(settings.zone)
    closes, gathering = closes_at(state), state.rite.gathering
    return Deadlines(
        settings.timezone,
        start,
        freeze,
        rite,
        end,
        called,
        gathering=gathering.building if gathering and called else None,
        closes=closes and closes.astimezone(settings.zone),
        closed=state.rite.closed,
    )


def home_view(state: State, home: Home | None) -> HomeView | None:
    return (
        HomeView(home_label(state.camp, home), home.point, home.shape, home.building, home.room)
        if home
        else None
    )


def camp_list(moment: Moment) -> list[Resident]:
    """By name, since the order of entry could tell who was known to the game first."""
    state = moment.state
    short = short_names(moment)
    houses = {home: home_view(state, home) for home in set(state.listed.values())}
    people = []
    for person, home in state.listed.items():
        name, profile = state.names[person], state.profile(person)
        people.append(Resident(name, houses[home], short[name], profile.squad, profile.nicknames))
    return sorted(people, key=lambda person: natural_order(person.name))


def short_names(moment: Moment) -> dict[str, str]:
    """By full name, for those on the list."""
    return public_roll(moment.state).short_names


def building_names(moment: Moment) -> list[str]:
    return sorted((b.name for b in moment.state.camp.of_kind("building")), key=natural_order)
