"""Two records that turn out to be one person."""

from random import Random
from typing import Annotated, Self

from engine.actions import topics
from engine.actions.base import Action, ActionMeta
from engine.actions.conditions import ANY_TIME
from engine.actions.fields import Outcome, label
from engine.actions.people_fields import APerson
from engine.model.labels import SentenceParts
from engine.model.name_keys import name_key
from engine.model.players import Profile
from engine.model.state import State
from engine.model.state_part import without
from engine.model.teams import TEAMS, Team
from engine.refusals import Refusal
from engine.rules.decks import dealt, named_with, weighed
from engine.viewers import Id
from geo.base.language import N_, _


class MergePeople(Action, frozen=True, tag="merge_people"):
    """Make two records one person, named as `into` is. Accusations count as if they always were."""

    title = N_("They are one person")
    sentence = N_("Two records were one person: {was} → {now}.")
    allowed_when = ANY_TIME
    moves_place = True

    name: Annotated[APerson, label("The wrong record"), topics.PERSON]
    into: Annotated[APerson, label("The right record"), topics.PERSON]
    was: Outcome[str] = ""
    now: Outcome[str] = ""

    def check(self, state: State, meta: ActionMeta) -> None:
        both = {self.name, self.into}
        if len(both) == 1:
            raise Refusal("already_done", _("That is one record already."))
        if both <= state.players.keys():
            cause = _("Both records play. First void or correct the joining of one.")
            raise Refusal("already_playing", cause)
        if state.grail and state.grail.bearer in both and both & state.players.keys():
            raise Refusal("bearer_is_player", _("Only a non-player may bring the Grail."))

    def settle(self, state: State, meta: ActionMeta, lots: Random) -> Self:
        return self.but(was=state.names[self.name], now=state.names[self.into])

    def apply(self, state: State, meta: ActionMeta) -> State:
        # A player's id goes on, because his link, his pair and his letters hang on it.
        kept, gone = (
            (self.name, self.into) if self.name in state.players else (self.into, self.name)
        )
        state = _mentioning(self._with_one_record(state, kept, gone), kept, gone)
        for team in TEAMS:
            state = _rescored(state, team, kept, gone, meta.id)
        for item in state.pending.values():
            if item.accused == gone:
                state = weighed(state, item.but(accused=kept))
        return state

    def describe(self, parts: SentenceParts) -> str:
        return parts.say(self.sentence, was=self.was, now=self.now)

    def _with_one_record(self, state: State, kept: Id, gone: Id) -> State:
        name, right, wrong = (
            state.names[self.into],
            state.profile(self.into),
            state.profile(self.name),
        )
        if self.name in state.listed or self.into in state.listed:
            house = state.listed.get(self.into) or state.listed.get(self.name)
            nicknames = tuple(dict.fromkeys(right.nicknames + wrong.nicknames))
            profile = Profile(right.squad or wrong.squad, nicknames)
            state = state.but(
                listed=without(state.listed, gone) | {kept: house},
                profiles=without(state.profiles, gone) | {kept: profile},
            )
        earlier = {old: kept if new == gone else new for old, new in state.merged.items()}
        state = state.but(
            names=without(state.names, gone),
            ids=without(state.ids, name_key(state.names[gone])),
            merged=earlier | {gone: kept},
        )
        return state.with_name(kept, name)


def _mentioning(state: State, kept: Id, gone: Id) -> State:
    """What was divined about the ended record, or brought by it, passes to the other."""
    for pair in state.pairs.values():
        seen = tuple(it.but(person=kept) if it.person == gone else it for it in pair.divinations)
        state = state.with_pair(pair.id, divinations=seen)
    if state.grail and state.grail.bearer == gone:
        return state.but(grail=state.grail.but(bearer=kept))
    return state


def _rescored(state: State, team: Team, kept: Id, gone: Id, action: Id) -> State:
    """Take back the card for naming the ended record, unless naming the other costs it too."""
    deck, player, constants = state.decks[team], state.players.get(kept), state.constants
    if gone not in deck.named:
        return state
    ended = {gone, *(old for old, new in state.merged.items() if new == kept)}
    first = next(
        it.accusation for it in deck.ledger if it.accusation and it.accusation.accused in ended
    )
    was_playing = player is not None and player.joined <= first.at
    names = named_with(state, kept) if was_playing else {kept}
    state = state.with_deck(team, named=deck.named - {gone} | names)
    if names & deck.named:
        return dealt(state, team, -constants.wrong_accusation, action)
    if was_playing and state.team_of(kept) != team:
        return dealt(state, team, constants.right_accusation - constants.wrong_accusation, action)
    return state
