"""A Rite with real cards: its sheet, the form that takes it back in, and the referee's entries."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

import msgspec
from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from engine.importing.paper_rite import FilledSheet, in_time, paper_commands
from engine.journal.entry import Command
from engine.journal.registry import COMMANDS
from engine.model.teams import TEAMS
from engine.refusals import Refusal
from engine.views.master.rite_console import rite_console
from engine.views.rite import rite_view
from geo.base.language import _
from web.http.audience import MASTERS, Pages
from web.http.replies import json_reply, status_of, wants_json
from web.http.visit import visit
from web.pages.master.rite_console import render_console
from web.pages.shared.commands import answer
from web.ui.forms import command_from

_REFEREES = ("use_ingredient", "cause_incident", "record_round", "end_rite")

pages = Pages("rite_paper", MASTERS, "/master/rite")


@pages.get("/paper")
def form() -> str:
    return render_console("rite/paper.html")


@pages.post("/paper/preview")
def preview() -> str:
    here = visit()
    try:
        after = here.preview(*_commands())
    except Refusal as refusal:
        return render_console("rite/paper_preview.html", refusal=refusal.message)
    return render_console(
        "rite/paper_preview.html",
        after=rite_view(after, here.viewer),
        seats=rite_console(after).seats,
    )


@pages.post("/paper")
def enter() -> ResponseReturnValue:
    try:
        visit().submit(*_commands())
    except Refusal as refusal:
        if wants_json():
            raise
        page = render_console("rite/paper.html", typed=request.form, refusal=refusal.message)
        return page, status_of(refusal)
    return json_reply({"ok": True}) if wants_json() else redirect(url_for("last_night.rite"), 303)


@pages.post("/check/<verb>")
def referee(verb: str) -> ResponseReturnValue:
    """An entry of the referee's page, which may come back into the Wi-Fi after the Game's end."""
    here = visit()
    action = COMMANDS[verb] if verb in _REFEREES else abort(404)
    command = command_from(action, request.form)
    is_repeat = here.game.has_done(here.sender, command)
    return answer(action, command if is_repeat else in_time(here.moment, command))


def _commands() -> list[Command]:
    typed, numbers = request.form, range(1, visit().common.constants.rounds + 1)
    given = {
        "present": typed.getlist("present"),
        "first": typed.get("first") or None,
        "grail": typed.get("grail") or None,
        "bearer": typed.get("bearer", "").strip(),
        "rounds": [_round(number) for number in numbers],
    }
    try:
        sheet = msgspec.convert(given, FilledSheet)
    except msgspec.ValidationError:
        abort(400)
    return paper_commands(sheet, visit().moment)


def _round(number: int) -> dict[str, Any]:
    typed = request.form
    left = {seat: _whole(f"{number}.left.{seat}") for seat in TEAMS}
    if list(left.values()).count(None) == 1:
        raise Refusal("malformed", _("Give the cards left after round {number}.", number=number))
    burns = (name for name in typed if name.startswith("burn.") and typed[name] == str(number))
    return {
        "left": None if None in left.values() else left,
        "burnt": [name.removeprefix("burn.") for name in burns],
        "incidents": list(_incidents(number)),
        "by_rule": "true" in ticks if (ticks := typed.getlist(f"{number}.by_rule")) else None,
    }


def _incidents(number: int) -> Iterator[dict[str, Any]]:
    typed = request.form
    lines = (f"{number}.{line}." for line in count(1))
    for line in takewhile(lambda it: f"{it}text" in typed, lines):
        told = {name: typed.get(line + name, "").strip() for name in ("text", "effect", "team")}
        if not any(told.values()):
            continue
        incident = {name: text or None for name, text in told.items()}
        rule = typed.get(f"{line}rule") or None
        if told["effect"] == "change_rule" and rule is None:
            raise Refusal(
                "malformed", _("Say what the rule became in round {number}.", number=number)
            )
        yield incident | {"cards": _whole(f"{line}cards"), "rule": rule}


def _whole(name: str) -> int | None:
    text = request.form.get(name, "").strip()
    try:
        return int(text) if text else None
    except ValueError:
        raise Refusal(
            "malformed", _("“{text}” is not a number of cards.", text=text[:20])
        ) from None
