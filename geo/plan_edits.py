"""A plan that was edited, and is not a new one: its shapes keep their ids."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from geo.camp import Camp, Feature
from geo.plan import check_size, read_plan, write_plan
from geo.rooms import carried, replacing


def editable(camp: Camp) -> dict[str, Any]:
    """The FeatureCollection that `read_edit` takes, less the rooms, which follow by themselves."""
    shown = Camp(tuple(replace(it, layout=None) for it in camp.features if it.kind != "room"))
    written = zip(shown.features, write_plan(shown)["features"], strict=True)
    return {"type": "FeatureCollection", "features": [{"id": it.id} | item for it, item in written]}


def read_edit(collection: dict[str, Any], old: Camp, new_id: Callable[[], str]) -> Camp:
    """A building that is given no rooms keeps its own."""
    items = collection.get("features")
    unused = set(old.by_id)
    ids = []
    for item in items if isinstance(items, list | tuple) else ():
        given = item.get("id") if isinstance(item, dict) else None
        ids.append(given if isinstance(given, str) and given in unused else new_id())
        unused.discard(ids[-1])
    camp = read_plan(collection, iter(ids).__next__)
    features: list[Feature] = []
    rooms: list[Feature] = []
    for feature in camp.features:
        was = old.by_id.get(feature.id)
        if was and was.unnamed and was.name == feature.name:
            feature = replace(feature, unnamed=True)
        if was and was.kind == feature.kind == "building" and not camp.rooms_of(feature):
            feature = replace(feature, layout=was.layout)
            rooms += carried([it for it in old.rooms_of(was) if it.id in unused], was, feature)
        features.append(feature)
    check_size(len(features) + len(rooms))
    return Camp((*features, *rooms))


def with_rooms_kept(new: Camp, old: Camp) -> Camp:
    """A new plan that has no rooms, with the old one's in each building that is as it was."""
    if new.of_kind("room"):
        return new
    for building in new.of_kind("building"):
        was = old.building(building.name)
        if was and was.shape == building.shape and old.rooms_of(was):
            rooms = [replace(room, building=building.id) for room in old.rooms_of(was)]
            new = replacing(new, replace(building, layout=was.layout), rooms)
    return new
