"""The pair's notebook and, for its calculator, what the formula makes of it."""

from collections.abc import Iterable
from functools import cache, partial
from io import BytesIO
from itertools import islice, takewhile

from flask import Response, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from engine.model.name_keys import name_key
from engine.model.notebook import BELIEF_TITLES, CHANCES, UNMARKED
from engine.rules.notebook import MARK_TITLES, ErasePerson, NotePerson
from engine.views.map_feature import MapFeature, plan_features
from engine.views.player.notebook import notebook_view
from engine.views.player.notebook_export import notebook_features, notebook_sheets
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
from engine.views.rite import rite_features
from geo.base.language import N_, _
from geo.odds import Odds, percent
from geo.shapes import spot
from geo.writers import write_features, write_workbook
from web.http.audience import PLAYERS, Pages
from web.http.basis import sent_basis
from web.http.replies import json_reply
from web.http.services import services
from web.http.visit import visit
from web.maps.exports import FORMATS
from web.maps.features import rounded
from web.maps.page import map_data, map_script_url
from web.pages.player.own import is_caster
from web.pages.player.people_list import PeopleList
from web.pages.shared.commands import answer
from web.ui.forms import command_from
from web.ui.pieces import is_held, is_refresh, shell, version_of

_PEOPLE = ("suspect", "likely", "doubtful")
_MOST_TELLING = 12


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
def _unless_unchanged() -> str | None:
    """Most news, such as a letter, changes only the frame. The notebook is then not worked out."""
    if is_refresh() and is_held(_version()):
        return render_template("refresh.html", tab="workbench.notebook", unchanged=True)
    return None


@pages.get("")
def notebook() -> str:
    bench = _bench()
    odds, refining = _odds(bench)
    features = workbench_features(bench)
    if odds:
        tolerance_m, label = visit().as_player.tolerance_m, bench.percent(odds.chance, odds)
        features = [*suspect_features(bench.counted), *odds_features(odds, tolerance_m, label)]
    people = PeopleList(bench, visit().camp)
    chance_of, at = _chances(bench, odds), {it.person.name: n for n, it in enumerate(people.rows)}
    leads = list(islice(bench.leads(odds), _MOST_TELLING)) if odds else []
    # For `people.js`, by the rows' indices.
    figures = {
        "opening": people.opening,
        "chances": [chance_of.get(it.person.name, "") for it in people.rows],
        "telling": [(at[it.name], _gain(bench, odds, worth.expected)) for it, worth in leads],
    }
    return _page("notebook", bench, features, odds, refining, people=people, figures=figures)


@aided_pages.get("/status")
def status() -> Response:
    return json_reply({"pending": services().odds_jobs.is_refining(visit().viewer.id)})


@pages.get("/counts")
def counts() -> str:
    bench, buildings = _bench(), [name for name in building_names(visit().moment) if name]
    features = suspect_features(bench.counted)
    return _page("counts", bench, features, *_odds(bench), buildings=buildings)


@pages.get("/working")
def working() -> str:
    bench = _bench()
    drawn = bench.working.construction if bench.working else ()
    features = [
        *suspect_features(bench.short_list),
        *(MapFeature("construction", shape) for shape in drawn),
        *hypothesis_features(bench),
        *guess_features(bench),
    ]
    return _page("working", bench, features)


@pages.get("/notes.<any(xlsx, geojson):ending>")
def download(ending: str) -> Response:
    here = visit()
    book = notebook_view(here.moment, here.viewer.id)
    if ending == "xlsx":
        written = write_workbook(notebook_sheets(book, here.camp, here.zone))
    else:
        written = write_features(notebook_features(book, here.camp))
    name = f"notes-{here.moment.now.astimezone(here.zone):%Y-%m-%d-%H%M}.{ending}"
    return send_file(BytesIO(written), FORMATS[f".{ending}"].media_type, True, name)


@pages.get("/new")
def new_person() -> str:
    return _page("new_person", _bench(), [])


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
    return _page("person", bench, features, *_odds(bench), person=found, marks=marks)


@pages.post("/person")
def write() -> ResponseReturnValue:
    """Saves or erases a person's entry, on what its form was drawn with, to spare a partner."""
    form, drawn = request.form, sent_basis().fields
    note, was = (it["note"].replace("\r\n", "\n") if "note" in it else None for it in (form, drawn))
    wanted_was = drawn["wanted"] == "true" if "wanted" in drawn else None
    seen = {"belief_was": drawn.get("belief"), "note_was": was}
    if "erase" in form:
        erasure = command_from(ErasePerson, form) | seen | {"wanted_was": wanted_was}
        return answer(ErasePerson, erasure)
    command = command_from(NotePerson, form) | seen
    # Other forms drop an empty field. Here it rubs the note out.
    command["note"] = note
    for field, old in (("belief", drawn.get("belief")), ("note", was), ("wanted", wanted_was)):
        if command.get(field) == old:
            command.pop(field, None)
    if "home" not in command:
        command.pop("based_on", None)
    return answer(NotePerson, command)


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


def _odds(bench: Workbench) -> tuple[Odds | None, bool]:
    """The odds so far, and whether they are being refined."""
    if not bench.question:
        return None, False
    job = services().odds_jobs.ask(visit().viewer.id, bench.question)
    # In this order, so that quick odds are never shown as final.
    refining = job.refining
    return job.odds, refining


def _chances(bench: Workbench, odds: Odds | None) -> dict[str, str]:
    """By name, of those who may play for all that is known."""
    said = cache(percent)
    weighed = zip(bench.weighing.people, odds.chances, strict=True) if odds else ()
    return {
        it.name: said(chance) for it, chance in weighed if it.known is None and (chance or it.prior)
    }


def _gain(bench: Workbench, odds: Odds | None, expected: float) -> str:
    """What an answer would make of the best spot's chance, on average. Empty if nothing."""
    if odds is None:
        return ""
    now, then = (bench.percent(it, odds) for it in (odds.chance, expected))
    return "" if now == then else f"{now} → {then}"


def _page(
    name: str,
    bench: Workbench,
    features: Iterable[MapFeature],
    odds: Odds | None = None,
    refining: bool | None = None,
    **context: object,
) -> str:
    claim = visit().as_player.claim
    claimed = [MapFeature("claim", spot(claim.where), _("Your claim"))] if claim else []
    spell = rite_features(visit().moment, visit().viewer) if visit().as_player.rite.spell else []
    plan = plan_features(visit().camp)
    marks = map_data([*plan, *map(rounded, features), *claimed, *spell])
    # The plan's marks and the people's are pieces, since only the odds change at each refresh.
    of_plan, rest = marks["features"][: len(plan)], marks["features"][len(plan) :]
    of_people = list(takewhile(lambda it: it["properties"]["kind"] in _PEOPLE, rest))
    return render_template(
        f"workbench/{name}.html",
        bench=bench,
        shell=shell(),
        version=_version(refining),
        odds=odds,
        refining=refining,
        gain=partial(_gain, bench, odds),
        changing_marks=marks | {"features": rest[len(of_people) :]},
        steady_marks={"plan-marks": of_plan, "people-marks": of_people},
        beliefs={belief: _(title) for belief, title in BELIEF_TITLES.items()},
        chances=CHANCES,
        unmarked=UNMARKED,
        building_name=lambda key: visit().camp.by_id[key].name,
        **context,
    )
