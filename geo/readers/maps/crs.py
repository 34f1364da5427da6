"""Coordinate systems other than longitude and latitude."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError

from geo.base.errors import InputError
from geo.base.language import _
from geo.readers.records import Geometry
from geo.readers.source import check_depth

# A definition can name a grid or a file of parameters, which PROJ would then open.
_NAMES_A_FILE = re.compile(
    r"grids\s*=(?!\s*@null[\s\"])|(?:init|file|model)\s*=|proj4_grids|parameterfile", re.IGNORECASE
)


def check_self_contained(definition: str) -> None:
    if _NAMES_A_FILE.search(definition):
        raise refers_to_a_file()


def refers_to_a_file() -> InputError:
    return InputError(_("The coordinate system refers to another file. Save the map in WGS 84."))


@lru_cache(maxsize=16)
def to_degrees(definition: str) -> Callable[[Geometry], Geometry]:
    """A converter to WGS 84 from the system with this code or WKT."""
    check_self_contained(definition)
    try:
        system = CRS(definition)
        transformer = Transformer.from_crs(system, "EPSG:4326", always_xy=True)
    except (ProjError, ValueError):
        raise InputError(
            _("The coordinate system “{name}” is not known.", name=definition[:60])
        ) from None

    def convert(coordinates: Any, given: list[tuple[float, float]], depth: int = 0) -> Any:
        check_depth(depth)
        match coordinates:
            case [int() | float() as x, int() | float() as y, *_height] if abs(x) + abs(y) < 1e12:
                given.append((x, y))
                return transformer.transform(x, y)
            case [*parts]:
                return [convert(part, given, depth + 1) for part in parts]
        return None

    def converted(geometry: Geometry) -> Geometry:
        given: list[tuple[float, float]] = []
        coordinates = convert(geometry.get("coordinates"), given)
        if system.is_projected and given and _are_degrees(given):
            cause = _(
                "The file says that its coordinates are metres ({name}), but they look like "
                "degrees. Set its coordinate system to WGS 84, without converting them.",
                name=system.name[:60],
            )
            raise InputError(cause)
        return geometry | {"coordinates": coordinates}

    return converted


def _are_degrees(points: list[tuple[float, float]]) -> bool:
    """As metres, they would be a shape under a metre wide, beside the system's origin."""
    return all(
        max(map(abs, axis)) <= limit and max(axis) - min(axis) < 1
        for axis, limit in zip(zip(*points, strict=True), (180, 90), strict=True)
    )
