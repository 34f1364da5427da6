"""Before a round: its hidden rule (clause 5.2) and its ingredients (clause 5.4)."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import IN_PLAY
from engine.actions.field_types import GivenName
from engine.actions.fields import FieldType, Outcome, ReadContext, label
from engine.model.course import with_rite
from engine.model.pairs import Ingredient, IngredientKind
from engine.model.rite.hidden_rules import BUILT_IN, Rule, draw_rules
from engine.model.rite.state import Offering
from engine.model.state import State
from engine.model.teams import Team
from engine.refusals import Refusal
from engine.rules.rite.seats import AN_ADMITTED_PLAYER, NOT_ENDED, ARound, check_round
from engine.viewers import Id
from geo.base.language import N_, _
from geo.base.names import normalise, tidy

_USELESS: dict[Team, IngredientKind] = {"openers": "closing", "closers": "opening"}


_ROUND_TO_COME = Condition(
    "too_late",
    N_("The last round has begun."),
    lambda state, _m: state.rite.coming <= state.constants.rounds,
)


def suits(ingredient: Ingredient, team: Team) -> bool:
    return ingredient.kind != _USELESS[team]


def pooled(state: State, team: Team) -> list[Ingredient]:
    """What a team has brought: the ingredients of its pairs that have somebody admitted."""
    pairs = {state.pair_of(who).id for who in state.rite.admitted if state.team_of(who) == team}
    return [ingredient for ingredient in state.ingredients.values() if ingredient.pair in pairs]


def check_new_rule(rule: Rule, others: Iterable[Rule]) -> None:
    if any(rule.same_as(taken) for taken in others):
        raise Refusal("malformed", _("The Rite has that rule already, and its rules must differ."))


def _read_rule(given: str | Rule, _context: ReadContext) -> Rule:
    rule = BUILT_IN.get(normalise(given)) if isinstance(given, str) else given
    if rule is None:
        names = ", ".join(BUILT_IN)
        raise Refusal("malformed", _("The built-in rules are: {names}.", names=names))
    if flaw := rule.flaw():
        raise Refusal("malformed", flaw)
    return rule


def _read_ingredient(given: str, context: ReadContext) -> Id:
    """Among the team's own alone, so that the answer says nothing of anybody else's."""
    state, team = context.state, context.state.team_of(context.player)
    named = [held for held in pooled(state, team) if normalise(held.name) == normalise(given)]
    if not named:
        raise Refusal(
            "unknown_name", _("The team has brought no ingredient “{name}”.", name=tidy(given))
        )
    own = state.pair_of(context.player).id
    best = min(named, key=lambda held: (not suits(held, team), held.burnt, held.pair != own))
    context.names[best.id] = best.name
    return best.id


ARule = Annotated[
    Rule,
    FieldType("rule", GivenName | Rule, _read_rule, describe=lambda rule, _state: rule.words()),
    label("Hidden rule"),
]
OwnIngredient = Annotated[
    Id,
    FieldType("own_ingredient", GivenName, _read_ingredient, among=lambda state: state.ingredients),
    label("Ingredient"),
]


class DrawRules(Action, frozen=True, tag="draw_rules"):
    """Draw a built-in hidden rule for each round that has not begun, from easy to hard."""

    title = N_("Draw the rules at random")
    sentence = N_("The hidden rules are drawn.")
    allowed_when = (*IN_PLAY, _ROUND_TO_COME)
    grounds = (topics.ROUND_RULES,)

    rules: Outcome[tuple[Rule, ...]] = ()

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(rules=draw_rules(lots, unlike=state.rite.rules.values()))

    def apply(self, state: State, meta: ActionMeta) -> State:
        drawn = {n: rule for n, rule in enumerate(self.rules, start=1) if n >= state.rite.coming}
        return with_rite(state, rules=state.rite.rules | drawn)


class ChooseRule(Action, frozen=True, tag="choose_rule"):
    """Set a round's hidden rule: a built-in one by its name, or one composed of parts."""

    title = N_("Choose this rule")
    sentence = N_("The hidden rule of round {round}: {rule}")
    allowed_when = (*IN_PLAY, _ROUND_TO_COME)
    grounds = (topics.ROUND_RULES,)

    round: ARound
    rule: ARule

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.round < state.rite.coming:
            raise Refusal("too_late", _("Round {number} has begun.", number=self.round))
        check_new_rule(self.rule, (r for n, r in state.rite.rules.items() if n != self.round))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, rules=state.rite.rules | {self.round: self.rule})


class UseIngredient(Action, frozen=True, tag="use_ingredient"):
    """Burn one of the team's ingredients for the coming round, unseen until that starts."""

    title = N_("Burn it for the coming round")
    sentence = N_("{player} burns an ingredient: {ingredient}.")
    sender = AN_ADMITTED_PLAYER
    allowed_when = (*IN_PLAY, _ROUND_TO_COME, NOT_ENDED)
    grounds = (topics.ROUND,)
    may_be_late = grave = True

    ingredient: OwnIngredient
    round: ARound | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        ingredient, team = state.ingredients[self.ingredient], state.team_of(meta.player)
        if ingredient not in pooled(state, team):
            raise Refusal(
                "unknown_name",
                _("The team has brought no ingredient “{name}”.", name=ingredient.name),
            )
        check_round(self.round, state.rite.coming)
        if not suits(ingredient, team):
            raise Refusal("wrong_kind", _("That ingredient is useless to this team."))
        if ingredient.burnt:
            raise Refusal("burnt", _("That ingredient is burnt."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite, burnt = state.rite, state.ingredients[self.ingredient]
        seat = state.team_of(meta.player)
        offering = Offering(rite.coming, seat, burnt.id, burnt.name, burnt.power)
        state = state.with_ingredient(burnt.id, burnt=True)
        return with_rite(state, offerings=(*rite.offerings, offering))
