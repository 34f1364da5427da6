"""What names, spots and times are called in sentences and on pages."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime

from msgspec import Struct

from engine.model.players import Home, KillSite, Role
from engine.model.state import State
from engine.viewers import REPRESENTATIVE, Id
from geo.base.language import N_, _, figure
from geo.camp import Camp
from geo.plane import Point
from geo.shapes import EDGE_M

_MOST_NAMED = 3
_FINEST = 2
"""Decimals of a metre."""

ROLE_TITLES: dict[Role, str] = {"caster": N_("caster"), "calculator": N_("calculator")}


class SentenceParts(Struct, frozen=True):
    """An action's fields as people read them, for its journal sentence."""

    state: State
    fields: Mapping[str, str]

    def say(self, sentence: str, **more: object) -> str:
        return _(sentence, **{**self.fields, **more})


def name_of(state: State, thing: Id) -> str | None:
    """What a person, master, pair or ingredient is called now."""
    if thing in state.masters:
        return state.masters[thing] or _("Master")
    if thing == REPRESENTATIVE.id:
        return _("The masters' representative")
    if named := state.pairs.get(thing) or state.ingredients.get(thing):
        return named.name
    return state.names.get(thing)


def point_label(camp: Camp, point: Point) -> str:
    """On the printed grid, if there is one."""
    if camp.ground is None or not camp.is_near(point):
        return point.as_text(decimals=6)
    east, north = camp.to_grid(point)
    return _("{east} m east, {north} m north", east=round(east), north=round(north))


def home_label(camp: Camp, home: Home) -> str:
    if home.room:
        return _("{building}, room {room}", building=home.building, room=home.room)
    return home.building or point_label(camp, home.point)


def site_label(camp: Camp, site: KillSite) -> str:
    if site.indoors and not site.indoors.room:
        return _("{building}, corridors and stairs", building=site.indoors.building)
    return home_label(camp, site.indoors) if site.indoors else point_label(camp, site.point)


def figure_beside(metres: float, tolerance_m: float) -> str:
    """A distance, to as many decimals as show on which side of the tolerance it is."""
    is_within = metres <= tolerance_m + EDGE_M
    shown = min(metres, tolerance_m) if is_within else metres
    enough = (
        decimals
        for decimals in range(abs(metres - tolerance_m) < 1, _FINEST)
        if (round(shown, decimals) <= tolerance_m) == is_within
    )
    return figure(shown, next(enough, _FINEST))


def few_names(names: Iterable[str]) -> str:
    """The first three, and a count of the rest."""
    names = list(names)
    shown, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return _("{names} and {more} more", names=shown, more=more) if more > 0 else shown


def day_label(day: date) -> str:
    return f"{day:%d.%m}"


def time_label(state: State, time: datetime) -> str:
    if time.tzinfo and state.made_with:
        time = time.astimezone(state.settings.zone)
    return f"{time:%d.%m.%Y %H:%M}"
