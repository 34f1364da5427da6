"""The types of field that many actions share. A name is resolved here, once, on entry."""

from datetime import UTC, date, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.actions.fields import FieldType, ReadContext, Titles, label
from engine.model.clauses import Clause
from engine.model.homes import home_at
from engine.model.labels import day_label, home_label, point_label, site_label, time_label
from engine.model.players import Home, KillSite
from engine.model.teams import TEAM_TITLES, Team
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import MAX_NAME_LENGTH, tidy, visible
from geo.camp import Camp, Feature
from geo.plane import MAX_SPREAD_M, Point, checked_point, swap_hint
from geo.readers.cells.links import MAX_LINK_LENGTH, is_point, read_point
from geo.shapes import centre, is_line, read_shape, spot

MAX_TEXT_LENGTH = 2_000
YEARS = range(1971, 2200)

GivenName = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
_PASTED = "a link to an online map, or a latitude and a longitude in one text"
_Pasted = Annotated[str, Meta(min_length=1, max_length=MAX_LINK_LENGTH, description=_PASTED)]
GivenPoint = (
    Annotated[
        dict[str, float],
        Meta(description='{"lat", "lon"}, or {"east_m", "north_m"} on the printed grid'),
    ]
    | _Pasted
)
GivenHome = (
    Annotated[
        str, Meta(min_length=1, max_length=MAX_LINK_LENGTH, description=f"A building, {_PASTED}")
    ]
    | Annotated[
        dict[str, Any], Meta(description='A point, a GeoJSON geometry, or {"building", "room"}')
    ]
)
GivenTime = Annotated[
    str, Meta(max_length=40, description="ISO 8601; in the game's zone unless it has an offset")
]

_GridMetres = Annotated[float, Meta(ge=-MAX_SPREAD_M, le=MAX_SPREAD_M)]


class _Degrees(Struct, forbid_unknown_fields=True):
    lat: float
    lon: float


class _Metres(Struct, forbid_unknown_fields=True):
    east_m: _GridMetres
    north_m: _GridMetres


class _Indoors(Struct, forbid_unknown_fields=True):
    building: GivenName
    room: GivenName | Annotated[int, Meta(ge=0, le=99_999)] | None = None


def read_name(given: str, _context: ReadContext) -> str:
    return _not_blank(tidy(given))


def read_home(given: str | dict[str, Any], context: ReadContext) -> Home:
    camp = context.state.camp
    if isinstance(given, str) and (camp.building(given) or not is_point(given)):
        given = {"building": given}
    if isinstance(given, dict) and "building" in given:
        return _indoors(given, camp)
    is_drawn = isinstance(given, dict) and "type" in given
    shape = read_shape(given)[0] if is_drawn else spot(_point(given, camp))
    if is_line(shape):
        raise InputError(_("A home is a point or a polygon, not a line."))
    return Home(shape, centre(shape))


def read_time(given: str) -> datetime:
    try:
        time = datetime.fromisoformat(given.strip())
    except ValueError:
        time = None
    if time is None or time.year not in YEARS:
        raise Refusal(
            "malformed", _("“{text}” is not a time like 2003-06-23T18:30.", text=tidy(given))
        )
    # An offset with seconds in it would not survive the file.
    return time.astimezone(UTC) if time.tzinfo else time


def _read_day(given: str, _context: ReadContext) -> date:
    try:
        return date.fromisoformat(given.strip())
    except ValueError:
        raise InputError(_("“{text}” is not a date like 2003-06-23.", text=tidy(given))) from None


def _not_blank(text: str) -> str:
    if not text:
        raise InputError(_("It is empty."))
    return text


def _read_pair(given: str, context: ReadContext) -> Id:
    pair = context.state.pair_named(given)
    if pair is None:
        raise Refusal("unknown_name", _("No pair is named “{name}”.", name=tidy(given)))
    context.names[pair.id] = pair.name
    return pair.id


def building_named(name: str, camp: Camp) -> Feature:
    if building := camp.building(name):
        return building
    raise Refusal("unknown_name", _("The camp plan has no building “{name}”.", name=tidy(name)))


def _indoors(given: dict[str, Any], camp: Camp) -> Home:
    try:
        named = msgspec.convert(given, _Indoors)
    except msgspec.ValidationError:
        raise InputError(_("Give a building's name, and a room's if there is one.")) from None
    building = building_named(named.building, camp)
    if named.room is None:
        return home_at(building, camp)
    if room := camp.room(building, str(named.room)):
        return home_at(room, camp)
    cause = _(
        "“{building}” has no room “{room}”.", building=building.name, room=tidy(str(named.room))
    )
    raise Refusal("unknown_name", cause)


def _read_site(given: str | dict[str, Any], context: ReadContext) -> KillSite:
    camp = context.state.camp
    indoors = _indoors(given, camp) if isinstance(given, dict) and "building" in given else None
    point = indoors.point if indoors else _read_point(given, context)
    return KillSite(point.lat, point.lon, indoors)


def _point(given: str | dict[str, Any], camp: Camp) -> Point:
    if isinstance(given, str):
        return read_point(given)
    try:
        if "east_m" in given:
            metres = msgspec.convert(given, _Metres)
            return camp.from_grid(metres.east_m, metres.north_m)
        degrees = msgspec.convert(given, _Degrees)
    except msgspec.ValidationError:
        raise InputError(
            _("A point is a latitude and a longitude, or metres east and north on the grid.")
        ) from None
    return checked_point(degrees.lat, degrees.lon)


def _read_point(given: str | dict[str, Any], context: ReadContext) -> Point:
    camp = context.state.camp
    point = _point(given, camp)
    if camp.looks_swapped(point) and not camp.is_near(point):
        raise InputError(swap_hint())
    return point


Name = Annotated[str, FieldType("name", GivenName, read_name)]
Text = Annotated[
    str,
    FieldType(
        "text",
        Annotated[str, Meta(min_length=1, max_length=MAX_TEXT_LENGTH)],
        lambda given, _context: _not_blank(visible(given)),
    ),
]
APair = Annotated[
    Id, FieldType("pair", GivenName, _read_pair, among=lambda s: s.pairs), label("Pair")
]
AnAction = Annotated[
    Id, FieldType("action", GivenName, lambda given, context: context.find_action(given))
]
APoint = Annotated[
    Point,
    FieldType(
        "point", GivenPoint, _read_point, describe=lambda point, s: point_label(s.camp, point)
    ),
    label("Where"),
]
AKillSite = Annotated[
    KillSite,
    FieldType(
        "site",
        Annotated[
            dict[str, Any],
            Meta(description='A point, {"building", "room"}, or {"building"} for its corridors'),
        ]
        | _Pasted,
        _read_site,
        describe=lambda site, s: site_label(s.camp, site),
    ),
    label("Where"),
]
AHome = Annotated[
    Home,
    FieldType("home", GivenHome, read_home, describe=lambda home, s: home_label(s.camp, home)),
    label("Home"),
]
ATime = Annotated[
    datetime,
    FieldType(
        "time",
        GivenTime,
        lambda given, _context: read_time(given),
        describe=lambda time, state: time_label(state, time),
    ),
]
ADay = Annotated[
    date,
    FieldType(
        "day",
        Annotated[str, Meta(max_length=40, description="A date on the camp's clock: 2003-06-23")],
        _read_day,
        describe=lambda day, _state: day_label(day),
    ),
    label("Day"),
]
ATeam = Annotated[Team, Titles(TEAM_TITLES), label("Team")]
AClause = Annotated[Clause, label("Clause")]
Reason = Annotated[Text, label("Reason")]
