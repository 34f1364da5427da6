"""The slips that masters have entered, what came of each, and whether another is one of them."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from engine.actions.base import Action, Row
from engine.actions.sentences import describe
from engine.journal.entry import Command
from engine.journal.journal import Journal
from engine.journal.moment import Moment, Proposal
from engine.model.homes import feature_of
from engine.model.labels import home_label, point_label, time_label
from engine.model.matching import person_meant
from engine.model.name_keys import name_key
from engine.model.odd_spots import odd_spot
from engine.model.settings import in_zone
from engine.model.slips import SLIP_KINDS, slip_number
from engine.model.state import State
from engine.model.teams import TEAM_TITLES
from engine.refusals import Refusal
from engine.rules.decks import Accuse
from engine.rules.homes import ReportHome
from engine.rules.magic import RevealNumbers
from engine.rules.pending import Approve, Dismiss
from engine.rules.place import ClaimPlace
from engine.rules.rituals import PerformRitual
from engine.rules.signs import GiveSign
from engine.viewers import Id
from engine.views.master.waiting import matters
from engine.views.player.slips import written
from geo.base.language import _, figure

LATEST = 60
"""How many slips are listed, besides those that wait."""
_SAME_DAY = timedelta(hours=12)


class EnteredSlip(Struct, frozen=True):
    action: Id
    number: str
    time: datetime
    sentence: str
    outcome: str
    answer: str
    """A ritual's, to copy onto the slip."""


def entered_slips(moment: Moment) -> list[EnteredSlip]:
    """The last entered first."""
    journal, state = moment.journal, moment.state
    recorded = (journal.standing.get(row.meta.id) for row in journal.rows)
    rows = [it for it in recorded if it and it.meta.when and it.action.verb() in SLIP_KINDS]
    return [
        EnteredSlip(
            row.meta.id,
            slip_number(row.meta.player),
            row.meta.time,
            describe(row, state),
            *_outcome(row, journal),
        )
        for age, row in enumerate(reversed(rows))
        if age < LATEST or row.meta.id in state.pending
    ]


def check_ritual_is_new(command: Command, moment: Moment) -> None:
    """Before the gate, which would say only that its twin has taken the last charge."""
    if command["do"] == PerformRitual.verb():
        state = moment.state
        ritual = PerformRitual("", "", command["question"], command["about"])
        when = in_zone(datetime.fromisoformat(command["when"]), state.settings.zone)
        _check_new(ritual, state.named(command["as"]) or "", when, moment.journal)


def doubts_about(proposal: Proposal) -> list[str]:
    """What to ask before a slip is written. One that is entered already is refused."""
    [((meta, action), journal)] = proposal.judged
    state = journal.state
    _check_new(action, meta.player, meta.time, journal)
    alike = [
        _("A slip much like it is entered already: {slip}", slip=_quoted(row, state))
        for row in _of_its_kind(action, meta.player, journal)
        if row.meta.time == meta.time
        or (
            abs(row.meta.time - meta.time) < _SAME_DAY
            and _gist(row.action, state) == _gist(action, state)
        )
    ]
    # That a claim replaces another is told in its outcome, and is no reason to stop a pile.
    odd = (
        odd_spot(state, action.where)
        if isinstance(action, ClaimPlace)
        else action.ask_first(journal.state_for(meta), meta)
    )
    return list(filter(None, [*alike[-1:], odd, _lacks_room(action, state)]))


def _lacks_room(action: Action, state: State) -> str | None:
    """A page asks "Which room?" as the home is picked, and a slip has no such moment."""
    if not isinstance(action, ReportHome) or action.home.room:
        return None
    building = feature_of(action.home, state.camp)
    if building is None or not state.camp.rooms_of(building):
        return None
    return _(
        "No room is named, so the whole building would be a shelter: {building}. Is that meant?",
        building=building.name,
    )


