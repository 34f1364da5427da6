"""Everything that waits for a master, and settling several things at once."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from engine.refusals import Refusal
from engine.rules.pending import Approve, Dismiss
from engine.views.master.waiting import IN_SIGHT, Waiting, by_sender
from geo.base.language import _
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.pages.shared.commands import answer

pages = Pages("waiting", MASTERS, "/master/waiting")


@pages.app_template_global()
def waiting_groups() -> list[tuple[list[Waiting], list[Waiting]]]:
    """Each group's items that are in sight, and the others."""
    return [(it[:IN_SIGHT], it[IN_SIGHT:]) for it in by_sender(visit().as_master.waiting)]


@pages.get("")
def everything() -> str:
    return render_template("master/waiting.html")


@pages.post("/<verb>")
def settle(verb: str) -> ResponseReturnValue:
    """All of the ticked items or, if another master has settled one meanwhile, none."""
    action = {it.verb(): it for it in (Approve, Dismiss)}.get(verb) or abort(404)
    ticked = dict.fromkeys(" ".join(request.form.getlist("action")).split())
    key = request.form.get("id")
    if not ticked:
        raise Refusal("malformed", _("Nothing is ticked."))
    return answer(
        action, *({"do": verb, "action": it, "id": key and f"{key}:{it}"} for it in ticked)
    )
