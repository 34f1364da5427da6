"""The journal: searching it, and changing the past with a look first at what will follow."""

from itertools import islice
from typing import Any

from flask import abort, render_template, request

from engine.actions.field_types import read_time
from engine.actions.fields import fields_of
from engine.journal.entry import Command
from engine.journal.registry import COMMANDS
from engine.model.settings import in_zone
from engine.refusals import Refusal
from engine.rules.killing import RecordKill
from engine.views.master.differences import differences
from engine.views.master.journal import JournalEntry, JournalReader
from engine.views.master.map import master_map
from engine.views.master.roster import roster, weakness_of
from geo.plane import Point
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.ui.forms import command_from, form_for, point_values

_PAGE = 10
_LAST_PAGE = 100_000

pages = Pages("journal", MASTERS, "/master")


@pages.get("/journal")
def entries() -> str:
    words = request.args.get("q", "")
    page = min(max(1, request.args.get("page", 1, type=int)), _LAST_PAGE)
    found = JournalReader(visit().moment).search(words)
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
    preview = previewed({"do": "void", "action": action, "ground": "mistake"})
    latest = JournalReader(visit().moment).latest(action)
    return render_template("master/void.html", entry=entry, latest=latest, **preview)


@pages.get("/journal/<action>/correct")
def correct(action: str) -> str:
    record = JournalReader(visit().moment)
    entry = record.latest(action) or abort(404)
    if voiding := record.voiding(entry.first):
        # An open page is drawn again when another master voids its action, and must say so.
        return render_template("master/voided.html", voiding=voiding)
    entry, values = _correctable(action), _values(action)
    # What a form cannot offer, such as an ingredient since burnt, stays as it was recorded.
    kept = {
        each.name: each.value
        for each in form_for(entry.verb, values).inputs
        if each.name == "action"
        or (each.widget == "select" and each.value not in {"", *each.options})
    }
    on_map = any(
        it.type and it.type.name in ("home", "point", "site")
        for it in fields_of(COMMANDS[entry.verb])
    )
    return render_template(
        "master/correct.html",
        entry=entry,
        values=values,
        hidden={"corrects": entry.first} | kept,
        features=master_map(visit().moment) if on_map else None,
        players=roster(visit().moment).players,
    )


@pages.post("/journal/<action>/changes")
def foresee(action: str) -> str:
    """What the correction would change, as its form now stands."""
    command = command_from(COMMANDS[_correctable(action).verb], request.form)
    correction = with_weakness(command | {"corrects": action})
    return render_template("master/changes.html", **previewed(correction))


@pages.get("/refreeze")
def refreeze() -> str:
    here = visit()
    return render_template(
        "master/refreeze.html",
        features=master_map(here.moment),
        **previewed({"do": "refreeze"}),
    )


def _entry(action: str) -> JournalEntry:
    return JournalReader(visit().moment).entry(action) or abort(404)


def _correctable(action: str) -> JournalEntry:
    """The action as last corrected."""
    entry = JournalReader(visit().moment).latest(action)
    return entry if entry and entry.correctable else abort(404)


def previewed(command: Command) -> dict[str, Any]:
    """For the `preview` macro."""
    try:
        after = visit().preview(command)
    except Refusal as refusal:
        return {"changes": [], "refusal": refusal.message}
    return {"changes": differences(visit().moment, after), "refusal": None}


def with_weakness(command: Command) -> Command:
    """A killing's form shows the victim's weakness to confirm, so that nobody retypes it.

    A late or corrected killing takes the weakness held then.
    """
    if command["do"] != RecordKill.verb() or "method" in command:
        return command
    here = visit()
    when = in_zone(read_time(command["when"]), here.zone) if "when" in command else None
    if when is None and (first := JournalReader(here.moment).entry(command.get("corrects", ""))):
        when = first.at
    return {**command, "method": weakness_of(here.moment, command.get("victim", ""), when) or "?"}


def _values(action: str) -> dict[str, object]:
    """A recorded action, back in its form."""
    values: dict[str, object] = {}
    for name, value in JournalReader(visit().moment).as_given(action).items():
        values |= point_values(name, value) if isinstance(value, Point) else {name: value}
    return values
