"""What a page asks before it carries out commands that are lawful but may be a mistake."""

from collections.abc import Iterator
from datetime import timedelta

from engine.actions.gate import introduce
from engine.journal.moment import Proposal
from engine.model.labels import time_label
from engine.model.teams import TEAM_TITLES
from engine.rules.decks import Penalise, Reward
from engine.rules.kill_reports import is_dead_by
from engine.rules.killing import RecordKill
from engine.rules.time import DEADLINES
from geo.base.language import _
from geo.base.names import normalise

_SAME_INCIDENT = timedelta(hours=1)
"""Two masters seldom word one incident alike, so within this time the words do not count."""
_SAME_WORDS = timedelta(hours=12)


def questions(proposal: Proposal) -> list[str]:
    """For the sender."""
    own = (
        action.ask_first(introduce(journal.state_for(meta), meta), meta)
        for (meta, action), journal in proposal.judged
    )
    others = (*_deadlines_passed(proposal), *_repeats(proposal), *_unseen(proposal))
    return [*dict.fromkeys(filter(None, own)), *others]


def _repeats(proposal: Proposal) -> Iterator[str]:
    """A penalty or a reward that another master may have entered already."""
    for (meta, action), journal in proposal.judged:
        if meta.corrects or not isinstance(action, Penalise | Reward):
            continue
        alike = [
            row
            for row in journal.timeline
            if isinstance(old := row.action, type(action))
            and old.team == action.team
            and meta.time - row.meta.time
            < (_SAME_WORDS if normalise(old.reason) == normalise(action.reason) else _SAME_INCIDENT)
        ]
        if alike:
            yield _(
                "This is entered already: {action} Is yours another?",
                action=journal.cite(alike[-1]),
            )


def _deadlines_passed(proposal: Proposal) -> Iterator[str]:
    before, after = proposal.before.state, proposal.after.state
    for deadline in DEADLINES:
        if deadline.is_passed(after) and not deadline.is_passed(before):
            yield _(deadline.warning, time=time_label(after, deadline.time(after)))


def _unseen(proposal: Proposal) -> Iterator[str]:
    """What a master's command does that its form could not show. A correction has its preview."""
    before, after = proposal.before.state, proposal.after.state
    for (meta, action), _journal in proposal.judged:
        match action:
            case _ if meta.corrects:
                pass
            case Penalise(team=team) if after.decks[team].out and not before.decks[team].out:
                yield _(
                    "{team}: the deck overflows at {cards}, and the team is out.",
                    team=_(TEAM_TITLES[team]),
                    cards=after.decks[team].cards,
                )
            case RecordKill(killer=killer) if before.players[killer].is_dead and is_dead_by(
                before, killer, meta.time
            ):
                yield _("By a report that was approved later, the killer was dead by then.")
            case RecordKill(victim=victim, method=method) if normalise(method) != normalise(
                before.players[victim].weakness or ""
            ):
                yield _(
                    "At that time the victim's weakness was another: {method}. "
                    "Was it done that way?",
                    method=method,
                )
