"""A team's ingredients, as the masters' console and the Rite sheet list them."""

from collections.abc import Iterable

from msgspec import Struct

from engine.model.pairs import IngredientKind
from engine.model.state import State
from engine.model.teams import Team
from engine.rules.rite.preparation import suits
from engine.viewers import Id


class RiteIngredient(Struct, frozen=True):
    id: Id
    name: str
    pair: str
    power: int
    kind: IngredientKind
    useful: bool
    burnt_for: int | None
    expected: bool
    """Somebody of its pair is expected at the Rite."""


def rite_ingredients(state: State, team: Team, expected: Iterable[Id]) -> list[RiteIngredient]:
    """All that the team's pairs hold, given the players who are expected."""
    pairs = {state.pair_of(who).id for who in expected}
    return [
        RiteIngredient(
            it.id,
            it.name,
            state.pairs[it.pair].name,
            it.power,
            it.kind,
            useful=suits(it, team),
            burnt_for=state.rite.burnt_for(it.id),
            expected=it.pair in pairs,
        )
        for it in state.ingredients.values()
        if state.pairs[it.pair].team == team
    ]
