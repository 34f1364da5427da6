"""Where the plain form of any command is sent."""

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
from web.http.replies import json_reply, status_of, wants_json
from web.http.visit import visit
from web.ui.forms import command_from

pages = Pages("commands", SIGNED_IN)


@pages.post("/do/<verb>")
def send(verb: str) -> ResponseReturnValue:
    action = COMMANDS.get(verb) or abort(404)
    return answer(action, command_from(action, request.form))


def answer(action: type[Action], command: Command) -> ResponseReturnValue:
    """Carry out a form's command."""
    back = local_path(request.form.get("next") or request.form.get("back"))
    try:
        visit().submit(command)
    except Refusal as refusal:
        if refusal.code == "not_allowed":
            raise
        message, follow_up = _told(refusal), _follow_up(refusal, command)
        if wants_json():
            reply = {"ok": False, "code": refusal.code, "message": message}
            return json_reply(
                reply | ({"follow_up": str(follow_up)} if follow_up else {}), status_of(refusal)
            )
        # With scripts the form never left its page; without them, it comes back as it was typed.
        typed = {name: values[-1] for name, values in request.form.lists()}
        hidden = {name: typed[name] for name in ("action", "corrects") if name in typed}
        page = render_template(
            "refused.html",
            action=action,
            message=message,
            follow_up=follow_up,
            typed=typed,
            hidden=hidden,
            back=back,
        )
        return page, status_of(refusal)
    return json_reply({"ok": True}) if wants_json() else redirect(back, 303)


def _told(refusal: Refusal) -> str:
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
