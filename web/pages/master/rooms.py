"""Laying out a building's rooms, with a look first at what will follow."""

import re
from collections.abc import Mapping
from typing import Any

from flask import render_template, request
from msgspec.structs import asdict

from engine.refusals import Refusal
from engine.rules.camp import END_TITLES
from engine.views.map_feature import plan_features, room_features
from engine.views.master.differences import plan_differences
from engine.views.public import common
from geo.base.language import _
from geo.base.names import natural_order
from geo.camp import Feature, RoomLayout
from geo.rooms import ends_of, layout_of
from geo.shapes import is_area
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("rooms", MASTERS, "/master")

_RANGE = re.compile(r"(\d{1,4}) ?(?:\.\.+|…|–|—) ?(\d{1,4})")
_LONGEST_RANGE = 100


@pages.get("/rooms")
def lay_out() -> str:
    """The address holds the master's choices until he saves them."""
    here = visit()
    drawn = [it for it in here.camp.of_kind("building") if is_area(it.shape)]
    buildings = sorted(drawn, key=lambda it: natural_order(it.name))
    chosen = next((it for it in buildings if it.name == request.args.get("building")), None)
    return render_template(
        "master/rooms.html",
        counts={it.name: len(here.camp.rooms_of(it)) for it in buildings},
        chosen=chosen,
        **(_previewed(chosen) if chosen else {}),
    )


@pages.app_template_global()
def end_titles(ends: tuple[str, ...]) -> dict[str, str]:
    return {end: _(title) for end, title in END_TITLES.items() if end in ends}


def layout_in(fields: Mapping[str, str], usual: RoomLayout, suffix: str = "") -> RoomLayout:
    start = next((end for end in END_TITLES if end == fields.get(f"start{suffix}")), usual.start)
    sides = fields.get(f"sides{suffix}")
    return RoomLayout(start, usual.both_sides if sides is None else sides == "2")


def _previewed(building: Feature) -> dict[str, Any]:
    here, after = visit(), visit().moment
    typed = request.args.get("rooms", ", ".join(it.name for it in here.camp.rooms_of(building)))
    layout = layout_in(request.args, layout_of(building))
    fields = {"building": building.name, "rooms": _names(typed), **asdict(layout)}
    is_edited, refusal = bool(request.args.keys() & {"rooms", "start", "sides"}), None
    try:
        after = here.preview({"do": "lay_out_rooms", **fields}) if is_edited else after
    except Refusal as error:
        refusal = error.message
    rooms = [it for it in room_features(common(after).camp) if it.building == building.name]
    return {
        "typed": typed,
        "layout": layout,
        "ends": ends_of(building),
        "fields": fields if is_edited else None,
        "changes": plan_differences(here.moment, after),
        "refusal": refusal,
        "features": [*plan_features(here.camp), *rooms],
    }


def _names(typed: str) -> list[str]:
    """Names with commas or line ends between them. “101..116” stands for sixteen."""
    names: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", typed))):
        found = _RANGE.fullmatch(part)
        numbers = range(int(found[1]), int(found[2]) + 1) if found else range(0)
        if 0 < len(numbers) <= _LONGEST_RANGE:
            names += map(str, numbers)
        else:
            names += part.split() if part.replace(" ", "").isdigit() else [part]
    return names
