"""Admission (clause 5.1): who has learnt the Place by the time that the Rite opens."""

from collections.abc import Collection
from random import Random
from typing import Literal, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta, Condition
from engine.actions.conditions import BEFORE_FIRST_ROUND, BEFORE_RITE, IN_PLAY
from engine.actions.fields import Outcome
from engine.actions.gate import check_standing
from engine.actions.people_fields import APlayer
from engine.model.course import with_rite
from engine.model.labels import SentenceParts
from engine.model.place import has_found, place
from engine.model.rite.hidden_rules import Rule, draw_rules
from engine.model.rite.state import Opening
from engine.model.state import State
from engine.model.teams import TEAMS, Team
from engine.refusals import Refusal
from engine.rules.rite.lot import FirstByLot
from engine.viewers import Id
from geo.base.language import N_, _
from geo.plane import Point

AdmissionReason = Literal[
    "claimed", "invited", "no_place", "dead", "team_out", "absent", "missed", "no_claim"
]


_ITS_HOUR = Condition(
    "too_early",
    N_("The Rite may open from {time}."),
    lambda state, meta: bool(state.frozen) and meta.time >= state.settings.schedule.rite,
)


def reason(state: State, who: Id) -> AdmissionReason:
    """Why a player would be admitted (the first two reasons) or not, were the Rite opened now."""
    if place(state) is None:
        return "no_place"
    if not state.is_standing(who):
        return "dead" if state.players[who].death else "team_out"
    pair = state.pair_of(who)
    found = has_found(state, pair, place(state))
    if found and has_come(state, who):
        return "claimed"
    if who in state.rite.invited:
        return "invited"
    return "absent" if found else "missed" if pair.claim else "no_claim"


def has_come(state: State, who: Id) -> bool:
    """With no roll call, everybody is taken to have."""
    return not state.settings.roll_call or who in state.rite.present


def in_joining_order(state: State, people: Collection[Id]) -> tuple[Id, ...]:
    return tuple(who for who in state.players if who in people)


class Admit(Action, frozen=True, tag="admit"):
    """Admit a player who learnt the Place another way. Until the first round."""

    title = N_("Admit")
    sentence = N_("Admitted to the Rite by a master: {name}.")
    allowed_when = (*IN_PLAY, BEFORE_FIRST_ROUND)
    grounds = topics.SAME_TWICE
    may_be_late = True

    name: APlayer

    def check(self, state: State, meta: ActionMeta) -> None:
        check_standing(state, self.name)
        if state.rite.is_opened and state.frozen and state.frozen[-1].place is None:
            raise Refusal("no_place", _("Nobody had a home, so there is no Place and no Rite."))

    def apply(self, state: State, meta: ActionMeta) -> State:
        rite = state.rite
        admitted = in_joining_order(state, {*rite.admitted, self.name}) if rite.is_opened else ()
        present = in_joining_order(state, {*rite.present, self.name})
        invited = (*rite.invited, self.name)
        return with_rite(state, invited=invited, present=present, admitted=admitted)


class OpenRite(Action, frozen=True, tag="open_rite"):
    """Close the claims and admit those who found the Place. With nobody, the Rite is cancelled."""

    title = N_("Open the Rite")
    sentence = N_("The Rite is opened.")
    allowed_when = (_ITS_HOUR, BEFORE_RITE, *IN_PLAY)
    grounds = (topics.CLAIMS,)
    may_be_late = grave = True

    first: FirstByLot | None = None
    """The lot as it really fell, if it was drawn by hand."""
    place: Outcome[Point | None] = None
    claimed: Outcome[tuple[Id, ...]] = ()
    lot: Outcome[Team] = "openers"
    rules: Outcome[tuple[Rule, ...]] = ()
    """For the rounds whose rules masters have not chosen."""

    def check(self, state: State, meta: ActionMeta) -> None:
        # Only a settled opening has rules: these two objections come from changing the past.
        if self.rules and self.place != place(state):
            raise Refusal("frozen", _("The Rite was opened at another Place."))
        if not all(who in state.players for who in self.claimed):
            raise Refusal("unknown_name", _("Somebody who was admitted does not play."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(
            place=place(state),
            claimed=tuple(
                who
                for who in state.players
                if state.is_standing(who) and has_found(state, state.pair_of(who), place(state))
            ),
            lot=self.first or lots.choice(TEAMS),
            rules=draw_rules(lots, unlike=state.rite.rules.values()),
        )

    def apply(self, state: State, meta: ActionMeta) -> State:
        invited = [who for who in state.rite.invited if self.place and state.is_standing(who)]
        came = [who for who in self.claimed if has_come(state, who)]
        decks = {team: state.decks[team].cards for team in TEAMS}
        drawn = {n: rule for n, rule in enumerate(self.rules, start=1) if n not in state.rite.rules}
        return with_rite(
            state,
            opening=Opening(meta.time, decks, self.lot, drawn, late=meta.when is not None),
            closed=state.rite.closed or state.rite.gathering is not None,
            claimed=self.claimed,
            admitted=in_joining_order(state, {*came, *invited}),
            rules=dict(enumerate(self.rules, start=1)) | state.rite.rules,
        )

    def describe(self, parts: SentenceParts) -> str:
        came = (who for who in self.claimed if has_come(parts.state, who))
        names = ", ".join(parts.state.names.get(who, "?") for who in came)
        with_names = N_("The Rite is opened. Admitted by their claims: {names}.")
        return parts.say(with_names if names else self.sentence, names=names)
