"""Caches (clause 2.1): ingredients hidden in the camp, each under a tag with a code."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, AN_ASKER, Action, ActionMeta
from engine.actions.conditions import DAILY, IN_PLAY, NOT_QUIET
from engine.actions.field_types import APoint, GivenName, Name
from engine.actions.fields import FieldType, Outcome, ReadContext, label, limited
from engine.model.codes import draw_code, read_code
from engine.model.hunt import clues_of, first_day_of, is_in_play, is_open, reported_missing
from engine.model.labels import SentenceParts, day_label
from engine.model.marks import with_number_told
from engine.model.odd_spots import odd_spot
from engine.model.pairs import Cache, Fact, FoundNumber, Ingredient, Pair
from engine.model.players import Notice
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.magic import AnIngredientKind, Power
from engine.rules.questions import with_cost
from engine.viewers import Id
from geo.base.language import N_, _
from geo.plane import Point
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


_SPOT = topics.TopicOf(
    "cache",
    N_("That cache has been moved since you opened the page."),
    lambda state, name: [it.where for it in state.caches.values() if it.ingredient == name],
)


def _check_in_camp(state: State, where: Point) -> None:
    if not state.camp.holds(spot(where)):
        raise Refusal("outside_camp", _("It is outside the camp."))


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
        _check_in_camp(state, self.where)

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        return odd_spot(state, self.where)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(code=draw_code(lots))

    def apply(self, state: State, meta: ActionMeta) -> State:
        cache = Cache(meta.id, self.ingredient, self.power, self.kind, self.where, self.code)
        return state.but(caches=state.caches | {cache.id: cache})


class FindCache(Action, frozen=True, tag="find_cache"):
    """Enter a tag's code. The first pair to do so gets an ingredient; each gets a True Number."""

    title = N_("Take what is in the cache")
    sentence = N_("{player} finds a cache: {code}.")
    sender = A_PLAYER
    allowed_when = (*IN_PLAY, NOT_QUIET)
    may_be_late = True

    code: ATag

    def check(self, state: State, meta: ActionMeta) -> None:
        cache = state.caches[self.code]
        if not is_in_play(state, cache, meta.time):
            day = day_label(first_day_of(state, cache))
            raise Refusal("too_early", _("This cache opens on {day}. Leave its tag.", day=day))
        if state.pair_of(meta.player).has_found(cache):
            raise Refusal("already_done", _("Your pair has taken it already."))
        if cache.found_by:
            raise Refusal("already_done", _("Somebody was here before you: the cache is empty."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        cache, pair = state.caches[self.code], state.pair_of(meta.player)
        # Ingredients are the caster's secret, so a calculator is told only of his own find.
        told = dict.fromkeys([*state.casters(pair.id), meta.player])
        if cache.number:
            found = FoundNumber(meta.id, meta.time, cache.number)
            state = state.with_pair(pair.id, numbers_found=(*pair.numbers_found, found))
            state = state.with_notice(told, Notice(meta.time, "number_found"))
            return with_number_told(state, pair.id, found, meta.time)
        ingredient = Ingredient(cache.id, cache.ingredient, pair.id, cache.power, cache.kind)
        return state.with_notice(told, Notice(meta.time, "cache", cache.ingredient)).but(
            caches=state.caches | {cache.id: cache.but(found_by=pair.id)},
            ingredients=state.ingredients | {cache.id: ingredient},
        )


class MoveCache(Action, frozen=True, tag="move_cache"):
    """Move an unfound cache or, with no `where`, say that its missing tag is back in its place.

    A pair whose clue led to no tag gets that clue back.
    """

    title = N_("Move it here")
    sentence = N_("A cache is moved to {where}: {code}.")
    allowed_when = IN_PLAY

    code: Annotated[ATag, _SPOT]
    where: APoint | None = None

    def check(self, state: State, meta: ActionMeta) -> None:
        cache = state.caches[self.code]
        if cache.found_by:
            raise Refusal("already_done", _("That cache has been found."))
        if self.where:
            _check_in_camp(state, self.where)
        elif cache not in reported_missing(state):
            raise Refusal("already_done", _("Nobody is missing that tag."))

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        return odd_spot(state, self.where) if self.where else None

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence if self.where else N_("A tag is put back: {code}."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        cache, misled = state.caches[self.code], ("missing", "open") if self.where else ("missing",)
        for pair in (it for it in state.pairs.values() if not it.has_found(cache)):
            for clue in clues_of(pair):
                if clue.finding.cache == cache.id and clue.trail in misled:
                    state = with_cost(state, state.pairs[pair.id], clue.asked, -1)
                    state = _with_clue(state, state.pairs[pair.id], clue.but(trail="returned"))
                    state = state.with_notice(pair.members, Notice(meta.time, "clue_returned"))
        if self.where:
            cache = cache.but(where=self.where, is_moved=True)
        return state.but(caches=state.caches | {cache.id: cache})


class ReportTagMissing(Action, frozen=True, tag="report_tag_missing"):
    """Tell the masters that there is no tag where a clue leads. A pair's first `clue` is 1."""

    title = N_("The tag is not there")
    sentence = N_("{player} finds no tag where a clue leads.")
    sender = AN_ASKER
    allowed_when = (DAILY, *IN_PLAY)
    may_be_late = grave = True

    clue: Annotated[int, limited(int, ge=1, le=999), label("Clue")]

    def check(self, state: State, meta: ActionMeta) -> None:
        pair = state.pair_of(meta.player)
        if self.clue > len(clues_of(pair)):
            raise Refusal("malformed", _("Your pair has no such clue."), "clue")
        if not is_open(clues_of(pair)[self.clue - 1], pair, state):
            raise Refusal("already_done", _("That clue is closed already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        pair = state.pair_of(meta.player)
        for clue in clues_of(pair)[self.clue - 1 : self.clue]:
            state = _with_clue(state, pair, clue.but(trail="missing"))
        return state


def _with_clue(state: State, pair: Pair, clue: Fact) -> State:
    return state.with_pair(
        pair.id, facts=tuple(clue if it.id == clue.id else it for it in pair.facts)
    )
