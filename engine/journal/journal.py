"""The journal, and the state that is its fold. Immutable: adding a row gives a new journal."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property, reduce
from hashlib import blake2b
from typing import Self

from msgspec import Struct
from msgspec.structs import replace
from pyrsistent import pvector
from pyrsistent.typing import PVector

from engine.actions.base import CLOCK, ActionMeta, Row, Tick
from engine.actions.gate import objections, step
from engine.actions.sentences import called, describe
from engine.journal.registry import TICKS
from engine.journal.timeline import arrange, changes_past, shared_start, time_of
from engine.model.labels import time_label
from engine.model.state import State
from engine.refusals import Code, Refusal
from engine.rules.setup import Reschedule
from engine.viewers import Id
from geo.base.language import _

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_STRIDE = 64


class Journal(Struct, frozen=True, dict=True, eq=False):
    rows: PVector[Row] = pvector()
    """All that was ever recorded, in that order."""
    timeline: PVector[Row] = pvector()
    """What stands, in the order that it happened: see `engine.journal.timeline`."""
    state: State = State()
    checkpoints: PVector[State] = pvector()
    """The state before every 64th row of the timeline, so that the past is quick to reach."""

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        """Load recorded rows. Nothing is checked again."""
        return cls(pvector(rows))._folded(arrange(rows))

    @property
    def time(self) -> datetime:
        """When the last row was recorded. Game time never runs back from it."""
        return self.rows[-1].meta.at if self.rows else _EPOCH

    @cached_property
    def by_id(self) -> dict[Id, Row]:
        return {row.meta.id: row for row in self.rows}

    @cached_property
    def standing(self) -> dict[Id, Row]:
        """Each action that stands, as last corrected, by the id that it first had."""
        return {row.meta.id: row for row in self.timeline}

    def advance(self, now: datetime) -> Self:
        """The journal with all that time has done by `now`, each stamped with its own moment."""
        journal = self
        while journal.state.made_with:
            due = [(at, tick) for tick in TICKS if (at := tick.due(journal.state)) and at <= now]
            if not due:
                break
            at, tick = min(due, key=lambda pair: pair[0])
            at = max(at, journal.time)
            journal = journal.with_tick(tick.make(journal.state, at), at)
        return journal

    def with_tick(self, tick: Tick, at: datetime) -> Self:
        """Its id follows from the row before, so that it is the same whenever it is made."""
        tick_id = blake2b(self.rows[-1].meta.id.encode(), digest_size=8).hexdigest()
        return self.add(Row(ActionMeta(tick_id, at, CLOCK), tick))

    def add(self, row: Row) -> Self:
        """Add a row that was judged. One that changes the past is refused if later ones object."""
        rows = self.rows.append(row)
        if not changes_past(row):
            return replace(self, rows=rows)._folded([row])
        timeline = arrange(rows)
        same = shared_start(self.timeline, timeline)
        self._check_dependents(row.meta, timeline, same)
        return replace(self._cut(same), rows=rows)._folded(timeline[same:])

    def state_before(self, position: int) -> State:
        """The state before this position of the timeline."""
        if position >= len(self.timeline):
            return self.state
        checkpoint = position // _STRIDE
        between = self.timeline[checkpoint * _STRIDE : position]
        return reduce(step, between, self.checkpoints[checkpoint])

    def states_before(self, positions: Iterable[int]) -> Iterator[State]:
        """The same for rising positions. Those that lie close share their work."""
        reached, state = 0, self.state_before(0)
        for position in positions:
            if position // _STRIDE > reached // _STRIDE:
                state = self.state_before(position)
            else:
                state = reduce(step, (self.timeline[it] for it in range(reached, position)), state)
            reached = position
            yield state

    def until(self, time: datetime) -> Self:
        """The timeline and the state as far as this time, for looking only."""
        return self._cut(bisect_right(self.timeline, time, key=time_of))

    def as_recorded(self, count: int) -> Self:
        """The journal as it was when it had this many rows."""
        later = [self.rows[number] for number in range(count, len(self.rows))]
        if any(map(changes_past, later)):
            return self.of(self.rows[:count])
        return replace(self._cut(len(self.timeline) - len(later)), rows=self.rows[:count])

    def state_for(self, meta: ActionMeta) -> State:
        """The state that a new action is judged against: the one where it will stand."""
        if not meta.corrects:
            return self.until(meta.when).state if meta.when else self.state
        timeline = arrange([*self.rows, Row(meta, self.by_id[meta.corrects].action)])
        position = [row.meta.id for row in timeline].index(meta.corrects)
        same = min(position, shared_start(self.timeline, timeline))
        # A row that is moved to a later time leaves others behind that may have needed it.
        state = self.state_before(same)
        self._check_dependents(meta, timeline[:position], same)
        return reduce(step, timeline[same:position], state)

    def cite(self, row: Row) -> str:
        """A row's sentence, with who sent it and when, so that a master can find it."""
        meta, state = row.meta, self.state
        words = describe(row, state)
        # An answer's own sentence does not say whom it concerns.
        if subject := self.by_id.get(getattr(row.action, "action", "")):
            words += f" {describe(subject, state)}"
        source = filter(None, [called(meta.by, state, meta), time_label(state, meta.time)])
        return _("“{action}” ({source}).", action=words, source=", ".join(source))

    def _cut(self, length: int) -> Self:
        return replace(
            self,
            timeline=self.timeline[:length],
            state=self.state_before(length),
            checkpoints=self.checkpoints[: -(-length // _STRIDE)],
        )

    def _folded(self, rows: Sequence[Row]) -> Self:
        state, checkpoints = self.state, self.checkpoints
        for position, row in enumerate(rows, start=len(self.timeline)):
            if position % _STRIDE == 0:
                checkpoints = checkpoints.append(state)
            state = step(state, row)
        return replace(
            self, timeline=self.timeline.extend(rows), state=state, checkpoints=checkpoints
        )

    def _check_dependents(self, change: ActionMeta, timeline: list[Row], same: int) -> None:
        """Refuse the change if the new timeline, alike for `same` rows, has one that objects."""
        start = self.state_before(same)

        @cache
        def excused_before() -> set[tuple[Id, Code]]:
            """What stands already: let in by an older release, or before a late death."""
            old = _objections(start, self.timeline[same:])
            return {(row.meta.id, _cause(refusal)) for row, refusal in old}

        for row, refusal in _objections(start, timeline[same:]):
            if isinstance(row.action, Reschedule):
                # Only taking a deadline back can upset one, and that brings dates of its own.
                continue
            # A death or a penalty that masters heard of late does not undo what was done meanwhile.
            cause = _cause(refusal)
            if (cause == "dead" and change.when) or (row.meta.id, cause) in excused_before():
                continue
            raise Refusal(
                "has_dependents",
                _(
                    "A later action would then have been refused: {action} {cause} "
                    "Void that one first.",
                    action=self.cite(row),
                    cause=refusal.message,
                ),
            )


def _cause(refusal: Refusal) -> Code:
    """Being dead and being out excuse each other."""
    return "dead" if refusal.code == "team_out" else refusal.code


def _objections(state: State, rows: Iterable[Row]) -> Iterator[tuple[Row, Refusal]]:
    """The rows that would be refused, were they sent in this order from this state."""
    for row in rows:
        yield from ((row, refusal) for refusal in objections(row, state))
        state = step(state, row)
