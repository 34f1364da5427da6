"""The masters' pages for the Rite: its hidden rules, real cards and the sheet."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from engine.model.rite.cards import PACK, read_card
from engine.model.rite.hidden_rules import (
    BUILT_IN,
    GRADE_TITLES,
    JOIN_TITLES,
    PARTS,
    Rule,
    verdicts,
)
from engine.rules.rite.incidents import EFFECT_TITLES
from engine.rules.rite.preparation import ChooseRule
from engine.views.master.rite_console import rite_console
from engine.views.master.rite_sheet import rite_sheet
from geo.base.language import _
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.pages.shared.commands import answer
from web.pages.shared.rite import render_rite
from web.ui.forms import command_from

pages = Pages("rite_console", MASTERS, "/master/rite")


def render_console(template: str, **more: object) -> str:
    moment = visit().moment
    return render_rite(
        template,
        console=rite_console(moment),
        sheet=rite_sheet(moment),
        grades=GRADE_TITLES,
        built_in=BUILT_IN,
        effects={effect: _(title) for effect, title in EFFECT_TITLES.items()},
        **more,
    )


@pages.get("/sheet")
def sheet() -> str:
    return render_console("rite/sheet.html")


@pages.get("/rules")
def rules() -> str:
    return render_console(
        "rite/rules.html",
        parts={part: _(test.words) for part, test in PARTS.items()},
        joins={join: _(title) for join, title in JOIN_TITLES.items()},
    )


@pages.post("/rules")
def compose() -> ResponseReturnValue:
    rule = {name: request.form.get(name) or None for name in ("first", "join", "second")}
    return answer(ChooseRule, command_from(ChooseRule, request.form) | {"rule": rule})


@pages.get("/check")
def check() -> str:
    """Is this card accepted? For a round played with real cards."""
    top = (read_card(request.args["top"]) or abort(404)) if "top" in request.args else None
    return render_console("rite/check.html", top=top, pack=PACK, verdict_bits=_verdict_bits)


def _verdict_bits(rule: Rule) -> str:
    """For each top card of the pack, a 1 for each card that is accepted on it and else a 0."""
    return "".join(map(str, verdicts(rule).astype(int).ravel()))