def _check_new(action: Action, player: Id, time: datetime, journal: Journal) -> None:
    state = journal.state
    for row in _of_its_kind(action, player, journal):
        if row.meta.time == time and _gist(row.action, state) == _gist(action, state):
            told = _("Entered already, and counted once: {slip}", slip=_quoted(row, state))
            raise Refusal("already_done", told)


def _of_its_kind(action: Action, player: Id, journal: Journal) -> Iterator[Row]:
    return (
        it
        for it in journal.timeline
        if it.meta.player == player and type(it.action) is type(action)
    )


def _gist(action: Action, state: State) -> object:
    """What two copies of one slip share, however each was typed."""
    match action:
        case ReportHome(home=home):
            return home_label(state.camp, home)
        case ClaimPlace(where=where):
            return point_label(state.camp, where)
        case Accuse(name=name):
            return person_meant(state, name) or name_key(name)
        case PerformRitual(question=question, about=about):
            return question, name_key(about or "")
    return action


def _quoted(row: Row, state: State) -> str:
    return f"{time_label(state, row.meta.time)}. {describe(row, state)}"


def _outcome(row: Row, journal: Journal) -> tuple[str, str]:
    (meta, action), state = row, journal.state
    if item := state.pending.get(meta.id):
        return _("It waits for a master.") if matters(item, state) else _(
            "It changes nothing now."
        ), ""
    if isinstance(action, PerformRitual):
        answer = _answer(row, journal)
        return ("", answer) if answer else (_("It gave no answer, and cost no charge."), "")
    if isinstance(action, GiveSign):
        return _("The sign is counted."), ""
    if isinstance(action, Accuse):
        return _score(row, state), ""
    if isinstance(action, ClaimPlace):
        claim = state.pair_of(meta.player).claim
        if claim and (claim.at, claim.where) != (meta.time, action.where):
            return _(
                "The pair's later claim of {time} stands.", time=time_label(state, claim.at)
            ), ""
        if state.rite.is_opened:
            return _("The Rite has opened without it. Admit the pair yourself if it is right."), ""
        return _("It is the pair's claim."), ""
    moves = [it for it in state.moves if it.player == meta.player]
    if moves and moves[-1].id != meta.id and (home := state.home_of(meta.player)):
        told = _("A later home stands: {home}.", home=home_label(state.camp, home))
    else:
        told = _("It is the player's home.")
    if state.frozen and meta.time >= state.settings.schedule.freeze:
        return f"{told} {_('It came after the freeze, and does not move the Place.')}", ""
    if state.frozen and meta.at > state.frozen[-1].at:
        return f"{told} {_('It is from before the freeze, but the Place froze without it.')}", ""
    return told, ""


def _score(row: Row, state: State) -> str:
    team = state.team_of(row.meta.player)
    line = next((it for it in state.decks[team].ledger if it.action == row.meta.id), None)
    if line is None:
        return _("It was dismissed.")
    if not line.change:
        return _("The deck stays as it was. Tell the player nothing.")
    change = f"{line.change:+}".replace("-", "−")
    return _("{team}: {change}. Tell the player nothing.", team=_(TEAM_TITLES[team]), change=change)


def _answer(ritual: Row, journal: Journal) -> str:
    """As it was told, in a form that can be written down."""
    state, asks_nothing = journal.state, getattr(ritual.action, "asked", None) is None
    if isinstance(ritual.action, PerformRitual) and ritual.action.finding:
        return written(ritual.action.finding.answer, state)
    pair = state.pair_of(ritual.meta.player).id
    for _meta, action in journal.timeline[journal.timeline.index(ritual) :]:
        if isinstance(action, Approve | Dismiss) and action.action == ritual.meta.id:
            finding = action.finding if isinstance(action, Approve) else None
            return written(finding.answer, state) if finding else ""
        if asks_nothing and isinstance(action, RevealNumbers) and action.pair == pair:
            return "; ".join(
                "?" if it is None else figure(it) for it in (action.east, action.north)
            )
    return ""
