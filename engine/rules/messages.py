"""Letters between a player and the masters, and announcements."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import A_PLAYER, Action, ActionMeta, DocumentAction
from engine.actions.conditions import ANY_TIME
from engine.actions.field_types import ATeam, Text
from engine.actions.fields import Outcome, label, limited
from engine.actions.people_fields import APlayer
from engine.model.documents import DocumentChanges, Documents
from engine.model.labels import SentenceParts
from engine.model.letters import READ_MARKS
from engine.model.players import Letter
from engine.model.state import PendingItem, State
from engine.model.teams import Team
from engine.viewers import Id
from geo.base.language import N_

Message = Annotated[Text, label("Message")]


def _filed(state: State, player: Id, letter: Letter) -> State:
    return state.with_player(player, letters=state.players[player].letters.append(letter))


def announced(state: State, meta: ActionMeta, text: str, team: Team | None = None) -> State:
    letter = Letter(meta.id, meta.time, "announcement", text, team)
    return state.but(announcements=state.announcements.append(letter))


class WriteToMasters(Action, frozen=True, tag="write_to_masters"):
    """Send the masters a private message."""

    title = N_("Write to the masters")
    sentence = N_("{player} writes: {text}")
    sender = A_PLAYER
    allowed_when = ANY_TIME
    open_to_dead_or_out = True

    text: Message
    keeps_earlier: Outcome[bool] = False
    """Whether his last letter goes on waiting. In rows stored before format 5, it does not."""

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(keeps_earlier=True)

    def apply(self, state: State, meta: ActionMeta) -> State:
        if not self.keeps_earlier:
            state = state.without_pending(*state.waiting("message", meta.player))
        state = _filed(state, meta.player, Letter(meta.id, meta.time, "to_masters", self.text))
        return state.with_pending(
            PendingItem(meta.id, meta.time, meta.player, "message", self.text)
        )


class WriteToPlayer(Action, frozen=True, tag="write_to_player"):
    """Send one player a private message. It answers his waiting letters, up to `answers`."""

    title = N_("Write to a player")
    sentence = N_("A letter from the masters ({name}): {text}")
    allowed_when = ANY_TIME
    grounds = topics.ONLY_ADDS

    name: APlayer
    text: Message
    answers: Annotated[str, limited(str, max_length=40), label("In answer to")] | None = None
    """The id of the latest of his letters that it answers, or `nothing`. Left out, it is all."""

    def apply(self, state: State, meta: ActionMeta) -> State:
        answered = [letter.id for letter in state.players[self.name].letters]
        if self.answers is not None:
            answered = (
                answered[: answered.index(self.answers) + 1] if self.answers in answered else []
            )
        state = state.without_pending(*(it for it in answered if it in state.pending))
        return _filed(state, self.name, Letter(meta.id, meta.time, "from_masters", self.text))


class Announce(Action, frozen=True, tag="announce"):
    """Tell all players, or one team."""

    title = N_("Announce")
    sentence = N_("Announced to all: {text}")
    allowed_when = ANY_TIME
    grounds = topics.ONLY_ADDS
    grave = True

    text: Message
    team: Annotated[ATeam, label("Only to the team")] | None = None

    def apply(self, state: State, meta: ActionMeta) -> State:
        return announced(state, meta, self.text, self.team)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(
            N_("Announced to one team ({team}): {text}") if self.team else self.sentence
        )


class MarkRead(DocumentAction, frozen=True):
    """Note that the sender was shown these letters."""

    sender = A_PLAYER
    allowed_when = ANY_TIME
    open_to_dead_or_out = True

    letters: frozenset[Id]

    def revise(self, documents: Documents, state: State, meta: ActionMeta) -> DocumentChanges:
        read = documents.get(READ_MARKS, meta.player)
        return {} if self.letters <= read else READ_MARKS.put(meta.player, read | self.letters)
