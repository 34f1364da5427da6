"""The forecast: how games would go on this camp, and the formula and charges to choose."""

from flask import render_template

from web.http.audience import MASTERS, Pages

pages = Pages("forecast", MASTERS, "/master")


@pages.get("/formulas")
def formulas() -> str:
    return render_template("workbench/formulas.html")
