"""The one gate that every action passes, on entry and again whenever the past is changed."""

from engine.actions.base import Action, ActionMeta, Row
from engine.actions.fields import fields_of
from engine.model.state import State
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import _


def check_sender(action: type[Action], state: State, meta: ActionMeta) -> None:
    if meta.when or meta.corrects:
        # Only masters change the past, and they may change it from before they were added.
        state = state.but(masters={meta.by: ""} | state.masters)
    if not action.sender.allows(state, meta):
        raise Refusal("not_allowed", _(action.sender.refusal))


def check_not_fallen(action: type[Action], state: State, meta: ActionMeta) -> None:
    if meta.player and not action.open_to_the_fallen:
        check_standing(state, meta.player)


def check_alive(state: State, player: Id) -> None:
    if state.players[player].death:
        raise Refusal("dead", _("{name} is no longer alive.", name=state.names[player]))


def check_standing(state: State, player: Id) -> None:
    """Refuse a player who is dead, or whose team is out."""
    check_alive(state, player)
    if state.decks[state.team_of(player)].out:
        raise Refusal("team_out", _("The team is out of the Game."))


def judge(row: Row, state: State) -> None:
    """Raise a `Refusal` unless the row may follow this state, its sender alive or not."""
    meta, action = row
    check_sender(type(action), state, meta)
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


def introduce(state: State, meta: ActionMeta) -> State:
    """The state, having heard of the people that the action brings in."""
    for person in meta.people:
        if person not in state.names:
            state = state.with_name(person, meta.names[person])
    return state


def step(state: State, row: Row) -> State:
    """One step of the fold. It checks nothing."""
    return row.action.apply(introduce(state, row.meta), row.meta)
