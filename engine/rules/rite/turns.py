"""The duel's timed actions: a turn that runs out, and the bot's try (clause 5.6).

The server cannot tell slow players from a Wi-Fi that is down. So once a turn has lapsed, only a
person's move can end the round, and a longer silence pauses it as of the last such move.
"""

from datetime import datetime, timedelta
from itertools import dropwhile
from random import Random
from typing import Annotated

from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Tick
from engine.actions.conditions import IN_PLAY
from engine.actions.fields import Outcome, Titles, label
from engine.model.course import moved_on, seating, with_rite
from engine.model.labels import SentenceParts
from engine.model.rite.cards import faces
from engine.model.rite.round import Round, Try
from engine.model.rite.state import Duel
from engine.model.state import State
from engine.model.teams import TEAM_TITLES, Team
from engine.rules.rite import bot
from engine.viewers import Id
from geo.base.language import N_, _

BOT_THINKS = timedelta(seconds=2)
"""Long enough for people to see the verdict on their own card first."""
SILENT_TURNS = 3
"""Counted from the first that lapses, with the bot's. The last of them pauses the round."""


def turn_ends(state: State) -> datetime | None:
    """When the side to move runs out of time. None while no turn is running."""
    since = _turn_since(state)
    return since + timedelta(seconds=state.settings.turn_seconds) if since else None


def _turn_since(state: State) -> datetime | None:
    duel = state.rite.duel
    return duel.turn_since if duel and state.phase != "over" else None


def _silent_turns(duel: Duel) -> int:
    """How many have passed since one lapsed, with no move by a person."""
    unheard = duel.round.tries[len((duel.at_last_move or duel.round).tries) :]
    return len(list(dropwhile(lambda it: it.card, unheard)))


def _running_duel(state: State, dealt_by: Id, tries: int) -> Duel | None:
    """None if a void or a late pause has taken that turn away."""
    duel = state.rite.duel
    is_same = duel and duel.turn_since and (duel.id, len(duel.round.tries)) == (dealt_by, tries)
    return duel if is_same else None


class Silence(Tick, frozen=True, tag="silence"):
    """It comes in place of a lapse or a bot's try, and undoes those since the last real move."""

    sentence = N_("Nobody at the table was heard from, so the round is paused as of the last move.")

    duel: Outcome[Id]
    number: Outcome[int]

    @classmethod
    def due(cls, state: State) -> datetime | None:
        return None

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel = _running_duel(state, self.duel, self.number)
        if duel is None:
            return state
        heard = duel.at_last_move or duel.round
        paused = replace(duel, round=heard, turn_since=None, silent=True, at_last_move=None)
        return with_rite(state, duel=paused)


class _Turn(Tick, frozen=True):
    """It names the turn that it took, and does nothing if a void or a late pause took it away."""

    duel: Outcome[Id]
    number: Outcome[int]
    attempt: Outcome[Try]

    def played(self, now: Round) -> Round:
        return now.after(self.attempt)

    def apply(self, state: State, meta: ActionMeta) -> State:
        duel, attempt = _running_duel(state, self.duel, self.number), self.attempt
        if duel is None:
            return state
        now = duel.round
        if (now.turn, now.top) != (attempt.seat, attempt.top):
            return state
        if not set(attempt.cards) <= set(now.hands[now.turn]):
            return state
        return moved_on(state, self.played(now), meta.time, by_itself=True)


class Lapse(_Turn, frozen=True, tag="lapse"):
    sentence = N_("A turn runs out of time ({team}).")

    refused: Outcome[bool] = True
    """It counts towards a deadlock. Only those stored in formats up to 5 do."""

    @classmethod
    def due(cls, state: State) -> datetime | None:
        return turn_ends(state)

    @classmethod
    def make(cls, state: State, at: datetime) -> Tick:
        duel = state.rite.duel
        assert duel
        turn = duel.id, len(duel.round.tries)
        if _silent_turns(duel) + 1 >= SILENT_TURNS:
            return Silence(*turn)
        return cls(*turn, duel.round.judge(), refused=False)

    def played(self, now: Round) -> Round:
        return now.after(self.attempt) if self.refused else now.after_lapse(self.attempt)

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, team=_(TEAM_TITLES[self.attempt.seat]))


class BotTry(_Turn, frozen=True, tag="bot_try"):
    sentence = N_("The bot tries {card}: refused.")

    @classmethod
    def due(cls, state: State) -> datetime | None:
        duel, since = state.rite.duel, _turn_since(state)
        if not (duel and since):
            return None
        seats = seating(state) if state.rite.bot else None
        is_its_turn = duel.round.turn in (*state.rite.bot_teams, seats and seats.representative)
        return since + BOT_THINKS if is_its_turn else None

    @classmethod
    def make(cls, state: State, at: datetime) -> Tick:
        duel = state.rite.duel
        assert duel
        now, longest = duel.round, state.settings.longest_run
        lots = Random(f"{duel.seed}/{len(now.tries)}")
        attempt = now.judge(*bot.choose(now.hands[now.turn], now.top, now.evidence, lots, longest))
        if _silent_turns(duel) and now.after(attempt).ending:
            return Silence(duel.id, len(now.tries))
        return cls(duel.id, len(now.tries), attempt)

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


class SeatBot(Action, frozen=True, tag="seat_bot"):
    """Let the bot take these teams' turns and no others', as it does in the demo."""

    title = N_("Let the bot play")
    sentence = N_("The bot plays for: {teams}.")
    allowed_when = IN_PLAY
    grounds = topics.SAME_TWICE

    teams: Annotated[tuple[Team, ...], Titles(TEAM_TITLES), label("Teams")] = ()

    def apply(self, state: State, meta: ActionMeta) -> State:
        return with_rite(state, bot_teams=self.teams)

    def describe(self, parts: SentenceParts) -> str:
        return super().describe(parts) if self.teams else _("Both teams play for themselves.")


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
