"""Where the plain form of any command is sent."""

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.actions.base import Action
from engine.journal.entry import Command
from engine.journal.registry import COMMANDS
from engine.refusals import Refusal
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
        if wants_json() or refusal.code == "not_allowed":
            raise
        # With scripts the form never left its page; without them, it comes back as it was typed.
        typed = {name: values[-1] for name, values in request.form.lists()}
        hidden = {name: typed[name] for name in ("action", "corrects") if name in typed}
        page = render_template(
            "refused.html", action=action, refusal=refusal, typed=typed, hidden=hidden, back=back
        )
        return page, status_of(refusal)
    return json_reply({"ok": True}) if wants_json() else redirect(back, 303)
