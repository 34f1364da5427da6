"""Map features as GeoJSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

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
                "geometry": None if number < drawn else msgspec.to_builtins(feature.shape),
                "properties": _properties(feature),
            }
            for number, feature in enumerate(features)
        ],
        "legend": {kind: _(layer.title) for kind, layer in LAYERS.items() if kind in kinds},
        "teams": {team: _(title) for team, title in TEAM_TITLES.items() if team in teams},
    }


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
