"""What the templates of the Wand need."""

from engine.views import wand
from engine.views.rite import RiteView
from web.http.audience import SIGNED_IN, Pages
from web.http.visit import visit

pages = Pages("wand", SIGNED_IN)


@pages.app_template_global()
def allowed_shifts(rite: RiteView) -> list[wand.ReachRing] | None:
    return wand.allowed_shifts(visit().moment, rite)
