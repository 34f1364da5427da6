"""Changing or drawing again one thing that a player or a pair was given."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import IN_PLAY
from engine.actions.field_types import APair, Name, Text
from engine.actions.fields import Outcome, label
from engine.actions.people_fields import APlayer
from engine.model import dealing
from engine.model.labels import SentenceParts
from engine.model.name_keys import name_key
from engine.model.pairs import Artifact
from engine.model.players import Notice
from engine.model.state import State
from engine.model.story_pack import built_in_pack
from engine.refusals import Refusal
from engine.rules.killing import SetWeakness
from engine.rules.magic import AnIngredient, Power
from geo.base.language import N_, _

NewName = Annotated[Name, label("What it is called")]


class RedrawWeakness(Action, frozen=True, tag="redraw_weakness"):
    """Give a player another weakness from the story pack, unlike anybody's."""

    title = N_("Draw another")
    sentence = N_("A weakness is drawn again. {name}: {method}.")
    allowed_when = IN_PLAY

    name: Annotated[APlayer, topics.WEAKNESS]
    method: Outcome[str] = ""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        pack = state.story_pack or built_in_pack()
        return self.but(method=next(dealing.spare_weaknesses(pack, state, lots)))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return SetWeakness(self.name, self.method).apply(state, meta)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, method=self.method)


class ChangeArtifact(Action, frozen=True, tag="change_artifact"):
    """Change an artifact's name or ritual; with neither given, draw both from the story pack."""

    title = N_("Change the artifact")
    sentence = N_("An artifact of pair {pair} is changed: {artifact} → {to}.")
    allowed_when = IN_PLAY

    pair: Annotated[APair, topics.ARTIFACTS]
    artifact: Annotated[Name, label("Artifact")]
    to: NewName | None = None
    effect: Annotated[Text, label("Ritual")] | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        held = {name_key(it.name) for it in state.pairs[self.pair].artifacts}
        if name_key(self.artifact) not in held:
            cause = _("That pair has no artifact “{name}”.", name=self.artifact)
            raise Refusal("unknown_name", cause)
        if self.to and name_key(self.to) in held - {name_key(self.artifact)}:
            raise Refusal("name_taken", _("The name “{name}” is taken.", name=self.to))
        if not (self.to or self.effect):
            pack = state.story_pack or built_in_pack()
            _check_another({name_key(it.name) for it in pack.artifacts} - held)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        if self.to or self.effect:
            return self.but(to=self.to or self._held(state).name)
        pack = state.story_pack or built_in_pack()
        own = (it.name for it in state.pairs[self.pair].artifacts)
        drawn = dealing.artifact_named(pack, dealing.artifact_stock(pack, state, lots).draw(own))
        return self.but(to=drawn.name, effect=drawn.ritual)

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.to
        pair, old = state.pairs[self.pair], self._held(state)
        new = old.but(name=self.to, effect=self.effect or old.effect)
        # A waiting ritual holds its charge by the artifact's name.
        for item in (state.pending[it] for it in state.waiting("ritual", *pair.members)):
            if item.asked and name_key(item.asked.artifact) == name_key(old.name):
                state = state.with_pending(item.but(asked=item.asked.but(artifact=new.name)))
        state = state.with_notice(state.casters(pair.id), Notice(meta.time, "artifact", new.name))
        artifacts = tuple(new if it is old else it for it in pair.artifacts)
        return state.with_pair(pair.id, artifacts=artifacts)

    def _held(self, state: State) -> Artifact:
        artifacts = state.pairs[self.pair].artifacts
        return next(it for it in artifacts if name_key(it.name) == name_key(self.artifact))


class ChangeIngredient(Action, frozen=True, tag="change_ingredient"):
    """Change an ingredient's name or power; with neither given, draw a name from the story pack."""

    title = N_("Change the ingredient")
    sentence = N_("An ingredient is changed: {ingredient} → {to} (power {power}).")
    allowed_when = IN_PLAY

    ingredient: Annotated[AnIngredient, topics.INGREDIENT]
    to: NewName | None = None
    power: Power | None = None
    was: Outcome[str] = ""

    def check(self, state: State, meta: ActionMeta) -> None:
        if state.ingredients[self.ingredient].burnt:
            raise Refusal("burnt", _("That ingredient is burnt."))
        if not (self.to or self.power):
            pack = state.story_pack or built_in_pack()
            _check_another({*map(name_key, pack.ingredients)} - {*map(name_key, self._own(state))})

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        old = state.ingredients[self.ingredient]
        if self.to or self.power:
            return self.but(to=self.to or old.name, power=self.power or old.power, was=old.name)
        stock = dealing.ingredient_stock(state.story_pack or built_in_pack(), state, lots)
        return self.but(to=stock.draw(self._own(state)), power=old.power, was=old.name)

    def apply(self, state: State, meta: ActionMeta) -> State:
        assert self.to
        casters = state.casters(state.ingredients[self.ingredient].pair)
        state = state.with_notice(casters, Notice(meta.time, "ingredient", self.to))
        return state.with_ingredient(self.ingredient, name=self.to, power=self.power)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, ingredient=self.was)

    def _own(self, state: State) -> list[str]:
        pair = state.ingredients[self.ingredient].pair
        return [it.name for it in state.ingredients.values() if it.pair == pair]


def _check_another(spare: set[str]) -> None:
    if not spare:
        raise Refusal("already_done", _("The story pack has nothing else to draw."))
