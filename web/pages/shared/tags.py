"""Where a cache's tag leads."""

from flask import render_template, request

from web.http.audience import Pages, of_kind

pages = Pages("tags", of_kind("player", "master"))


@pages.get("/tag")
def enter() -> str:
    """It only fills the form in, so that opening a link neither takes a cache nor tests a code."""
    return render_template("tag.html", code=request.args.get("code", ""))
