"""The Rite for players, for the masters' representative and for spectators."""

from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from jinja2.runtime import Macro
from markupsafe import Markup

from engine.refusals import Refusal
from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.rules.rite.incidents import EFFECT_SENTENCES
from engine.rules.rite.wand import GiveNumbers, ShiftPlace
from engine.views.master.view import MasterView
from engine.views.viewer_map import viewer_map
from geo.base.language import _, spoken
from web.http.audience import PLAYERS, Pages, of_kind
from web.http.replies import etag_of
from web.http.services import services
from web.http.visit import visit
from web.pages.shared.commands import answer
from web.ui import cards
from web.ui.forms import command_from

_DRAWINGS_KEPT = 64

pages = Pages("rite", PLAYERS)
gallery = Pages("gallery", of_kind("representative", "spectator"))


def render_rite(template: str, **more: Any) -> str:
    """A page that shows the table, as this visitor may see it."""
    here = visit()
    rite = here.view.duel if isinstance(here.view, MasterView) else here.view.rite
    assert rite, "the game is made before any page shows the table"
    return render_template(
        template,
        rite=rite,
        features=viewer_map(here.moment, here.viewer) if rite.wand or rite.spell else None,
        kinds=INGREDIENT_KIND_TITLES,
        **more,
    )


pages.add_app_template_global(cards.face_of)


@pages.app_template_global()
def drawn_once(macro: Macro, *arguments: object) -> Markup:
    """A macro's output, which all at the table share: each try has every one of them ask for it.

    The macro must show nothing but its arguments, in the visitor's language.
    """
    drawn = services().macro_outputs
    key = (macro.name, spoken(), etag_of(arguments))
    if (found := drawn.get(key)) is None:
        if len(drawn) > _DRAWINGS_KEPT:
            drawn.clear()
        found = drawn[key] = Markup(macro(*arguments))
    return found


@pages.app_template_global()
def duel_kit() -> dict[str, Any]:
    """What the macros that draw the table need."""
    return {
        "in_suits": cards.in_suits,
        "steps": cards.steps,
        "effects": EFFECT_SENTENCES,
        "rounds": visit().common.constants.rounds,
        "max_refusals": visit().common.constants.max_refusals,
    }


@pages.get("/rite")
def duel() -> str:
    return render_rite("rite/duel.html")


@gallery.get("/watch")
def watch() -> str:
    return render_rite("rite/duel.html")


@pages.post("/rite/wand")
def cast() -> ResponseReturnValue:
    """The Wand's form gives the new True Numbers, and the command takes the difference."""
    rite = visit().as_player.rite
    wand = rite.wand
    aim = command_from(GiveNumbers, request.form)
    east, north = aim.pop("east", None), aim.pop("north", None)
    if not (isinstance(east, int) and isinstance(north, int)):
        raise Refusal("malformed", _("Give both new numbers, in whole metres."))
    # With no Wand the engine refuses any numbers, unless they repeat a spell whose reply was lost.
    drawn = request.form.get("old_east", east, int), request.form.get("old_north", north, int)
    old_east, old_north = wand.numbers if wand and wand.numbers and not rite.spell else drawn
    shift = {"do": ShiftPlace.verb(), "east_m": east - old_east, "north_m": north - old_north}
    return answer(ShiftPlace, aim | shift)
