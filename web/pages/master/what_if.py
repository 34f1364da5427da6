"""What would become of the Place if somebody moved, joined or died."""

from flask import render_template, request

from engine.refusals import Refusal
from engine.rules.homes import ReportHome
from engine.views.master import what_if as supposing
from engine.views.master.map import master_map
from web.http.audience import MASTERS, Pages
from web.http.visit import visit
from web.ui.forms import command_from

pages = Pages("what_if", MASTERS, "/master")

_CLUTTER = ("construction", "trail", "tolerance", "killing", "dead")


@pages.get("/what-if")
def what_if() -> str:
    here = visit()
    event, change, problem = request.args.get("event", "moves"), None, ""
    home = command_from(ReportHome, request.args).get("home")
    name, commands = supposing.supposed(here.moment, event, request.args.get("who", ""), home)
    try:
        if commands:
            change = supposing.what_if(here.moment, here.preview(*commands), name)
    except Refusal as refusal:
        problem = refusal.message
    today = [feature for feature in master_map(here.moment) if feature.kind not in _CLUTTER]
    return render_template(
        "workbench/what_if.html",
        event=event,
        living={player: player for player in supposing.living_names(here.moment)},
        change=change,
        problem=problem,
        features=[*today, *(supposing.what_if_features(change) if change else ())],
    )
