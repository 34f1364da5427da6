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
from engine.importing.draft import Draft, Subject
from engine.importing.subjects import SUBJECT_TITLES, draft_of, in_loading_order
from engine.views.map_feature import plan_features, room_features
from engine.views.master.differences import place_differences
from engine.views.master.export import template_sheets
from geo.base.errors import InputError
from geo.base.language import _
from geo.base.names import MAX_NAME_LENGTH, tidy
from geo.camp import Camp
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
    here, what, uploads = visit(), _subject(request.form), services().uploads
    sources = _all_uploaded()
    if not sources:
        return _upload_page(what, _("Choose a file, or paste a table.")), 400
    sources += [uploads[key] for key in request.form.getlist("key") if key in uploads]
    if len(sources) > _KEPT_UPLOADS:
        return _upload_page(
            what, _("Load at most {limit} files at once.", limit=_KEPT_UPLOADS)
        ), 400
    if sources[1:]:
        sources, what = in_loading_order(sources, here.game, here.sender), None
    kept = {new_id(here.game.lots): source for source in sources}
    uploads.update(kept)
    for old in list(uploads)[:-_KEPT_UPLOADS]:
        uploads.pop(old, None)
    return redirect(_preview_url(list(kept), what), 303)


@pages.get("/files/all")
def preview_all() -> ResponseReturnValue:
    keys, sources = request.args.getlist("key"), _kept(request.args.getlist("key"))
    if not sources:
        return _upload_page(None, _no_longer_kept())
    if len(keys) == 1:
        return redirect(_preview_url(keys), 303)
    drafts = _drafts(sources, request.args)
    camp, homes = drafts[-1].camp, [home for it in drafts for home in it.homes]
    return render_template(
        "files/preview_all.html",
        keys=keys,
        files=list(zip(sources, drafts, strict=True)),
        is_plain=all(map(_is_plain, drafts)),
        digest=_digest(*drafts),
        features=[*plan_features(camp), *room_features(camp), *homes],
        place_changes=place_differences(visit().moment, drafts[-1].moment),
        subjects=SUBJECT_TITLES,
    )


@pages.post("/files/all")
def apply_all() -> ResponseReturnValue:
    sources = _kept(request.args.getlist("key"))
    if not sources:
        raise InputError(_no_longer_kept())
    return _apply(*_drafts(sources, request.form))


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
        rest=request.args.getlist("then"),
        may_lack_a_file=not (visit().camp.features and visit().as_master.players),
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
    return _apply(_draft(source, request.form))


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
    return next(iter(_all_uploaded()), None)


def _all_uploaded() -> list[Source]:
    files = [
        Source(tidy(file.filename)[-MAX_NAME_LENGTH:], file.read(MAX_FILE_BYTES + 1))
        for file in request.files.getlist("file")
        if file.filename
    ]
    text = request.form.get("text", "")
    pasted = [Source.pasted(text)] if text.strip() else []
    return [_with_encoding(it, request.form) for it in files] or pasted


def _kept(keys: list[str]) -> list[Source]:
    """All of these uploads, or none."""
    uploads = dict(services().uploads)
    return [uploads[key] for key in dict.fromkeys(keys)] if uploads.keys() >= set(keys) else []


def _preview_url(keys: list[str], what: Subject | None = None) -> str:
    if keys[1:]:
        return url_for(".preview_all", key=keys)
    return url_for(".preview", key=keys[0], what=what)


def _apply(*drafts: Draft) -> ResponseReturnValue:
    for draft in drafts:
        draft.report.raise_problems()
    if changing := [it for it in drafts if it.commands]:
        if _digest(*drafts) != request.form.get("digest"):
            stale = _("This is no longer what the preview shows. Reload it and look again.")
            raise InputError(stale)
        # Guarded, or two masters' taps could each find an ingredient missing and give it.
        later = (command for it in changing[1:] for command in it.commands)
        visit().submit(*changing[0].guarded_commands, *later)
    for draft in drafts:
        if draft.remember:
            visit().perform(draft.remember)
    return json_reply({"ok": True}) if wants_json() else redirect(url_for("start.checklist"), 303)


def _with_encoding(source: Source, fields: Mapping[str, str]) -> Source:
    return replace(source, encoding=tidy(fields.get("encoding", "")) or source.encoding)


def _no_longer_kept() -> str:
    return _("That file is no longer kept. Load it again.")


def _upload_page(what: Subject | None, problem: str = "") -> str:
    return render_template(
        "files/upload.html",
        what=what,
        problem=problem,
        limit=MAX_FILE_BYTES,
        limit_mb=MAX_FILE_BYTES // MB,
    )


def _subject(fields: Mapping[str, str]) -> Subject | None:
    return next((subject for subject in SUBJECT_TITLES if subject == fields.get("what")), None)


def _draft(source: Source, fields: MultiDict[str, str]) -> Draft:
    here, source = visit(), _with_encoding(source, fields)
    return draft_of(source, here.game, here.sender, _subject(fields), _answers(fields, here.camp))


def _drafts(sources: list[Source], fields: MultiDict[str, str]) -> list[Draft]:
    """Each on top of those before it."""
    here, drafts = visit(), list[Draft]()
    for source in sources:
        camp, start = (drafts[-1].camp, drafts[-1].moment) if drafts else (here.camp, None)
        drafts.append(draft_of(source, here.game, here.sender, None, _answers(fields, camp), start))
    return drafts


def _is_plain(draft: Draft) -> bool:
    """Whether a few lines tell all that the file does."""
    return not (draft.report.problems or draft.questions or draft.doubts or draft.comparison)


def _answers(form: MultiDict[str, str], camp: Camp) -> Answers:
    # A checkbox follows a hidden "false", so the last value counts.
    fields = {name: values[-1] for name, values in form.lists()}

    def under(prefix: str) -> dict[str, str]:
        return {k.removeprefix(prefix): v for k, v in fields.items() if k.startswith(prefix) and v}

    # By name, since a plan that is not loaded yet has new ids in every draft.
    laid_out = under("start-") | under("sides-")
    buildings = (it for it in camp.of_kind("building") if it.name in laid_out)
    return Answers(
        reassign=partial(reassign, fields),
        rooms=fields.get("rooms") != "false",
        layouts={it.id: layout_in(fields, layout_of(it), f"-{it.name}") for it in buildings},
        sync=None,
        ticks={key: value == "true" for key, value in under("tick-").items()},
        people=under("who:"),
        choices=choices_in(fields),
        forget=fields.get("forget") == "true",
    )


def _digest(*drafts: Draft) -> str:
    """Of what the preview shows: the commands, and what they do to the Place."""
    shown = [it.commands for it in drafts], place_differences(visit().moment, drafts[-1].moment)
    return blake2b(json.dumps(shown).encode(), digest_size=12).hexdigest()
