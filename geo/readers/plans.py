"""A file as a camp plan: first a sketch, whose shapes a master may reassign, then a Camp."""

import re
from itertools import count
from os import PathLike

from msgspec.structs import replace

from geo.base.errors import InputError
from geo.base.language import _, ngettext
from geo.base.names import MAX_NAME_LENGTH, normalise
from geo.camp import NO_CAMP, Camp, Feature, FeatureKind
from geo.fences import enclose
from geo.plan import check_size, read_floor, read_kind, read_look, read_plan, write_plan
from geo.readers.cells.houses import is_placeholder
from geo.readers.columns import NAMES_AND_PLACES, Column, Vocabulary
from geo.readers.formats import read_contents
from geo.readers.homes import check_together
from geo.readers.kinds import OF_A_GAME, is_plan_row, kind_of
from geo.readers.nested import with_nested
from geo.readers.records import Record, Report, with_hint
from geo.readers.shapes import shapes_of
from geo.readers.source import Source
from geo.readers.suggestions import Unsorted, likely_boundary, ring_of
from geo.shapes import Areas, Shape, Spot, is_line

_WORTH_SAYING_M = 5
"""A gap or a loose end that is shorter is a stray tap."""


def read_camp(
    path: Source | str | PathLike[str], vocabulary: Vocabulary = NAMES_AND_PLACES
) -> tuple[Camp, tuple[str, ...]]:
    """A file's plan, with what was skipped or repaired."""
    contents = read_contents(Source.of(path), vocabulary)
    report = Report(contents.warnings)
    features = sketch(contents.records, report)
    report.raise_problems()
    return settle(features, report), tuple(report.warnings)


def sketch(records: list[Record], report: Report) -> list[Feature]:
    """The usable shapes, numbered from 1, with the kinds that the file gives them."""
    found: list[tuple[Record, Feature]] = []
    sheets = {record.sheet for record in records if is_plan_row(record)}
    records = [record for record in records if not sheets or record.sheet in sheets]
    if played := sum(kind_of(record) in OF_A_GAME for record in records):
        note = ngettext(
            "{n} shape was skipped: it marks a home, the Place or another part of a game.",
            "{n} shapes were skipped: they mark homes, the Place or other parts of a game.",
            played,
        )
        report.warnings.append(note)
    for record in (it for it in records if kind_of(it) not in OF_A_GAME):
        # A broken road on a general map is no reason to refuse its buildings.
        verdict = Report(report.warnings, report.warnings) if record.scenery else report
        with verdict.reading(record):
            shapes = shapes_of(record, NO_CAMP, report)
            if not shapes:
                raise InputError(_("It has no coordinates."))
            for shape in shapes:
                found.append((record, _feature(record, shape, str(len(found) + 1))))
        check_size(len(found))
    check_together([(record, feature.shape) for record, feature in found], NO_CAMP, report)
    return with_nested([feature for _record, feature in found], report.warnings)


def settle(features: list[Feature], report: Report) -> Camp:
    """The plan that these shapes make."""
    if not features:
        raise InputError(_("The plan has no shapes."))
    closed = _enclosed(features, report)
    camp = read_plan(write_plan(Camp(_number_twins(closed, report)), named=True))
    if unnamed := sum(it.unnamed or is_placeholder(it.name) for it in camp.of_kind("building")):
        note = ngettext(
            "{n} building has no real name. If it is lived in, name it in the editor.",
            "{n} buildings have no real names. If they are lived in, name them in the editor.",
            unnamed,
        )
        report.warnings.append(note)
    for fence in (it for it in likely_boundary(closed) if it.kind == "building"):
        note = _(
            "“{name}” is a building, but surrounds the others. Is it the boundary?",
            name=fence.name or fence.id,
        )
        report.warnings.append(note)
    return camp


