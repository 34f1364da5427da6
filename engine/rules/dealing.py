"""Dealing the story out: weaknesses (clause 4.2), artifacts and starting ingredients (2.1)."""

from collections.abc import Mapping
from itertools import islice
from random import Random
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, new_id
from engine.actions.conditions import IN_PLAY
from engine.actions.fields import Outcome
from engine.advice.for_the_deal import recommended_charges, recommended_divisor
from engine.advice.week_forecast import USUAL_DIVISOR
from engine.model import dealing
from engine.model.codes import draw_code
from engine.model.course import with_rite
from engine.model.endings import filled_from
from engine.model.evidence import question_label
from engine.model.hiding import hiding_spots
from engine.model.labels import SentenceParts
from engine.model.pairs import Artifact, Cache, Ingredient, IngredientKind, RitualQuestion
from engine.model.players import Notice
from engine.model.rite.state import EndingKey
from engine.model.state import State
from engine.model.story_pack import StoryPack, built_in_pack, signs_in
from engine.model.week import day_number, day_of, game_days
from engine.rules.rituals import Charges
from engine.rules.story_pack import APackLanguage
from engine.viewers import Id
from geo.base.language import N_, _, figure

CHARGES_WITH_NO_FORECAST = 3
HUNTING_DAYS = 6
"""On at most so many days two caches come into play: an opening and a closing ingredient."""
_HIDDEN_KINDS: tuple[IngredientKind, ...] = ("opening", "closing")

_ANSWERS: tuple[RitualQuestion, ...] = (
    "head_count",
    "building_count",
    "plays",
    "numbers",
    "cache",
    "weakness",
)


class DealtArtifact(Struct, frozen=True):
    pair: Id
    name: str
    ritual: str


class DealtIngredient(Struct, frozen=True):
    id: Id
    pair: Id
    name: str
    power: int


class DealStory(Action, frozen=True, tag="deal_story"):
    """Give out weaknesses, artifacts, personal ingredients and endings wherever there are none.

    In the daily week it also draws the signs, hides the caches and, unless a master has named
    one, takes the forecast's formula. With `wand_marks` it hides the True Numbers.
    """

    title = N_("Deal the story")
    sentence = N_(
        "The story is dealt. Weaknesses: {weaknesses}; artifacts: {artifacts}; "
        "ingredients: {ingredients}."
    )
    allowed_when = IN_PLAY
    grounds = topics.SAME_TWICE
    moves_place = True

    language: APackLanguage | None = None
    """Of the built-in pack, for a game that has no pack yet."""
    charges: Charges | None = None
    """Unless given: as last set for every pair, or else as the forecast recommends."""
    pack: Outcome[StoryPack | None] = None
    weaknesses: Outcome[tuple[tuple[Id, str], ...]] = ()
    artifacts: Outcome[tuple[DealtArtifact, ...]] = ()
    answers: Outcome[tuple[RitualQuestion, ...]] = ()
    ingredients: Outcome[tuple[DealtIngredient, ...]] = ()
    endings: Outcome[tuple[tuple[EndingKey, str], ...]] = ()
    ran_short: Outcome[bool] = False
    signs: Outcome[tuple[str, ...]] = ()
    caches: Outcome[tuple[Cache, ...]] = ()
    divisor: Outcome[float | None] = None
    """Of the remainder, if it chose the formula."""

    @classmethod
    def warm_up(cls, command: Mapping[str, Any], state: State) -> None:
        in_play = state.phase != "over" and not state.revealed
        if in_play and command.get("charges") is None and dealing.without_artifact(state):
            _usual_charges(state)
        if in_play:
            _divisor(state)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        pack = state.story_pack or built_in_pack(self.language, daily=state.settings.is_daily)
        players = dealing.without_weakness(state)
        # Shuffled, or those who joined last would get what is left when the pack runs short.
        lots.shuffle(players)
        weaknesses = list(islice(dealing.spare_weaknesses(pack, state, lots), len(players)))
        artifacts, ingredients = _artifacts(pack, state, lots), _ingredients(pack, state, lots)
        numbers = _number_caches(state, lots)
        charges = _usual_charges(state) if artifacts and self.charges is None else self.charges
        return self.but(
            charges=0 if state.settings.is_daily else charges,
            pack=None if state.story_pack else pack,
            weaknesses=tuple(zip(players, weaknesses, strict=True)),
            artifacts=artifacts,
            answers=_ANSWERS,
            ingredients=ingredients,
            endings=tuple(
                it
                for it in filled_from(state.rite.endings, pack.endings).items()
                if it[0] not in state.rite.endings
            ),
            ran_short=not set(weaknesses) <= set(pack.weaknesses),
            signs=_signs(pack, state, lots),
            divisor=_divisor(state),
            caches=_caches(pack, state, meta, lots, [it.name for it in ingredients], numbers)
            + numbers,
        )

    def apply(self, state: State, meta: ActionMeta) -> State:
        # Each gift is tested again, since masters may have set something as of an earlier time.
        state = state.but(
            story_pack=state.story_pack or self.pack,
            signs=state.signs or self.signs,
            caches=state.caches | {it.id: it for it in self.caches},
            has_hunt=state.has_hunt or any(not it.number for it in self.caches),
        )
        if self.divisor and state.formula_chosen_by is None and not state.frozen:
            chosen = replace(state.settings, formula="remainder", divisor=self.divisor)
            state = state.but(made_with=chosen, formula_chosen_by="deal")
        state = with_rite(state, endings=filled_from(state.rite.endings, dict(self.endings)))
        for give in (self._give_weaknesses, self._give_artifacts, self._give_ingredients):
            state = give(state, meta)
        return state

    def describe(self, parts: SentenceParts) -> str:
        counts = {
            it: str(len(getattr(self, it))) for it in ("weaknesses", "artifacts", "ingredients")
        }
        told = [parts.say(self.sentence, **counts)]
        if self.caches:
            told.append(_("Caches hidden: {n}.", n=len(self.caches)))
        if self.divisor:
            told.append(_("The formula is the remainder, divisor {n}.", n=figure(self.divisor)))
        if self.artifacts and not parts.state.settings.is_daily:
            told.append(_("Charges for each artifact: {charges}.", charges=self.charges))
        if self.ran_short:
            told.append(_("The pack ran short: a weakness marked ×2 must be done twice."))
        return " ".join(told)

    def _give_weaknesses(self, state: State, meta: ActionMeta) -> State:
        lacking = set(dealing.without_weakness(state))
        given = {
            who: state.players[who].but(weakness=weakness)
            for who, weakness in self.weaknesses
            if who in lacking
        }
        state = state.but(players=state.players | given)
        return state.with_notice(given, Notice(meta.time, "weakness"))

    def _give_artifacts(self, state: State, meta: ActionMeta) -> State:
        if self.charges is None:
            return state
        lacking = set(dealing.without_artifact(state))
        for dealt in (it for it in self.artifacts if it.pair in lacking):
            artifact = Artifact(dealt.name, dealt.ritual, self.answers, self.charges)
            notice = Notice(meta.time, "artifact", dealt.name)
            state = state.with_notice(state.casters(dealt.pair), notice)
            state = state.with_pair(dealt.pair, artifacts=(artifact,))
        return state if state.settings.is_daily else state.but(usual_charges=self.charges)

    def _give_ingredients(self, state: State, meta: ActionMeta) -> State:
        lacking = set(dealing.without_ingredients(state))
        held, power = dict(state.ingredients), dict(state.dealt_power)
        for it in (it for it in self.ingredients if it.pair in lacking):
            held[it.id] = Ingredient(it.id, it.name, it.pair, it.power, "personal")
            power[it.pair] = power.get(it.pair, 0) + it.power
            notice = Notice(meta.time, "ingredient", it.name)
            state = state.with_notice(state.casters(it.pair), notice)
        return state.but(ingredients=held, dealt_power=power)


