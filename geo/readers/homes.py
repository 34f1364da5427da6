"""A file of homes: who lives where, and how likely each is to be playing."""

from collections.abc import Iterator, Sequence
from itertools import count
from os import PathLike
from typing import Any

import numpy as np
from msgspec import Struct

from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.base.names import normalise
from geo.camp import NO_CAMP, Camp
from geo.plane import MAX_SPREAD_KM, Point, with_swap_hint
from geo.readers.cells.numbers import read_chance
from geo.readers.columns import LOCATING, NAMES_AND_PLACES, Column, Vocabulary
from geo.readers.formats import read_contents
from geo.readers.kinds import NOT_HOMES, kind_of
from geo.readers.records import Record, Report
from geo.readers.shapes import as_on_plan, building_name, is_only_lines, lacks_room, shapes_of
from geo.readers.source import Source
from geo.shapes import Shape, centre, geo_collection, geo_feature, is_line

MAX_HOMES = 2_000


class FileHome(Struct, frozen=True):
    name: str
    shape: Shape
    row: int
    """Its row in a table, or its number among a map's shapes."""
    chance: float = 1.0
    building: str | None = None

    @property
    def point(self) -> Point:
        return centre(self.shape)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return geo_feature(self.shape, name=self.name, chance=self.chance, building=self.building)


class FileHomes(Struct, frozen=True):
    homes: tuple[FileHome, ...]
    warnings: tuple[str, ...]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return geo_collection(home.__geo_interface__ for home in self.homes)


def read_homes(
    path: Source | str | PathLike[str],
    camp: Camp = NO_CAMP,
    vocabulary: Vocabulary = NAMES_AND_PLACES,
) -> FileHomes:
    """All the homes of a file, or a GeoError that names each bad row and its cause."""
    contents = read_contents(Source.of(path), vocabulary, camp)
    report = Report(contents.warnings)
    records = [as_on_plan(it, camp, report) for it in home_records(contents.records, report)]
    unused = _spare_names(records)
    found: list[tuple[Record, FileHome]] = []
    for record in records:
        with report.reading(record):
            found += [(record, home) for home in _homes(record, camp, unused, report)]
        if len(found) > MAX_HOMES:
            raise InputError(_("A file may have at most {limit} homes.", limit=MAX_HOMES))
    check_together([(record, home.shape) for record, home in found], camp, report)
    report.raise_problems()
    if not found:
        raise _no_homes()
    _warn_of_doubts(found, camp, report)
    return FileHomes(tuple(home for _record, home in found), tuple(report.warnings))


def home_records(records: list[Record], report: Report) -> list[Record]:
    """The records that stand for homes: not lines, scenery, or a sheet about something else."""
    located = [r for r in records if not r.is_row or r.cells.keys() & LOCATING]
    if not located:
        raise InputError(
            _("The table needs columns lat and lon, or coordinates, or home (a building's name).")
        )
    for sheet in dict.fromkeys(
        r.sheet for r in records if r.is_row and not r.cells.keys() & LOCATING
    ):
        report.warnings.append(_("Sheet “{sheet}” has no homes: skipped.", sheet=sheet))
    # An exported game marks its homes, and has buildings and other sheets beside them.
    marked = {record.sheet for record in located if kind_of(record) == "home"}
    others = NOT_HOMES | ({"building", "room"} if marked else set())
    homes = [
        record
        for record in located
        if not (record.scenery or is_only_lines(record) or kind_of(record) in others)
        and (not marked or record.sheet in marked)
    ]
    if not homes:
        raise _no_homes()
    if skipped := len(located) - len(homes):
        note = ngettext(
            "{n} shape was skipped: a line, or something else that is not a home.",
            "{n} shapes were skipped: lines, or other things that are not homes.",
            skipped,
        )
        report.warnings.append(note)
    return homes


def check_together(found: Sequence[tuple[Record, Shape]], camp: Camp, report: Report) -> None:
    """Refuse what lies far from the camp or, with no plan, from the middle of the rest."""
    if not found:
        return
    points = [centre(shape) for _record, shape in found]
    middle = camp.ground.plane.centre if camp.ground else _most_central(points)
    if camp.ground:
        far = _("It is over {km} km from the camp.", km=MAX_SPREAD_KM)
    else:
        far = _("It is over {km} km from the rest: too spread out for one game.", km=MAX_SPREAD_KM)
    causes = {}
    for point in set(points):  # a long list has few houses
        if not point.is_near(middle):
            causes[point] = with_swap_hint(far, point.is_near_if_swapped(middle))
        elif camp.looks_swapped(point):
            causes[point] = with_swap_hint(_("It is outside the camp."), looks_swapped=True)
    for (record, _shape), point in zip(found, points, strict=True):
        if point in causes:
            report.refuse(record, causes[point])


def _most_central(points: list[Point]) -> Point:
    """The point nearest the median, which a few strays cannot drag away."""
    lon, lat = np.radians([(point.lon, point.lat) for point in points]).T
    xyz = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    gaps = np.linalg.norm(xyz - np.median(xyz, axis=0), axis=1)
    return points[int(gaps.round(9).argmin())]


def _homes(record: Record, camp: Camp, unused: Iterator[str], report: Report) -> list[FileHome]:
    shapes = shapes_of(record, camp, report)
    if not shapes:
        raise InputError(_("It has no coordinates."))
    if is_line(shapes[0]):
        report.warn(record, _("A line is not a home: skipped."))
        return []
    percent = record[Column.PERCENT]
    chance = read_chance(percent or record[Column.CHANCE], in_percent=bool(percent))
    name = record.name or next(unused)
    building = building_name(record[Column.HOME], camp)
    if len(shapes) == 1:
        return [FileHome(name, shapes[0], record.number, chance, building)]
    report.warn(record, _("It has several points, and each counts as a home."))
    return [
        FileHome(f"{name} ({n})", s, record.number, chance, building)
        for n, s in enumerate(shapes, start=1)
    ]


def _spare_names(records: list[Record]) -> Iterator[str]:
    taken = {normalise(record.name) for record in records}
    numbered = (_("Home {number}", number=number) for number in count(1))
    return (name for name in numbered if normalise(name) not in taken)


def _warn_of_doubts(found: list[tuple[Record, FileHome]], camp: Camp, report: Report) -> None:
    if unnamed := sum(not record.name for record, _home in found):
        note = ngettext(
            "{n} home had no name and was given one.",
            "{n} homes had no names and were given some.",
            unnamed,
        )
        report.warnings.append(note)
    if lost := sum(lacks_room(record, camp) for record, _home in found):
        note = ngettext(
            "{n} room is not on the plan: its building counts instead.",
            "{n} rooms are not on the plan: their buildings count instead.",
            lost,
        )
        report.warnings.append(note)
    chances = [record[Column.CHANCE] for record, _home in found]
    in_percent = any(chance.isdecimal() and float(chance) > 1 for chance in chances)
    seen = set()
    for record, home in found:
        if in_percent and record[Column.CHANCE] == "1":
            report.warn(record, _("The chance 1 was read as sure. For one in a hundred write 1%."))
        if normalise(home.name) in seen:
            report.warn(record, _("The name is repeated. Both homes count."))
        seen.add(normalise(home.name))
        if not camp.holds(home.shape):
            report.warn(record, _("It is outside the camp."))


def _no_homes() -> InputError:
    return InputError(
        _(
            "The file has no homes: no waypoints, points or polygons. "
            "A route, a track or another line is not a home."
        )
    )
