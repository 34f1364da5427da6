"""The race's card on the master's Today: who has found the Place, and the counts to release."""

from typing import Any

from flask import Response, request

from engine.views.master.race import race_view
from web.http.audience import MASTERS, Pages
from web.http.replies import etag_of, json_reply
from web.http.services import services
from web.http.visit import visit

pages = Pages("race", MASTERS, "/master")


@pages.app_template_global()
def race_card() -> dict[str, Any] | None:
    here = visit()
    if here.viewer.kind != "master" or (view := race_view(here.moment)) is None:
        return None
    advice, is_due = services().race_advice.ask(here.moment) if view.seeking else (None, False)
    card = {"race": view, "advice": advice, "is_awaited": is_due and not advice}
    return card | {"seen": etag_of(card)}


@pages.get("/race/status")
def status() -> Response:
    """Whether the card is still as `seen`. Notebooks are not in the view that pages follow."""
    card = race_card()
    return json_reply({"pending": bool(card and card["seen"] == request.args.get("seen"))})
