"""How close each pair is to the Place, and what moves and joiners have spoilt. For masters."""

from datetime import timedelta

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.evidence import latest_facts, true_answer
from engine.model.place import has_found, lacks_boundary, miss_m, place
from engine.model.state import Pair, State
from engine.model.teams import TEAMS, Team
from engine.viewers import Id
from engine.views.player.notebook import notebook_view
from engine.views.player.odds import Question, weighing
from geo.base.names import natural_order
from geo.plane import Point, distance_m

WARNING = timedelta(days=1)
"""How long before the freeze masters hear that the Rite may not happen."""


class Standing(Struct, frozen=True):
    pair: Id
    name: str
    team: Team
    claim_m: float | None
    facts: int
    charges: int
    question: Question | None
    """Its calculator's odds, whether or not he is shown them."""


def standings(moment: Moment) -> list[Standing]:
    """Of the pairs that somebody still plays for."""
    state = moment.state
    found = [_standing(moment, pair) for pair in state.pairs.values() if _plays_on(state, pair)]
    return sorted(found, key=lambda it: (TEAMS.index(it.team), natural_order(it.name)))


def is_time_to_warn(moment: Moment) -> bool:
    state = moment.state
    return place(state) is not None and moment.now >= state.settings.schedule.freeze - WARNING


def teams_with_claims(state: State) -> list[Team]:
    """Those that would have somebody at the Rite if it opened now."""
    point = place(state)
    found = {
        it.team
        for it in state.pairs.values()
        if _plays_on(state, it) and has_found(state, it, point)
    }
    found |= {state.team_of(who) for who in state.rite.invited if state.is_standing(who)}
    return [team for team in TEAMS if team in found]


def spoilt(state: State) -> dict[str, float]:
    """Pairs misled since the last omen, each with how far the Place has gone since it was told."""
    now, found = place(state), {}
    for pair in state.pairs.values():
        numbers = {it.asked.about: it for it in pair.facts if it.asked.question == "numbers"}
        stale = [
            fact.finding.place
            for fact in (*latest_facts(pair, state).values(), *numbers.values())
            if not fact.doubtful and fact.finding.answer != true_answer(fact.asked, state)
        ]
        if _is_claim_spoilt(state, pair, now):
            stale.append(pair.place_at_claim)
        if stale:
            found[pair.name] = max(distance_m(then, now) if then and now else 0 for then in stale)
    return found


def _is_claim_spoilt(state: State, pair: Pair, now: Point | None) -> bool:
    then = pair.place_at_claim
    if not (pair.claim and then and now) or then == now or has_found(state, pair, now):
        return False
    return has_found(state, pair, then) or distance_m(then, now) > state.settings.tolerance_m


def _plays_on(state: State, pair: Pair) -> bool:
    return any(map(state.is_standing, pair.members))


def _standing(moment: Moment, pair: Pair) -> Standing:
    state = moment.state
    reader = next(who for who in pair.members if state.players[who].role == "calculator")
    workable = not lacks_boundary(state.settings.chosen_formula, state.camp)
    return Standing(
        pair=pair.id,
        name=pair.name,
        team=pair.team,
        claim_m=miss_m(state, pair),
        facts=len(pair.facts),
        charges=sum(max(it.charges - it.spent, 0) for it in pair.artifacts),
        question=weighing(notebook_view(moment, reader), state.camp).question(state)
        if workable
        else None,
    )