def _usual_charges(state: State) -> int:
    if state.settings.is_daily:
        return 0
    if state.usual_charges is not None:
        return state.usual_charges
    recommended = recommended_charges(state)
    return CHARGES_WITH_NO_FORECAST if recommended is None else recommended


def _divisor(state: State) -> float | None:
    return (recommended_divisor(state) or USUAL_DIVISOR) if dealing.lacks_formula(state) else None


def _artifacts(pack: StoryPack, state: State, lots: Random) -> tuple[DealtArtifact, ...]:
    stock = dealing.artifact_stock(pack, state, lots)
    drawn = {
        pair: dealing.artifact_named(pack, stock.draw()) for pair in dealing.without_artifact(state)
    }
    return tuple(DealtArtifact(pair, it.name, it.ritual) for pair, it in drawn.items())


def _ingredients(pack: StoryPack, state: State, lots: Random) -> tuple[DealtIngredient, ...]:
    stock, powers = dealing.ingredient_stock(pack, state, lots), dealing.starting_powers(state)
    dealt = []
    for pair in dealing.without_ingredients(state):
        names: list[str] = []
        for power in powers:
            names.append(stock.draw(unlike=names))
            dealt.append(DealtIngredient(new_id(lots), pair, names[-1], power))
    return tuple(dealt)


def _signs(pack: StoryPack, state: State, lots: Random) -> tuple[str, ...]:
    if not dealing.lacks_signs(state):
        return ()
    return tuple(lots.sample(signs_in(pack), len(signs_in(pack))))


def _caches(
    pack: StoryPack,
    state: State,
    meta: ActionMeta,
    lots: Random,
    dealt: list[str],
    numbers: tuple[Cache, ...],
) -> tuple[Cache, ...]:
    """Spread over the days that are left. A small plan may have room for fewer."""
    if not dealing.lacks_caches(state):
        return ()
    days = range(max(0, day_number(state, day_of(state, meta.time))), len(game_days(state)))
    spots = hiding_spots(
        state, 2 * min(HUNTING_DAYS, len(days)), lots, [it.where for it in numbers]
    )
    lots.shuffle(spots)
    stock, couples, caches = dealing.ingredient_stock(pack, state, lots), len(spots) // 2, []
    for couple in range(couples):
        power, day = lots.randint(1, 2), days[couple * len(days) // couples]
        for kind in _HIDDEN_KINDS:
            name, code = stock.draw(unlike=dealt), draw_code(lots)
            caches.append(
                Cache(new_id(lots), name, power, kind, spots.pop(), code, day=day, is_dealt=True)
            )
    return tuple(caches)


def _number_caches(state: State, lots: Random) -> tuple[Cache, ...]:
    lacking = dealing.lacks_numbers(state)
    spots = hiding_spots(state, len(lacking), lots) if lacking else []
    return tuple(
        Cache(
            new_id(lots),
            question_label("numbers", which),
            0,
            "personal",
            where,
            draw_code(lots),
            number=which,
            is_dealt=True,
        )
        for which, where in zip(lacking, spots, strict=False)
    )
