"""The pair's notebook and, for its calculator, what the formula makes of it."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from flask import Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from engine.model.name_keys import name_key
from engine.model.notebook import BELIEF_TITLES, CHANCES, UNMARKED
from engine.rules.notebook import MARK_TITLES, NotePerson
from engine.views.map_feature import MapFeature, plan_features
from engine.views.player.notebook_sources import notebook_sources
from engine.views.player.workbench import (
    Workbench,
    guess_features,
    hypothesis_features,
    odds_features,
    suspect_features,
    workbench,
    workbench_features,
)
from engine.views.public import building_names
from geo.base.language import N_, _
from geo.odds import percent
from geo.shapes import spot
from web.http.audience import PLAYERS, Pages
from web.http.basis import sent_basis
from web.http.replies import json_reply
from web.http.services import services
from web.http.visit import visit
from web.maps.features import rounded
from web.maps.page import map_data, map_script_url
from web.pages.player.own import is_caster
from web.pages.player.people_list import in_pieces
from web.pages.shared.commands import answer
from web.ui.forms import command_from
from web.ui.pieces import is_held, is_refresh, shell, version_of

_PEOPLE = ("suspect", "likely", "doubtful")


def _fully_aided() -> bool:
    secrets = visit().as_player.calculator
    return secrets is not None and secrets.aids == "everything"


pages = Pages("workbench", PLAYERS, "/notebook")
aided_pages = Pages("aids", lambda v: PLAYERS(v) and _fully_aided(), "/notebook")

pages.tab(30, "notebook", N_("Notebook"), shown=lambda view: not is_caster(view))
pages.add_app_template_filter(percent, "chance")
pages.add_app_template_global(version_of)
pages.add_app_template_global(is_held)


@pages.before_request
@aided_pages.before_request
def _unless_unchanged() -> str | None:
    """Most news, such as a letter, changes only the frame. The notebook is then not worked out."""
    if is_refresh() and is_held(_version()):
        return render_template("refresh.html", tab="workbench.notebook", unchanged=True)
    return None


@pages.get("")
def notebook() -> str:
    bench = _bench()
    return _with_odds("notebook", bench, pieces=in_pieces(bench, visit().camp))


@pages.get("/facts")
def facts() -> str:
    buildings = [name for name in building_names(visit().moment) if name]
    return _with_odds("facts", _bench(), buildings=buildings)


@aided_pages.get("/status")
def status() -> Response:
    return json_reply({"pending": services().odds_jobs.is_refining(visit().viewer.id)})


@aided_pages.get("/watch")
def watch() -> str:
    return _with_odds("watch", _bench())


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
    marks = {mark: _(title) for mark, title in MARK_TITLES.items()}
    return _page("person", bench, features, person=found, marks=marks)


@pages.post("/person")
def write() -> ResponseReturnValue:
    """Sends only what differs from what the form was drawn with, to spare a partner's changes."""
    form, command = request.form, command_from(NotePerson, request.form)
    drawn = sent_basis().fields
    if form.get("belief") == drawn.get("belief"):
        command.pop("belief", None)
    note, was = (it["note"].replace("\r\n", "\n") if "note" in it else None for it in (form, drawn))
    # Other forms drop an empty field. Here it rubs the note out.
    return answer(NotePerson, command | {"note": None if note == was else note, "note_was": was})


def _bench() -> Workbench:
    return workbench(visit().moment, visit().viewer.id)


def _version(refining: bool | None = None) -> str:
    """Of all that a notebook's page shows inside the frame."""
    here = visit()
    if refining is None:
        refining = services().odds_jobs.is_refining(here.viewer.id)
    shown = replace(here.as_player, letters=[], unread=0, news=[])
    sources = notebook_sources(here.moment, here.viewer.id)
    return version_of(request.endpoint, sources, shown, map_script_url(), refining)


def _with_odds(name: str, bench: Workbench, **context: object) -> str:
    job = services().odds_jobs.ask(visit().viewer.id, bench.question) if bench.question else None
    # In this order, so that quick odds are never shown as final.
    refining = job is not None and job.refining
    odds = job.odds if job else None
    features, chance_of = workbench_features(bench), {}
    if odds:
        tolerance_m, label = visit().as_player.tolerance_m, bench.percent(odds.chance, odds)
        features = [*suspect_features(bench.counted), *odds_features(odds, tolerance_m, label)]
        said = cache(percent)
        chance_of = {
            it.name: said(chance)
            for it, chance in zip(bench.weighing.people, odds.chances, strict=True)
            if it.known is None and (chance or it.prior)
        }
    return _page(name, bench, features, refining, odds=odds, chance_of=chance_of, **context)


def _page(
    name: str,
    bench: Workbench,
    features: Iterable[MapFeature],
    refining: bool | None = None,
    **context: object,
) -> str:
    claim = visit().as_player.claim
    claimed = [MapFeature("claim", spot(claim.where), _("Your claim"))] if claim else []
    plan = plan_features(visit().camp)
    marks = map_data([*plan, *map(rounded, features), *claimed])
    # The plan's marks and the people's are pieces, since only the odds change at each refresh.
    of_plan, rest = marks["features"][: len(plan)], marks["features"][len(plan) :]
    of_people = list(takewhile(lambda it: it["properties"]["kind"] in _PEOPLE, rest))
    return render_template(
        f"workbench/{name}.html",
        bench=bench,
        shell=shell(),
        version=_version(refining),
        refining=refining,
        changing_marks=marks | {"features": rest[len(of_people) :]},
        steady_marks={"plan-marks": of_plan, "people-marks": of_people},
        fully_aided=_fully_aided(),
        beliefs={belief: _(title) for belief, title in BELIEF_TITLES.items()},
        chances=CHANCES,
        unmarked=UNMARKED,
        building_name=lambda key: visit().camp.by_id[key].name,
        **context,
    )
