"""Skipping in time, in any camp.

Each stage is played against the game as the visitor has left it, so a scene that he has made
impossible is passed over.
"""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product
from threading import RLock
from typing import Any, NamedTuple

import msgspec

from engine.game import Game
from engine.model.course import is_finished, status
from engine.model.pairs import Pair
from engine.model.place import has_found, place, true_numbers
from engine.model.state import State
from engine.model.teams import TEAMS, other
from engine.refusals import Refusal
from engine.rules.dealing import CHARGES_WITH_NO_FORECAST
from engine.rules.rite.admission import reason
from engine.rules.rite.gathering import called_for
from engine.rules.rite.wand import holds_wand
from engine.viewers import MASTER, Id
from engine.views.master.last_night import building_to_gather_in
from engine.views.wand import wand_view
from geo.base.language import N_
from geo.plane import Plane
from web.demo.sandbox import Sandbox
from web.demo.seats import heroes
from web.demo.stand_ins import make_playable

_SKIPPING = RLock()
"""A double tap must not play a stage twice."""

# How far east and north of the Place pairs claim, in tolerances.
_HIT = (0.2, -0.3)
_ALLIES_MISS = ((-0.5, 0.4), (-4.3, -2.5))
_OPPONENTS_MISS = ((-0.6, -0.2), (5.9, -1.4), (-2.7, 3.8))


def _try(game: Game, verb: str, player: Id | None = None, **fields: Any) -> None:
    sender = {"as": game.look().state.names[player]} if player else {}
    with suppress(Refusal):
        game.submit(MASTER, {"do": verb, **sender, **fields})


def _wait_until(game: Game, time: datetime) -> None:
    game.clock.set(max(time, game.look().now))


def _near_place(state: State, east_m: float, north_m: float) -> object:
    """That far from it, and turned to another side if this one is off the allowed ground."""
    point = place(state)
    if point is None:
        return None
    turns = ((east_m, north_m), (-north_m, east_m), (-east_m, -north_m), (north_m, -east_m))
    spots = [Plane(point).point(*shift) for shift in turns]
    return msgspec.to_builtins(next(filter(state.camp.allows, spots), spots[0]))


def _others(state: State) -> tuple[list[Pair], list[Pair]]:
    """The heroes' allies and their opponents, of the pairs that have lost nobody."""
    ours = heroes(state)
    whole = [it for it in state.pairs.values() if all(map(state.is_standing, it.members))]
    allies = [it for it in whole if it.team == ours.team and it.id != ours.id]
    # The chief's pair is first, so that the visitor has a seat on each side.
    opponents = (it for it in whole if it.team != ours.team)
    return allies, sorted(opponents, key=lambda it: state.chief not in it.members)


def _claim(game: Game, pair: Pair, miss: tuple[float, float]) -> None:
    state = game.look().state
    where = _near_place(state, *(it * state.settings.tolerance_m for it in miss))
    _try(game, "claim_place", next(filter(state.is_standing, pair.members), None), where=where)


def _deal(game: Game) -> None:
    state = game.look().state
    if not all(player.weakness for player in state.living):
        # With no charges named, dealing would wait for a forecast.
        _try(game, "deal_story", charges=state.usual_charges or CHARGES_WITH_NO_FORECAST)


def _hour(state: State) -> datetime:
    """That of the Rite: as masters have called it, or else halfway through its hours."""
    schedule = state.settings.schedule
    opens = max(schedule.rite, schedule.freeze)
    return called_for(state) or opens + (schedule.end - opens) / 2


def _start(game: Game) -> None:
    _deal(game)
    _wait_until(game, game.look().state.settings.schedule.start)


def _freeze(game: Game) -> None:
    _deal(game)
    state = game.look().state
    freeze = state.settings.schedule.freeze
    _wait_until(game, freeze + min(timedelta(hours=8), (_hour(state) - freeze) / 2))
    state = game.look().state
    allies, opponents = _others(state)
    if opponents and not state.chief:
        _try(game, "join_final_masters", name=state.names[opponents[0].members[0]], chief=True)
    if allies and opponents:
        killer, victim = opponents[-1].members[0], state.players[allies[-1].members[1]]
        how = {"method": victim.weakness, "where": _near_place(state, -12, -9)}
        _try(game, "report_kill", killer, victim=state.names[victim.id], **how)
    for pair, miss in (
        (heroes(state), _HIT),
        *zip(allies, _ALLIES_MISS, strict=False),
        *zip(opponents, _OPPONENTS_MISS, strict=False),
    ):
        if not pair.claim:
            _claim(game, pair, miss)
    if not called_for(state):
        _try(
            game,
            "call_rite",
            time=_hour(state).isoformat(),
            building=building_to_gather_in(game.look()),
        )


