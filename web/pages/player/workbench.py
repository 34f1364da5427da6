"""The pair's notebook and, for its calculator, what the formula makes of it."""

from collections.abc import Iterable

from flask import Response, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from engine.model.name_keys import name_key
from engine.model.notebook import BELIEF_TITLES, CHANCES, UNMARKED
from engine.rules.notebook import NotePerson
from engine.views.map_feature import MapFeature, plan_features
from engine.views.player.workbench import (
    Workbench,
    guess_features,
    hypothesis_features,
    odds_features,
    suspect_features,
    workbench,
    workbench_features,
)
from geo.base.language import N_, _
from geo.base.names import natural_order
from geo.odds import percent
from geo.shapes import spot
from web.http.audience import PLAYERS, Pages
from web.http.replies import json_reply
from web.http.visit import visit
from web.pages.player.odds_jobs import OddsJobs
from web.pages.shared.commands import answer
from web.ui.forms import command_from


def _fully_aided() -> bool:
    secrets = visit().as_player.calculator
    return secrets is not None and secrets.aids == "everything"


pages = Pages("workbench", PLAYERS, "/notebook")
aided_pages = Pages("aids", lambda v: PLAYERS(v) and _fully_aided(), "/notebook")

pages.tab(30, "notebook", N_("Notebook"))
pages.record_once(lambda setup: setup.app.extensions.update(odds_jobs=OddsJobs()))
pages.add_app_template_filter(percent, "chance")


@pages.get("")
def notebook() -> str:
    return _with_odds("notebook")


@pages.get("/facts")
def facts() -> str:
    buildings = sorted((it.name for it in visit().camp.of_kind("building")), key=natural_order)
    return _with_odds("facts", buildings=[name for name in buildings if name])


@aided_pages.get("/status")
def status() -> Response:
    return json_reply({"pending": _jobs().is_refining(visit().viewer.id)})


@aided_pages.get("/watch")
def watch() -> str:
    return _with_odds("watch")


@aided_pages.get("/working")
def working() -> str:
    bench = _bench()
    drawn = bench.working.construction if bench.working else ()
    features = [*(MapFeature("construction", shape) for shape in drawn), *guess_features(bench)]
    return _page("working", bench, [*suspect_features(bench.short_list), *features])


@pages.get("/hypotheses")
def hypotheses() -> str:
    bench = _bench()
    return _page("hypotheses", bench, [*hypothesis_features(bench), *guess_features(bench)])


@pages.get("/person")
def person() -> str:
    bench, name = _bench(), name_key(request.args.get("name", ""))
    found = next((it for it in bench.notebook.people if name_key(it.name) == name), None) or abort(
        404
    )
    features = (
        [MapFeature("supposed_home", spot(found.home.point), found.name)] if found.home else []
    )
    return _page("person", bench, features, person=found)


@pages.post("/person")
def write() -> ResponseReturnValue:
    # Other forms drop an empty field. Here it rubs the note out.
    command = command_from(NotePerson, request.form) | {"note": request.form.get("note")}
    return answer(NotePerson, command)


def _bench() -> Workbench:
    return workbench(visit().moment, visit().viewer.id)


def _jobs() -> OddsJobs:
    jobs: OddsJobs = current_app.extensions["odds_jobs"]
    return jobs


def _with_odds(name: str, **context: object) -> str:
    bench = _bench()
    job = _jobs().ask(visit().viewer.id, bench.question) if bench.question else None
    # In this order, so that quick odds are never shown as final.
    refining = job is not None and job.refining
    odds = job.odds if job else None
    features, chance_of = workbench_features(bench), {}
    if odds:
        tolerance_m, label = visit().as_player.tolerance_m, bench.percent(odds.chance, odds)
        features = [*suspect_features(bench.counted), *odds_features(odds, tolerance_m, label)]
        chance_of = {it.name: odds.chances[at] for at, it in enumerate(bench.weighing.people)}
    return _page(
        name, bench, features, odds=odds, refining=refining, chance_of=chance_of, **context
    )


def _page(name: str, bench: Workbench, features: Iterable[MapFeature], **context: object) -> str:
    claim = visit().as_player.claim
    claimed = [MapFeature("claim", spot(claim.where), _("Your claim"))] if claim else []
    return render_template(
        f"workbench/{name}.html",
        bench=bench,
        features=[*plan_features(visit().camp), *features, *claimed],
        fully_aided=_fully_aided(),
        beliefs={belief: _(title) for belief, title in BELIEF_TITLES.items()},
        chances=CHANCES,
        unmarked=UNMARKED,
        building_name=lambda key: visit().camp.by_id[key].name,
        **context,
    )
