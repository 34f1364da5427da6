"""Making two records of one person into one."""

from flask import render_template, request

from engine.refusals import Refusal
from engine.views.master.attention import likely_duplicates
from engine.views.master.differences import differences
from engine.views.master.roster import everybody
from web.http.audience import MASTERS, Pages
from web.http.visit import visit

pages = Pages("people", MASTERS, "/master")


@pages.get("/merge")
def merge() -> str:
    here = visit()
    names = {field: request.args.get(field, "").strip() for field in ("name", "into")}
    changes, refusal = [], None
    try:
        if all(names.values()):
            changes = differences(here.moment, here.preview({"do": "merge_people", **names}))
    except Refusal as error:
        refusal = error.message
    return render_template(
        "master/merge.html",
        names=names,
        everybody=everybody(here.moment),
        likely=likely_duplicates(here.moment),
        changes=changes,
        refusal=refusal,
    )
