"""Who still lacks something of the story, and fair draws from its pack."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random
from statistics import median_low

from engine.model.name_keys import name_key
from engine.model.pairs import AXES, Artifact, Pair, WhichNumber
from engine.model.state import State
from engine.model.story_pack import PackArtifact, StoryPack
from engine.viewers import Id

USUAL_POWER = 3
"""Of a pair's starting ingredients together."""
MOST_POWER = 3
"""Of one ingredient."""


def without_weakness(state: State) -> list[Id]:
    return [player.id for player in state.living if not player.weakness]


def without_artifact(state: State) -> list[Id]:
    return [
        pair.id
        for pair in state.pairs.values()
        if not pair.artifacts or stand_in(state, pair) is not None
    ]


def without_ingredients(state: State) -> list[Id]:
    """A pair that has given away what it was dealt is not dealt more."""
    have = _personal_power(state).keys() | state.dealt_power.keys()
    return [pair for pair in state.pairs if pair not in have]


def lacks_formula(state: State) -> bool:
    """Whether the deal is to choose it. Dealing to a joiner in mid-week never moves the Place."""
    is_in_time = state.phase == "before" or (state.phase == "main" and not state.signs)
    is_open = state.settings.is_daily and state.formula_chosen_by is None
    return is_open and is_in_time and state.camp.has_boundary


def lacks_signs(state: State) -> bool:
    return state.settings.is_daily and not state.signs


def lacks_caches(state: State) -> bool:
    """They can be hidden only once there is a plan."""
    return state.settings.is_daily and not state.has_hunt and state.camp.ground is not None


def lacks_numbers(state: State) -> list[WhichNumber]:
    """The True Numbers that should have a cache, and have none."""
    if not state.settings.wand_marks or state.camp.ground is None:
        return []
    hidden = {cache.number for cache in state.caches.values()}
    return [which for which in AXES if which not in hidden]


def stand_in(state: State, pair: Pair) -> Artifact | None:
    """A pair's only artifact, if it merely holds the charges of `equip_casters` and is unused."""
    standard = state.standard_artifact
    if standard and pair.artifacts == (standard,):
        return None if state.waiting("ritual", *pair.members) else standard
    return None


def starting_powers(state: State) -> list[int]:
    """A power for each starting ingredient. In all, what the middling pair started with."""
    started = (_personal_power(state) | state.dealt_power).values()
    total = median_low(started) if started else USUAL_POWER
    pieces = max(min(total, 2), math.ceil(total / MOST_POWER))
    return [len(range(piece, total, pieces)) for piece in range(pieces)]


def spare_weaknesses(pack: StoryPack, state: State, lots: Random) -> Iterator[str]:
    """Each unlike any player's. Past the pack's end they must be done twice, then three times."""
    taken = {name_key(it.weakness) for it in state.players.values() if it.weakness}
    for times in count(1):
        for weakness in lots.sample(pack.weaknesses, len(pack.weaknesses)):
            marked = weakness if times == 1 else f"{weakness} (×{times})"
            if name_key(marked) not in taken:
                taken.add(name_key(marked))
                yield marked


class Stock:
    """Draws the names that are least in use, so that none repeats until the pack runs short."""

    def __init__(self, names: Sequence[str], in_use: Iterable[str], lots: Random) -> None:
        self._keys = {name: name_key(name) for name in lots.sample(names, len(names))}
        self._uses = Counter(map(name_key, in_use))

    def draw(self, unlike: Iterable[str] = ()) -> str:
        """One of `unlike` only if there is no other."""
        shunned, keys = set(map(name_key, unlike)), self._keys
        name = min(keys, key=lambda it: (keys[it] in shunned, self._uses[keys[it]]))
        self._uses[keys[name]] += 1
        return name


def artifact_stock(pack: StoryPack, state: State, lots: Random) -> Stock:
    held = (it.name for pair in state.pairs.values() for it in pair.artifacts)
    return Stock([it.name for it in pack.artifacts], held, lots)


def ingredient_stock(pack: StoryPack, state: State, lots: Random) -> Stock:
    held = [it.name for it in state.ingredients.values()]
    return Stock(pack.ingredients, held + [it.ingredient for it in state.caches.values()], lots)


def artifact_named(pack: StoryPack, name: str) -> PackArtifact:
    return next(it for it in pack.artifacts if it.name == name)


def _personal_power(state: State) -> dict[Id, int]:
    power = Counter[Id]()
    for ingredient in state.ingredients.values():
        if ingredient.kind == "personal":
            power[ingredient.pair] += ingredient.power
    return dict(power)
