"""Taking back a deadline that came by a wrong date or a wrong clock."""

from random import Random
from typing import Any, Self

from msgspec.structs import replace

from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import BEFORE_RITE, NOT_REVEALED
from engine.actions.fields import Outcome
from engine.model.labels import SentenceParts
from engine.model.state import State
from engine.model.state_part import without
from engine.refusals import Refusal
from engine.rules.place import Refreeze
from engine.rules.rite.gathering import Gather
from engine.rules.setup import Reschedule
from engine.rules.time import DEADLINES, Deadline, Freeze
from geo.base.language import N_, _


class TakeBack(Reschedule, frozen=True, tag="take_back"):
    """Undo each deadline that is still ahead by the clock and these dates. Until the Rite opens."""

    title = N_("Take back")
    sentence = N_("Taken back as a mistake: {deadlines}.")
    allowed_when = (BEFORE_RITE, NOT_REVEALED)
    grave = True

    deadlines: Outcome[tuple[str, ...]] = ()
    """The verbs of those that it takes back."""

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.deadlines:
            # Asked again in a timeline that has lost them, where there is nothing left to judge.
            return
        early = self._early(state, meta)
        if not early:
            raise Refusal(
                "too_late",
                _(
                    "By these dates and the laptop's clock, no deadline came too early. "
                    "Put the dates or the clock right first."
                ),
            )
        frozen = () if Freeze in early else state.frozen
        dates = Reschedule(days=state.settings.days).but(**self._changes())
        dates.check(state.but(phase=early[0].ends, frozen=frozen), meta)

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        same = [
            name
            for name, value in self._changes().items()
            if value == getattr(state.settings, name)
        ]
        deadlines = tuple(it.verb() for it in self._early(state, meta))
        return self.but(deadlines=deadlines, **dict.fromkeys(same))

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = super().apply(state, meta)
        if Freeze.verb() not in self.deadlines:
            return state
        # An extension cannot be voided, and was for a last night that has not come after all.
        return state.but(made_with=replace(state.settings, extra_minutes=0))

    def undoes(self, action: Action) -> bool:
        """Whether an earlier action falls out of the timeline with it."""
        if isinstance(action, Gather):
            # If its time has really come, it comes again at once.
            return True
        return (Freeze if isinstance(action, Refreeze) else action).verb() in self.deadlines

    def describe(self, parts: SentenceParts) -> str:
        names = ", ".join(_(it.name) for it in DEADLINES if it.verb() in self.deadlines)
        told = parts.say(self.sentence, deadlines=names)
        changes = self._changes()
        return f"{told} {Reschedule(**changes).describe(parts)}" if changes else told

    def _changes(self) -> dict[str, Any]:
        return without(super()._changes(), "deadlines")

    def _early(self, state: State, meta: ActionMeta) -> list[type[Deadline]]:
        dated = state.but(made_with=self._tuned(state))
        return [it for it in DEADLINES if it.is_passed(state) and it.time(dated) > meta.at]
