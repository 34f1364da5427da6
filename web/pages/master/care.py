"""Care for the children: a partner who is left alone, and the page for the camp's director."""

from engine.views.master.stranded import Stranded, stranded
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("care", MASTERS, "/master")


@pages.app_template_global()
def stranded_players() -> list[Stranded]:
    return stranded(visit().moment)
