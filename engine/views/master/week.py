"""The week as it went: the decks' history, and the game at any moment of it. For masters."""

from bisect import bisect_left
from datetime import datetime
from itertools import pairwise

from msgspec import Struct

from engine.actions.base import Row
from engine.actions.sentences import describe
from engine.journal.journal import Journal
from engine.journal.moment import Moment
from engine.model.settings import Schedule
from engine.model.teams import TEAMS, Team
from engine.rules.pending import Approve, MatchAccusation
from engine.rules.rite.admission import OpenRite
from engine.rules.rite.duel import PlayCard, RecordRound
from engine.rules.rite.finishing import EndRite
from engine.rules.rite.turns import BotTry, Lapse
from engine.views.map_feature import MapFeature
from engine.views.master.journal import meant
from engine.views.master.told import told_map, told_rows
from engine.views.master.trail import describe_cause
from engine.views.summary import Summary, summary
from geo.base.language import _

MOST_TOLD = 6

_TRIES = (PlayCard, BotTry, Lapse)
_MILESTONES = (OpenRite, RecordRound, EndRite)


class DeckChange(Struct, frozen=True):
    at: datetime
    team: Team
    change: int
    cards: int
    cause: str


class Week(Struct, frozen=True):
    schedule: Schedule
    now: datetime
    stops: list[datetime]
    """When something happened, from the start on."""
    decks: list[DeckChange]


class Scene(Struct, frozen=True):
    """The game at one moment, as the record now has it, less what the story keeps private."""

    at: datetime
    happened: list[str]
    untold: int
    """How many more things happened at the same moment."""
    summary: Summary
    features: list[MapFeature]


def week(moment: Moment) -> Week:
    schedule = moment.state.settings.schedule
    times = (row.meta.time for row in _worth_a_stop(moment.journal))
    stops = dict.fromkeys(time for time in times if time >= schedule.start)
    return Week(schedule, moment.now, list(stops), deck_history(moment.journal))


def scene(moment: Moment, at: datetime) -> Scene | None:
    """None for a time before the game was made."""
    then = moment.back_at(at)
    if then.state.made_with is None:
        return None
    timeline = then.journal.timeline
    since = bisect_left(timeline, at, key=lambda row: row.meta.time)
    rows = list(told_rows(moment.journal, range(since, len(timeline))))
    # A Rite on paper is recorded at one instant, its long roll call first.
    weightiest = sorted(rows, key=lambda row: not isinstance(row.action, _MILESTONES))
    told = {row.meta.id for row in weightiest[:MOST_TOLD]}
    return Scene(
        at=at,
        happened=[describe_cause(row, then.journal) for row in rows if row.meta.id in told],
        untold=len(rows) - len(told),
        summary=summary(then.state),
        features=told_map(then),
    )


def deck_history(journal: Journal) -> list[DeckChange]:
    """Both ledgers, oldest first. An accusation that waited counts from the master's answer."""
    state = journal.state
    lines = {line.action: (team, line) for team in TEAMS for line in state.decks[team].ledger}
    causes: dict[str, Row] = {}
    times: dict[str, datetime] = {}
    for row in journal.timeline:
        meta, action = row
        about = action.action if isinstance(action, Approve | MatchAccusation) else meta.id
        if about in lines:
            causes.setdefault(about, row)
            # Inserted anew, so that `times` is in the order of taking effect.
            times.pop(about, None)
            times[about] = meta.time
    history = []
    for about, at in times.items():
        team, line = lines[about]
        cause, name = describe(causes[about], state), meant(line, state)
        if name:
            cause = f"{cause} {_('Taken to mean: {name}.', name=name)}"
        history.append(DeckChange(at, team, line.change, line.cards, cause))
    return history


def _worth_a_stop(journal: Journal) -> list[Row]:
    """Of a round's hundred tries, only the last."""
    told = list(told_rows(journal, range(len(journal.timeline))))
    return [
        row
        for row, following in pairwise(told)
        if not (isinstance(row.action, _TRIES) and isinstance(following.action, _TRIES))
    ] + told[-1:]
