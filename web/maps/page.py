"""What a page's map needs: the camp's script, and the features to put on it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from flask import url_for

from engine.model.backdrop import Backdrop
from engine.views.map_feature import MapFeature, plan_features, room_features
from geo.camp import Camp
from geo.plane import Point
from web.http.static_files import Asset
from web.http.visit import visit
from web.maps.features import collection, lightened, offered_rooms

PHOTO_PATH = "/photo.webp"


@lru_cache(maxsize=4)
def _camp_script(camp: Camp, backdrop: Backdrop | None) -> Asset:
    from web.maps.drawing import draw  # Folium is slow to import.

    if backdrop is None:
        return Asset(draw(plan_features(camp)).encode(), ".js")
    photo_url = f"{PHOTO_PATH}?v={backdrop.digest}"
    return Asset(draw(plan_features(camp), backdrop.overlay, photo_url).encode(), ".js")


def map_script() -> Asset:
    """It draws only the plan and its photo, which are public."""
    return _camp_script(visit().camp, visit().common.backdrop)


def map_script_url() -> str:
    """It changes with the script, which makes open pages reload."""
    return url_for("maps.script", v=map_script().digest)


class SavedRooms(NamedTuple):
    features: list[MapFeature]
    file: Asset


@lru_cache(maxsize=4)
def saved_rooms(camp: Camp) -> SavedRooms:
    """They are public, and too many to put in every page."""
    rooms = room_features(camp)
    return SavedRooms(rooms, Asset(msgspec.json.encode(collection(rooms)["features"]), ".json"))


def map_data(features: Sequence[MapFeature]) -> dict[str, Any]:
    """The features for a page, less the geometry that the camp's script has drawn."""
    camp = visit().camp
    plan, rooms = plan_features(camp), saved_rooms(camp)
    drawn = len(plan) if list(features[: len(plan)]) == plan else 0
    url = url_for("maps.rooms", v=rooms.file.digest)
    return collection(lightened(features), drawn) | offered_rooms(rooms.features, url)


def grid() -> dict[str, Any] | None:
    """The printed grid: its plane's centre, and where on it that centre lies."""
    ground = visit().camp.ground
    if ground is None:
        return None
    centre = ground.plane.centre
    return {"lat": centre.lat, "lng": centre.lon, "east": -ground.box[0], "north": -ground.box[1]}


def known_centre() -> Point | None:
    """Where the camp is, by its photo or else by its plan."""
    if backdrop := visit().common.backdrop:
        return backdrop.placement.centre
    ground = visit().camp.ground
    return ground.plane.centre if ground else None
