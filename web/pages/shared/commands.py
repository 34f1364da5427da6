"""Where the plain form of any command is sent."""

from http import HTTPStatus

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from engine.actions.base import Action
from engine.journal.entry import Command
from engine.journal.registry import COMMANDS
from engine.refusals import Refusal
from engine.rules.people import Rename
from geo.base.language import _
from web.http.audience import SIGNED_IN, Pages, local_path
from web.http.basis import Basis, sent_basis
from web.http.form_checks import Unconfirmed
from web.http.new_versions import basis_after
from web.http.replies import json_reply, status_of, wants_json
from web.http.visit import visit
from web.ui.forms import command_from

pages = Pages("commands", SIGNED_IN)


@pages.post("/do/<verb>")
def send(verb: str) -> ResponseReturnValue:
    action = COMMANDS.get(verb) or abort(404)
    return answer(action, command_from(action, request.form))


def answer(action: type[Action], *commands: Command) -> ResponseReturnValue:
    """Carry out a form's commands."""
    is_repeat = any(map(visit().has_done, commands))
    try:
        visit().submit_form(*commands)
    except Unconfirmed as question:
        go_on = Markup(render_template("follow_up.html", sure=question.key))
        return _not_done(action, "question", question.message, go_on, HTTPStatus.CONFLICT)
    except Refusal as refusal:
        if refusal.code == "not_allowed":
            raise
        follow_up = _follow_up(refusal, commands[0])
        return _not_done(action, refusal.code, told(refusal), follow_up, status_of(refusal))
    if not wants_json():
        return redirect(_back(), 303)
    basis = basis_after(commands[0], is_repeat).inputs() if commands else {}
    return json_reply({"ok": True} | ({"basis": basis} if basis else {}))


def _back() -> str:
    return local_path(request.form.get("next") or request.form.get("back"))


def _not_done(
    action: type[Action], code: str, message: str, follow_up: Markup, status: int
) -> ResponseReturnValue:
    if wants_json():
        reply = {"ok": False, "code": code, "message": message}
        return json_reply(reply | ({"follow_up": str(follow_up)} if follow_up else {}), status)
    # With scripts the form never left its page; without them, it comes back as it was typed.
    typed = {name: values[-1] for name, values in request.form.lists()}
    kept = {name: typed[name] for name in ("action", "corrects") if name in typed}
    basis = Basis() if code == "stale" else sent_basis()
    page = render_template(
        "refused.html",
        action=action,
        message=message,
        follow_up=follow_up,
        typed=typed,
        hidden=kept | basis.inputs(),
        back=_back(),
    )
    return page, status


def told(refusal: Refusal) -> str:
    """A question's choices are buttons here, so its message need not list them."""
    asked = refusal.question
    if asked and asked.choices:
        return _("“{name}”: did you mean…", name=asked.typed)
    return refusal.message


def _follow_up(refusal: Refusal, command: Command) -> Markup:
    if refusal.question:
        field = "people.name" if refusal.field == "people" else refusal.field
        return Markup(render_template("follow_up.html", question=refusal.question, field=field))
    if refusal.code == "name_taken" and command["do"] == Rename.verb():
        merge = url_for("people.merge", name=command["name"], into=command["to"])
        return Markup(render_template("follow_up.html", question=None, merge=merge))
    return Markup()
