"""The casters' craft (clause 2.1): True Numbers, ingredients and divining."""

from random import Random
from typing import Annotated, Literal, Self

from engine.actions import topics
from engine.actions.base import A_CASTER, Action, ActionMeta
from engine.actions.conditions import ANY_TIME, IN_FINAL_GAME
from engine.actions.field_types import APair, GivenName, Name
from engine.actions.fields import FieldType, Outcome, ReadContext, Titles, label, limited
from engine.actions.gate import check_standing
from engine.actions.people_fields import ACaster, APerson
from engine.model.labels import SentenceParts
from engine.model.pairs import Divination, Ingredient, IngredientKind, Reveal
from engine.model.place import plane, true_numbers
from engine.model.players import Notice
from engine.model.state import State
from engine.model.state_part import without
from engine.model.teams import TEAM_TITLES, Team
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _
from geo.base.names import normalise, tidy
from geo.plane import Point

Which = Literal["east", "north", "both"]

WHICH_TITLES: dict[Which, str] = {
    "east": N_("the first (east)"),
    "north": N_("the second (north)"),
    "both": N_("both"),
}
INGREDIENT_KIND_TITLES: dict[IngredientKind, str] = {
    "personal": N_("personal"),
    "opening": N_("opening"),
    "closing": N_("closing"),
}


def _read_ingredient(given: str, context: ReadContext) -> Id:
    """For masters, who may name any pair's."""
    named = [
        i
        for i in context.state.ingredients.values()
        if normalise(given) in (i.id, normalise(i.name))
    ]
    found = [ingredient for ingredient in named if not ingredient.burnt] or named
    if not found:
        raise Refusal("unknown_name", _("No ingredient is named “{name}”.", name=tidy(given)))
    if len({ingredient.pair for ingredient in found}) > 1:
        raise Refusal(
            "malformed", _("Several pairs have “{name}”: pick it on the page.", name=tidy(given))
        )
    context.names[found[0].id] = found[0].name
    return found[0].id


Power = Annotated[int, limited(int, ge=1, le=3), label("Power, in cards")]
AnIngredientKind = Annotated[IngredientKind, Titles(INGREDIENT_KIND_TITLES), label("Kind")]
AnIngredient = Annotated[
    Id,
    FieldType("ingredient", GivenName, _read_ingredient, among=lambda state: state.ingredients),
    label("Ingredient"),
]


class RevealNumbers(Action, frozen=True, tag="reveal_numbers"):
    """Tell a pair's caster one True Number or both. Answers his rituals that ask no question."""

    title = N_("Reveal True Numbers")
    sentence = N_("Pair {pair} is told True Numbers: {numbers}.")
    allowed_when = ANY_TIME
    grave = True

    pair: Annotated[APair, topics.NUMBERS]
    which: Annotated[Which, Titles(WHICH_TITLES), label("Which number")]
    east: Outcome[int | None] = None
    north: Outcome[int | None] = None
    plane: Outcome[Point | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.plane is None and true_numbers(state) is None:
            raise Refusal("no_place", _("There is no Place yet, so it has no numbers."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        numbers, measured_on = true_numbers(state), plane(state)
        assert numbers
        assert measured_on
        return self.but(
            east=None if self.which == "north" else numbers[0],
            north=None if self.which == "east" else numbers[1],
            plane=measured_on.centre,
        )

    def apply(self, state: State, meta: ActionMeta) -> State:
        pair = state.pairs[self.pair]
        reveals = (*pair.reveals, Reveal(meta.time, self.east, self.north))
        waiting = state.waiting("ritual", *pair.members)
        state = state.without_pending(*(it for it in waiting if not state.pending[it].asked))
        state = state.with_notice(state.casters(pair.id), Notice(meta.time, "numbers"))
        return state.with_pair(pair.id, reveals=reveals).but(plane=state.plane or self.plane)

    def describe(self, parts: SentenceParts) -> str:
        numbers = ", ".join("?" if n is None else str(n) for n in (self.east, self.north))
        return parts.say(self.sentence, numbers=numbers)


class GrantIngredient(Action, frozen=True, tag="grant_ingredient"):
    """Give a pair's caster an ingredient. Its kind never changes."""

    title = N_("Give an ingredient")
    sentence = N_("Pair {pair} gets an ingredient: {ingredient} ({kind}, power {power}).")
    allowed_when = ANY_TIME
    grounds = topics.ONLY_ADDS
    correctable = True

    pair: APair
    ingredient: Annotated[Name, label("Ingredient")]
    power: Power
    kind: AnIngredientKind

    def apply(self, state: State, meta: ActionMeta) -> State:
        ingredient = Ingredient(meta.id, self.ingredient, self.pair, self.power, self.kind)
        state = state.with_notice(
            state.casters(self.pair), Notice(meta.time, "ingredient", self.ingredient)
        )
        return state.but(ingredients=state.ingredients | {meta.id: ingredient})


class HandOver(Action, frozen=True, tag="hand_over"):
    """Pass an ingredient to another pair, of either team. Neither is told who the other is."""

    title = N_("Hand an ingredient over")
    sentence = N_("An ingredient is handed to pair {pair}: {ingredient}.")
    allowed_when = ANY_TIME
    correctable = True

    ingredient: Annotated[AnIngredient, topics.INGREDIENT]
    pair: Annotated[APair, label("To the pair")]

    def check(self, state: State, meta: ActionMeta) -> None:
        ingredient = state.ingredients[self.ingredient]
        if ingredient.burnt:
            raise Refusal("burnt", _("That ingredient is burnt."))
        if ingredient.pair == self.pair:
            raise Refusal("already_done", _("That pair has it already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        # To the end, so that its place in the new owner's list does not tell its age.
        held = state.ingredients[self.ingredient]
        ingredient = held.but(pair=self.pair)
        state = state.with_notice(
            state.casters(held.pair), Notice(meta.time, "handed_over", held.name)
        )
        state = state.with_notice(
            state.casters(self.pair), Notice(meta.time, "ingredient", held.name)
        )
        others = without(state.ingredients, ingredient.id)
        return state.but(ingredients=others | {ingredient.id: ingredient})


class Divine(Action, frozen=True, tag="divine"):
    """Let a caster divine somebody's team. In the Final Game only."""

    title = N_("Let a caster divine")
    sentence = N_("Divining. Caster: {caster}; about: {name}; answer: {answer}.")
    allowed_when = IN_FINAL_GAME
    grounds = topics.ONLY_ADDS
    grave = True

    caster: ACaster
    name: Annotated[APerson, label("About whom")]
    team: Outcome[Team | None] = None

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.players[self.caster].role != "caster":
            raise Refusal("not_allowed", _(A_CASTER.refusal))
        check_standing(state, self.caster)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(team=state.team_of(self.name) if self.name in state.players else None)

    def apply(self, state: State, meta: ActionMeta) -> State:
        pair = state.pair_of(self.caster)
        divinations = (*pair.divinations, Divination(meta.time, self.name, self.team))
        state = state.with_notice(state.casters(pair.id), Notice(meta.time, "divination"))
        return state.with_pair(pair.id, divinations=divinations)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(
            self.sentence, answer=_(TEAM_TITLES[self.team]) if self.team else _("does not play")
        )
