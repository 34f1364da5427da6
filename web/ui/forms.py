"""A plain form for any action, drawn from its fields; and the command that a sent form means."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import blake2b
from typing import Any

import msgspec
from flask import g
from msgspec import Struct, inspect
from werkzeug.datastructures import MultiDict

from engine.actions.base import Action
from engine.actions.fields import Field, fields_of, shape_of
from engine.actions.topics import OwnTopic
from engine.journal.entry import AS, BASED_ON, CORRECTS, DROP_WHEN, NEW_PEOPLE, WHEN, command_fields
from engine.journal.grounds import has_grounds
from engine.journal.registry import COMMANDS
from engine.model.settings import in_zone
from engine.views.allowed import why_not
from engine.views.choices import choices, suggestions
from engine.views.master.view import MasterView
from geo.base.decimals import decimal
from geo.base.language import _
from geo.plane import Point
from web.http.basis import Basis, key_of
from web.http.visit import visit

_POINT_PARTS = (("lat", "lon"), ("east_m", "north_m"))
_OWN_WIDGETS = {"point", "home", "site", "people", "text", "time"}


class Input(Struct):
    name: str
    label: str
    widget: str
    required: bool
    value: Any
    options: Mapping[str, str] = {}
    """What a select offers."""
    suggestions: str = ""
    """The id of one of the page's `suggestion_lists`."""
    low: float | None = None
    high: float | None = None
    longest: int | None = None
    """How many letters a text may have."""


class Form(Struct):
    id: str
    action: type[Action]
    inputs: list[Input]
    folded: list[Input]
    """Those that are seldom needed."""
    hidden: Mapping[str, str]
    values: Mapping[str, Any]
    offered: bool
    why_not: str
    """Why it is not offered, if the viewer may know."""


def may(verb: str) -> bool:
    """Whether the viewer may send this command now."""
    return verb in visit().view.allowed


def suggestion_lists() -> dict[str, list[str]]:
    """Those that this page's forms have used so far. Each is sent once, however many share it."""
    lists: dict[str, list[str]] = g.setdefault("suggestion_lists", {})
    return lists


def form_for(
    verb: str,
    values: Mapping[str, Any] | None = None,
    hidden: Mapping[str, Any] | None = None,
    only: Sequence[str] | None = None,
    folded: Sequence[str] = (),
    based_on: Sequence[str] = (),
    *,
    late: bool = False,
) -> Form:
    """`values` fill inputs in; `hidden` are sent with no input; `only` leaves out the others.

    It rests on the action's grounds, and on any further topics in `based_on`. A `late` form must
    say when it happened, as one whose time has passed always must.
    """
    action, values, hidden = COMMANDS[verb], values or {}, hidden or {}
    here, fields = visit(), list(fields_of(action))
    # One about the past is judged as of that time, which the view does not describe.
    in_time = may(verb) or "corrects" in hidden or WHEN.name in hidden
    if not in_time:
        late = isinstance(here.view, MasterView) and verb in here.view.allowed_late
    if here.viewer.kind == "master":
        fields = [AS] * (action.sender.name != "master") + fields + [WHEN] * action.may_be_late
    asked = None if only is None else [*only, *[WHEN.name] * late]
    inputs = [
        each
        for field in fields
        if field.name not in hidden and (asked is None or field.name in asked)
        for each in _inputs(field, values)
    ]
    if late:
        inputs[-1].required = True
    seldom = folded if late else (*folded, WHEN.name)
    offered = in_time or late
    basis = basis_inputs(verb, based_on) if offered else {}
    identity = blake2b(repr((hidden, only)).encode(errors="replace"), digest_size=4).hexdigest()
    return Form(
        id=f"{verb}-{identity}" if hidden or only else verb,
        action=action,
        inputs=[each for each in inputs if each.name not in seldom],
        folded=[each for each in inputs if each.name in seldom],
        hidden={name: _as_text(value) for name, value in {**basis, **hidden}.items()},
        values=values,
        offered=offered,
        why_not="" if in_time else why_not(here.moment, here.viewer, verb),
    )


def basis_inputs(
    verb: str | None = None,
    topics: Sequence[str] = (),
    preview: Sequence[str] | None = None,
    fields: dict[str, str] | None = None,
) -> dict[str, str]:
    """The hidden inputs of a form that rests on the verb's grounds, and on the rest if given."""
    here, journal = visit(), ""
    if verb and here.viewer.kind == "player":
        # The journal's last row would tell him when others act.
        topics = [*topics, *(it.name for it in COMMANDS[verb].grounds if isinstance(it, OwnTopic))]
    elif verb and here.viewer.kind == "master" and has_grounds(COMMANDS[verb]):
        journal = here.as_master.last_action or ""
    versions = {topic: here.version(topic) for topic in topics}
    key = "" if preview is None else key_of(preview)
    return Basis(versions, journal, key, fields or {}).inputs()


def command_from(action: type[Action], form: MultiDict[str, str]) -> dict[str, Any]:
    """What cannot be read is passed on as typed, for the engine to refuse by name."""
    values = {field.name: _value(field, form) for field in command_fields(action)}
    values[BASED_ON.name] = Basis.of(form).versions or values[BASED_ON.name]
    if NEW_PEOPLE.name in values:
        # Always given, so that a page asks about an unknown name where a program would not.
        values[NEW_PEOPLE.name] = form.getlist(NEW_PEOPLE.name)
    if DROP_WHEN.name in values and values[CORRECTS.name] and WHEN.name in form:
        values[DROP_WHEN.name] = values[WHEN.name] is None or None
    return {"do": action.verb()} | {name: v for name, v in values.items() if v is not None}


