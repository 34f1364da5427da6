"""The journal: searching it, and changing the past with a look first at what will follow."""

from itertools import islice
from typing import Any

from flask import abort, render_template, request
from msgspec.structs import astuple

from engine.actions.base import Row
from engine.actions.fields import fields_of
from engine.actions.sentences import called
from engine.journal.entry import Command
from engine.model.state import Home
from engine.refusals import Refusal
from engine.views.master.differences import differences
from engine.views.master.journal import JournalEntry, JournalReader
from engine.views.master.map import master_map
from geo.base.language import N_
from geo.plane import Point
from geo.shapes import is_area
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.ui.forms import command_from, form_for, point_values

_PAGE = 50
_LAST_PAGE = 100_000

pages = Pages("journal", MASTERS, "/master")

pages.tab(70, "entries", N_("Journal"))


@pages.get("/journal")
def entries() -> str:
    words = request.args.get("q", "")
    page = min(max(1, request.args.get("page", 1, type=int)), _LAST_PAGE)
    found = JournalReader(visit().moment.journal).search(words)
    shown = list(islice(found, (page - 1) * _PAGE, page * _PAGE + 1))
    return render_template(
        "master/journal.html",
        entries=shown[:_PAGE],
        words=words,
        page=page,
        more=len(shown) > _PAGE,
    )


@pages.get("/journal/<action>/void")
def void(action: str) -> str:
    entry = _entry(action)
    preview = _preview({"do": "void", "action": action, "ground": "mistake"})
    return render_template("master/void.html", entry=entry, **preview)


@pages.get("/journal/<action>/correct")
def correct(action: str) -> str:
    entry, row = _entry(action), _correctable(action)
    values = _values(row)
    # What a form cannot offer, such as an ingredient since burnt, stays as it was recorded.
    kept = {
        each.name: each.value
        for each in form_for(entry.verb, values).inputs
        if each.name == "action"
        or (each.widget == "select" and each.value not in {"", *each.options})
    }
    on_map = any(isinstance(value, Home | Point) for value in astuple(row.action))
    return render_template(
        "master/correct.html",
        entry=entry,
        values=values,
        hidden={"corrects": action} | kept,
        features=master_map(visit().moment) if on_map else None,
    )


@pages.post("/journal/<action>/changes")
def foresee(action: str) -> str:
    """What the correction would change, as its form now stands."""
    command = command_from(type(_correctable(action).action), request.form)
    return render_template("master/changes.html", **_preview(command | {"corrects": action}))


@pages.get("/refreeze")
def refreeze() -> str:
    here = visit()
    return render_template(
        "master/refreeze.html",
        features=master_map(here.moment),
        **_preview({"do": "refreeze"}),
    )


def _entry(action: str) -> JournalEntry:
    return JournalReader(visit().moment.journal).entry(action) or abort(404)


def _correctable(action: str) -> Row:
    if not _entry(action).correctable:
        abort(404)
    return JournalReader(visit().moment.journal).standing(action)


def _preview(command: Command) -> dict[str, Any]:
    try:
        after = visit().preview(command)
    except Refusal as refusal:
        return {"changes": [], "refusal": refusal.message}
    return {"changes": differences(visit().state, after.state), "refusal": None}


def _values(row: Row) -> dict[str, Any]:
    """A recorded action, back in its form."""
    meta, action = row
    state = visit().state
    values: dict[str, Any] = {"as": called(meta.player, state, meta), "when": meta.when}
    for field in fields_of(type(action)):
        value = getattr(action, field.name)
        if isinstance(value, Home):
            # No form holds a drawn shape, and its centre must not quietly take its place.
            value = value.building or (None if is_area(value.shape) else value.point)
        if isinstance(value, Point):
            values |= point_values(field.name, value)
        elif field.type and field.type.among and field.type.name != "ingredient":
            values[field.name] = called(value, state, meta)
        else:
            values[field.name] = value
    return values
