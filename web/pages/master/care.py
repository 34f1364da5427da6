"""Care for the children: masters' duties, and the page for the camp's director."""

from flask import render_template

from engine.views.master.care import Care, care
from engine.views.master.roster import roster
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("care", MASTERS, "/master")


@pages.app_template_global()
def masters_care() -> Care:
    return care(visit().moment)


@pages.get("/sheets/director")
def director() -> str:
    here = visit()
    return render_template(
        "care/director.html",
        masters=list(filter(None, roster(here.moment).masters.values())),
        has_boundary=here.camp.has_boundary,
    )
