"""Hiding ingredients in the camp."""

from flask import render_template

from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.views.master.map import master_map
from engine.views.master.roster import caches
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

_CLUTTER = ("construction", "trail", "home", "home_reach", "dead", "killing", "claim")

pages = Pages("caches", MASTERS, "/master")


@pages.get("/caches")
def hide() -> str:
    moment = visit().moment
    return render_template(
        "master/caches.html",
        caches=caches(moment),
        kinds=INGREDIENT_KIND_TITLES,
        features=[it for it in master_map(moment) if it.kind not in _CLUTTER],
    )
