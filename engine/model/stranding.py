"""Players whose partner has left the Game, and whom nobody has joined since."""

from engine.model.players import Role
from engine.model.state import State
from engine.viewers import Id


def vacant_role(state: State, player: Id) -> Role | None:
    """The craft that his pair has lost by a leaving, if he plays on without it."""
    if not state.is_standing(player):
        return None
    members = [state.players[it] for it in state.pair_of(player).members]
    held = {it.role for it in members if not it.death}
    return next((it.role for it in members if it.has_left and it.role not in held), None)


def knows_formula(state: State, player: Id) -> bool:
    """A calculator does, and so does a caster while his calculator's seat is vacant."""
    calculates = "calculator" in (state.players[player].role, vacant_role(state, player))
    return calculates and state.knows_craft(player)
