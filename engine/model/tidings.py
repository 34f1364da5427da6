"""What the freeze tells every pair in the daily week, so that moves and joiners need no omen."""

from datetime import datetime

from engine.model.evidence import FOR_THE_NOTEBOOK, told_at_once
from engine.model.freeze import AtFreeze, Counted
from engine.model.notebook import as_believed, as_merged
from engine.model.pairs import Asked, Fact, Pair
from engine.model.players import Home, Notice
from engine.model.state import State
from engine.viewers import Id

_HEAD_COUNT = Asked("", "head_count")


def counted_in(people: AtFreeze, state: State) -> tuple[Counted, ...] | None:
    """Who counts for the Place, and where. None outside the daily week, which tells nothing."""
    if not state.settings.is_daily:
        return None
    listed, found = as_merged(people.listed, state), []
    for player in people.players.values():
        if not player.death and (home := player.home or people.listed.get(player.id)):
            found.append(counted_at(player.id, home, listed))
    return tuple(found)


def counted_at(person: Id, home: Home, listed: dict[Id, Home | None]) -> Counted:
    house = listed.get(person)
    return Counted(person, as_believed(home), house is not None and house.point == home.point)


def unlisted_homes(counted: tuple[Counted, ...] | None) -> list[Home]:
    """Those that differ from the public list, in an order that says nothing of whose they are."""
    homes = (it.home for it in counted or () if not it.is_listed)
    return sorted(homes, key=lambda it: (it.point.lat, it.point.lon, it.room or ""))


def with_tidings(state: State, counted: tuple[Counted, ...] | None, at: datetime) -> State:
    """The state once every pair has the head count, and answers that are true of the freeze."""
    if counted is None:
        return state
    state = state.but(counted=counted)
    for pair in state.pairs.values():
        state = with_pair_told(state, pair, at)
    return state.with_notice(state.players, Notice(at, "frozen"))


def with_pair_told(state: State, pair: Pair, at: datetime) -> State:
    if state.counted is None:
        return state
    facts = [_brought_up_to_date(fact, state, at) for fact in pair.facts]
    if not any(fact.asked == _HEAD_COUNT for fact in facts):
        facts.append(Fact(pair.id, at, _HEAD_COUNT, told_at_once(_HEAD_COUNT, state)))
    return state.with_pair(pair.id, facts=tuple(facts))


def _brought_up_to_date(fact: Fact, state: State, at: datetime) -> Fact:
    if fact.asked.question not in FOR_THE_NOTEBOOK:
        return fact
    finding = told_at_once(fact.asked, state)
    if finding == fact.finding or finding.answer is None:
        return fact.but(doubtful=False)
    return fact.but(at=at, finding=finding, doubtful=False)
