"""Hiding ingredients in the camp."""

from flask import render_template, request

from engine.rules.magic import INGREDIENT_KIND_TITLES
from engine.views.master.caches import caches
from engine.views.master.map import master_map
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

_CLUTTER = ("construction", "trail", "home", "home_reach", "dead", "killing", "claim")

pages = Pages("caches", MASTERS, "/master")


@pages.get("/caches")
def hide() -> str:
    """With `move`, a cache's id, a tap on the map moves that one."""
    moment = visit().moment
    cards, moved = caches(moment), request.args.get("move")
    return render_template(
        "master/caches.html",
        caches=cards,
        moving=next((it for it in cards if it.cache.id == moved and not it.found_by), None),
        kinds=INGREDIENT_KIND_TITLES,
        features=[it for it in master_map(moment) if it.kind not in _CLUTTER],
    )
