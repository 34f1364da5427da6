"""The one gate that every action passes, on entry and again whenever the past is changed."""

from engine.actions.base import Action, ActionMeta, Condition, Row
from engine.actions.fields import fields_of
from engine.model.labels import time_label
from engine.model.state import State, viewer_of
from engine.refusals import Code, Refusal
from engine.viewers import Id, Viewer
from geo.base.language import _

_BEFORE_CONDITIONS: tuple[Code, ...] = (
    "malformed",
    "not_allowed",
    "dead",
    "team_out",
    "unknown_name",
)
"""Refusals that are given even when it is also the wrong time."""


def check_link(sender: Viewer, state: State) -> None:
    if viewer_of(sender.id, state) != sender:
        raise Refusal("not_allowed", _("This link is not in the Game any more."))


def check_sender(action: type[Action], state: State, meta: ActionMeta) -> None:
    if meta.when or meta.corrects:
        # Only masters change the past, and they may change it from before they were added.
        state = state.but(masters={meta.by: ""} | state.masters)
    if not action.sender.allows(state, meta):
        raise Refusal("not_allowed", _(action.sender.refusal))


def check_sender_stands(action: type[Action], state: State, meta: ActionMeta) -> None:
    if meta.player and not action.open_to_dead_or_out:
        check_standing(state, meta.player)


def check_alive(state: State, player: Id) -> None:
    if state.players[player].has_left:
        raise Refusal("dead", _("{name} is not in play any more.", name=state.names[player]))
    if state.players[player].death:
        raise Refusal("dead", _("{name} is no longer alive.", name=state.names[player]))


def check_standing(state: State, player: Id) -> None:
    """Refuse a player who is dead, or whose team is out."""
    if not state.is_standing(player):
        check_alive(state, player)
        raise Refusal("team_out", _("The team is out of the Game."))


def may_send(action: type[Action], state: State, meta: ActionMeta) -> bool:
    """Whether `check_sender` and `check_sender_stands` would both pass."""
    return action.sender.allows(state, meta) and (
        not meta.player or action.open_to_dead_or_out or state.is_standing(meta.player)
    )


def unmet(action: type[Action], state: State, meta: ActionMeta) -> Condition | None:
    """The first of the action's conditions that does not hold."""
    return next((it for it in action.allowed_when if not it.holds(state, meta)), None)


def refusal_for(condition: Condition, state: State) -> Refusal:
    time = time_label(state, state.settings.schedule.rite)
    _lights_out, rising = state.settings.quiet_hours or ("", "")
    return Refusal(condition.code, _(condition.refusal, time=time, rising=rising))


def check_conditions(action: type[Action], state: State, meta: ActionMeta) -> None:
    if condition := unmet(action, state, meta):
        raise refusal_for(condition, state)


def check_fields(row: Row, state: State) -> None:
    """Refuse a row whose fields name what is not there, or that its action's `check` forbids."""
    meta, action = row
    for person in meta.people:
        if person not in state.names and state.named(meta.names[person]):
            raise Refusal("name_taken", _("The name “{name}” is taken.", name=meta.names[person]))
    state = introduce(state, meta)
    for field in fields_of(type(action)):
        thing = getattr(action, field.name)
        if field.type and field.type.among and thing and thing not in field.type.among(state):
            name = meta.names.get(thing, thing)
            raise Refusal("unknown_name", _("“{name}” is not in the Game.", name=name))
    action.check(state, meta)


def check_rules(row: Row, state: State) -> None:
    """Refuse a row for its fields or for its time, in the documented order of refusals."""
    try:
        check_fields(row, state)
    except Refusal as refusal:
        if refusal.code not in _BEFORE_CONDITIONS:
            check_conditions(type(row.action), state, row.meta)
        raise
    check_conditions(type(row.action), state, row.meta)


def objections(row: Row, state: State) -> list[Refusal]:
    """Each separate reason to refuse a recorded row, so that none hides behind an excused one."""
    meta, action = row
    found = []
    try:
        check_sender(type(action), state, meta)
        check_fields(row, state)
    except Refusal as refusal:
        return [refusal]
    for check in (check_conditions, check_sender_stands):
        try:
            check(type(action), state, meta)
        except Refusal as refusal:
            found.append(refusal)
    return found


def introduce(state: State, meta: ActionMeta) -> State:
    """The state, having heard of the people that the action brings in."""
    for person in meta.people:
        if person not in state.names:
            state = state.with_name(person, meta.names[person])
    return state


def step(state: State, row: Row) -> State:
    """One step of the fold. It checks nothing."""
    return row.action.apply(introduce(state, row.meta), row.meta)
