"""Entering a pile of slips. Each is a command of its own, so a bad one holds up no other."""

from http import HTTPStatus

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.importing.slips import CopiedSlip, slip_commands
from engine.journal.moment import Proposal
from engine.model.slips import QUESTION_DIGITS, SLIP_KINDS
from engine.refusals import Refusal
from engine.views.master.roster import roster
from engine.views.master.slips import check_ritual_is_new, doubts_about, entered_slips
from engine.views.public import building_names, camp_list
from web.http.audience import MASTERS, Pages
from web.http.form_checks import Unconfirmed, confirm
from web.http.replies import json_reply, status_of, wants_json
from web.http.visit import visit
from web.pages.shared.commands import told

pages = Pages("slips", MASTERS, "/master/slips")

_ON_THE_SLIP = {"when": "time", "name": "text", "about": "text", "home": "text", "where": "text"}


@pages.get("")
def pile() -> str:
    today = visit().moment.now.astimezone(visit().zone)
    return _page(CopiedSlip(day=str(today.day)))


@pages.post("")
def enter() -> ResponseReturnValue:
    slip = CopiedSlip(*(request.form.get(name, "") for name in CopiedSlip.__struct_fields__))
    try:
        _submit(slip)
    except Unconfirmed as question:
        go_on = render_template("follow_up.html", sure=question.key)
        return _not_entered(slip, "question", question.message, go_on, HTTPStatus.CONFLICT)
    except Refusal as refusal:
        if refusal.code == "already_done" and wants_json():
            return json_reply({"ok": True, "message": refusal.message})
        field, asked = _ON_THE_SLIP.get(refusal.field, refusal.field), refusal.question
        if asked and slip.kind == "give_sign":
            field = next((it for it, name in slip.names.items() if name == asked.typed), field)
        choices = render_template("follow_up.html", question=asked, field=field) if asked else ""
        return _not_entered(slip, refusal.code, told(refusal), choices, status_of(refusal), field)
    return json_reply({"ok": True}) if wants_json() else redirect(url_for(".pile"), 303)


def _submit(slip: CopiedSlip) -> None:
    def vet(proposal: Proposal) -> None:
        confirm(doubts_about(proposal))

    here, form = visit(), request.form
    commands = slip_commands(slip, here.moment)
    for command in commands:
        if command["do"] in ("accuse", "perform_ritual"):
            command["new_people"] = form.getlist("new_people")
    if slip.kind == "give_sign":
        # It holds only what the game lacks, so a second copy needs no id to be known by.
        here.game.submit(here.sender, *commands)
    elif not here.has_done(command := commands[0] | {"id": form.get("id")}):
        check_ritual_is_new(command, here.moment)
        here.game.submit(here.sender, command, vet=vet)


def _not_entered(
    slip: CopiedSlip, code: str, message: str, follow_up: str, status: int, field: str = ""
) -> ResponseReturnValue:
    reply = {"ok": False, "code": code, "message": message, "follow_up": follow_up, "field": field}
    return json_reply(reply, status) if wants_json() else (_page(slip, message), status)


def _page(slip: CopiedSlip, problem: str = "") -> str:
    here = visit()
    is_daily = bool(here.as_master.settings and here.as_master.settings.is_daily)
    return render_template(
        "master/slips.html",
        slip=slip,
        problem=problem,
        kinds={verb: it for verb, it in SLIP_KINDS.items() if is_daily or verb != "give_sign"},
        digits=QUESTION_DIGITS,
        players=[it.name for it in roster(here.moment).players],
        words=[*building_names(here.moment), *(it.name for it in camp_list(here.moment))],
        entered=entered_slips(here.moment),
        waiting={it.action: it for it in here.as_master.waiting},
    )
