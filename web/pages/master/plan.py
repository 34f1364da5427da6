"""The plan editor."""

from functools import partial

from flask import Response, g, render_template, request

from engine.importing.script import read_command
from engine.refusals import Refusal
from engine.rules.backdrop import ChooseTiles
from engine.views.map_feature import plan_features
from engine.views.master.backdrop import chosen_tiles
from engine.views.master.differences import plan_differences
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import MAX_NAME_LENGTH
from geo.camp import Look
from geo.plan import KIND_TITLES
from geo.plan_edits import editable
from geo.readers.cells.links import read_point
from web.http.audience import MASTERS, Pages
from web.http.basis import Basis, key_of, sent_basis
from web.http.form_checks import check_basis
from web.http.replies import json_reply
from web.http.visit import visit
from web.maps.layers import LAYERS
from web.maps.page import known_centre
from web.maps.tiles import LONGEST_TEXT, OPENSTREETMAP, origin_of, read_tiles

_LOOK_TITLES: dict[Look, str] = {
    "water": N_("Water"),
    "wood": N_("Wood"),
    "field": N_("Field"),
    "sand": N_("Sand"),
    "path": N_("Path"),
}

pages = Pages("plan", MASTERS, "/master/plan")


@pages.get("")
def edit() -> str:
    """`at` says where the camp is, until a plan or a photo does."""
    here = visit()
    camp, tiles = here.camp, chosen_tiles(here.moment)
    backdrop = here.common.backdrop
    if tiles:
        g.image_origins = [origin_of(tiles)]
    start, problem = known_centre(), ""
    if request.args.get("at"):
        try:
            start = read_point(request.args["at"])
        except InputError as error:
            problem = str(error)
    saved = editable(camp)
    return render_template(
        "plan/edit.html",
        features=plan_features(camp),
        editor={
            "features": saved["features"],
            "version": here.version("plan"),
            "start": start and [start.lat, start.lon],
            "framed": bool(camp.features or backdrop),
            "tiles": tiles and tiles.url,
            "legend": {kind: _(LAYERS[kind].title) for kind in KIND_TITLES},
        },
        problem=problem,
        kinds=KIND_TITLES,
        looks=_LOOK_TITLES,
        longest_tiles_text=LONGEST_TEXT,
        longest_name=MAX_NAME_LENGTH,
        tracing=bool(backdrop or tiles),
        tiles=tiles,
        provider="none" if tiles is None else "osm" if tiles == OPENSTREETMAP else "other",
    )


@pages.post("")
def save() -> Response:
    """`edit_camp`, provided that the plan is still the version that was edited."""
    here = visit()
    given = read_command(request.get_data())
    command = {"do": "edit_camp", "id": given.get("id"), "plan": given.get("plan")}
    basis = Basis.of({name: it for name, it in given.items() if isinstance(it, str)})
    based_on = {"plan": basis.versions.get("plan", "")}
    vet = partial(check_basis, here.viewer, basis)
    try:
        here.game.submit(here.sender, command | {"based_on": based_on}, vet=vet)
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
        # With the present version, the editor can offer to replace that plan.
        present = here.version("plan")
        theirs = {"version": present} if present != based_on["plan"] else {}
        return json_reply({"ok": False, "message": refusal.message} | theirs, 409)
    return json_reply({"ok": True})


@pages.post("/changes")
def changes() -> Response:
    """Whose homes would follow the edited plan, and how far the Place would go."""
    here, plan = visit(), read_command(request.get_data()).get("plan")
    after = here.preview({"do": "edit_camp", "plan": plan})
    told = plan_differences(here.moment, after)
    return json_reply({"ok": True, "changes": told, "seen": key_of(told)})


@pages.post("/tiles")
def choose_tiles() -> Response:
    form = request.form
    tiles = OPENSTREETMAP if form.get("provider") == "osm" else None
    if form.get("provider") == "other":
        tiles = read_tiles(form.get("url", ""), form.get("credit", ""))
    visit().perform(ChooseTiles(tiles), sent_basis().versions)
    return json_reply({"ok": True})
