"""Death (clauses 0.3 and 4.2): weaknesses, killings and sentences."""

from typing import Annotated

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME, BEFORE_GATHERING, IN_FINAL_GAME, IN_PLAY
from engine.actions.field_types import AKillSite, Name, Reason
from engine.actions.fields import label
from engine.actions.gate import check_alive, check_standing
from engine.actions.people_fields import APlayer
from engine.model.homes import protects
from engine.model.odd_spots import near_home, odd_spot
from engine.model.players import Death, KillSite, Notice
from engine.model.state import State
from engine.refusals import Refusal
from engine.viewers import Id
from geo.base.language import N_, _
from geo.base.names import normalise

KillMethod = Annotated[Name, label("The one way to kill")]


def died(state: State, player: Id, death: Death) -> State:
    """Of two deaths the earlier stands, whichever was recorded first."""
    other = state.players[player].death
    return state if other and other.at <= death.at else state.with_player(player, death=death)


def check_killing(state: State, killer: Id, victim: Id, method: str, where: KillSite) -> None:
    """Clause 4.2."""
    if killer == victim:
        raise Refusal("malformed", _("The killer and the victim are the same player."))
    check_alive(state, victim)
    check_standing(state, killer)
    weakness = state.players[victim].weakness
    if weakness is None:
        raise Refusal("wrong_method", _("The victim has no weakness set."))
    if normalise(weakness) != normalise(method):
        raise Refusal("wrong_method", _("That is not the victim's weakness."))
    home = state.home_of(victim)
    if home and protects(home, where, state):
        raise Refusal("at_home", _("The victim was at home, where nobody can be killed."))


class SetWeakness(Action, frozen=True, tag="set_weakness"):
    """Set the one way in which a player can be killed."""

    title = N_("Set a weakness")
    sentence = N_("A weakness is set. {name}: {method}.")
    allowed_when = ANY_TIME
    may_be_late = correctable = True

    name: Annotated[APlayer, topics.WEAKNESS]
    method: KillMethod

    def apply(self, state: State, meta: ActionMeta) -> State:
        state = state.with_notice([self.name], Notice(meta.time, "weakness"))
        return state.with_player(self.name, weakness=self.method)


class RecordKill(Action, frozen=True, tag="record_kill"):
    """Record a killing, judged by the victim's weakness and the home that he held then."""

    title = N_("Record a killing")
    sentence = N_("A killing. Killer: {killer}; victim: {victim}; by {method}; at {where}.")
    allowed_when = (*IN_FINAL_GAME, BEFORE_GATHERING)
    may_be_late = correctable = grave = True

    killer: Annotated[APlayer, label("Killer")]
    victim: Annotated[APlayer, label("Victim"), topics.WEAKNESS]
    method: KillMethod
    where: AKillSite

    def check(self, state: State, meta: ActionMeta) -> None:
        check_killing(state, self.killer, self.victim, self.method, self.where)

    def ask_first(self, state: State, meta: ActionMeta) -> str | None:
        home = state.home_of(self.victim)
        odd = odd_spot(state, self.where.point, home.point if home else None)
        return " ".join(filter(None, [odd, near_home(state, home, self.where)]))

    def apply(self, state: State, meta: ActionMeta) -> State:
        return died(
            state, self.victim, Death(meta.time, self.method, self.killer, self.where.point)
        )


class Sentence(Action, frozen=True, tag="sentence"):
    """Death for breaking a rule."""

    title = N_("Sentence to death")
    sentence = N_("A death sentence. {name}: {reason}")
    allowed_when = IN_PLAY
    grounds = topics.REFUSED_BY_RULE
    may_be_late = correctable = grave = moves_place = True

    name: APlayer
    reason: Reason

    def check(self, state: State, meta: ActionMeta) -> None:
        check_alive(state, self.name)

    def apply(self, state: State, meta: ActionMeta) -> State:
        return died(state, self.name, Death(meta.time, self.reason))
