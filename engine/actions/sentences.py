"""A row of the journal as a plain sentence."""

from typing import Any

from engine.actions.base import ActionMeta, Row
from engine.actions.fields import Field, fields_of
from engine.model.labels import SentenceParts, name_of
from engine.model.state import State
from engine.viewers import Id
from geo.base.language import _


def describe(row: Row, state: State) -> str:
    """The sentence, with things called as they are in this state."""
    meta, action = row
    fields = {
        field.name: describe_value(field, getattr(action, field.name), state, meta)
        for field in fields_of(type(action))
    }
    player = called(meta.player or meta.by, state, meta)
    return action.describe(SentenceParts(state, {"player": player, **fields}))


def called(thing: Id, state: State, meta: ActionMeta) -> str:
    return name_of(state, thing) or meta.names.get(thing, "")


def describe_value(field: Field, value: Any, state: State, meta: ActionMeta) -> str:
    if value is None:
        return ""
    if field.type and field.type.describe:
        return field.type.describe(value, state)
    if field.type and field.type.among:
        return called(value, state, meta)
    if field.titles and isinstance(value, tuple):
        return ", ".join(_(field.titles[it]) for it in value)
    if field.titles:
        return _(field.titles[value])
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)
