"""How close each pair is to the Place, and what moves and joiners have spoilt. For masters."""

from collections.abc import Mapping
from datetime import timedelta

from msgspec import Struct

from engine.journal.moment import Moment
from engine.model.evidence import latest_facts, true_answer
from engine.model.notebook import NOTEBOOKS
from engine.model.pairs import Pair
from engine.model.place import has_found, lacks_boundary, miss_m, place
from engine.model.state import State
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
    has_found: bool
    facts: int
    charges: int
    question: Question | None
    """Its calculator's odds, whether or not he is shown them."""


class BestSpot(Struct, frozen=True):
    point: Point
    chance: float
    """As the pair's own notebook has it."""


class Prospect(Struct, frozen=True):
    """Who would come to the Rite."""

    best_m: dict[Id, float]
    """How far each pair's best spot is from the Place."""
    close: set[Id]
    """The pairs whose best spots are within tolerance."""
    admitted: list[Team]
    """By the claims as they stand."""
    within_reach: list[Team]
    """The other teams that would be, if a pair claimed its best spot."""
    is_urgent: bool
    is_settled: bool
    """The Rite has been opened, or the Game is over."""


def notebook_revisions(moment: Moment) -> list[int]:
    return [moment.documents.get(NOTEBOOKS, pair).revision for pair in moment.state.pairs]


def best_spot(question: Question) -> BestSpot:
    """From the quick odds, which take some tens of milliseconds."""
    odds = question.answer(quick=True)
    return BestSpot(odds.best, odds.chance)


def prospect(moment: Moment, spots: Mapping[Id, BestSpot]) -> Prospect | None:
    """None while there is no Place."""
    state = moment.state
    if (point := place(state)) is None:
        return None
    best_m = {pair: distance_m(it.point, point) for pair, it in spots.items()}
    close = {pair for pair, metres in best_m.items() if metres <= state.settings.tolerance_m}
    admitted, reaching = teams_with_claims(state), {state.pairs[pair].team for pair in close}
    return Prospect(
        best_m=best_m,
        close=close,
        admitted=admitted,
        within_reach=[team for team in TEAMS if team in reaching and team not in admitted],
        is_urgent=is_time_to_warn(moment),
        is_settled=state.rite.is_opened or state.phase == "over",
    )


def standings(moment: Moment) -> list[Standing]:
    """Of the pairs that somebody still plays for."""
    state = moment.state
    found = [_standing(moment, pair) for pair in state.pairs.values() if plays_on(state, pair)]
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
        if plays_on(state, it) and has_found(state, it, point)
    }
    found |= {state.team_of(who) for who in state.rite.invited if state.is_standing(who)}
    return [team for team in TEAMS if team in found]


def spoilt(state: State) -> dict[str, float]:
    """Pairs misled since the last omen, each with how far the Place has gone since it was told."""
    if state.settings.is_daily:
        # Its freeze brings every answer up to date.
        return {}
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


def plays_on(state: State, pair: Pair) -> bool:
    return any(map(state.is_standing, pair.members))


def reader_of(state: State, pair: Pair) -> Id:
    """Whose view of the notebook is weighed: a calculator's, if the pair has one."""
    return max(pair.members, key=lambda who: state.players[who].role == "calculator")


def _standing(moment: Moment, pair: Pair) -> Standing:
    state = moment.state
    reader = reader_of(state, pair)
    workable = not lacks_boundary(state.settings.chosen_formula, state.camp)
    return Standing(
        pair=pair.id,
        name=pair.name,
        team=pair.team,
        claim_m=miss_m(state, pair),
        has_found=has_found(state, pair, place(state)),
        facts=len(pair.facts),
        charges=sum(it.charges_left for it in pair.artifacts),
        question=weighing(notebook_view(moment, reader), state.camp).question(state)
        if workable
        else None,
    )