def point_values(name: str, point: Point) -> dict[str, float]:
    """A point, as the `values` of a form."""
    camp = visit().camp
    if camp.ground and camp.is_near(point):
        east, north = camp.to_grid(point)
        return {f"{name}.east_m": round(east, 1), f"{name}.north_m": round(north, 1)}
    return {f"{name}.lat": round(point.lat, 7), f"{name}.lon": round(point.lon, 7)}


def _parts(field: Field) -> dict[str, Field]:
    """A struct is typed in part by part, each named like `left.openers`."""
    shape = shape_of(field.given)
    if not isinstance(shape, inspect.StructType):
        return {}
    return {
        part.name: replace(
            part, name=f"{field.name}.{part.name}", label=f"{_(field.label)}: {_(part.label)}"
        )
        for part in fields_of(shape.cls)
    }


def _inputs(field: Field, values: Mapping[str, Any]) -> list[Input]:
    whole = values.get(field.name)
    return [
        _input(part, {part.name: getattr(whole, name, None), **values})
        for name, part in _parts(field).items()
    ] or [_input(field, values)]


def _input(field: Field, values: Mapping[str, Any]) -> Input:
    moment, viewer = visit().moment, visit().viewer
    kind = "player" if field is AS else "time" if field is WHEN else field.type and field.type.name
    value = values.get(field.name, field.default)
    made = Input(field.name, _(field.label), "line", field.required or field is AS, _as_text(value))
    made.longest = getattr(shape_of(field.given), "max_length", None)
    offered = choices(kind, moment, viewer) if kind else None
    match shape_of(field.given):
        case _ if kind == "hours":
            made.widget, made.value = kind, value or ("", "")
        case _ if kind in _OWN_WIDGETS:
            made.widget, made.options = str(kind), offered or {}
        case _ if offered is not None:
            made.widget, made.options = "select", offered
        case inspect.LiteralType(values=literals):
            made.widget, made.options = "select", _titled(field, literals)
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=literals)):
            made.widget, made.options, made.value = "checks", _titled(field, literals), value or ()
        case inspect.BoolType():
            made.widget = "check"
        case inspect.IntType(ge=low, le=high):
            made.widget, made.low, made.high = "whole", low, high
        case inspect.FloatType(ge=low, le=high):
            made.widget, made.low, made.high = "number", low, high
        case _:
            made.suggestions = _suggest(kind or "")
    return made


def _suggest(kind: str) -> str:
    lists, name = suggestion_lists(), f"suggested-{kind}"
    if name not in lists and (values := suggestions(kind, visit().moment, visit().viewer)):
        lists[name] = values
    return name if name in lists else ""


def _titled(field: Field, literals: Iterable[Any]) -> dict[str, str]:
    return {str(v): _(title) for v, title in field.titles.items()} or {str(v): v for v in literals}


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, datetime):
        # With its seconds, or saving the form untouched would move it.
        return f"{in_zone(value, visit().zone):%Y-%m-%dT%H:%M:%S}".removesuffix(":00")
    if isinstance(value, dict | list):
        return msgspec.json.encode(value).decode()
    return "" if value is None else str(value)


def _value(field: Field, form: MultiDict[str, str]) -> Any:
    typed = [text for text in form.getlist(field.name) if text.strip()]
    shape, kind = shape_of(field.given), field.type and field.type.name
    if kind == "hours" and f"{field.name}.from" in form:
        return [it for end in ("from", "until") if (it := form.get(f"{field.name}.{end}"))]
    if isinstance(shape, inspect.VarTupleType) and field.name in form:
        return typed
    if kind == "people" and not typed:
        return [_person(form)]
    # Scripts clear the other ways of saying where; without them, a pasted link was meant.
    if kind in ("point", "home", "site") and (link := form.get(f"{field.name}.link", "").strip()):
        return link
    if kind in ("home", "site") and typed:
        return _indoors(field.name, form)
    if not typed and (parts := _parts(field)):
        return {name: _value(part, form) for name, part in parts.items()}
    if not typed:
        return _point(field.name, form)
    match shape:
        case inspect.BoolType():
            # A checkbox follows a hidden "false", so that leaving it empty says something.
            return typed[-1] == "true"
        case inspect.IntType() | inspect.FloatType():
            return _number(typed[-1])
        case inspect.DictType() | inspect.ListType() | inspect.StructType():
            return _json(typed[-1])
    return _json(typed[-1]) if kind == "point" else typed[-1]


def _json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return text


def _person(form: MultiDict[str, str]) -> dict[str, Any]:
    """An empty field leaves that detail as it was."""
    nicknames = [it for it in form.get("people.nicknames", "").split(",") if it.strip()]
    return {
        "name": form.get("people.name"),
        "home": _indoors("people.home", form) if form.get("people.home") else None,
        "squad": form.get("people.squad") or None,
        "nicknames": nicknames or None,
    }


def _indoors(name: str, form: MultiDict[str, str]) -> dict[str, str]:
    room = form.get(f"{name}.room", "").strip()
    return {"building": form.getlist(name)[-1]} | ({"room": room} if room else {})


def _point(name: str, form: MultiDict[str, str]) -> dict[str, Any] | None:
    for parts in _POINT_PARTS:
        typed = {part: form.get(f"{name}.{part}", "").strip() for part in parts}
        if any(typed.values()):
            return {part: _number(text) for part, text in typed.items() if text}
    return None


def _number(text: str) -> float | str:
    with suppress(ValueError):
        return int(text.replace("−", "-"))
    with suppress(ValueError):  # “nan” goes on as a number, to be refused by name
        return float(text) if (number := decimal(text)) is None else number
    return text
