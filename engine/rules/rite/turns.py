"""The duel's timed actions: a turn that runs out, and the bot's try (clause 5.6)."""

from datetime import datetime, timedelta
from random import Random
from typing import Annotated, Self

from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Tick
from engine.actions.conditions import IN_PLAY
from engine.actions.fields import Outcome, label
from engine.model.course import moved_on, seating, with_rite
from engine.model.labels import SentenceParts
from engine.model.rite.cards import Card, faces
from engine.model.rite.round import Try
from engine.model.rite.state import Duel
from engine.model.state import State
from engine.model.teams import TEAM_TITLES
from engine.rules.rite import bot
from engine.viewers import Id
from geo.base.language import N_, _

BOT_THINKS = timedelta(seconds=2)
"""Long enough for people to see the verdict on their own card first."""


def turn_ends(state: State) -> datetime | None:
    """When the side to move runs out of time. None while no turn is running."""
    since = _turn_since(state)
    return since + timedelta(seconds=state.settings.turn_seconds) if since else None


def _turn_since(state: State) -> datetime | None:
    duel = state.rite.duel
    return duel.turn_since if duel and state.phase != "over" else None


class _Turn(Tick, frozen=True):
    """It names the turn that it took, and does nothing if a void or a late pause took it away."""

    duel: Outcome[Id]
    number: Outcome[int]
    attempt: Outcome[Try]

    @classmethod
    def run(cls, duel: Duel, longest: int) -> tuple[Card, ...]:
        return ()

    @classmethod
    def make(cls, state: State, at: datetime) -> Self:
        duel = state.rite.duel
        assert duel
        attempt = duel.round.judge(*cls.run(duel, state.settings.longest_run))
        return cls(duel.id, len(duel.round.tries), attempt)

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel, attempt = state.rite.duel, self.attempt
        if duel is None or duel.turn_since is None:
            return state
        if (duel.id, len(duel.round.tries)) != (self.duel, self.number):
            return state
        now = duel.round
        if (now.turn, now.top) != (attempt.seat, attempt.top):
            return state
        if not set(attempt.cards) <= set(now.hands[now.turn]):
            return state
        return moved_on(state, now.after(attempt), meta.time)


class Lapse(_Turn, frozen=True, tag="lapse"):
    sentence = N_("A turn runs out of time ({team}).")

    @classmethod
    def due(cls, state: State) -> datetime | None:
        return turn_ends(state)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, team=_(TEAM_TITLES[self.attempt.seat]))


class BotTry(_Turn, frozen=True, tag="bot_try"):
    sentence = N_("The bot tries {card}: refused.")

    @classmethod
    def due(cls, state: State) -> datetime | None:
        duel, since = state.rite.duel, _turn_since(state)
        seats = seating(state) if since and state.rite.bot else None
        if duel and since and seats and duel.round.turn == seats.representative:
            return since + BOT_THINKS
        return None

    @classmethod
    def run(cls, duel: Duel, longest: int) -> tuple[Card, ...]:
        now = duel.round
        lots = Random(f"{duel.seed}/{len(now.tries)}")
        return bot.choose(now.hands[now.turn], now.top, now.evidence, lots, longest)

    def describe(self, parts: SentenceParts) -> str:
        sentence = N_("The bot tries {card}: accepted.") if self.attempt.accepted else self.sentence
        return parts.say(sentence, card=faces(self.attempt.cards))


class Outage(Tick, frozen=True, tag="outage"):
    """It is never due by the state alone: `engine.journal.uptime` adds it."""

    sentence = N_("The server was off or asleep, so the round is paused.")

    @classmethod
    def due(cls, state: State) -> datetime | None:
        return None

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel = state.rite.duel
        if duel is None or duel.turn_since is None:
            return state
        return with_rite(state, duel=replace(duel, turn_since=None, outage=True))


class SetRepresentative(Action, frozen=True, tag="set_representative"):
    """Choose who takes an empty seat: the bot, or a person with the representative's link."""

    title = N_("Choose the representative")
    sentence = N_("The masters' representative is a person.")
    allowed_when = IN_PLAY
    grounds = topics.SAME_TWICE

    bot: Annotated[bool, label("The bot plays")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, bot=self.bot)

    def describe(self, parts: SentenceParts) -> str:
        return _("The masters' representative is the bot.") if self.bot else super().describe(parts)
