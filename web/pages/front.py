"""Each visitor's own first page."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from web.http.audience import ANYONE, Pages
from web.http.visit import visitor
from web.pages.master import console, setup
from web.pages.player import own

pages = Pages("front", ANYONE)


@pages.get("/")
def home() -> ResponseReturnValue:
    here = visitor()
    if here and here.viewer.kind == "master":
        return console.live_map() if here.is_made else setup.checklist()
    if here and here.viewer.kind == "player":
        return own.today()
    if here and here.is_made:
        return redirect(url_for("gallery.watch"))
    return render_template("blank.html")