def seat_bots(game: Game, visitor: Id) -> None:
    """Give the bot whichever seats of the duel the visitor is not in."""
    with _SKIPPING:
        state = game.look().state
        sits = visitor in state.rite.admitted and state.is_standing(visitor)
        teams = tuple(it for it in TEAMS if not (sits and it == state.team_of(visitor)))
        if status(state) == "running" and teams != state.rite.bot_teams:
            _try(game, "seat_bot", teams=list(teams))


def _rite(game: Game) -> None:
    state = game.look().state
    for item in state.pending.values():
        if item.kind == "kill":
            _try(game, "approve", action=item.id)
    state = game.look().state
    ours = heroes(state)
    duellists = [ours, *_others(state)[1][:1]]
    for pair in duellists:
        if not has_found(state, pair, place(state)):
            _claim(game, pair, _HIT)
    for cache in state.caches.values():
        if cache.number:
            _try(
                game,
                "find_cache",
                next(filter(state.is_standing, ours.members), None),
                code=cache.code,
            )
    _wait_until(game, _hour(state))
    state = game.look().state
    for who in state.players:
        why = reason(state, who)
        if why in ("missed", "no_claim") and state.players[who].pair in [it.id for it in duellists]:
            # Claims had closed.
            _try(game, "admit", name=state.names[who])
        elif why == "absent" or (state.rite.gathering and who not in state.rite.present):
            _try(game, "mark_present", name=state.names[who])
    bearer = next((state.names[who] for who in state.listed if who not in state.players), None)
    if bearer and not state.grail:
        _try(game, "bring_grail", bearer=bearer, state="whole")
    _try(game, "set_representative", bot=True)
    _try(game, "open_rite")
    _try(game, "seat_bot", teams=[other(ours.team)])
    _try(game, "start_round")


def _wand(game: Game) -> None:
    state, now = game.look().state, game.look().now
    ours = heroes(state)
    _wait_until(game, now + min(timedelta(minutes=20), (state.settings.schedule.end - now) / 2))
    for _round in range(state.constants.rounds):
        _try(game, "record_round", left={ours.team: 0, other(ours.team): 1})
    if state.settings.wand_needs_numbers:
        _try(game, "reveal_numbers", pair=ours.name, which="both")


def _morning(game: Game) -> None:
    state = game.look().state
    holders = (who for who in state.rite.admitted if holds_wand(state, who))
    holder, numbers = next(filter(state.is_standing, holders), None), true_numbers(state)
    if holder and numbers and not state.rite.shifted_place:
        _try(game, "give_numbers", holder, east=numbers[0], north=numbers[1])
        if known := wand_view(state).aim:
            east_m, north_m = known.shifts()
            _try(game, "shift_place", holder, east_m=east_m or 0, north_m=north_m or 0)
        # The first of these that lands on allowed ground uses the Wand up.
        reach_m = state.settings.max_shift_m
        for share, east, north in product((1, 0.3, 0), (-0.4, 0.4), (0.55, -0.55)):
            aim = {"east_m": east * share * reach_m, "north_m": north * share * reach_m}
            _try(game, "shift_place", holder, **aim)
    _wait_until(game, state.settings.schedule.end + timedelta(hours=9))
    _try(game, "reveal_game")


class Stage(NamedTuple):
    title: str
    reached: Callable[[State], bool]
    play: Callable[[Game], None]


STAGES = {
    "start": Stage(N_("start"), lambda state: state.phase != "before", _start),
    "freeze": Stage(N_("freeze"), lambda state: bool(state.frozen), _freeze),
    "rite": Stage(N_("Rite"), lambda state: state.rite.is_opened, _rite),
    "wand": Stage(N_("Wand"), is_finished, _wand),
    "morning": Stage(N_("morning"), lambda state: state.revealed, _morning),
}


def ahead(state: State) -> list[str]:
    """The stages after the latest that has been reached."""
    passed = [number for number, it in enumerate(STAGES.values(), 1) if it.reached(state)]
    return list(STAGES)[max(passed, default=0) :]


def skip_to(game: Game, target: str) -> None:
    """Play every stage up to this one. If it has been reached, nothing happens."""
    with _SKIPPING:
        for name, stage in STAGES.items():
            if {name, target} <= set(ahead(game.look().state)):
                stage.play(game)


def go_back_to(game: Sandbox, target: str) -> None:
    """Drop all from this stage on, and play it afresh."""
    with _SKIPPING:
        stop_before(game, target)
        skip_to(game, target)


def stop_before(game: Sandbox, target: str) -> None:
    """Rewind to the last row before a stage, and fill the gaps that this leaves."""
    journal = game.look().journal

    def has_passed(rows: int) -> bool:
        return target not in ahead(journal.as_recorded(rows).state)

    if journal.rows and has_passed(len(journal.rows)):
        game.rewind(bisect_left(range(len(journal.rows)), True, lo=2, key=has_passed) - 1)
    if not game.look().state.frozen:
        make_playable(game)
