"""Checks that the grounds of a master's command have not changed since its form was drawn.

A form cannot name its versions when the master picks the player in it. It names the journal's last
row instead, and the versions are worked out when the command comes.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache

from msgspec.structs import replace

from engine.actions.base import Action, Row
from engine.actions.fields import fields_of
from engine.actions.sentences import called
from engine.actions.topics import OwnTopic
from engine.journal.moment import Moment, Proposal
from engine.journal.versions import stale, version, what_changed
from engine.model.state import State
from engine.rules.pending import Approve
from engine.viewers import Id, Viewer
from geo.base.language import _


def has_grounds(action: type[Action]) -> bool:
    return bool(action.grounds) or any(field.topic for field in fields_of(action))


def check_grounds(
    proposal: Proposal, master: Viewer, last_seen: Id, sent_since: Collection[str]
) -> None:
    """Refuse commands whose grounds have changed since the row `last_seen`, and say by what.

    `sent_since` are the `id`s of the page's own commands, whose changes its master knows of.
    """
    now = proposal.before
    rows = now.journal.rows
    counts = (count for count in range(len(rows), 0, -1) if rows[count - 1].meta.id == last_seen)
    if (drawn := next(counts, None)) is None:
        # A deadline that was never written, or a game restored from a backup.
        raise stale(_("The game is not as it was when you opened the page."))

    @cache
    def then(count: int) -> Moment:
        return replace(now, journal=now.journal.as_recorded(count))

    def changes(topic: str) -> Iterator[Row]:
        """Rows that take the topic, step by step, from what was seen to what is."""
        count, present = drawn, version(now, master, topic)
        while (seen := version(then(count), master, topic)) != present:
            count = bisect_left(
                range(len(rows)), True, count, key=lambda n: version(then(n), master, topic) != seen
            )
            yield rows[count - 1]

    for row, _journal in proposal.judged:
        for topic in _topics(row, now.state):
            for change in changes(topic):
                # One who approves several things in a row knows what the earlier ones did.
                in_a_row = isinstance(change.action, Approve) and isinstance(row.action, Approve)
                if change.meta.by != master.id or not (in_a_row or change.meta.key in sent_since):
                    meanwhile = _("Meanwhile: {action}", action=now.journal.cite(change))
                    raise stale(what_changed(master, topic), meanwhile)


def _topics(row: Row, state: State) -> Iterator[str]:
    """The row's grounds, as a master's `based_on` would name them."""
    meta, action = row
    for topic in action.grounds:
        is_own = isinstance(topic, OwnTopic)
        yield f"{topic.name}:{called(meta.player, state, meta)}" if is_own else topic.name
    for field in fields_of(type(action)):
        if field.topic and (value := getattr(action, field.name)) is not None:
            for subject in field.topic.subjects(value):
                yield f"{field.topic.name}:{called(subject, state, meta) or subject}"
