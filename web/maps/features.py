"""Map features as GeoJSON."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from engine.model.teams import TEAM_TITLES
from engine.views.map_feature import MapFeature
from geo.base.language import _
from geo.shapes import centre, is_area, spot
from web.maps.layers import LAYERS


def collection(features: Sequence[MapFeature], drawn: int = 0) -> dict[str, Any]:
    """A FeatureCollection. The first `drawn` are on the map already, and carry no geometry.

    `legend` and `teams` say what the layers and symbols that it uses are called.
    """
    kinds, teams = {feature.kind for feature in features}, {feature.team for feature in features}
    return {
        "type": "FeatureCollection",
        "features": [
            {
                "type": "Feature",
                "id": number,
                "geometry": None if number < drawn else feature.shape.__geo_interface__,
                "properties": _properties(feature),
            }
            for number, feature in enumerate(features)
        ],
        "legend": {kind: _(layer.title) for kind, layer in LAYERS.items() if kind in kinds},
        "teams": {team: _(title) for team, title in TEAM_TITLES.items() if team in teams},
    }


def lightened(features: Sequence[MapFeature]) -> list[MapFeature]:
    """With a home in a room as its point, since the room is drawn apart."""
    point_of = cache(lambda shape: spot(centre(shape)))
    return [replace(it, shape=point_of(it.shape)) if it.room else it for it in features]


def rounded(feature: MapFeature) -> MapFeature:
    """To a tenth of a metre, and the heat to a metre. Further digits do not compress."""
    decimals = 5 if feature.kind == "heat" else 6

    def short(part: Any) -> Any:
        return tuple(map(short, part)) if isinstance(part, tuple) else round(part, decimals)

    shape = feature.shape
    return replace(feature, shape=replace(shape, coordinates=short(shape.coordinates)))


def offered_rooms(rooms: Sequence[MapFeature], url: str | None = None) -> dict[str, Any]:
    """To add to a collection: which buildings have rooms, and the rooms or their address."""
    if not rooms:
        return {}
    buildings = list(dict.fromkeys(room.building for room in rooms))
    return {"rooms": {"buildings": buildings, "source": url or collection(rooms)["features"]}}


def _properties(feature: MapFeature) -> dict[str, Any]:
    captioned = feature.name and is_area(feature.shape)
    properties = {
        "kind": feature.kind,
        "name": feature.name,
        "note": feature.note,
        "team": feature.team,
        "look": feature.look,
        "short_name": feature.short_name if feature.short_name != feature.name else None,
        "building": feature.building,
        "room": feature.room,
        "floor": feature.floor,
        "centre": spot(centre(feature.shape)).coordinates if captioned else None,
    }
    return {key: value for key, value in properties.items() if value not in (None, "")}
