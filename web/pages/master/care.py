"""Care for the children: masters' duties."""

from engine.views.master.care import Care, care
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("care", MASTERS, "/master")


@pages.app_template_global()
def masters_care() -> Care:
    return care(visit().moment)
