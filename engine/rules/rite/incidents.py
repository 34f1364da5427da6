"""Incidents (clause 5.7): a text for all, with an optional effect on the current round."""

from random import Random
from typing import Annotated, Self

from msgspec.structs import replace

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.field_types import ATeam, Text
from engine.actions.fields import Outcome, Titles, label, limited
from engine.model.course import cards_held, moved_on, with_rite
from engine.model.labels import SentenceParts
from engine.model.rite.cards import PACK, Card, draw
from engine.model.rite.hidden_rules import Rule, draw_rules
from engine.model.rite.round import Round
from engine.model.rite.state import Effect, Incident
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.rite.preparation import ARule, check_new_rule
from engine.rules.rite.seats import ROUND_TO_PLAY, ARound, check_round, seated
from geo.base.language import N_, _

EFFECT_TITLES: dict[Effect, str] = {
    "give_cards": N_("A side is given cards"),
    "take_cards": N_("Cards are taken from a side"),
    "lose_turn": N_("A side loses a turn"),
    "change_rule": N_("The rule changes"),
}
EFFECT_SENTENCES: dict[Effect, str] = {
    "give_cards": N_("{team}: cards given, {cards}."),
    "take_cards": N_("{team}: cards taken away, {cards}."),
    "lose_turn": N_("{team}: a turn is lost."),
    "change_rule": N_("The hidden rule has changed."),
}

_SIGNS: dict[Effect | None, int] = {"give_cards": 1, "take_cards": -1}


class CauseIncident(Action, frozen=True, tag="cause_incident"):
    """Tell all of an incident. Between rounds, its effect falls on the next one."""

    title = N_("Cause an incident")
    sentence = N_("An incident: {text}")
    allowed_when = ROUND_TO_PLAY
    grounds = (topics.ROUND,)
    may_be_late = grave = True

    text: Annotated[Text, label("What happens")]
    effect: Annotated[Effect, Titles(EFFECT_TITLES), label("Effect")] | None = None
    team: Annotated[ATeam, label("Side")] | None = None
    cards: Annotated[int, limited(int, ge=1, le=len(PACK) - 1), label("Cards")] = 1
    rule: ARule | None = None
    """Drawn, if the rule changes and none is given."""
    round: ARound | None = None
    drawn: Outcome[tuple[Card, ...]] = ()

    def check(self, state: State, meta: ActionMeta) -> None:
        seats = seated(state)
        check_round(self.round, state.rite.current)
        if self.effect == "change_rule":
            if self.rule:
                check_new_rule(self.rule, state.rite.rules.values())
            return
        if self.rule:
            raise Refusal("malformed", _("Only an incident that changes the rule takes a rule."))
        if self.effect and not self.team:
            raise Refusal("malformed", _("Say which side the incident befalls."))
        held = cards_held(state, seats)[self.team] if self.team else 1
        if not 1 <= held + self._change <= len(PACK):
            raise Refusal(
                "malformed", _("That side holds {held}, and must keep 1 to 52 cards.", held=held)
            )

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        rite = state.rite
        if self.effect == "change_rule" and self.rule is None:
            drawn = draw_rules(lots, unlike=rite.rules.values())
            return self.but(rule=drawn[rite.current - 1])
        if not (rite.duel and self.team and self._change):
            return self
        now = rite.duel.round
        source = now.spare(self.team) if self._change > 0 else now.hands[self.team]
        return self.but(drawn=draw(self.cards, lots, source))

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite = state.rite
        seat = self.team if self.effect and not self.rule else None
        tries = len(rite.duel.round.tries) if rite.duel else 0
        incident = Incident(
            meta.time, rite.current, tries, self.text, self.effect, seat, self._change
        )
        state = with_rite(state, incidents=(*rite.incidents, incident))
        if self.rule:
            state = _under(state, self.rule)
        if not (rite.duel and self.effect):
            return state
        return moved_on(state, self._befalling(rite.duel.round), meta.time)

    def describe(self, parts: SentenceParts) -> str:
        effect = parts.say(EFFECT_SENTENCES[self.effect]) if self.effect else ""
        return " ".join(filter(None, (super().describe(parts), effect, parts.fields["rule"])))

    @property
    def _change(self) -> int:
        return _SIGNS.get(self.effect, 0) * self.cards

    def _befalling(self, now: Round) -> Round:
        if self.rule:
            return now.under(self.rule)
        assert self.team
        if self.effect == "lose_turn":
            return now.losing_turn(self.team)
        change = now.given if self._change > 0 else now.without
        return change(self.team, *self.drawn)


def _under(state: State, rule: Rule) -> State:
    rite, duel = state.rite, state.rite.duel
    if duel:
        duel = replace(duel, earlier_rules=(*duel.earlier_rules, duel.round.rule))
    return with_rite(state, rules=rite.rules | {rite.current: rule}, duel=duel)
