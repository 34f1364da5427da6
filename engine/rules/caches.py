"""Caches (clause 2.1): ingredients hidden in the camp, each under a tag with a code."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta
from engine.actions.conditions import IN_PLAY
from engine.actions.field_types import APoint, GivenName, Name
from engine.actions.fields import FieldType, Outcome, ReadContext, label
from engine.model.codes import draw_code, read_code
from engine.model.odd_spots import odd_spot
from engine.model.pairs import Cache, Ingredient
from engine.model.players import Notice
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.magic import AnIngredientKind, Power
from engine.viewers import Id
from geo.base.language import N_, _
from geo.shapes import spot


def _read_tag(given: str, context: ReadContext) -> Id:
    code = read_code(given)
    for cache in context.state.caches.values():
        if cache.code == code:
            context.names[cache.id] = cache.ingredient
            return cache.id
    raise Refusal("wrong_code", _("No tag has that code. Check it, and try again."))


ATag = Annotated[
    Id,
    FieldType("tag", GivenName, _read_tag, among=lambda state: state.caches),
    label("The code on the tag"),
]


class HideCache(Action, frozen=True, tag="hide_cache"):
    """Hide an ingredient at a spot. The game draws the code for its tag."""

    title = N_("Hide it here")
    sentence = N_("A cache is hidden at {where}: {ingredient} ({kind}, power {power}).")
    allowed_when = IN_PLAY
    grounds = topics.ONLY_ADDS

    ingredient: Annotated[Name, label("Ingredient")]
    power: Power
    kind: AnIngredientKind
    where: APoint
    code: Outcome[str] = ""

    def check(self, state: State, meta: ActionMeta) -> None:
        if not state.camp.holds(spot(self.where)):
            raise Refusal("outside_camp", _("It is outside the camp."))

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        return odd_spot(state, self.where)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(code=draw_code(lots))

    def apply(self, state: State, meta: ActionMeta) -> State:
        cache = Cache(meta.id, self.ingredient, self.power, self.kind, self.where, self.code)
        return state.but(caches=state.caches | {cache.id: cache})


class FindCache(Action, frozen=True, tag="find_cache"):
    """Enter a tag's code. The first pair to do so gets the ingredient."""

    title = N_("Take what is in the cache")
    sentence = N_("{player} finds a cache: {code}.")
    sender = A_PLAYER
    allowed_when = IN_PLAY
    may_be_late = True

    code: ATag

    def check(self, state: State, meta: ActionMeta) -> None:
        finder = state.caches[self.code].found_by
        if finder == state.pair_of(meta.player).id:
            raise Refusal("already_done", _("Your pair has taken it already."))
        if finder:
            raise Refusal("already_done", _("Somebody was here before you: the cache is empty."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        cache, pair = state.caches[self.code], state.pair_of(meta.player)
        ingredient = Ingredient(cache.id, cache.ingredient, pair.id, cache.power, cache.kind)
        # Ingredients are the caster's secret, so a calculator is told only of his own find.
        told = dict.fromkeys([*state.casters(pair.id), meta.player])
        return state.with_notice(told, Notice(meta.time, "cache", cache.ingredient)).but(
            caches=state.caches | {cache.id: cache.but(found_by=pair.id)},
            ingredients=state.ingredients | {cache.id: ingredient},
        )
