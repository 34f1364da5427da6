"""A player who goes home. The rules treat it as a death, and nothing calls it one."""

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import IN_PLAY
from engine.actions.gate import check_alive
from engine.actions.people_fields import APlayer
from engine.model.players import Death, Notice
from engine.model.state import State
from engine.rules.killing import died
from geo.base.language import N_


class MarkLeft(Action, frozen=True, tag="mark_left"):
    """Take a player out of play, with no reason given. Void it if he returns."""

    title = N_("Has left the Game")
    sentence = N_("{name} leaves the Game.")
    allowed_when = IN_PLAY
    grounds = topics.REFUSED_BY_RULE
    may_be_late = correctable = moves_place = True

    name: APlayer

    def check(self, state: State, meta: ActionMeta) -> None:
        check_alive(state, self.name)

    def apply(self, state: State, meta: ActionMeta) -> State:
        partners = [it for it in state.pair_of(self.name).members if it != self.name]
        told = Notice(meta.time, "partner_left", state.names[self.name])
        return died(
            state.with_notice(partners, told), self.name, Death(meta.time, "", left_by=meta.id)
        )
