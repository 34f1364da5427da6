"""The hunt for caches: which are in play, and the clues that lead to them."""

import math
from datetime import date, datetime, timedelta
from random import Random

from engine.model.pairs import Cache, CacheCircle, Fact, Finding, Pair
from engine.model.state import State
from engine.model.week import day_number, day_of, game_days
from geo.plane import Plane
from geo.way import way_to

CIRCLE_M = 25
"""The radius of the circle that holds a cache."""


def is_in_play(state: State, cache: Cache, at: datetime) -> bool:
    return cache.day <= max(0, day_number(state, day_of(state, at)))


def first_day_of(state: State, cache: Cache) -> date:
    return game_days(state)[0] + timedelta(days=cache.day)


def clues_of(pair: Pair) -> list[Fact]:
    """Every clue that the pair has had, oldest first. Players know one by its place here."""
    return [fact for fact in pair.facts if fact.finding.cache]


def is_open(clue: Fact, pair: Pair, state: State) -> bool:
    """It stays open when another pair empties its cache, or it would tell of that."""
    cache = state.caches.get(clue.finding.cache or "")
    return clue.trail == "open" and not (cache and pair.has_found(cache))


def draw_clue(state: State, pair: Pair, at: datetime, lots: Random) -> Finding:
    """Outside the daily week, a second circle round one cache is given if there is no other."""
    in_play = (it for it in state.caches.values() if is_in_play(state, it, at))
    unfound = [it for it in in_play if not (it.found_by or pair.has_found(it))]
    led_to = {clue.finding.cache for clue in clues_of(pair) if clue.trail != "returned"}
    fresh = [cache for cache in unfound if cache.id not in led_to]
    choice = fresh if fresh or state.settings.is_daily else unfound
    if not choice:
        return Finding(None, None)
    numbers = [cache for cache in fresh if cache.number]
    cache = lots.choice(numbers if numbers and _is_pressing(state, len(numbers), at) else choice)
    return Finding(_circle_round(cache, state, lots), None, cache=cache.id)


def reported_missing(state: State) -> list[Cache]:
    """The caches that nobody has found, and whose tags a pair has looked for in vain."""
    missed = [
        (clue.finding.cache, pair)
        for pair in state.pairs.values()
        for clue in clues_of(pair)
        if clue.trail == "missing"
    ]
    return [
        it
        for it in state.caches.values()
        if not it.found_by and any(it.id == led and not by.has_found(it) for led, by in missed)
    ]


def _is_pressing(state: State, numbers: int, at: datetime) -> bool:
    """At a clue a day, these Numbers must come now, to be found with a day to spare."""
    days_left = len(game_days(state)) - day_number(state, day_of(state, at))
    return bool(state.frozen) or days_left <= numbers + 1


def _circle_round(cache: Cache, state: State, lots: Random) -> CacheCircle:
    # Anywhere in the circle with the same chance, so that its middle tells nothing more.
    metres, bearing = 0.98 * CIRCLE_M * math.sqrt(lots.random()), lots.uniform(0, math.tau)
    middle = Plane(cache.where).point(metres * math.sin(bearing), metres * math.cos(bearing))
    way = way_to(cache.where, state.camp) if state.settings.is_daily else None
    return CacheCircle(middle.lat, middle.lon, CIRCLE_M, way.landmark if way else "")
