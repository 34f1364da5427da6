"""The one way in: a command, as a form, the API or a script gives it, becomes a judged row."""

import re
from collections.abc import Mapping
from datetime import UTC
from functools import partial
from random import Random
from typing import Annotated, Any

import msgspec
from msgspec import Meta, inspect
from msgspec.structs import replace

from engine.actions.base import Action, ActionMeta, Row, new_id
from engine.actions.field_types import GivenName, GivenTime, read_time
from engine.actions.fields import Field, ReadContext, fields_of, shape_of
from engine.actions.gate import (
    check_link,
    check_rules,
    check_sender,
    check_sender_stands,
    introduce,
)
from engine.actions.people_fields import MAY_BE_NEW
from engine.journal.journal import Journal
from engine.journal.moment import Moment
from engine.journal.registry import COMMANDS
from engine.journal.timeline import voided
from engine.journal.versions import check_unchanged
from engine.model.matching import person_meant
from engine.model.settings import in_zone
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.pending import Approve, Dismiss
from engine.rules.record import Void
from engine.rules.setup import CreateGame
from engine.rules.take_back import TakeBack
from engine.viewers import Id, Viewer
from geo.base.errors import InputError
from geo.base.language import N_, _
from geo.base.names import MAX_NAME_LENGTH, tidy

Command = Mapping[str, Any]

MAX_DEPTH = 32
_SURROGATE = re.compile("[\ud800-\udfff]")


def _extra(name: str, title: str, given: Any) -> Field:
    return Field(name, title, given, type=None, titles={}, required=False, default=None)


ID = _extra("id", "id", GivenName)
BASED_ON = _extra(
    "based_on", "based_on", Annotated[dict[str, str], Meta(min_length=1, max_length=16)]
)
NEW_PEOPLE = _extra("new_people", "new_people", Annotated[list[GivenName], Meta(max_length=16)])
AS = _extra("as", N_("For the player"), GivenName)
WHEN = _extra("when", N_("When it really happened"), GivenTime)
DROP_WHEN = _extra("drop_when", "drop_when", bool)
CORRECTS = _extra("corrects", N_("The action to correct"), GivenName)


def command_fields(action: type[Action]) -> tuple[Field, ...]:
    """An action's own fields, and those that say how it is sent."""
    late = (WHEN,) if action.may_be_late else ()
    correction: tuple[Field, ...] = (CORRECTS,) if action.correctable else ()
    correction += (DROP_WHEN,) * (action.correctable and action.may_be_late)
    asks = any(it.type and it.type.name in MAY_BE_NEW for it in fields_of(action))
    return (*fields_of(action), ID, AS, BASED_ON, *late, *correction, *[NEW_PEOPLE] * asks)


def enter(command: Command, sender: Viewer, moment: Moment, lots: Random) -> Row:
    """The row that a command makes, or a `Refusal`."""
    journal, action_type = moment.journal, action_named(command.get("do"))
    # The one command that lets the game's time run back to the clock's.
    now = moment.laptop_time if action_type is TakeBack else moment.now
    given = _given(action_type, command)
    try:
        meta = _meta(ActionMeta(new_id(lots), now, sender.id), action_type, given, sender, journal)
        state = journal.state_for(meta)
        if meta.when and state.made_with is None:
            raise Refusal("too_early", _("The game had not been made by then."))
        if meta.when and meta.player and meta.player not in state.players:
            raise Refusal("not_allowed", _("That player had not joined by then."))
        # Before any name is looked up, or the refusal would tell the wrong sender who plays.
        check_sender(action_type, state, meta)
        if state.made_with is None and action_type is not CreateGame:
            raise Refusal("too_early", _("The game has not been made yet."))

        # Names are today's, even when the action is judged as of an earlier time.
        context = ReadContext(
            journal.state,
            meta.player,
            lots,
            partial(_find_action, journal),
            moment.documents,
            given,
        )
        values, objections = _read(action_type, given, context)
        check_sender_stands(action_type, state, meta)
        check_unchanged(given.get("based_on", {}), moment, sender, meta.player)
        if objections:
            raise objections[0]
        action = action_type.commanded(values)
        names = meta.names | context.names
        meta = replace(meta, names=names, people=tuple(dict.fromkeys(context.people)))
        if isinstance(action, Void):
            _check_voidable(journal, action.action)
        check_rules(Row(meta, action), state)
    except Refusal as refusal:
        if refusal.code == "unknown_name" and sender.kind != "master":
            raise Refusal("malformed", refusal.message, refusal.field, refusal.question) from None
        raise
    return Row(meta, action.settle(introduce(state, meta), meta, lots))


def admit(
    action: Action, sender: Viewer, moment: Moment, based_on: Mapping[str, str]
) -> ActionMeta:
    """Pass an action that has no command through the same gate."""
    state = moment.state
    meta = ActionMeta("", moment.now, sender.id, sender.id if sender.kind == "player" else "")
    check_link(sender, state)
    check_sender(type(action), state, meta)
    check_sender_stands(type(action), state, meta)
    check_unchanged(based_on, moment, sender)
    check_rules(Row(meta, action), state)
    return meta


def warm_up(command: Command, state: State) -> None:
    """Let the command's action do its slow work. What is wrong with it is left for `enter`."""
    verb = command.get("do")
    if state.made_with and isinstance(verb, str) and verb in COMMANDS:
        COMMANDS[verb].warm_up(command, state)


def action_named(verb: object) -> type[Action]:
    if not isinstance(verb, str):
        raise Refusal("malformed", _("A command needs “do”: what to do."))
    if verb not in COMMANDS:
        raise Refusal("malformed", _("There is no command “{verb}”.", verb=_quoted(verb)))
    return COMMANDS[verb]


