"""The race for the Place in the daily week: who has found it, and what the advice is made from."""

from collections import Counter

from msgspec import Struct

from engine.advice.race import Race, Runner
from engine.journal.moment import Moment
from engine.model.evidence import FOR_THE_NOTEBOOK, charges_left
from engine.model.notebook import NOTEBOOKS
from engine.model.pairs import Pair
from engine.model.place import census_in_force, has_found, place
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.model.week import day_of, game_days, questions_left
from engine.views.master.standings import (
    notebook_revisions,
    plays_on,
    reader_of,
    teams_with_claims,
)
from engine.views.player.notebook import notebook_view
from engine.views.player.odds import weighing


class RaceView(Struct, frozen=True):
    found: list[Team]
    """The teams with a right claim."""
    seeking: list[Team]
    """The others that still have a pair."""
    pairs: int
    released: int
    unspent: int
    """How many pairs have a count left to ask for."""
    is_guess: bool
    """Most notebooks are empty, so pairs may know more than the game can see."""
    has_days_left: bool
    """Further signs will earn further questions."""


def race_view(moment: Moment) -> RaceView | None:
    """From the freeze of a daily week until the Rite opens, if there is a Place."""
    state = moment.state
    if not (state.frozen and state.settings.is_daily and place(state)):
        return None
    if state.rite.is_opened or state.phase == "over":
        return None
    pairs, found = _running(state), teams_with_claims(state)
    return RaceView(
        found=found,
        seeking=[it for it in TEAMS if it not in found and it in {pair.team for pair in pairs}],
        pairs=len(pairs),
        released=state.questions_released.building_count,
        unspent=sum(_unspent(state, pair) > 0 for pair in pairs),
        is_guess=2 * sum(_has_marks(moment, pair) for pair in pairs) < len(pairs),
        has_days_left=day_of(state, moment.now) < game_days(state)[-1],
    )


def race_of(moment: Moment) -> Race:
    """Only while `race_view` gives one. It reads every notebook, so no page should wait for it."""
    state = moment.state
    counted, point = census_in_force(state), place(state)
    assert point
    runners = tuple(_runner(moment, pair) for pair in _running(state))
    truth = Counter(it.id for it in map(state.camp.building_for, counted.homes) if it)
    return Race(runners, truth, point, counted.formula, state.camp, state.settings.tolerance_m)


def what_it_rests_on(moment: Moment) -> tuple[object, object]:
    """Cheap to compare: what makes an earlier advice wrong, and what may only make it stale."""
    state = moment.state
    released = state.questions_released
    firm = released, state.settings.tolerance_m, place(state), teams_with_claims(state)
    return firm, (len(moment.journal.rows), notebook_revisions(moment))


def _running(state: State) -> list[Pair]:
    return [it for it in state.pairs.values() if plays_on(state, it)]


def _unspent(state: State, pair: Pair) -> int:
    charged = (it for it in pair.artifacts if "building_count" in it.answers)
    charges = sum(charges_left(state, pair, it) for it in charged)
    return questions_left(state, pair).building_count + charges


def _has_marks(moment: Moment, pair: Pair) -> bool:
    entries = moment.documents.get(NOTEBOOKS, pair.id).entries
    return any(it.belief and it.person not in pair.members for it in entries)


def _runner(moment: Moment, pair: Pair) -> Runner:
    state = moment.state
    weighed = weighing(notebook_view(moment, reader_of(state, pair)), state.camp)
    is_admitted = any(who in state.rite.invited and state.is_standing(who) for who in pair.members)
    is_in = is_admitted or has_found(state, pair, place(state))
    answers = (it.at for it in pair.facts if it.asked.question in FOR_THE_NOTEBOOK)
    claim = None if is_in else pair.claim
    return Runner(
        team=pair.team,
        hunches=weighed.hunches,
        loosest=weighed.loosest,
        counts=weighed.counts,
        unspent=_unspent(state, pair),
        has_found=is_in,
        missed_at=claim.where if claim and all(at <= claim.at for at in answers) else None,
    )
