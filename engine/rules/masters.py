"""The Great Game's masters: who they are, and which of their own clauses they release."""

from typing import Annotated

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import Name
from engine.actions.fields import label, limited
from engine.model.clauses import MASTERS_OWN, Clause
from engine.model.labels import SentenceParts
from engine.model.state import State, viewer_of
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _
from geo.base.names import normalise


def _check_free(state: State, name: str, master: str) -> None:
    if any(
        normalise(name) == normalise(taken)
        for other, taken in state.masters.items()
        if other != master
    ):
        raise Refusal("name_taken", _("The name “{name}” is taken.", name=name))


class AddMaster(Action, frozen=True, tag="add_master"):
    """Add a master, who gets a link of his own."""

    title = N_("Add a master")
    sentence = N_("A new master: {name}.")
    allowed_when = ANY_TIME
    grounds = topics.ONLY_ADDS

    name: Annotated[Name, label("Name")]

    def check(self, state: State, meta: ActionMeta) -> None:
        _check_free(state, self.name, meta.id)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(masters=state.masters | {meta.id: self.name})


class NameMaster(Action, frozen=True, tag="name_master"):
    """Set the name that the journal gives the sender."""

    title = N_("Set my name")
    sentence = N_("A master takes the name {name}.")
    allowed_when = ANY_TIME
    grounds = topics.SAME_TWICE

    name: Annotated[Name, label("Name")]

    def check(self, state: State, meta: ActionMeta) -> None:
        _check_free(state, self.name, meta.by)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(masters=state.masters | {meta.by: self.name})


class ReleaseRules(Action, frozen=True, tag="release_rules"):
    """Choose which of clauses 4 and 5 the initiated may read."""

    title = N_("Release these clauses")
    sentence = N_("Of the masters' own clauses, players may now read: {clauses}.")
    allowed_when = ANY_TIME
    grounds = (topics.CLAUSES,)

    clauses: Annotated[
        tuple[Clause, ...], limited(tuple[Clause, ...], max_length=100), label("Clauses")
    ]

    def check(self, state: State, meta: ActionMeta) -> None:
        if not set(self.clauses) <= set(MASTERS_OWN):
            raise Refusal("malformed", _("Only clauses 4 and 5 are the masters' to release."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(released=tuple(c for c in MASTERS_OWN if c in self.clauses))

    def describe(self, parts: SentenceParts) -> str:
        return (
            super().describe(parts) if self.clauses else _("The masters' own clauses are withheld.")
        )


class ReissueLink(Action, frozen=True):
    """Give somebody a new link. Links are kept outside the journal, so it has no verb."""

    allowed_when = ANY_TIME

    holder: Id

    def check(self, state: State, meta: ActionMeta) -> None:
        if viewer_of(self.holder, state) is None:
            raise Refusal("unknown_name", _("This link is not in the Game any more."))
