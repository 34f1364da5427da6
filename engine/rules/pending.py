"""What masters do with the things that wait for them."""

from random import Random
from typing import Annotated, ClassVar, Self, get_args

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import AnAction
from engine.actions.fields import Outcome, label
from engine.actions.people_fields import APlayer, Someone
from engine.model.evidence import answer_label
from engine.model.labels import SentenceParts
from engine.model.pairs import Finding
from engine.model.place import census_in_force
from engine.model.players import Notice
from engine.model.state import PendingItem, PendingKind, State
from engine.refusals import Refusal
from engine.rules.decks import weighed, would_put_out
from engine.rules.homes import moved
from engine.rules.kill_reports import check_report, confirmed, victim_of, weakness_then
from engine.rules.rituals import answered, check_answerable, finding_for
from engine.viewers import Id
from geo.base.language import N_, _


def _outcome(state: State, action: Id) -> object:
    """What approving a waiting item would be weighed against."""
    if (item := state.pending.get(action)) is None:
        return None
    if item.kill:
        return victim_of(state, item.kill), weakness_then(state, item.kill)
    if item.kind == "overflow":
        return state.decks[state.team_of(item.player)].cards
    return item.home, bool(state.frozen), census_in_force(state)


WAITING = topics.TopicOf(
    "waiting", N_("What approving would do has changed since you opened the page."), _outcome
)
AWaitingItem = Annotated[AnAction, label("What is waiting")]


class _Answer(Action, frozen=True):
    allowed_when = ANY_TIME
    answers: ClassVar[tuple[PendingKind, ...]]

    action: AWaitingItem

    def check(self, state: State, meta: ActionMeta) -> None:
        if self._item(state) is None:
            raise Refusal("already_done", _("That is not waiting for this answer any more."))

    def _item(self, state: State) -> PendingItem | None:
        item = state.pending.get(self.action)
        return item if item and item.kind in self.answers else None


class MatchAccusation(_Answer, frozen=True, tag="match_accusation"):
    """Say who was meant by an accusation that matched nobody."""

    title = N_("This is who was meant")
    sentence = N_("An accusation is taken to mean: {name}.")
    grounds = topics.REFUSED_BY_RULE
    correctable = True
    answers = ("unmatched",)

    name: Annotated[Someone, label("Who was meant")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        item = self._item(state)
        return weighed(state, item.but(accused=self.name)) if item else state


class MatchVictim(_Answer, frozen=True, tag="match_victim"):
    """Say whom a reported killing means. It goes on waiting, with a new verdict."""

    title = N_("This is who was meant")
    sentence = N_("A reported killing is taken to mean: {name}.")
    answers = ("kill",)

    action: Annotated[AWaitingItem, WAITING]
    name: Annotated[APlayer, label("Who was meant")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        item = self._item(state)
        if item is None or item.kill is None:
            return state
        return state.with_pending(item.but(kill=item.kill.but(victim=self.name)))


class Approve(_Answer, frozen=True, tag="approve"):
    """Let a waiting move, overflow or killing take effect, or answer a ritual's question."""

    title = N_("Approve")
    sentence = N_("What was waiting is approved.")
    moves_place = True
    answers = ("move", "overflow", "ritual", "kill")

    action: Annotated[AWaitingItem, WAITING]
    finding: Outcome[Finding | None] = None
    same_method: Annotated[bool, label("The report's words mean the weakness")] = False

    def check(self, state: State, meta: ActionMeta) -> None:
        super().check(state, meta)
        item = self._item(state)
        if item and item.kind == "ritual" and item.asked is None:
            cause = _("That ritual asks no question. Reveal numbers, or dismiss it.")
            raise Refusal("already_done", cause)
        if item and item.asked and self.finding is None:
            check_answerable(item.asked, state)
        if item and item.kill:
            check_report(state, item.player, item.kill, same_method=self.same_method)

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        item = self._item(state)
        puts_out = item and item.kind == "overflow" and would_put_out(state, item)
        return _("This puts the team out.") if puts_out else None

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        item = self._item(state)
        if item is None or item.asked is None:
            return self
        pair = state.pair_of(item.player)
        return self.but(finding=finding_for(item.asked, pair, state, meta.time, lots))

    def describe(self, parts: SentenceParts) -> str:
        if self.finding is None:
            return super().describe(parts)
        return _("A ritual is answered: {answer}", answer=answer_label(self.finding.answer))

    def apply(self, state: State, meta: ActionMeta) -> State:
        item = self._item(state)
        if item is None:
            return state
        if item.asked and self.finding:
            pair = state.pair_of(item.player)
            return answered(state.without_pending(item.id), pair, item.asked, self.finding, meta)
        if item.kill:
            return confirmed(state.without_pending(item.id), item.player, item.kill)
        if item.home:
            state = state.with_notice([item.player], Notice(meta.time, "move_approved"))
            return moved(state.without_pending(item.id), item.player, item.home, meta)
        return weighed(state, item, approved=True)


class Dismiss(_Answer, frozen=True, tag="dismiss"):
    """Drop a waiting move, accusation, ritual, killing, message or call, with no effect."""

    title = N_("Dismiss")
    sentence = N_("Closed, with no change to the Game.")
    grounds = topics.REFUSED_BY_RULE
    answers = get_args(PendingKind)

    def apply(self, state: State, meta: ActionMeta) -> State:
        item, state = self._item(state), state.without_pending(self.action)
        # What becomes of an accusation or a reported killing is never told.
        if item and item.kind == "move":
            return state.with_notice([item.player], Notice(meta.time, "move_refused"))
        if item and item.kind == "ritual":
            return state.with_notice([item.player], Notice(meta.time, "ritual_refused"))
        return state


def answers_ritual(action: Action) -> bool:
    return isinstance(action, Approve) and action.finding is not None
