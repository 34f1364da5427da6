"""The Final Game (clauses 4.3 to 4.7): its masters, its chief and the Grail."""

from typing import Annotated, Literal

from engine.actions import topics
from engine.actions.base import THE_CHIEF, Action, ActionMeta
from engine.actions.conditions import BEFORE_FIRST_ROUND, IN_FINAL_GAME, IN_PLAY
from engine.actions.field_types import Text
from engine.actions.fields import Titles, label
from engine.actions.gate import check_standing
from engine.actions.people_fields import APlayer, Someone
from engine.model.final_game import Grail, Ruling
from engine.model.labels import SentenceParts
from engine.model.players import Notice
from engine.model.state import State
from engine.refusals import Refusal
from engine.rules.decks import dealt
from geo.base.language import N_, _

GrailState = Literal["whole", "broken"]

GRAIL_TITLES: dict[GrailState, str] = {"whole": N_("whole"), "broken": N_("broken")}


class JoinFinalMasters(Action, frozen=True, tag="join_final_masters"):
    """Make a player one of the Final Game's masters, or its chief. His team sheds one card."""

    title = N_("Add a master of the Final Game")
    sentence = N_("{name} joins the masters of the Final Game.")
    allowed_when = IN_PLAY
    grounds = topics.REFUSED_BY_RULE
    correctable = True

    name: APlayer
    chief: Annotated[bool, label("As its chief")] = False

    def check(self, state: State, meta: ActionMeta) -> None:
        check_standing(state, self.name)
        if state.players[self.name].final_master and not self.chief:
            raise Refusal("already_done", _("That player is one of its masters already."))
        if self.chief and state.chief and not state.players[state.chief].death:
            raise Refusal("already_done", _("The Final Game has a chief already."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = state.but(chief=self.name if self.chief else state.chief)
        state = state.with_notice([self.name], Notice(meta.time, "final_master"))
        if state.players[self.name].final_master:
            return state
        state = state.with_player(self.name, final_master=True)
        return dealt(state, state.team_of(self.name), state.constants.final_master, meta.id)

    def describe(self, parts: SentenceParts) -> str:
        as_chief = N_("{name} becomes the chief of the Final Game.")
        return parts.say(as_chief if self.chief else self.sentence)


class GiveRuling(Action, frozen=True, tag="give_ruling"):
    """The chief's last word in a dispute, read by the masters of both games."""

    title = N_("Give a ruling")
    sentence = N_("The chief, {player}, rules: {text}")
    sender = THE_CHIEF
    allowed_when = IN_PLAY

    text: Annotated[Text, label("Ruling")]

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(rulings=state.rulings.append(Ruling(meta.time, self.text)))


class BringGrail(Action, frozen=True, tag="bring_grail"):
    """Record that a non-player has brought the Grail. Until the first round, the latest counts."""

    title = N_("Record the Grail")
    sentence = N_("{bearer} brings the Grail: it is {state}.")
    allowed_when = (*IN_FINAL_GAME, BEFORE_FIRST_ROUND)
    grounds = (topics.GRAIL,)
    may_be_late = correctable = True

    bearer: Annotated[Someone, label("Bearer")]
    state: Annotated[GrailState, Titles(GRAIL_TITLES), label("The Grail is")]

    def check(self, state: State, meta: ActionMeta) -> None:
        if self.bearer in state.players:
            raise Refusal("bearer_is_player", _("Only a non-player may bring the Grail."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return state.but(grail=Grail(self.bearer, whole=self.state == "whole"))
