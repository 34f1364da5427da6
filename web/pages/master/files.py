"""Files in and out: upload or paste, preview, apply; and the downloads."""

import json
from collections.abc import Mapping
from functools import partial
from hashlib import blake2b
from io import BytesIO

from flask import abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from engine.actions.base import new_id
from engine.importing.answers import SOMEBODY_NEW, Answers
from engine.importing.comparison import CHANGE_TITLES
from engine.importing.draft import Draft
from engine.importing.subjects import SUBJECT_TITLES, Subject, draft_of
from engine.views.map_feature import plan_features, room_features
from engine.views.master.differences import place_differences
from engine.views.master.export import template_sheets
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import MAX_NAME_LENGTH, tidy
from geo.readers import Source
from geo.readers.source import MAX_FILE_BYTES, MB
from geo.rooms import layout_of
from geo.writers import write_workbook
from web.http.audience import MASTERS, Pages
from web.http.replies import json_reply, wants_json
from web.http.services import services
from web.http.visit import visit
from web.maps.exports import FORMATS
from web.pages.master.file_grid import choices_in, house_options, shown_grid
from web.pages.master.file_shapes import (
    in_list_order,
    kind_options,
    reassign,
    shape_choices,
    sketch_features,
)
from web.pages.master.rooms import layout_in

pages = Pages("files", MASTERS, "/master")

_KEPT_UPLOADS = 6


@pages.get("/files")
def upload() -> str:
    return _upload_page(_subject(request.args))


@pages.post("/files")
def receive() -> ResponseReturnValue:
    source, what = uploaded(), _subject(request.form)
    if source is None:
        return _upload_page(what, _("Choose a file, or paste a table.")), 400
    key, uploads = new_id(visit().game.lots), services().uploads
    uploads[key] = source
    for old in list(uploads)[:-_KEPT_UPLOADS]:
        uploads.pop(old, None)
    return redirect(url_for(".preview", key=key, what=what), 303)


@pages.get("/files/<key>")
def preview(key: str) -> ResponseReturnValue:
    source = services().uploads.get(key)
    if source is None:
        return _upload_page(_subject(request.args), _no_longer_kept())
    draft = _draft(source, request.args)
    choices = shape_choices(draft.shapes, request.args)
    rooms = room_features(draft.camp) if draft.camp != visit().camp else []
    return render_template(
        "files/preview.html",
        key=key,
        source=_with_encoding(source, request.args),
        pasted="" if source.name else source.data.decode(),
        what=_subject(request.args),
        draft=draft,
        digest=_digest(draft),
        choices=in_list_order(choices),
        features=[*(sketch_features(choices) or plan_features(draft.camp)), *rooms, *draft.homes],
        place_changes=place_differences(visit().moment, draft.moment),
        change_titles=CHANGE_TITLES,
        somebody_new=SOMEBODY_NEW,
        subjects=SUBJECT_TITLES,
        kinds=kind_options(),
        grid=shown_grid(draft, request.args),
        buildings=house_options(draft),
    )


@pages.post("/files/<key>")
def apply(key: str) -> ResponseReturnValue:
    source = services().uploads.get(key)
    if source is None:
        raise InputError(_no_longer_kept())
    draft = _draft(source, request.form)
    draft.report.raise_problems()
    if draft.commands and _digest(draft) != request.form.get("digest"):
        raise InputError(_("This is no longer what the preview shows. Reload it and look again."))
    # Guarded, or two masters' taps could each find an ingredient missing and give it.
    visit().submit(*draft.guarded_commands)
    if draft.remember:
        visit().perform(draft.remember)
    return json_reply({"ok": True}) if wants_json() else redirect(url_for("start.checklist"), 303)


@pages.get("/template.xlsx")
def template() -> ResponseReturnValue:
    book = BytesIO(write_workbook(template_sheets()))
    return send_file(book, FORMATS[".xlsx"].media_type, True, "template.xlsx")


@pages.get("/export")
def downloads() -> str:
    return render_template("files/downloads.html", formats=FORMATS)


@pages.get("/export/<ending>")
def download(ending: str) -> ResponseReturnValue:
    chosen, here = FORMATS.get(f".{ending}") or abort(404), visit()
    name = f"notes-{here.moment.now.astimezone(here.zone):%Y-%m-%d-%H%M}.{ending}"
    return send_file(BytesIO(chosen.write(here.moment)), chosen.media_type, True, name)


def uploaded() -> Source | None:
    """The request's file, or else its pasted text."""
    file, text = request.files.get("file"), request.form.get("text", "")
    if file and file.filename:
        source = Source(tidy(file.filename)[-MAX_NAME_LENGTH:], file.read(MAX_FILE_BYTES + 1))
        return _with_encoding(source, request.form)
    return Source.pasted(text) if text.strip() else None


def _with_encoding(source: Source, fields: Mapping[str, str]) -> Source:
    return replace(source, encoding=tidy(fields.get("encoding", "")) or source.encoding)


def _no_longer_kept() -> str:
    return _("That file is no longer kept. Load it again.")


def _upload_page(what: Subject | None, problem: str = "") -> str:
    return render_template(
        "files/upload.html",
        what=what,
        problem=problem,
        subjects=SUBJECT_TITLES,
        limit=MAX_FILE_BYTES,
        limit_mb=MAX_FILE_BYTES // MB,
    )


def _subject(fields: Mapping[str, str]) -> Subject | None:
    return next((subject for subject in SUBJECT_TITLES if subject == fields.get("what")), None)


def _draft(source: Source, fields: MultiDict[str, str]) -> Draft:
    here, source = visit(), _with_encoding(source, fields)
    return draft_of(source, here.game, here.sender, _subject(fields), _answers(fields))


def _answers(form: MultiDict[str, str]) -> Answers:
    # A checkbox follows a hidden "false", so the last value counts.
    fields = {name: values[-1] for name, values in form.lists()}

    def under(prefix: str) -> dict[str, str]:
        return {k.removeprefix(prefix): v for k, v in fields.items() if k.startswith(prefix) and v}

    buildings = (visit().camp.by_id.get(it) for it in under("start-") | under("sides-"))
    return Answers(
        reassign=partial(reassign, fields),
        rooms=fields.get("rooms") != "false",
        layouts={it.id: layout_in(fields, layout_of(it), f"-{it.id}") for it in buildings if it},
        sync=None,
        ticks={key: value == "true" for key, value in under("tick-").items()},
        people=under("who:"),
        choices=choices_in(fields),
        forget=fields.get("forget") == "true",
    )


def _digest(draft: Draft) -> str:
    """Of what the preview shows: the commands, and what they do to the Place."""
    shown = draft.commands, place_differences(visit().moment, draft.moment)
    return blake2b(json.dumps(shown).encode(), digest_size=12).hexdigest()