def with_kinds(kinds: dict[str, FeatureKind], shapes: list[Feature]) -> list[Feature]:
    """A shape is picked by its name or, if it has none, by its number."""
    for name, kind in kinds.items():
        picked = {shape.id for shape in _named(name, shapes)}
        shapes = [replace(shape, kind=kind) if shape.id in picked else shape for shape in shapes]
    return shapes


def _named(name: str, shapes: list[Feature]) -> list[Feature]:
    """“Fence” also finds the lines “Fence 1” and “Fence 2”, but not a pin that labels them."""
    key = normalise(name)
    exact = [it for it in shapes if key == normalise(it.name or it.id)]
    numbered = [
        it
        for it in shapes
        if is_line(it.shape) and key == normalise(re.sub(r"[\W\d]+$", "", it.name)) and key
    ]
    found = [it for it in exact if not isinstance(it.shape, Spot)] or numbered or exact
    if not found:
        cause = _("The file has no shape named “{name}”.", name=name)
        raise InputError(with_hint(cause, name, (it.name for it in shapes)))
    return found


def _feature(record: Record, shape: Shape, feature_id: str) -> Feature:
    kind, look = read_kind(kind_of(record), shape), read_look(record[Column.LOOK])
    make = Unsorted if record.scenery or not kind_of(record) else Feature
    if kind != "room":
        return make(feature_id, record.name, kind, shape, look)
    name = record.name or record[Column.ROOM]
    floor = read_floor(record[Column.FLOOR], name)
    return make(feature_id, name, kind, shape, building=record[Column.HOME], floor=floor)


def _enclosed(features: list[Feature], report: Report) -> list[Feature]:
    """Lines that stand for ground become areas. A fence or a shore may be in several stretches."""
    groups: dict[str, list[Feature]] = {}
    for it in features:
        is_stretch = is_line(it.shape) and (
            it.kind == "boundary" or (it.kind == "forbidden" and not ring_of([it]))
        )
        groups.setdefault(it.kind if is_stretch else it.id, []).append(it)
    return [
        _area(group, report)
        if is_line(group[0].shape) and group[0].kind != "landmark"
        else group[0]
        for group in groups.values()
    ]


def _area(lines: list[Feature], report: Report) -> Feature:
    first = next((it for it in lines if it.name), lines[0])
    label = first.name or first.id
    try:
        found = enclose([it.shape for it in lines])
    except InputError as error:
        raise InputError(f"{label}: {error}") from None
    notes = []
    if len(lines) > 1:
        notes.append(ngettext("{n} line was joined.", "{n} lines were joined.", len(lines)))
    if gaps := [f"{gap:.0f}" for gap in found.gaps_m if gap >= _WORTH_SAYING_M]:
        notes.append(
            _("Gaps were closed with straight lines: {metres} m.", metres=", ".join(gaps[:10]))
        )
    if found.stray_m >= _WORTH_SAYING_M:
        notes.append(
            _("{metres} m of line lay outside, and were skipped.", metres=round(found.stray_m))
        )
    if isinstance(found.shape, Areas):
        notes.append(_("It encloses several separate areas."))
    if notes:
        report.warnings.append(f"{label}: {' '.join(notes)}")
    return replace(first, shape=found.shape)


def _number_twins(features: list[Feature], report: Report) -> tuple[Feature, ...]:
    """Map editors call every new shape “Untitled polygon”, but homes are picked by name."""
    taken = {normalise(feature.name) for feature in features}
    seen: set[str] = set()
    numbers: dict[str, count[int]] = {}
    named = []
    for feature in features:
        name, key = feature.name, normalise(feature.name)
        if feature.kind == "building" and key in seen:
            stem = name[: MAX_NAME_LENGTH - 7]
            numbered = (f"{stem} ({n})" for n in numbers.setdefault(key, count(2)))
            name = next(other for other in numbered if normalise(other) not in taken)
            note = _(
                "Another building is named “{name}”: this one is now “{new}”.",
                name=feature.name,
                new=name,
            )
            report.warnings.append(note)
        elif feature.kind == "building" and name:
            seen.add(key)
        named.append(replace(feature, name=name))
    return tuple(named)
