"""The masters' map."""

from collections.abc import Iterator

from engine.journal.moment import Moment
from engine.model.labels import ROLE_TITLES, figure_beside, time_label
from engine.model.matching import public_roll
from engine.model.place import census_in_force, located, place
from engine.model.state import State
from engine.model.teams import TEAMS
from engine.rules.kill_reports import victim_of
from engine.viewers import MASTER, Id
from engine.views.map_feature import (
    MapFeature,
    housed,
    plan_features,
    reach_features,
    working_features,
)
from engine.views.master.trail import TrailStep, trail
from engine.views.rite import mark_features, rite_features
from geo.base.language import _
from geo.plane import distance_m
from geo.shapes import circle, line, spot

TRAIL_ON_MAP = 40


def master_map(moment: Moment, steps: list[TrailStep] | None = None) -> list[MapFeature]:
    """`steps` is the trail, for a caller who has worked it out already."""
    state = moment.state
    plan = plan_features(state.camp)
    if state.made_with is None:
        return plan
    return [
        *plan,
        *_place(state, trail(moment, TRAIL_ON_MAP) if steps is None else steps),
        *_caches(state),
        *_claims(state),
        *_players(state),
        *_reports(state),
        *([] if state.rite.spell else mark_features(state, *TEAMS)),
        *rite_features(moment, MASTER),
    ]


def _counted_at_freeze(state: State, player: Id) -> bool:
    then = state.at_freeze.players.get(player) if state.at_freeze else None
    return then is not None and then.death is None


def _players(state: State) -> Iterator[MapFeature]:
    short = public_roll(state).short_names
    for player in state.players.values():
        name, pair = state.names[player.id], state.pair_of(player.id)
        home = state.home_of(player.id)
        note = _("Pair {pair}, {role}", pair=pair.name, role=_(ROLE_TITLES[player.role]))
        if home and not player.death:
            yield from reach_features(state, home)
        if home and (not player.has_left or _counted_at_freeze(state, player.id)):
            kind = "dead" if player.is_dead else "home"
            feature = MapFeature(
                kind, home.shape, name, note, pair.team, short_name=short.get(name, "")
            )
            yield housed(feature, home, state.camp)
        if (death := player.death) and death.where and death.killer:
            note = _(
                "{time}. Killer: {killer}",
                time=time_label(state, death.at),
                killer=state.names[death.killer],
            )
            yield MapFeature(
                "killing", spot(death.where), name, note, pair.team, short_name=short.get(name, "")
            )


def _reports(state: State) -> Iterator[MapFeature]:
    short = public_roll(state).short_names
    for item in state.pending.values():
        if item.kill:
            report, victim = item.kill.report, victim_of(state, item.kill)
            name = state.names[victim] if victim else report.victim
            time, killer = time_label(state, item.at), state.names[item.player]
            note = _("{time}. Killer: {killer}", time=time, killer=killer)
            where = spot(report.where.point)
            yield MapFeature("reported", where, name, note, short_name=short.get(name, ""))


def _place(state: State, steps: list[TrailStep]) -> Iterator[MapFeature]:
    if len(steps) > 1:
        yield MapFeature("trail", line(*(step.place for step in steps)))
    for step in steps[:-1]:
        yield MapFeature("trail", spot(step.place), time_label(state, step.at), step.cause)
    for earlier in state.frozen[:-1]:
        if earlier.place:
            yield MapFeature("trail", spot(earlier.place), _("The Place as it froze before"))
    if found := located(census_in_force(state), state.camp):
        yield from working_features(found)
    if point := place(state):
        yield MapFeature("tolerance", circle(point, state.settings.tolerance_m))
        yield MapFeature("place", spot(point), _("The Place"))


def _caches(state: State) -> Iterator[MapFeature]:
    unfound = (cache for cache in state.caches.values() if cache.found_by is None)
    return (MapFeature("cache", spot(cache.where), cache.ingredient) for cache in unfound)


def _claims(state: State) -> Iterator[MapFeature]:
    point = place(state)
    for pair in state.pairs.values():
        if pair.claim:
            miss = distance_m(pair.claim.where, point) if point else None
            metres = None if miss is None else figure_beside(miss, state.settings.tolerance_m)
            note = _("Misses by {metres} m", metres=metres) if metres else ""
            yield MapFeature("claim", spot(pair.claim.where), pair.name, note, pair.team)