def _given(action: type[Action], command: Command) -> dict[str, Any]:
    """The command's values, each of the type and in the range that its field takes."""
    fields = {field.name: field for field in command_fields(action)}
    if unknown := [name for name in command if name != "do" and name not in fields]:
        raise Refusal("malformed", _("There is no field “{field}”.", field=_quoted(unknown[0])))
    given = {}
    for name, field in fields.items():
        if command.get(name) is None:
            if name in command and field.type and field.type.null_is_empty:
                given[name] = ()
            if field.required:
                raise _malformed(field, _("It is missing."))
            continue
        if not _is_plain(command[name], MAX_DEPTH):
            raise _malformed(field, _("It is nested too deeply, or holds what no file can."))
        try:
            given[name] = msgspec.convert(command[name], field.given)
        except msgspec.ValidationError as error:
            unexpected = _("It is not of the expected form ({cause}).", cause=error)
            raise _malformed(field, _expected(field) or unexpected) from None
    return given


def _is_plain(value: object, depth: int) -> bool:
    """Whether it can be stored, and quoted in a refusal."""
    match value:
        case str():
            return not _SURROGATE.search(value)
        case int():
            return value.bit_length() <= 1000
        case dict():
            return _is_plain([*value, *value.values()], depth)
        case list() | tuple():
            return depth > 0 and all(_is_plain(part, depth - 1) for part in value)
    return True


def _read(
    action: type[Action], given: Command, context: ReadContext
) -> tuple[dict[str, Any], list[Refusal]]:
    """The values to store, and the refusals that must wait for `malformed` and `dead`."""
    values, objections = {}, []
    for field in fields_of(action):
        if field.name in given:
            value = given[field.name]
            try:
                values[field.name] = field.type.read(value, context) if field.type else value
            except InputError as error:
                raise _malformed(field, str(error)) from None
            except Refusal as refusal:
                if refusal.code == "malformed":
                    raise
                refusal.field = field.name if refusal.question else refusal.field
                objections.append(refusal)
    return values, objections


def _meta(
    meta: ActionMeta, action: type[Action], given: Command, sender: Viewer, journal: Journal
) -> ActionMeta:
    state = journal.state
    check_link(sender, state)
    if sender.kind != "master" and any(extra.name in given for extra in (AS, WHEN, CORRECTS)):
        raise Refusal("not_allowed", _("Only a master can act for another, or change the past."))
    meta = replace(meta, key=given.get("id"), player=sender.id if sender.kind == "player" else "")
    if "corrects" in given:
        old = _to_correct(journal, action, given["corrects"])
        when = None if given.get("drop_when") else old.when
        answered = any(
            isinstance(it, Approve | Dismiss) and it.action == old.id for _m, it in journal.timeline
        )
        meta = replace(meta, corrects=old.id, player=old.player, when=when, answered=answered)
    if "as" in given:
        player = person_meant(state, given["as"])
        if player is None or player not in state.players:
            raise Refusal("unknown_name", _("No player is named “{name}”.", name=tidy(given["as"])))
        meta = replace(meta, player=player)
    if "when" in given and state.made_with:
        when = in_zone(read_time(given["when"]), state.settings.zone).astimezone(UTC)
        if when > meta.at:
            raise _malformed(WHEN, _("That time has not come yet."))
        meta = replace(meta, when=when)
    names = {meta.player: state.names[meta.player]} if meta.player else {}
    if master := state.masters.get(sender.id):
        names[sender.id] = master
    return replace(meta, names=names)


def _find_action(journal: Journal, given: str) -> Id:
    """An action by its own id, or by the `id` that its sender gave it."""
    found = [meta.id for meta, _action in journal.rows if given in (meta.id, meta.key)]
    if not found:
        raise Refusal("unknown_name", _("No action has the id “{id}”.", id=tidy(given)))
    if len(found) > 1:
        raise Refusal(
            "malformed",
            _(
                "Several senders gave the id “{id}”: pick the action in the journal.",
                id=tidy(given),
            ),
        )
    return found[0]


def _to_correct(journal: Journal, action: type[Action], given: str) -> ActionMeta:
    named = journal.by_id[_find_action(journal, given)].meta
    for meta, standing in journal.timeline:
        if meta.id == (named.corrects or named.id) and type(standing) is action:
            return meta
    raise _malformed(CORRECTS, _("It is voided, or is another kind of action."))


def _check_voidable(journal: Journal, action: Id) -> None:
    if not journal.by_id[action].action.voidable:
        raise Refusal("not_allowed", _("That cannot be voided."))
    if action in voided(journal.rows):
        raise Refusal("already_done", _("That is voided already."))


def _malformed(field: Field, cause: str) -> Refusal:
    return Refusal("malformed", f"{_(field.label)}: {cause}", field.name)


def _expected(field: Field) -> str | None:
    match shape_of(field.given):
        case inspect.IntType(ge=int(low), le=int(high)):
            return _("Give a whole number from {low} to {high}.", low=low, high=high)
        case inspect.FloatType(ge=low, le=high) if low is not None and high is not None:
            return _("Give a number from {low} to {high}.", low=f"{low:g}", high=f"{high:g}")
        case inspect.StrType(max_length=int(limit)):
            return _("Give a text of 1 to {limit} letters.", limit=limit)
        case inspect.LiteralType(values=values):
            return _("Give one of: {values}.", values=", ".join(map(str, values)))
        case inspect.BoolType():
            return _("Give true or false.")
    return None


def _quoted(text: object) -> str:
    return tidy(str(text))[:MAX_NAME_LENGTH]
