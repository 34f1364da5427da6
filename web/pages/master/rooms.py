"""Laying out a building's rooms, with a look first at what will follow."""

from collections.abc import Mapping
from typing import Any

from flask import render_template, request
from msgspec.structs import asdict

from engine.refusals import Refusal
from engine.rules.camp import END_TITLES
from engine.views.map_feature import plan_features, room_features
from engine.views.master.differences import last_layout, plan_differences
from engine.views.public import common
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import natural_order
from geo.camp import Feature, RoomLayout
from geo.room_numbers import read_room_numbers
from geo.rooms import ends_of, layout_of
from geo.shapes import is_area
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("rooms", MASTERS, "/master")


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
    had = [it.name for it in here.camp.rooms_of(building)]
    typed = request.args.get("rooms", ", ".join(had))
    layout, afresh = layout_in(request.args, layout_of(building)), request.args.get("afresh")
    fields = {"building": building.name, "afresh": afresh == "true", **asdict(layout)}
    is_edited, refusal = bool(request.args.keys() & {"rooms", "start", "sides", "afresh"}), None
    try:
        fields["rooms"] = read_room_numbers(typed, had)
        after = here.preview({"do": "lay_out_rooms", **fields}) if is_edited else after
    except InputError as error:
        refusal = str(error)
    except Refusal as error:
        refusal = error.message
    rooms = [it for it in room_features(common(after).camp) if it.building == building.name]
    return {
        "typed": typed,
        "layout": layout,
        "afresh": fields["afresh"],
        "last": last_layout(here.moment, building.id),
        "ends": ends_of(building),
        "fields": fields if is_edited else None,
        "changes": plan_differences(here.moment, after),
        "refusal": refusal,
        "features": [*plan_features(here.camp), *rooms],
    }
